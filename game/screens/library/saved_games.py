"""The list of saved games, and Continue."""

from collections.abc import Sequence
from functools import lru_cache, partial

import pygame

from game.errors import UserError
from game.match import saved_games
from game.match.pgn import match_from_record
from game.match.saved_games import SavedFile
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.export import ExportDialog
from game.screens.dialogs.item_list import PICTURED_ROW, Entry, ItemList, thumbnail
from game.screens.dialogs.progress import Progress, run_in_background
from game.screens.library.open_games import entry_of, open_record, open_records, searchable
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button
from game.ui.theme import Style
from game.ui.widget import Widget
from rules import Game, Record, RulesError
from rules.options import parse_options
from rules.words import counted


def continue_game(shell: Shell) -> None:
    def resume(saved: SavedFile | None) -> None:
        if saved:
            open_record(shell, saved.records[0], saved)
        else:
            shell.notify("There is no unfinished game to continue.")

    def find(_: Progress) -> SavedFile | None:
        shell.writer.flush()
        return next(saved_games.unfinished(shell.games), None)

    run_in_background(shell, "Finding the game", find, resume)


def show_saved_games(shell: Shell) -> None:
    def load(progress: Progress) -> list[SavedFile]:
        shell.writer.flush()
        paths, loaded = saved_games.saved_paths(shell.games), []
        for path in paths:
            loaded.append(saved_games.load(path))
            progress(len(loaded) / len(paths))
        return loaded

    run_in_background(
        shell, "Reading the games", load, lambda games: shell.open(SavedGames(shell, games))
    )


@lru_cache(maxsize=32)
def _picture(record: Record, style: Style) -> pygame.Surface | None:
    """From the tag where there is one, so that a list never replays a long game."""
    try:
        fen = record.tags.get("CurrentPosition")
        options = parse_options(record.tags.get("Options", ""))
        game = Game.start(record.rules(), fen, options) if fen else record.game
    except RulesError:
        return None
    return thumbnail(game.position, style) if game else None


class SavedGames(Dialog):
    title = "Saved games"
    width = 680
    tall = True

    def __init__(self, shell: Shell, games: list[SavedFile]) -> None:
        super().__init__(shell)
        self._games = games
        self._list = ItemList[SavedFile](
            self._entry, self._open, PICTURED_ROW, "Every game you play is kept here"
        )
        self._list.items, self._list.click_selects = games, True

    def _entry(self, saved: SavedFile) -> Entry:
        if len(saved.records) != 1:
            detail = saved.problem or counted(len(saved.records), "game")
            return Entry(saved.path.name, detail, faulty=bool(saved.problem))
        (record,) = saved.records
        if not (picture := _picture(record, self.shell.style)) or not record.tags:
            return Entry(saved.path.name, record.problem or "", faulty=True, picture=picture)
        return entry_of(record)._replace(picture=picture)

    def _open(self, saved: SavedFile) -> None:
        if saved.problem:
            self.shell.notify(saved.problem)
        else:
            open_records(self.shell, saved.path.name, list(map(searchable, saved.records)), saved)

    def _export(self, saved: SavedFile) -> None:
        run_in_background(
            self.shell,
            "Opening the game",
            lambda _: match_from_record(saved.records[0]),
            lambda match: self.shell.open(ExportDialog(self.shell, match)),
        )

    def _delete(self, saved: SavedFile) -> None:
        def remove(_: Progress) -> None:
            try:
                saved.path.unlink(missing_ok=True)
            except OSError as error:
                raise UserError(f"Could not delete {saved.path.name}: {error.strerror}.") from None

        def forget(_: None) -> None:
            self._games.remove(saved)
            self.refresh()

        detail = f"{self._entry(saved).title[:80]} will be gone for good."
        delete = partial(run_in_background, self.shell, "Deleting", remove, forget)
        self.shell.open(Confirmation(self.shell, "Delete this game?", detail, "Delete", delete))

    def handle(self, event: Input) -> None:
        if event is Command.DELETE and self._games:
            self._delete(self._games[self._list.current])
        else:
            super().handle(event)

    def content(self) -> Sequence[Widget]:
        return [self._list]

    def buttons(self) -> Sequence[Widget]:
        if not self._games:
            return super().buttons()
        saved = self._games[min(self._list.current, len(self._games) - 1)]
        return [
            Button("Open", partial(self._open, saved), primary=True),
            Button("Export", partial(self._export, saved) if len(saved.records) == 1 else None),
            Button("Delete", partial(self._delete, saved)),
            *super().buttons(),
        ]
