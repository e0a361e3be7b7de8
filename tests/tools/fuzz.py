"""Coverage-guided fuzzing of one reader: `python -m tests.tools.fuzz moves|positions|pgn SECONDS`.

It needs `pip install atheris`. Any exception but RulesError or UserError stops it, and the input
is left in a file called crash-*. The first byte of an input chooses the rule set or the position.
"""

import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["rules", "game.match"]):
    from game.errors import UserError
    from game.library.game_files import records_in
    from rules import Game, RulesError, read_pgn, write_tree
    from rules.catalogue import RULE_SETS

from tests.trees import random_tree
from tests.vectors import DATA, random_game

GAMES = [game for rules in RULE_SETS for game in list(random_game(rules, 5, plies=90))[::9]]


def moves(game, text):
    with suppress(RulesError):
        assert game.play(text).moves[-1] in game.legal_moves()


def positions(game, text):
    try:
        start = Game.start(game.rules, text)
    except RulesError:
        return
    assert Game.start(game.rules, start.fen()) == start
    for move in start.legal_moves()[::7]:
        assert start.play(start.san(move)).fen()


def pgn(game, text):
    try:
        records = list(records_in(text, {"Variant": game.rules}))
    except (RulesError, UserError):
        return
    for record in records:
        if tree := record.tree():
            (again,) = read_pgn(write_tree(tree))
            assert again.game.moves[: len(tree.game.moves)] == tree.game.moves


def examples(reader):
    """Valid inputs to start from, each with the number of its game."""
    for number, game in enumerate(GAMES):
        if reader is moves:
            legal = game.legal_moves()[::5]
            yield from ((number, text) for move in legal for text in (str(move), game.san(move)))
        elif reader is positions:
            yield number, game.fen()
        elif not game.moves:
            yield number, write_tree(random_tree(game.rules, 1, moves=5))
    if reader is pgn:
        yield from ((0, path.read_text("latin-1")) for path in (DATA / "faults").glob("*.[pe]*"))


def main():
    reader = {each.__name__: each for each in (moves, positions, pgn)}[sys.argv[1]]

    def try_one(data):
        if data:
            reader(GAMES[data[0] % len(GAMES)], data[1:].decode(errors="replace"))

    with tempfile.TemporaryDirectory() as corpus:
        for name, (number, text) in enumerate(examples(reader)):
            Path(corpus, str(name)).write_bytes(bytes([number]) + text.encode())
        options = [f"-max_total_time={sys.argv[2]}", "-max_len=900", "-timeout=20"]
        atheris.Setup([sys.argv[0], corpus, *options], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
