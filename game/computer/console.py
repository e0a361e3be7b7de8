"""`cwb best` and `cwb selfplay`."""

from collections.abc import Sequence
from functools import partial
from random import Random

from game.computer.levels import LEVELS, Thinker
from game.computer.players import player_for
from game.computer.review import worded
from game.computer.selfplay import play_match, tally
from game.errors import UserError
from game.match.seats import HUMAN, name_of, parse_who
from rules import Game
from rules.words import counted

_RESULTS = {"white": "1-0", "black": "0-1", None: "1/2-1/2"}


def best(game: Game, level: int, seconds: float) -> None:
    if outcome := game.outcome():
        raise UserError(f"The game is over: {outcome.reason}.")
    thinker = Thinker(game, level, None if level == max(LEVELS) else Random())
    line = thinker.think(game, seconds)
    score = worded(line.score if game.turn == "white" else -line.score, game.position, minus="-")
    print(f"{score}; depth {line.depth}, {counted(thinker.search.nodes, 'node')}:", *line.moves)
    print(line.moves[0])


def selfplay(
    start: Game, said: Sequence[str], games: int, seconds: float, seed: int, most_plies: int
) -> None:
    whos = [parse_who(each, start.rules) for each in said]
    if HUMAN in whos:
        raise UserError("Self-play has no seat for a person: use `cwb play`.")
    names, entrants = list(map(name_of, whos)), [partial(player_for, who) for who in whos]
    played = []
    for each in play_match(start, entrants, games, seconds, seed, most_plies):
        played.append(each)
        white, black = names if each.side == "white" else reversed(names)
        outcome = each.game.outcome()
        ending = f"{_RESULTS[outcome.winner]} {outcome.reason}" if outcome else "1/2-1/2 at the cap"
        plies = len(each.game.moves)
        print(
            f"Game {len(played)} of {games}, {white} - {black}: {ending}, ply {plies}", flush=True
        )
    print(f"{names[0]} against {names[1]}: {tally(played)}")
