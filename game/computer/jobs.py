"""What a worker process can be asked. It keeps its players from one question to the next."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.computer.levels import Thinker
from game.computer.players import Choice, Player, player_for
from game.computer.search import MATE
from rules import Game, Move
from rules.position import Side

_players: dict[Side, Player] = {}


class Verdict(NamedTuple):
    score: int  # for White
    moves: tuple[Move, ...]  # the best line; none if the game is over
    sans: tuple[str, ...]


def choose(game: Game, who: str, seconds: float) -> Choice:
    if game.turn not in _players:
        _players[game.turn] = player_for(who, game, Random())
    return _players[game.turn].choose(game, seconds)


def dismiss_players() -> None:
    for player in list(_players.values()):
        player.close()


@lru_cache(1)
def _thinker(start: Game) -> Thinker:
    return Thinker(start)


def weigh(game: Game, seconds: float) -> Verdict:
    if outcome := game.outcome():
        return Verdict({"white": MATE, "black": -MATE, None: 0}[outcome.winner], (), ())
    line = _thinker(game.rewound(0)).think(game, seconds)
    position, sans = game.position, []
    for move in line.moves:
        sans.append(position.san(move))
        position = position.after(move)
    return Verdict(line.score if game.turn == "white" else -line.score, line.moves, tuple(sans))


def takes_draw(game: Game, side: Side, seconds: float) -> bool:
    score = weigh(game, seconds).score * (1 if side == "white" else -1)
    return _thinker(game.rewound(0)).takes_draw(game, score)
