"""Reasons that rest on a move that is not played: a threat, or the refutation of a mistake."""

from collections.abc import Iterator
from typing import NamedTuple

from game.computer.counted_search import CountedSearch
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.reasons import material
from game.computer.reasons.line import Line, Reason, settled_line
from game.computer.search import MATE_THRESHOLD
from game.match.damage import moves_to_fall
from rules import Game
from rules.position import SHIFT, Position, indicators, opponent

_THREAT_NODES = 700
_LEAST_THREAT = 100  # that the search must add to the score
_FALL_IS_NEAR = 6  # moves
_TACTICS = {"fork": "a fork", "skewer": "a skewer"}
_TAKING = ("action", "wins", "discovery", "shift attack", *_TACTICS)  # kinds of reason


class _Threat(NamedTuple):
    means: str  # such as "a fork on c7"
    prize: str
    pawns: int


def _threat(rules: str, position: Position) -> _Threat | None:
    """What the side to move would win, if that is more than a pawn."""
    game, evaluator = Game.from_positions(rules, [position], []), evaluator_for(position)
    if game.outcome():
        return None
    found = CountedSearch(evaluator).within(game, _THREAT_NODES)
    if not evaluator.score(position) + _LEAST_THREAT <= found.score < MATE_THRESHOLD:
        return None
    line = settled_line(game, found)
    if not (won := material.gain(line)) or not won.prize or line.lead(won.plies) < 2:
        return None
    move = line.move
    if move == SHIFT:
        means = "a shift"
    elif tactic := _TACTICS.get(won.reason.kind):
        means = f"{tactic} on {move.target}"
    elif taken := position.captured_tile(move):
        means = f"a capture on {taken}"
    else:
        means = f"a {position.pieces()[move.origin].kind} move to {move.target}"
    return _Threat(means, won.prize, line.lead(won.plies))


def threats_met_and_made(line: Line) -> Iterator[Reason]:
    """Each supposes that a side could miss a turn, and that a turn is one move."""
    before, after, rules = line.before, line.after, line.game.rules
    if before.in_check() or after.in_check() or indicators(before, "slot"):
        return
    if 0 < moves_to_fall(before) <= _FALL_IS_NEAR or not material.loses_nothing(line):
        return
    theirs = _threat(rules, before.with_turn(opponent(line.side)))
    if theirs and material.is_sure_of(line, 0):
        yield Reason(
            "meets a threat", f"guards against {theirs.means} that would win {theirs.prize}"
        )
    if ours := _threat(rules, after.with_turn(line.side)):
        yield Reason("threatens", f"threatens {ours.means} that wins {ours.prize}")


def avoided(line: Line, refutation: Reason) -> Reason | None:
    """What this line spares the side, of what another move would have allowed."""
    if line.score < -MATE_THRESHOLD:
        return None
    if refutation.kind in ("mate", "ends") and not refutation.words.startswith("draws"):
        loss = "the mate" if "mate" in refutation.words else "that loss"
        return Reason("avoids", f"avoids {loss}")
    if refutation.kind not in _TAKING or not refutation.subject or not line.quiet_points:
        return None
    kind, least = refutation.subject, min(map(line.lead, line.quiet_points))
    counts = [
        material.army(line.positions[ply], line.side)[kind] for ply in (0, *line.quiet_points)
    ]
    if kind != "pawn" and min(counts) == counts[0] and least >= -1:
        return Reason("keeps", f"keeps the {kind}") if material.is_sure_of(line, -1) else None
    if refutation.kind != "action" and least >= 0 and material.is_sure_of(line, 0):
        return Reason("keeps", "loses no material")
    return None
