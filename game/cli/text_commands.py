"""The commands that only print: `moves`, `perft`, `replay`, `export`, `best` and `selfplay`."""

import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from functools import partial
from random import Random

from game.cli.arguments import fen_tags_of, start_of
from game.computer.analysis import format_score
from game.computer.built_in_players import player_for
from game.computer.engine import LEVELS, Engine
from game.computer.selfplay import play_match, tally
from game.errors import UserError
from game.library.game_files import records_in
from game.match.pgn import PgnWriter, match_from_record
from game.match.player_types import HUMAN, parse_player, player_name
from game.storage.text_files import encoding_notice, read_file
from rules import Record
from rules.pgn.syntax import RESULTS
from rules.pgn.writer import write_unread
from rules.position import perft as count_leaves
from rules.words import counted


def moves(options: Namespace) -> None:
    for move in sorted(map(str, start_of(options).legal_moves())):
        print(move)


def perft(options: Namespace) -> None:
    position = start_of(options).position
    if not options.divide or not options.depth:
        print(count_leaves(position, options.depth))
        return
    total = 0
    for move in sorted(position.legal_moves(), key=str):
        total += (count := count_leaves(position.after(move), options.depth - 1))
        print(f"{move}: {count}", flush=True)
    print(total)


def _records(options: Namespace) -> Iterator[Record]:
    """All are found before any is played, so that a file past the limits is refused at once."""
    read = read_file(options.file, options.encoding)
    if read.doubtful:
        advice = "" if options.encoding else " If that is wrong, give --encoding."
        _say(encoding_notice(options.file, read) + advice)
    records = deque(records_in(read.text, fen_tags_of(options)))
    return (records.popleft() for _ in range(len(records)))  # and none is kept once it is read


def _say(*messages: str) -> None:
    for message in filter(None, messages):
        print(f"cwb: {message}", file=sys.stderr)


def replay(options: Namespace) -> int:
    status = 0
    for record in _records(options):
        reading = record.read(variations=False)
        if reading.tree:
            print(reading.tree.game.fen())
        _say(reading.problem or "", *reading.notices)
        status |= bool(reading.problem)
    return status


def export(options: Namespace) -> int:
    status = 0
    for place, record in enumerate(_records(options)):
        try:
            match = match_from_record(record)
            text, problem, notices = PgnWriter(match).snapshot()(), match.problem, match.notices
        except UserError as refusal:
            text, problem, notices = write_unread(record), str(refusal), ()
        # As bytes, since a PGN file is UTF-8 whatever the terminal's encoding is.
        sys.stdout.buffer.write(("\n" * bool(place) + text).encode())
        _say(problem, *notices)
        status |= bool(problem)
    return status


def best(options: Namespace) -> None:
    game, level = start_of(options), options.level
    if outcome := game.outcome():
        raise UserError(f"The game is over: {outcome.reason}.")
    engine = Engine(game, level, None if level == max(LEVELS) else Random())
    result = engine.think(game, options.seconds)
    for_white = result.score if game.turn == "white" else -result.score
    score = format_score(for_white, game.position, minus="-")
    print(f"{score}; depth {result.depth}, {counted(engine.search.nodes, 'node')}:", *result.moves)
    print(result.moves[0])


def selfplay(options: Namespace) -> None:
    start, games = start_of(options), options.games
    players = [parse_player(each, start) for each in options.who]
    if HUMAN in players:
        raise UserError("Self-play has no seat for a person: use `cwb play`.")
    names, entrants = list(map(player_name, players)), [partial(player_for, who) for who in players]
    played = []
    for each in play_match(
        start, entrants, games, options.seconds, options.seed, options.max_plies
    ):
        played.append(each)
        white, black = names if each.side == "white" else reversed(names)
        outcome = each.game.outcome()
        ending = f"{RESULTS[outcome.winner]} {outcome.reason}" if outcome else "1/2-1/2 at the cap"
        heading = f"Game {len(played)} of {games}, {white} - {black}"
        print(f"{heading}: {ending}, ply {len(each.game.moves)}", flush=True)
    print(f"{names[0]} against {names[1]}: {tally(played)}")
