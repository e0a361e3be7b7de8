"""What a worker process can be asked. It keeps its players from one question to the next."""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.computer.levels import Thinker
from game.computer.players import Choice, Player, player_for
from game.computer.search import MATE
from rules import Game, Move
from rules.options import parse_options, written
from rules.position import Side

_players: dict[Side, Player] = {}


class Packed(NamedTuple):
    """A game, small enough to send."""

    rules: str
    start: str
    options: str
    moves: tuple[Move, ...]

    @staticmethod
    def of(game: Game) -> "Packed":
        return Packed(game.rules, game.positions[0].fen(), written(game.options), game.moves)

    def unpacked(self) -> Game:
        positions = [Game.start(self.rules, self.start, parse_options(self.options)).position]
        for move in self.moves:
            positions.append(positions[-1].after(move))
        return Game.along(self.rules, positions, self.moves)


class Verdict(NamedTuple):
    score: int  # for White
    moves: tuple[Move, ...]  # the best line; none if the game is over
    sans: tuple[str, ...]


def choose(packed: Packed, who: str, seconds: float) -> Choice:
    game = packed.unpacked()
    if game.turn not in _players:
        _players[game.turn] = player_for(who, game, Random())
    return _players[game.turn].choose(game, seconds)


def dismiss_players() -> None:
    for player in list(_players.values()):
        player.close()


@lru_cache(1)
def _thinker(start: Packed) -> Thinker:
    return Thinker(start.unpacked())


def weigh(packed: Packed, seconds: float) -> Verdict:
    game = packed.unpacked()
    if outcome := game.outcome():
        return Verdict({"white": MATE, "black": -MATE, None: 0}[outcome.winner], (), ())
    line = _thinker(packed._replace(moves=())).think(game, seconds)
    position, sans = game.position, []
    for move in line.moves:
        sans.append(position.san(move))
        position = position.after(move)
    return Verdict(line.score if game.turn == "white" else -line.score, line.moves, tuple(sans))


def takes_draw(packed: Packed, side: Side, seconds: float) -> bool:
    score = weigh(packed, seconds).score * (1 if side == "white" else -1)
    return _thinker(packed._replace(moves=())).takes_draw(packed.unpacked(), score)
