"""What the best line wins or trades, and by what tactic."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.computer.counted_search import CountedSearch
from game.computer.evaluation.evaluator import MaterialEvaluator
from game.computer.reasons.line import Line, Reason
from game.match import threats
from rules.geometry import Tile
from rules.position import SHIFT, Position, Side, king_tile, opponent
from rules.words import listed, spelled

_SCORE_A_PAWN = 50  # the least that the score must rise; on the curved board a knight is worth 2
_LATEST_TURN = 6  # of both sides together. A later gain is hardly this move's doing.
_COUNT_SECONDS, _COUNT_DEPTH = 0.15, 3  # for the second search, which counts only material


class Gain(NamedTuple):
    reason: Reason
    plies: int  # of the line, by which it is made
    prize: str = ""  # such as "the rook for a knight", if pieces are won


class _Exchange(NamedTuple):
    """Kinds of piece. Those of equal value that both sides have lost are left out."""

    won: Counter[str]
    given: Counter[str]
    promoted: Counter[str]


def army(position: Position, side: Side) -> Counter[str]:
    pieces = position.pieces().values()
    return Counter(each.kind for each in pieces if each.side == side and threats.value(each.kind))


def _exchange(start: Position, end: Position, side: Side) -> _Exchange | None:
    """None if the opponent has promoted, which no short phrase would cover."""
    theirs, own = ([army(at, each) for at in (start, end)] for each in (opponent(side), side))
    if theirs[1] - theirs[0]:
        return None
    lost, own_lost = theirs[0] - theirs[1], own[0] - own[1]
    won, given = lost - own_lost, own_lost - lost
    for kind in list(given.elements()):
        if equal := next((k for k in +won if threats.value(k) == threats.value(kind)), None):
            won[equal] -= 1
            given[kind] -= 1
    return _Exchange(+won, +given, own[1] - own[0])


def _named(kinds: Counter[str], definite: Iterable[str] = ()) -> str:
    def name(kind: str) -> str:
        if (count := kinds[kind]) > 1:
            return f"{spelled(count)} {kind}s"
        is_known = kind == "queen" or (kind in definite and kind != "pawn")
        return f"the {kind}" if is_known else f"a {kind}"

    return listed(map(name, sorted(kinds, key=threats.value, reverse=True)))


def _before_their_capture(line: Line) -> Position | None:
    """If the move takes a piece that has just captured, the exchange began a turn earlier."""
    game, taken = line.game, line.before.captured_tile(line.move)
    for ply in reversed(range(len(game.moves))[-3:]):  # a turn may have two actions
        position, move = game.positions[ply], game.moves[ply]
        if position.turn != line.side and move.target == taken and position.captured_tile(move):
            return position if position.holes == line.before.holes else None
    return None


def _lasting_gains(line: Line) -> list[int]:
    """The quiet points of the gains that are kept and show in the score, the greatest first."""
    points, gains = line.quiet_points, list[int]()
    for place, ply in enumerate(points):
        gain, known = line.lead(ply), line.lead(gains[0]) if gains else 0
        # One more pawn that is picked up later can too often be saved.
        is_clear = not place or (line.turns(ply) <= _LATEST_TURN and gain > known + 1)
        is_kept = all(line.lead(later) >= gain for later in points[place:])
        if is_clear and is_kept and gain > 0 and line.score_gain >= _SCORE_A_PAWN * gain:
            gains.insert(0, ply)
    return gains


def is_sure_of(line: Line, lead: int, turns: int = _COUNT_DEPTH) -> bool:
    """Whether the side gains so many pawns' worth against an opponent who only counts material.

    The best defence may give up a piece that a more stubborn one would keep.
    """
    counter, child = MaterialEvaluator(), line.positions[1]
    if child.outcome(1):
        return False
    found = CountedSearch(counter).best([*line.game.positions, child], _COUNT_SECONDS, _COUNT_DEPTH)
    held = found.score if child.turn == line.side else -found.score
    is_deep_enough = found.depth >= min(turns, _COUNT_DEPTH - 1)
    return is_deep_enough and held - counter.score(line.before) > 100 * lead - 50


def gain(line: Line) -> Gain | None:
    for ply in _lasting_gains(line):
        found = _gain_in_words(line, ply)
        if found and (
            found.reason.kind == "recaptures" or is_sure_of(line, line.lead(ply), line.turns(ply))
        ):
            return found
    return None


def _gain_in_words(line: Line, ply: int) -> Gain | None:
    earlier, end, side = _before_their_capture(line), line.positions[ply], line.side
    start, taken = earlier or line.before, line.before.captured_tile(line.move)
    victims = [line.before.pieces()[taken].kind] if taken else []
    if threats.material_lead(end, side) <= threats.material_lead(start, side):
        return Gain(Reason("recaptures", f"takes back on {taken}"), ply)
    if not (exchange := _exchange(start, end, side)):
        return None
    if exchange.promoted:
        new = max(exchange.promoted, key=threats.value)
        words = f"promotes to a {new}" if line.move.promotion else f"leads to a new {new}"
        return Gain(Reason("promotes", words), ply)
    tactic, victim = _tactic(line, ply, exchange)
    price = f" for {_named(exchange.given)}" if exchange.given else ""
    is_named = tactic and exchange.won == Counter([victim]) and f"the {victim} on" in tactic.words
    prize = _named(exchange.won, [*victims, victim]) + price
    words = f"wins it{price}" if is_named else f"wins {prize}"
    kind, words = (tactic.kind, f"{tactic.words}, and {words}") if tactic else ("wins", words)
    return Gain(Reason(kind, words, max(exchange.won, key=threats.value, default="")), ply, prize)


def attackers(line: Line, position: Position, tile: Tile) -> set[Tile]:
    """Those of the side that the line is for."""
    return {route.tiles[0] for route in line.explainer(position).attacks_on(tile, line.side)}


def _pair(kinds: Iterable[str]) -> str:
    one, other = sorted(kinds, key=lambda kind: (kind != "king", -threats.value(kind)))[:2]
    return f"two {one}s" if one == other else f"the {one} and the {other}"


def _tactic(line: Line, end: int, exchange: _Exchange) -> tuple[Reason | None, str]:
    """It is named only if the side's next move cashes it in. Also gives the kind that is taken."""
    if (ply := line.next_turn) is None or ply >= end:
        return None, ""
    after, then, blow = line.after, line.positions[ply], line.moves[ply]
    pieces, taken = after.pieces(), then.captured_tile(blow)
    if (
        not taken
        or then.geometry is not after.geometry
        or then.pieces()[taken] != pieces.get(taken)
    ):
        return None, ""
    if (victim := pieces[taken].kind) not in exchange.won:
        return None, ""
    king, rules = king_tile(after, after.turn), line.game.rule_set
    targets = {route.tiles[-1] for route in threats.hanging(rules, after, after.turn)}
    targets |= {king} if king and after.in_check() else set()
    is_attacked = blow.origin in attackers(line, after, taken)
    if line.move == SHIFT:
        others = [pieces[tile].kind for tile in targets - {taken} if pieces[tile].kind != "pawn"]
        other = max(others, key=lambda kind: (kind == "king", threats.value(kind)), default="")
        what = f"{_pair([victim, other])} at once" if other else f"the {victim} on {taken}"
        return (Reason("shift attack", f"attacks {what}") if is_attacked else None), victim
    if blow.origin != line.landing:
        is_new = is_attacked and blow.origin not in attackers(line, line.before, taken)
        words = f"uncovers an attack on the {victim} on {taken}"
        return (Reason("discovery", words) if is_new else None), victim
    hit = [tile for tile in targets - {taken} if blow.origin in attackers(line, after, tile)]
    hit.sort(key=lambda tile: (tile != king, -threats.value(pieces[tile].kind), tile))
    if is_attacked and hit:
        return Reason("fork", f"forks {_pair([victim, pieces[hit[0]].kind])}"), victim
    route = line.explainer(then).route(blow)
    if not is_attacked and (front := next((tile for tile in hit if tile in route.tiles), None)):
        return Reason("skewer", f"skewers the {pieces[front].kind}"), victim
    return None, victim


def trade(line: Line) -> Reason | None:
    """A capture that is answered on its own tile, and leaves the material as it was."""
    taken, points = line.before.captured_tile(line.move), line.quiet_points
    if not taken or not points or line.lead(points[0]) or _before_their_capture(line):
        return None
    own, theirs = (line.before.pieces()[tile].kind for tile in (line.move.origin, taken))
    replies = range(1, line.next_turn or 0)
    is_answered = any(
        line.positions[ply].captured_tile(line.moves[ply]) == line.landing for ply in replies
    )
    if not (line.landing and is_answered) or threats.value(own) != threats.value(theirs):
        return None
    return Reason("trades", f"trades {own}s" if own == theirs else f"trades a {own} for a {theirs}")


def loses_nothing(line: Line) -> bool:
    """Whether the line comes to rest, with the side no poorer than it began."""
    points = line.quiet_points
    is_level = bool(points) and all(line.lead(ply) >= 0 for ply in points)
    return is_level and line.score_gain > -2 * _SCORE_A_PAWN
