"""Reasons that can be seen on the board: what a move takes, saves or attacks."""

from collections.abc import Iterable, Iterator

from game.computer.reasons.line import Line, Reason
from game.computer.reasons.material import attackers, loses_nothing
from game.match import threats
from game.match.damage import moves_to_fall
from rules.explainer import Route
from rules.geometry import Tile
from rules.position import PASS, PROMOTION_KINDS, SHIFT, Move, Position, Side, indicators, opponent

ESCAPES = Reason("escapes", "gets out of check")  # as every legal move would
_VERBS = {"capture": "takes", "break": "breaks the shield of", "heal": "heals", "kill": "kills"}
_CHECKS = {1: "gives the first of three checks", 2: "gives the second of three checks"}
_FALL_IS_NEAR = 16  # moves


def _dearest(position: Position, tiles: Iterable[Tile]) -> Tile | None:
    pieces = position.pieces()

    def worth(tile: Tile) -> tuple[bool, int]:
        return pieces[tile].kind == "king", threats.value(pieces[tile].kind)

    return max(sorted(tiles), key=worth, default=None)


def _victims(routes: Iterable[Route]) -> set[Tile]:
    return {route.tiles[-1] for route in routes}


def _the(position: Position, tile: Tile) -> str:
    return f"the {position.pieces()[tile].kind} on {tile}"


def action(line: Line) -> Iterator[Reason]:
    """What the move itself is, if more than a step. It claims no gain."""
    before, move, explainer = line.before, line.move, line.explainer(line.before)
    if move.word:
        return
    victim, verb = before.captured_tile(move) or move.target, _VERBS.get(explainer.move_kind(move))
    if move.promotion:
        yield Reason("action", f"promotes to a {PROMOTION_KINDS[move.promotion]}")
    elif verb and victim in before.pieces():
        taken = before.pieces()[victim].kind if before.captured_tile(move) else ""
        yield Reason("action", f"{verb} {_the(before, victim)}", taken)
    elif explainer.move_kind(move) == "drop":
        lost = f", with {_the(before, victim)}" if victim in before.pieces() else ""
        yield Reason("action", f"makes {move.target} fall{lost}")
    elif explainer.route(move).escort:
        yield Reason("action", "castles")


def passing(line: Line) -> Reason:
    """Of a pass in Chess Two. Whatever follows it is the doing of the turn's other action."""
    before, rules, side = line.before, line.game.rule_set, line.side

    def could_be_won(move: Move, owner: Side) -> set[Tile]:
        after = before.after(move).with_turn(opponent(side))
        return _victims(threats.hanging(rules, after, owner))

    own, theirs = could_be_won(PASS, side), could_be_won(PASS, opponent(side))
    if all(
        could_be_won(step, side) >= own and could_be_won(step, opponent(side)) <= theirs
        for step in before.legal_moves()
    ):
        words = "ends the turn, as no step of Life or Death would attack or save a piece"
        return Reason("waits", words)
    return Reason("pass", "ends the turn, and leaves Life and Death where they are")


def defence(line: Line) -> Iterator[Reason]:
    before = line.before
    if before.in_check() and not line.positions[1].with_turn(line.side).in_check():
        yield _escape(line)
    elif len(before.legal_moves()) == 1:
        yield Reason("only move", "is the only legal move")
    yield from _off_the_ring(line)
    if not before.in_check() and loses_nothing(line):
        yield from _rescue(line)
        yield from _shift_parried(line)


def _escape(line: Line) -> Reason:
    if len(line.before.legal_moves()) == 1:
        return Reason("only move", "is the only way out of check")
    if any(line.landing in route.landed[:-1] for route in line.explainer(line.before).checks()):
        kind = line.before.pieces()[line.move.origin].kind
        return (
            ESCAPES if kind == "king" else Reason("interposes", f"blocks the check with the {kind}")
        )
    return ESCAPES


def _off_the_ring(line: Line) -> Iterator[Reason]:
    doomed, origin = line.before.doomed, line.move.origin
    is_near = moves_to_fall(line.before) <= _FALL_IS_NEAR
    if is_near and origin in doomed and line.landing and line.landing not in doomed:
        kind = line.before.pieces()[origin].kind
        yield Reason("leaves the ring", f"gets the {kind} off the ring that falls next", kind)


def _rescue(line: Line) -> Iterator[Reason]:
    before, after, rules = line.before, line.after, line.game.rule_set
    if not (tile := _dearest(before, _victims(threats.hanging(rules, before, line.side)))):
        return
    now, kind = line.landing if tile == line.move.origin else tile, before.pieces()[tile].kind
    if not now or now not in after.pieces() or not line.next_turn:
        return
    later = line.positions[line.next_turn]
    is_traded = later.pieces().get(now) != after.pieces()[now]
    # A check only puts off a capture, so the piece must be safe once that is answered, too.
    is_put_off = after.in_check() and threats.threat_to(rules, later, now)
    if is_traded or is_put_off or threats.threat_to(rules, after, now):
        return
    is_struck = line.explainer(after).attacks_on(now, after.turn)
    if now != tile:
        yield Reason("saves", f"saves the attacked {kind}", kind)
    elif is_struck and attackers(line, after, tile) - attackers(line, before, tile):
        yield Reason("defends", f"defends the attacked {kind} on {tile}", kind)
    else:
        yield Reason("saves", f"saves the attacked {kind} on {tile}", kind)


def _shift_parried(line: Line) -> Iterator[Reason]:
    before, rules, side = line.before, line.game.rule_set, line.side
    if (
        line.move == SHIFT
        or line.after.in_check()
        or threats.shift_threats(rules, line.after, side)
    ):
        return
    tile = _dearest(before, _victims(threats.shift_threats(rules, before, side)))
    if (
        tile
        and (kind := before.pieces()[tile].kind) != "pawn"
        and SHIFT in line.after.legal_moves()
    ):
        yield Reason("parries a shift", f"keeps a shift from attacking the {kind}")


def attack(line: Line) -> Iterator[Reason]:
    before, after, rules, enemy = line.before, line.after, line.game.rule_set, opponent(line.side)
    earlier = before.with_turn(enemy)  # with what the turn's first action has already done
    if earlier.in_check():
        return
    if after.in_check():
        given = [each.value for each in indicators(after, "checks") if each.label == line.side]
        yield Reason("check", _CHECKS.get(sum(given), "gives check"))
        return
    # An attack by a piece that is itself about to be taken is no threat.
    later = line.positions[line.next_turn or 1].pieces()
    if line.landing and later.get(line.landing) != after.pieces()[line.landing]:
        return
    known = _victims(threats.hanging(rules, earlier, enemy))
    known.add(line.move.target)  # a piece whose shield the move breaks
    if tile := _dearest(after, _victims(threats.hanging(rules, after, enemy)) - known):
        yield Reason("attacks", f"attacks {_the(after, tile)}", after.pieces()[tile].kind)
    falls_first = 0 < moves_to_fall(before) <= 3  # by the time that the shift has been made
    if line.move != SHIFT and not falls_first and (other := before.in_other_geometry()):
        known |= _victims(threats.hanging(rules, other, enemy))
        known |= _victims(line.explainer(other.with_turn(enemy)).checks())
        tile = _dearest(after, _victims(threats.shift_threats(rules, after, enemy)) - known)
        if tile and (kind := after.pieces()[tile].kind) != "pawn":
            what = "gives check" if kind == "king" else f"attacks {_the(after, tile)}"
            yield Reason("prepares a shift", f"prepares a shift that {what}")
