"""A game as PGN text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, repeat

from rules.game import Game
from rules.options import format_options
from rules.pgn import syntax
from rules.position import RulesError
from rules.words import one_line, quoted

_LINE_LENGTH = 79


def write_pgn(
    game: Game, tags: Mapping[str, str] | None = None, comments: Sequence[str] = ()
) -> str:
    """`comments` are as in a Record. Tags that follow from the game, like Result, are its own."""
    moves, notes = MoveText(), chain(comments, repeat(""))
    moves.add(game, "", next(notes))
    for position, move in zip(game.positions, game.moves, strict=False):
        moves.add(game, game.rule_set.san(position, move), next(notes))
    return assemble_pgn(game, tags or {}, moves)


class MoveText:
    """The moves, wrapped. It is added to and cut back, so that a save need not write it anew."""

    def __init__(self) -> None:
        self._parts: list[str] = []  # one for the start, then one for each ply
        self._columns = [0]  # where each part begins, and where the last ends

    def cut(self, ply: int) -> None:
        """Forget that ply and all after it."""
        del self._parts[ply:], self._columns[ply + 1 :]

    def add(self, game: Game, san: str, comment: str) -> None:
        """The next ply. The start has no `san`."""
        if ply := len(self._parts):
            position = game.positions[ply - 1]
            follows = ply > 1 and game.positions[ply - 2].move_number == position.move_number
            if not follows or self._parts[-1].endswith("}"):
                san = f"{position.move_number}{'.' if position.turn == 'white' else '...'} {san}"
        # PGN has no way to put a closing brace inside a comment.
        words = one_line(comment).replace("}", ")").strip()
        part, column = _wrapped((san, words and f"{{{words}}}"), self._columns[-1])
        self._parts.append(part)
        self._columns.append(column)

    def ending(self, result: str) -> str:
        return "".join(self._parts) + _wrapped((result,), self._columns[-1])[0]


def _wrapped(tokens: Iterable[str], column: int) -> tuple[str, int]:
    """The text that goes on from a column, and the column where it stops."""
    text = ""
    for token in filter(None, tokens):
        if column and column + len(token) < _LINE_LENGTH:
            text, column = f"{text} {token}", column + 1 + len(token)
        else:
            text, column = text + "\n" * bool(column) + token, len(token)
    return text, column


def assemble_pgn(game: Game, tags: Mapping[str, str], moves: MoveText) -> str:
    tags = _all_tags(game, tags)
    header = "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())
    return f"{header}\n{moves.ending(tags['Result'])}\n"


def _escaped(value: str) -> str:
    return one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _all_tags(game: Game, given: Mapping[str, str]) -> dict[str, str]:
    for name in given:
        if not re.fullmatch(r"\w+", name):
            raise RulesError(f"A tag's name is letters, digits and _, not {quoted(name)}.")
    derived = {name.lower() for name in syntax.DERIVED}
    tags = syntax.ROSTER | {
        name: value for name, value in given.items() if name.lower() not in derived
    }
    if game.rules != "standard":
        tags["Variant"] = game.rules
    if game.options:
        tags["Options"] = format_options(game.options)
    if (start := game.rewound(0).fen()) != game.rule_set.start:
        tags |= {"SetUp": "1", "FEN": start}
    if outcome := game.outcome():
        tags |= {"Result": syntax.RESULTS[outcome.winner], "Ending": outcome.reason}
        if outcome.reason == "timeout":
            tags["Termination"] = "time forfeit"
    return tags | {"CurrentPosition": game.fen(), "CWBVersion": str(syntax.VERSION)}
