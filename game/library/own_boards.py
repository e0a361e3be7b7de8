"""Boards that the player keeps under a name. Each is a PGN file whose Event is that name."""

from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from game.errors import UserError, trying_to
from game.library.saved_games import export, load, saved_paths
from game.storage.files import write_atomically
from rules import Game, GameTree, Record, write_pgn, write_tree
from rules.words import one_line

MAX_NAME = 40


class OwnBoard(NamedTuple):
    """Its game is made only when it is wanted, since each board has large tables."""

    name: str
    path: Path
    record: Record | None
    problem: str = ""  # why there is no record

    def tree(self) -> GameTree:
        """Raises UserError if the file is faulty."""
        if not self.record:
            raise UserError(self.problem)
        reading = self.record.read()
        if not reading.tree or reading.problem:
            raise UserError(reading.problem)
        return reading.tree

    def game(self) -> Game:
        return self.tree().game.rewound(0)


def clean_name(text: str) -> str:
    """Empty if there is none. In PGN, a question mark stands for no name."""
    name = " ".join(normalize("NFC", one_line(text)).split())[:MAX_NAME].strip()
    return "" if name == "?" else name


def _read(path: Path) -> OwnBoard:
    saved = load(path)
    if len(saved.records) != 1 or saved.guessed:  # to rename it would lose the rest, or its letters
        problem = saved.problem or "It is not one game in UTF-8. Open it as a file instead."
        return OwnBoard(path.name, path, None, problem)
    (record,) = saved.records
    name = clean_name(record.tags.get("Event", ""))
    return OwnBoard(name or path.stem, path, record)


def _is_unchanged(board: OwnBoard) -> bool:
    now, before = _read(board.path).record, board.record
    if not now or not before:
        return now is before
    return (now.tags, now.movetext) == (before.tags, before.movetext)


def own_boards(folder: Path) -> list[OwnBoard]:
    return sorted(map(_read, saved_paths(folder)), key=lambda each: each.name.casefold())


def find(folder: Path, name: str) -> OwnBoard | None:
    named = (each for each in own_boards(folder) if each.name.casefold() == name.casefold())
    return next(named, None)


def keep(folder: Path, name: str, game: Game, replacing: OwnBoard | None = None) -> None:
    text = write_pgn(game, {"Event": name})
    with trying_to("keep the board"):
        if replacing and _is_unchanged(replacing):
            write_atomically(replacing.path, text)
        else:
            folder.mkdir(parents=True, exist_ok=True)
            export(folder, f"board {name}", ".pgn", text)


def rename(board: OwnBoard, name: str) -> None:
    if (other := find(board.path.parent, name)) and other.path != board.path:
        raise UserError(f"You already have a board named {other.name}.")
    tree = _read(board.path).tree()  # another window may have replaced it since it was listed
    tree.tags["Event"] = name
    with trying_to("rename the board"):
        write_atomically(board.path, write_tree(tree))


def delete(board: OwnBoard) -> None:
    with trying_to("delete the board"):
        if board.path.exists() and not _is_unchanged(board):
            raise UserError("That board has changed since it was listed. Open the list again.")
        board.path.unlink(missing_ok=True)
