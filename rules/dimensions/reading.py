"""Reading a move as people type it: coordinates, or a piece's letter and a cell."""

import re

from chess import PAWN

from rules.orthodox.cells import KIND, LETTERS, kind_of
from rules.orthodox.position import ChessPosition
from rules.orthodox.reading import CASTLING, parse_castling, tidied
from rules.position import Move, RulesError
from rules.words import listed, quoted

_CELL = r"[a-h][1-8](?::[1-8]{1,4})?"
_MOVE = re.compile(rf"([pnbrqk])??({_CELL})?[-x]?({_CELL})(?:[=/(]?([qrbn])\)?)?")


def parse_move(position: ChessPosition, typed: str) -> Move:
    text = tidied(typed).lower()
    if wing := CASTLING.fullmatch(text):
        return parse_castling(position, kingside=not wing["long"])
    if not (said := _MOVE.fullmatch(text)):
        example = next(iter(position.legal_moves()), "e2:1e4:1")
        raise RulesError(f"{quoted(typed.strip())} is not a move. Write one like {example}.")
    letter, origin, target, promotion = (each or "" for each in said.groups())
    kind = LETTERS[letter] & KIND if letter else 0 if origin else PAWN
    found = [
        move
        for move in position.legal_moves()
        if (move.target, move.promotion) == (target, promotion)
        and origin in ("", move.origin)
        and kind in (0, position.cell(move.origin) & KIND)
    ]
    if len(found) > 1:
        raise RulesError(
            f"{quoted(text)} is ambiguous: it could be {listed(sorted(map(str, found)), 'or')}."
        )
    if found:
        return found[0]
    if target not in position.numbers:
        raise RulesError(
            f"There is no cell {quoted(target)}: one is like {next(iter(position.numbers))}."
        )
    if origin and not letter:
        raise RulesError(position.refusal(Move(origin, target, promotion)))
    raise RulesError(f"No {position.turn} {kind_of(kind)} can make the move {quoted(text)}.")
