"""Many saved games as one PGN text."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.errors import UserError
from game.library.saved_games import SavedFile
from game.match.fair_play import why_no_help
from game.match.pgn import PgnWriter, match_from_record
from rules import Record
from rules.limits import MAX_CHARACTERS, MAX_GAMES


class Collection(NamedTuple):
    pgn: str
    games: int
    left_out: list[tuple[str, str]]  # the name of each file, and why


def collected(files: Sequence[SavedFile], progress: Callable[[float], None]) -> Collection:
    """Only whole games, so that the text opens with no fault. Raises UserError if it could not."""
    texts, left_out, size = list[str](), list[tuple[str, str]](), 0
    for done, saved in enumerate(files):
        if saved.problem:
            left_out.append((saved.path.name, saved.problem))
        for record in saved.records:
            progress((done + record.progress) / len(files))
            try:
                texts.append(_pgn_of(record))
            except UserError as fault:
                left_out.append((saved.path.name, str(fault)))
                continue
            size += len(texts[-1].encode()) + 1
            if size > MAX_CHARACTERS or len(texts) > MAX_GAMES:
                raise UserError("These games would not fit in one file. Search for fewer of them.")
    return Collection("\n".join(texts), len(texts), left_out)


def _pgn_of(record: Record) -> str:
    match = match_from_record(record)
    if refusal := match.problem or why_no_help(match.tags, match.game):
        raise UserError(refusal)
    return PgnWriter(match).snapshot()()
