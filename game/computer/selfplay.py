"""Matches between two players, with no window."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random

from game.computer.player import Player
from rules import Game
from rules.position import SIDES, Side

PlayerFactory = Callable[[Game, Random], Player]


@dataclass(frozen=True)
class PlayedGame:
    game: Game  # unfinished if it reached the cap, which counts as a draw
    side: Side  # the first entrant's

    @property
    def points(self) -> float:
        """The first entrant's."""
        winner = outcome.winner if (outcome := self.game.outcome()) else None
        return 0.5 if winner is None else float(winner == self.side)


def play_out(game: Game, players: Mapping[Side, Player], seconds: float, max_plies: int) -> Game:
    offering: set[Side] = set()
    while not game.outcome() and len(game.moves) < max_plies:
        side = game.turn
        decision = players[side].choose(game, seconds)
        game, offering = (
            game.play(decision.move),
            offering | {side} if decision.offers_draw else set(),
        )
        if len(offering) == len(SIDES) and not game.outcome():
            game = game.agree_draw()
    return game


def play_match(
    start: Game,
    entrants: Sequence[PlayerFactory],
    games: int,
    seconds: float,
    seed: int,
    max_plies: int,
) -> Iterator[PlayedGame]:
    """The first entrant has White in the first game, and then they take turns."""
    for number in range(games):
        sides = SIDES[:: -1 if number % 2 else 1]
        with ExitStack() as stack:
            players = {}
            for side, entrant in zip(sides, entrants, strict=True):
                players[side] = entrant(start, Random(f"{seed} {number} {side}"))
                stack.callback(players[side].close)
            yield PlayedGame(play_out(start, players, seconds, max_plies), sides[0])


def tally(played: Sequence[PlayedGame]) -> str:
    points = [each.points for each in played]
    counts = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    return f"{counts}, {sum(points):g}/{len(points)} ({sum(points) / len(points):.1%})"
