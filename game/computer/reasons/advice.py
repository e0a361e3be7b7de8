"""The best move, with the weightiest things that can truly be said of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

from game.computer.reasons import board_facts, endings, material, plans
from game.computer.reasons.line import Line, Reason
from game.computer.reasons.merits import merits
from game.computer.search import MATE_THRESHOLD
from rules import Game, Move
from rules.position import PASS

_PLIES_AHEAD = 4  # that are given where the words alone may not convince
_LONGEST_PAIR = 62  # letters
# Kinds of reason that need not be the point of a move.
_WEAK = "escapes", "check", "attacks", "prepares a shift", "parries a shift"


@dataclass(frozen=True)
class Advice:
    moves: tuple[Move, ...]  # the move, and how play may go on
    reasons: tuple[Reason, ...]  # there may be none
    plies: int = 1  # how many of the moves it takes to bear the reasons out
    is_modest: bool = False  # the move forces nothing, and they are its merits
    is_lost: bool = False  # whatever is played

    @property
    def words(self) -> str:
        """They follow "It" or "which"."""
        return ", and ".join(each.words for each in self.reasons)


def pass_first(game: Game) -> list[Move] | None:
    """The moves in the order for a hint's search, if the side may pass.

    Of equal moves the search keeps the first, so a step is advised only if it beats the pass.
    """
    moves = game.legal_moves()
    return sorted(moves, key=lambda move: move != PASS) if PASS in moves else None


def advice_from(line: Line) -> Advice:
    is_lost = line.score < -MATE_THRESHOLD

    def advice(*reasons: Reason, plies: int = 1, is_modest: bool = False) -> Advice:
        is_clear = plies > 1 or any(each.kind == "wins" for each in reasons)
        moves = line.moves[: plies if is_clear else _PLIES_AHEAD]
        return Advice(tuple(moves), reasons, plies, is_modest, is_lost)

    if reason := endings.ending(line):
        return advice(reason, plies=len(line.moves) if line.positions[-1].outcome(1) else 1)
    if line.move == PASS:
        return advice(board_facts.passing(line), is_modest=True)
    if not is_lost and (won := material.gain(line)):
        return advice(won.reason, plies=won.plies)
    traded = None if is_lost else material.trade(line)
    facts = chain(
        [traded] if traded else board_facts.action(line),
        endings.mate_threats(line),
        islice(board_facts.defence(line), 1),
        islice(board_facts.attack(line), 1),
    )
    if not (first := next(facts, None) or next(plans.threats_met_and_made(line), None)):
        return advice(*_brief(merits(line)), is_modest=True)
    second: Iterator[Reason] = (each for each in facts if each.subject != "pawn")  # too slight
    if first == board_facts.ESCAPES:
        second = chain(second, merits(line))
    return advice(first, *islice(second, 1), plies=line.quiet_points[0] if traded else 1)


def _brief(reasons: list[Reason]) -> list[Reason]:
    """The first, and the next if both are short and plain."""
    pair = reasons[:2]
    words = "".join(each.words for each in pair)
    is_short = len(words) <= _LONGEST_PAIR and "," not in words
    return pair if is_short and len({each.kind for each in pair}) == 2 else pair[:1]


def advice_instead(line: Line, refutation: Advice | None) -> Advice:
    """On the move that should have been played, given how the one that was played is refuted."""
    advice = advice_from(line)
    is_weak = advice.is_modest or all(each.kind in _WEAK for each in advice.reasons)
    if not (is_weak and refutation and not refutation.is_modest):
        return advice
    if not (avoided := plans.avoided(line, refutation.reasons[0])):
        return advice
    kept = refutation.reasons[0].subject  # to name it twice would be clumsy
    own = [each for each in advice.reasons if kept not in each.words.split()]
    return replace(advice, reasons=tuple(_brief([avoided, *own])), is_modest=False)
