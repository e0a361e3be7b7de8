"""Judging each move of a finished game: what it gave up, and what was better."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from game.computer.chances import LEAST_MISTAKE, as_played, mistake_name, win_chance
from game.computer.engine import Engine
from game.computer.reasons.advice import Advice, advice_from
from game.computer.reasons.line import settled_line
from game.computer.search import MATE, SearchResult
from game.match import threats
from game.match.damage import moves_to_fall
from rules import Game, Move
from rules.position import Side

_SECONDS_A_GAME = 12  # for the first look at all of its positions
_LEAST_SECONDS, _MOST_SECONDS = 0.06, 0.2  # for one of them
_CLOSER_LOOK = 3  # times as long, for a move that seems to be a mistake
_SUSPECT = 0.7 * LEAST_MISTAKE
_HALVING_LOSS = 0.1  # a turn that gives up this much of the game is half accurate
_DECIDED = 0.03  # with chances this near to none or all, before and after, a turn tells nothing


@dataclass(frozen=True)
class Mistake:
    ply: int  # that it led to
    side: Side
    name: str  # "mistake" or "blunder"
    better: Advice
    rest_of_turn: tuple[Move, ...]  # the best, if the side had an action left
    refutation: Advice | None  # none if the game was over by then
    left_to_fall: str  # a kind of piece, if the better move would have kept one off the ring


@dataclass(frozen=True)
class Verdict:
    """On one move. The chances are the mover's, from 0 to 1."""

    best: float  # after the best move
    played: float
    is_forced: bool = False
    mistake: Mistake | None = None


class _Judge:
    def __init__(self, game: Game) -> None:
        self._engine = Engine(game.rewound(0))

    def look(self, game: Game, seconds: float) -> SearchResult:
        if outcome := game.outcome():
            return SearchResult((), {game.turn: MATE, None: 0}.get(outcome.winner, -MATE), 0)
        return self._engine.think(game, seconds)

    def closer_look(self, before: Game, played: Game, seconds: float) -> Verdict:
        """Both moves are searched alike, so that neither gains by being seen further."""
        side, best = before.turn, self.look(before, seconds)
        if best.moves[0] == played.moves[-1]:
            return Verdict(win_chance(best.score), win_chance(best.score))
        other = before.play(best.moves[0])
        reply, other_reply = self.look(played, seconds), self.look(other, seconds)
        verdict = Verdict(_chance(other, other_reply, side), _chance(played, reply, side))
        if not (name := mistake_name(verdict.best - verdict.played)):
            return verdict
        better = advice_from(settled_line(before, best))
        fallen = _left_to_fall(before, played.moves[-1], best.moves[0])
        ply, turn_ended = len(played.moves), played
        while reply.moves and turn_ended.turn == side:
            turn_ended = turn_ended.play(reply.moves[0])
            reply = self.look(turn_ended, seconds)
        refutation = advice_from(settled_line(turn_ended, reply)) if reply.moves else None
        mistake = Mistake(ply, side, name, better, turn_ended.moves[ply:], refutation, fallen)
        return replace(verdict, mistake=mistake)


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


def verdicts(game: Game, first: int = 0) -> Iterator[Verdict]:
    """One for each move in turn, leaving out so many."""
    seconds = min(_MOST_SECONDS, max(_LEAST_SECONDS, _SECONDS_A_GAME / max(1, len(game.moves))))
    judge, reply = _Judge(game), None
    for ply in range(first, len(game.moves)):
        before, is_past_a_draw = as_played(game, ply), game.rewound(ply).outcome()
        best = reply if reply and not is_past_a_draw else judge.look(before, seconds)
        # The move that brings a draw about is judged as if the draw would be claimed.
        played = as_played(game, ply + 1) if is_past_a_draw else game.rewound(ply + 1)
        reply = judge.look(played, seconds)
        verdict = Verdict(win_chance(best.score), _chance(played, reply, before.turn))
        # A game from a file may have a null move, or go on when nobody can win any more.
        if len(choices := before.legal_moves()) <= 1 or game.moves[ply] not in choices:
            yield replace(verdict, is_forced=True)
        elif best.moves[0] == game.moves[ply] and verdict.best - verdict.played < _SUSPECT:
            yield replace(verdict, played=verdict.best)
        elif verdict.best - verdict.played < _SUSPECT:
            yield verdict
        else:
            yield judge.closer_look(before, played, seconds * _CLOSER_LOOK)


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
