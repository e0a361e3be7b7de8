"""Reasons that concern the end of the game: a mate that is given, threatened or stopped."""

import time
from collections.abc import Iterator

from game.computer.reasons.line import Line, Reason
from game.computer.search import MATE, MATE_THRESHOLD
from game.computer.solver import Solver, is_turn_missed
from game.match.damage import moves_to_fall
from rules import Outcome
from rules.catalogue import ENDINGS
from rules.position import SHIFT, Position, Side, indicators, opponent
from rules.words import spelled

_PROOF_SECONDS = 0.3
_LONGEST_PROOF = 3  # turns
_WINS = {
    "checkmate": "gives checkmate",
    "king-capture": "wins by removing the king",
    **{reason: words.deed for reason, words in ENDINGS.items()},
}
_DRAWS = {
    "stalemate": "draws by stalemate",
    "repetition": "draws by repetition",
    "fifty-move": "draws by the fifty-move rule",
}
_THREATS = {"checkmate": "mate", **{reason: words.threat for reason, words in ENDINGS.items()}}


def _solver(side: Side) -> Solver:
    deadline = time.process_time() + _PROOF_SECONDS  # so that a busy machine sees as far
    return Solver(side, out_of_time=lambda: time.process_time() > deadline)


def ending(line: Line) -> Reason | None:
    """The move ends the game, or forces a win."""
    if outcome := line.game.play(line.move).outcome():
        if outcome.winner == line.side:
            return Reason("ends", _WINS.get(outcome.reason, "wins the game"))
        return None if outcome.winner else Reason("ends", _DRAWS.get(outcome.reason, "draws"))
    if line.score < MATE_THRESHOLD or not (turns := _turns_to_win(line)):
        return None
    count, last = spelled(turns), line.positions[-1].outcome(1)
    # Where a game can be won in other ways, the loser may get to choose which.
    is_mate = last and last.reason == "checkmate" and not line.before.has_other_wins
    if turns == 1:
        return Reason("mate", f"{'mates' if is_mate else 'wins'} when the turn ends")
    return Reason("mate", f"mates in {count}" if is_mate else f"forces a win in {count} moves")


def _turns_to_win(line: Line) -> int | None:
    child = line.positions[1]
    if not indicators(child, "slot"):
        return (MATE - line.score + 1) // 2
    if is_turn_missed(line.before, child):
        return None
    # With two actions a turn, the search leaves out some defences, so its word is not enough.
    solver, used = _solver(line.side), child.turn != line.side
    return next(
        (n for n in range(1, _LONGEST_PROOF + 1) if solver.is_forced(child, n - used)), None
    )


def _win_at_once(position: Position) -> str:
    """How the side to move can win this turn, if it can."""
    if not (move := next(_solver(position.turn).winning_moves(position, 1), None)):
        return ""
    outcome = position.after(move).outcome(1) or Outcome(position.turn, "")
    return _THREATS.get(outcome.reason, "a win") + " by a shift" * (move == SHIFT)


def mate_threats(line: Line) -> Iterator[Reason]:
    """Each supposes that a side could miss a turn, which it cannot in check or before a fall."""
    if 0 < moves_to_fall(line.before) <= 3 or line.score < -MATE_THRESHOLD:
        return
    before, after = line.before, line.after
    danger = not before.in_check() and _win_at_once(before.with_turn(opponent(line.side)))
    if danger and not after.in_check() and not _win_at_once(after):
        yield Reason("stops mate", f"stops the threat of {danger}")
    if not after.in_check() and (threat := _win_at_once(after.with_turn(line.side))):
        yield Reason("threatens mate", f"threatens {threat}")
