"""The best move, with the weightiest things that can truly be said of it."""

from dataclasses import dataclass
from itertools import chain, islice

from game.computer.reasons import board_facts, endings, material
from game.computer.reasons.line import Line, Reason
from game.computer.search import MATE_THRESHOLD
from rules import Move
from rules.position import PASS

_PLIES_AHEAD = 4  # that are given where the words alone may not convince


@dataclass(frozen=True)
class Advice:
    moves: tuple[Move, ...]  # the move, and how play may go on
    reasons: tuple[Reason, ...]  # there may be none
    plies: int = 1  # how many of the moves it takes to bear the reasons out
    is_modest: bool = False  # they are true, but hardly say why the move is the best
    is_lost: bool = False  # whatever is played

    @property
    def words(self) -> str:
        """They follow "It" or "which"."""
        return ", and ".join(each.words for each in self.reasons)


def advice_from(line: Line) -> Advice:
    is_lost = line.score < -MATE_THRESHOLD

    def advice(*reasons: Reason, plies: int = 1, is_modest: bool = False) -> Advice:
        is_clear = plies > 1 or any(each.kind == "wins" for each in reasons)
        moves = line.moves[: plies if is_clear else _PLIES_AHEAD]
        return Advice(tuple(moves), reasons, plies, is_modest, is_lost)

    if reason := endings.ending(line):
        return advice(reason, plies=len(line.moves) if line.positions[-1].outcome(1) else 1)
    if line.move == PASS:  # whatever follows is the doing of the turn's other action
        words = "ends the turn, and leaves Life and Death where they are"
        return advice(Reason("pass", words), is_modest=True)
    if not is_lost and (won := material.gain(line)):
        return advice(won.reason, plies=won.plies)
    traded = None if is_lost else material.trade(line)
    facts = chain(
        [traded] if traded else board_facts.action(line),
        endings.mate_threats(line),
        islice(board_facts.defence(line), 1),
        islice(board_facts.attack(line), 1),
    )
    if not (first := next(facts, None)):
        return advice(*islice(board_facts.modest(line), 1), is_modest=True)
    second = (each for each in facts if each.subject != "pawn")  # too slight to add
    return advice(first, *islice(second, 1), plies=line.quiet_points[0] if traded else 1)
