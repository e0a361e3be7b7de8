"""A game as PGN text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.catalogue import RULE_SETS
from rules.game import Game
from rules.options import written
from rules.pgn import syntax
from rules.position import RulesError
from rules.words import one_line, quoted

_LINE_LENGTH = 79
_RESULTS = {winner: result for result, winner in syntax.WINNERS.items()}


def write_pgn(
    game: Game, tags: Mapping[str, str] | None = None, comments: Sequence[str] = ()
) -> str:
    """`comments` are as in a Record. Tags that follow from the game, like Result, are its own."""
    sans = (position.san(move) for position, move in zip(game.positions, game.moves, strict=False))
    return compose(game, sans, tags or {}, comments)


def compose(
    game: Game, sans: Iterable[str], tags: Mapping[str, str], comments: Sequence[str]
) -> str:
    """For a caller that already has the moves in algebraic form."""
    tags = _all_tags(game, tags)
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()] + ["", ""]
    for token in (*_tokens(game, sans, comments), tags["Result"]):
        if lines[-1] and len(lines[-1]) + len(token) >= _LINE_LENGTH:
            lines.append(token)
        else:
            lines[-1] = f"{lines[-1]} {token}".lstrip()
    return "\n".join(lines) + "\n"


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
        tags["Options"] = written(game.options)
    if (start := game.positions[0].fen()) != RULE_SETS[game.rules].start:
        tags |= {"SetUp": "1", "FEN": start}
    if outcome := game.outcome():
        tags |= {"Result": _RESULTS[outcome.winner], "Ending": outcome.reason}
        if outcome.reason == "timeout":
            tags["Termination"] = "time forfeit"
    return tags | {"CurrentPosition": game.fen(), "CWBVersion": str(syntax.VERSION)}


def _tokens(game: Game, sans: Iterable[str], comments: Sequence[str]) -> Iterator[str]:
    def comment(ply: int) -> list[str]:
        # PGN has no way to put a closing brace inside a comment.
        words = one_line(comments[ply]).replace("}", ")").strip() if ply < len(comments) else ""
        return [f"{{{words}}}"] if words else []

    number = 0
    yield from (interrupted := comment(0))
    for ply, (position, san) in enumerate(zip(game.positions, sans, strict=False), start=1):
        if interrupted or position.move_number != number:
            san = f"{position.move_number}{'.' if position.turn == 'white' else '...'} {san}"
        yield san
        number = position.move_number
        yield from (interrupted := comment(ply))
