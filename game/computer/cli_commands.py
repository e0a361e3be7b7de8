"""`cwb best` and `cwb selfplay`."""

from collections.abc import Sequence
from functools import partial
from random import Random

from game.computer.analysis import format_score
from game.computer.built_in_players import player_for
from game.computer.engine import LEVELS, Engine
from game.computer.selfplay import play_match, tally
from game.errors import UserError
from game.match.player_types import HUMAN, name_of, parse_who
from rules import Game
from rules.pgn.syntax import RESULTS
from rules.words import counted


def best(game: Game, level: int, seconds: float) -> None:
    if outcome := game.outcome():
        raise UserError(f"The game is over: {outcome.reason}.")
    engine = Engine(game, level, None if level == max(LEVELS) else Random())
    result = engine.think(game, seconds)
    score = format_score(
        result.score if game.turn == "white" else -result.score, game.position, minus="-"
    )
    print(f"{score}; depth {result.depth}, {counted(engine.search.nodes, 'node')}:", *result.moves)
    print(result.moves[0])


def selfplay(
    start: Game, said: Sequence[str], games: int, seconds: float, seed: int, max_plies: int
) -> None:
    whos = [parse_who(each, start.rules) for each in said]
    if HUMAN in whos:
        raise UserError("Self-play has no seat for a person: use `cwb play`.")
    names, entrants = list(map(name_of, whos)), [partial(player_for, who) for who in whos]
    played = []
    for each in play_match(start, entrants, games, seconds, seed, max_plies):
        played.append(each)
        white, black = names if each.side == "white" else reversed(names)
        outcome = each.game.outcome()
        ending = f"{RESULTS[outcome.winner]} {outcome.reason}" if outcome else "1/2-1/2 at the cap"
        plies = len(each.game.moves)
        print(
            f"Game {len(played)} of {games}, {white} - {black}: {ending}, ply {plies}", flush=True
        )
    print(f"{names[0]} against {names[1]}: {tally(played)}")
