"""Judging each move of a finished game: what it gave up, and what was better."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from game.computer.chances import as_played, mistake_name, win_chance
from game.computer.counted_search import CountedSearch
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.evaluation.evaluator import Evaluator
from game.computer.reasons.advice import Advice, advice_from, advice_instead
from game.computer.reasons.line import settled_line
from game.computer.search import MATE, SearchResult
from game.computer.solver import is_turn_missed
from game.match import threats
from game.match.damage import moves_to_fall
from rules import Game, Move
from rules.position import Side


class _Look(NamedTuple):
    nodes: int
    # A move that seems to lose between so much and so much is in doubt, and gets the next look.
    least_loss: float = 0
    most_loss: float = 0


_LOOKS = _Look(1200, 0.07, 1), _Look(3500, 0.11, 0.34), _Look(9000)
_USUAL_PLIES, _LEAST_SHARE = 60, 0.5  # a longer game's looks are shorter, down to this share
_LONGEST_STRETCH, _SHORTEST_STRETCH = 8, 2  # plies
_HALVING_LOSS = 0.1  # a turn that gives up this much of the game is half accurate
_DECIDED = 0.03  # with chances this near to none or all, before and after, a turn tells nothing


@dataclass(frozen=True)
class Mistake:
    ply: int  # that it led to
    side: Side
    name: str  # "mistake" or "blunder"
    better: Advice
    rest_of_turn: tuple[Move, ...]  # the best, if the side had an action left
    refutation: Advice | None  # none if the game was over by then, or the opponent cannot act
    left_to_fall: str  # a kind of piece, if the better move would have kept one off the ring


@dataclass(frozen=True)
class Verdict:
    """On one move. The chances are the mover's, from 0 to 1."""

    best: float  # after the best move
    played: float
    is_forced: bool = False
    mistake: Mistake | None = None


class _Judge:
    """It has one table, so each move is best judged just after the one that followed it."""

    def __init__(self, game: Game) -> None:
        self._game, self._search = game, CountedSearch(_evaluator(game.rewound(0)))
        self._share = min(1, max(_LEAST_SHARE, _USUAL_PLIES / len(game.moves)))
        self._found: dict[Game, tuple[_Look, SearchResult]] = {}

    def _look(self, game: Game, look: _Look) -> SearchResult:
        """An earlier search serves, if it was at least as long."""
        if outcome := game.outcome():
            return SearchResult((), {game.turn: MATE, None: 0}.get(outcome.winner, -MATE), 0)
        if game not in self._found or self._found[game][0].nodes < look.nodes:
            self._found[game] = look, self._search.within(game, look.nodes * self._share)
        return self._found[game][1]

    def verdict(self, ply: int) -> Verdict:
        game, move = self._game, self._game.moves[ply]
        before, is_past_a_draw = as_played(game, ply), game.rewound(ply).outcome()
        # The move that brings a draw about is judged as if the draw would be claimed.
        played = as_played(game, ply + 1) if is_past_a_draw else game.rewound(ply + 1)
        # A game from a file may have a null move, or go on when nobody can win any more.
        is_forced = len(choices := before.legal_moves()) <= 1 or move not in choices
        for look in _LOOKS:
            reply, best = self._look(played, look), self._look(before, look)
            verdict = Verdict(win_chance(best.score), _chance(played, reply, before.turn))
            if is_forced:
                return replace(verdict, is_forced=True)
            if not look.least_loss < verdict.best - verdict.played <= look.most_loss:
                break
        if best.moves[0] == move:
            return replace(verdict, played=verdict.best)
        if name := mistake_name(verdict.best - verdict.played):
            return replace(verdict, mistake=self._mistake(name, before, played, look))
        return verdict

    def _mistake(self, name: str, before: Game, played: Game, look: _Look) -> Mistake:
        side, ply, turn_ended = before.turn, len(played.moves), played
        best, reply = self._look(before, look), self._look(played, look)
        fallen = _left_to_fall(before, played.moves[-1], best.moves[0])
        while reply.moves and turn_ended.turn == side:
            if is_turn_missed(before.position, turn_ended.position):
                break
            turn_ended = turn_ended.play(reply.moves[0])
            reply = self._look(turn_ended, look)
        has_reply = reply.moves and turn_ended.turn != side
        refutation = advice_from(settled_line(turn_ended, reply)) if has_reply else None
        better = advice_instead(settled_line(before, best), refutation)
        return Mistake(ply, side, name, better, turn_ended.moves[ply:], refutation, fallen)


@lru_cache(1)
def _evaluator(start: Game) -> Evaluator[Any]:
    return evaluator_for(start.position)


def _chance(game: Game, found: SearchResult, side: Side) -> float:
    return win_chance(found.score if game.turn == side else -found.score)


def _left_to_fall(before: Game, played: Move, better: Move) -> str:
    """On a side's last turn before a fall: a piece that only the move played leaves on the ring."""
    position = before.position
    if not 0 < moves_to_fall(position) <= 2:
        return ""

    def on_the_ring(move: Move) -> Counter[str]:
        return Counter(
            piece.kind
            for tile, piece in position.pieces().items()
            if piece.side == position.turn
            and (move.target if tile == move.origin else tile) in position.doomed
        )

    kinds = on_the_ring(played) - on_the_ring(better)
    return max(kinds, key=lambda kind: (kind == "king", threats.value(kind)), default="")


def stretches(game: Game, first: int = 0) -> Iterator[range]:
    """The plies from `first` on, in parts that are judged apart.

    They shorten toward the end, so that processes that share them finish together.
    """
    start, end = 0, len(game.moves)
    while start < end:
        stop = min(end, start + min(_LONGEST_STRETCH, max(_SHORTEST_STRETCH, (end - start) // 4)))
        if stop > first:
            yield range(max(start, first), stop)
        start = stop


def judge(game: Game, stretch: range) -> list[Verdict]:
    """It works backward, so that each search already knows where the move played led."""
    return [*map(_Judge(game).verdict, reversed(stretch))][::-1]


def accuracy(game: Game, judged: Sequence[Verdict], side: Side) -> float | None:
    """From 0 to 1, or None if the side never had a choice that mattered."""
    losses: dict[int, float] = {}  # by move number, since a turn may have two actions
    for position, verdict in zip(game.positions, judged, strict=False):
        chances = verdict.best, verdict.played
        is_decided = max(chances) < _DECIDED or min(chances) > 1 - _DECIDED
        if position.turn == side and not verdict.is_forced and not is_decided:
            number, loss = position.move_number, max(0, verdict.best - verdict.played)
            losses[number] = losses.get(number, 0) + loss
    return fmean(0.5 ** (loss / _HALVING_LOSS) for loss in losses.values()) if losses else None
