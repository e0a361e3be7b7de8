"""The best move, with the weightiest things that can truly be said of it."""

from dataclasses import dataclass
from itertools import chain, islice

from game.computer.reasons import board_facts, endings, material
from game.computer.reasons.line import Line, Reason
from game.computer.search import MATE_THRESHOLD
from rules import Move


@dataclass(frozen=True)
class Advice:
    moves: tuple[Move, ...]  # the move, and as much of the line as bears the reasons out
    reasons: tuple[Reason, ...]  # there may be none
    is_modest: bool = False  # they are true, but hardly say why the move is the best
    is_lost: bool = False  # whatever is played

    @property
    def words(self) -> str:
        """They follow "It" or "which"."""
        return ", and ".join(each.words for each in self.reasons)


def advice_from(line: Line) -> Advice:
    if reason := endings.ending(line):
        is_whole = line.positions[-1].outcome(1)
        return Advice(tuple(line.moves if is_whole else line.moves[:1]), (reason,))
    is_lost = line.score < -MATE_THRESHOLD
    if not is_lost and (won := material.gain(line)):
        return Advice(tuple(line.moves[: won.plies]), (won.reason,))
    traded = None if is_lost else material.trade(line)
    facts = chain(
        [traded] if traded else board_facts.action(line),
        endings.mate_threats(line),
        islice(board_facts.defence(line), 1),
        islice(board_facts.attack(line), 1),
    )
    if not (first := next(facts, None)):
        return Advice((line.move,), tuple(islice(board_facts.modest(line), 1)), True, is_lost)
    second = (each for each in facts if each.subject != "pawn")  # too slight to add
    shown = line.moves[: line.quiet_points[0] if traded else 1]
    return Advice(tuple(shown), (first, *islice(second, 1)), is_lost=is_lost)
