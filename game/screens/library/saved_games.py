"""The list of saved games, and Continue."""

import time
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import Path

import pygame

from game.errors import UserError, trying_to
from game.library import saved_games
from game.library.saved_games import SavedFile
from game.match.fair_play import help_used, is_rated, why_no_help
from game.match.match import Match
from game.match.pgn import match_from_record
from game.profiles.seats import is_theirs, name_for_you, owner_of
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.export import ExportDialog
from game.screens.dialogs.item_list import PICTURED_ROW, Entry, ItemList, date_and_time, thumbnail
from game.screens.dialogs.progress import Progress, prepare, run_in_background
from game.screens.library.export_all import export_all
from game.screens.library.open_games import (
    Search,
    Source,
    entry_of,
    open_file,
    open_records,
    words_of,
)
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button
from game.ui.theme import Style
from game.ui.widget import Widget
from rules import Game, Record, RulesError
from rules.catalogue import RULE_SETS
from rules.words import counted, listed

_LAST_POSITION = "CurrentPosition"
_DRAWING_SECONDS = 0.02  # of a frame, after which no more pictures are begun


def game_to_continue(shell: Shell) -> SavedFile | None:
    """The player's own newest. It reads files, so keep it off the frame."""
    shell.writer.flush()
    return next(saved_games.unfinished(shell.games, partial(is_theirs, shell.profile)), None)


def continue_game(shell: Shell) -> None:
    def resume(saved: SavedFile | None) -> None:
        if saved:
            open_saved(shell, saved)
        else:
            shell.notify("There is no unfinished game to continue.")

    run_in_background(shell, "Finding the game", lambda _: game_to_continue(shell), resume)


def open_saved(shell: Shell, saved: SavedFile) -> None:
    if saved.problem:
        shell.notify(saved.problem)
    elif saved.guessed:  # we write only UTF-8, so another program put it there
        open_file(shell, saved.path)
    else:
        open_records(shell, saved.records, Source(saved.path.name, saved))


def show_saved_games(shell: Shell) -> None:
    def load(progress: Progress) -> list[SavedFile]:
        shell.writer.flush()
        paths, loaded = saved_games.saved_paths(shell.games), []
        for path in paths:
            loaded.append(saved_games.load(path))
            if len(records := loaded[-1].records) == 1 and _LAST_POSITION not in records[0].tags:
                _ = records[0].game  # replayed here, and kept, so that no frame waits for it
            progress(len(loaded) / len(paths))
        return loaded

    run_in_background(
        shell, "Reading the games", load, lambda games: shell.open(SavedGames(shell, games))
    )


@lru_cache(maxsize=32)
def _summary(record: Record, style: Style) -> tuple[pygame.Surface, int] | None:
    """Its last position's picture, and its moves. From the tags, so as to replay no long game."""
    try:
        rules, options = record.rules(), record.options()
        start = Game.start(rules, record.tags.get("FEN", "").strip() or None, options).position
        fen = record.tags.get(_LAST_POSITION)
        game = Game.start(rules, fen, options) if fen else record.game
    except RulesError:
        return None
    if not game:
        return None
    last = game.position
    begun = last.turn == "black" and last != start
    return thumbnail(last, style), max(0, last.move_number - start.move_number + begun)


def _named_entry(shell: Shell, record: Record) -> Entry:
    return entry_of(record, name_for_you(record.tags, shell.profiles, is_saved=True))


def _words_of(shell: Shell, saved: SavedFile) -> str:
    described = (" ".join(_named_entry(shell, each)[:3]) for each in saved.records[:1])
    return " ".join((*described, *map(words_of, saved.records), date_and_time(saved.modified)))


class SavedGames(Dialog):
    title = "Saved games"
    width = 680
    tall = True

    def __init__(self, shell: Shell, games: list[SavedFile]) -> None:
        super().__init__(shell)
        self._list = ItemList[SavedFile](
            self._row,
            partial(open_saved, shell),
            PICTURED_ROW,
            "No game matches" if games else "Every game you play is kept here",
        )
        self._pictured: set[tuple[Path, Style]] = set()
        self._seconds_drawing, self._is_behind = 0.0, False
        self._list.click_selects, self.form.focus = True, self._list.key
        searched = [(_words_of(shell, each), each) for each in games]
        self._search = Search(self.form, self._list, searched)

    def advance(self, seconds: float) -> bool:
        is_behind, self._is_behind, self._seconds_drawing = self._is_behind, False, 0
        return is_behind

    def _row(self, saved: SavedFile) -> Entry:
        """Pictures of large boards are slow, so those of a page may take several frames."""
        key, start = (saved.path, self.shell.style), time.perf_counter()
        if key in self._pictured:
            return self._entry(saved)
        is_current = saved is self._list.items[min(self._list.current, len(self._list.items) - 1)]
        if self._seconds_drawing > _DRAWING_SECONDS and not is_current:
            self._is_behind = True
            return Entry("…")
        entry = self._entry(saved)
        self._pictured.add(key)
        self._seconds_drawing += time.perf_counter() - start
        return entry

    def _entry(self, saved: SavedFile) -> Entry:
        if len(saved.records) != 1:
            detail = saved.problem or counted(len(saved.records), "game")
            return Entry(saved.path.name, detail, faulty=bool(saved.problem))
        (record,) = saved.records
        if not (summary := _summary(record, self.shell.style)) or not record.tags:
            picture = summary[0] if summary else None
            return Entry(saved.path.name, record.problem or "", faulty=True, picture=picture)
        picture, moves = summary
        event = record.tags.get("Event", "").strip("? ")
        about = (
            RULE_SETS[record.rules()].name_with(record.options()),
            counted(moves, "move"),
            "rated" * is_rated(record.tags),
            f"with {listed(used)}" if (used := help_used(record.tags)) else "",
            date_and_time(saved.modified),
            event,
        )
        detail = " · ".join(filter(None, about))
        return _named_entry(self.shell, record)._replace(detail=detail, picture=picture)

    def _export(self, saved: SavedFile) -> None:
        def load(progress: Progress) -> Match:
            prepare((match := match_from_record(saved.records[0])).game, progress)
            return match

        def offer(match: Match) -> None:
            if refusal := why_no_help(match.tags, match.game):
                raise UserError(refusal)
            self.shell.open(ExportDialog(self.shell, match))

        run_in_background(self.shell, "Opening the game", load, offer)

    def _delete(self, saved: SavedFile) -> None:
        def remove(_: Progress) -> None:
            with trying_to(f"delete {saved.path.name}"):
                saved.path.unlink(missing_ok=True)

        def forget(_: None) -> None:
            self._search.remove(saved)
            self.refresh()

        detail = f"{self._entry(saved).title[:80]} will be gone for good."
        for record in filter(saved_games.is_unfinished, saved.records[:1]):
            owner = owner_of(record.tags, self.shell.profiles, is_saved=True)
            if owner and owner is not self.shell.profile:
                detail += f" {owner.name} has not finished it."
        delete = partial(run_in_background, self.shell, "Deleting", remove, forget)
        self.shell.open(Confirmation(self.shell, "Delete this game?", detail, "Delete", delete))

    def handle(self, event: Input) -> None:
        if event is Command.DELETE and self._list.items and not self.form.typing:
            self._delete(self._list.items[self._list.current])
        elif event is Command.TYPE_MOVE:  # a slash, as in a browser
            self.form.focus = self._search.field.key
            self.refresh()
        else:
            super().handle(event)

    def content(self) -> Sequence[Widget]:
        return self._search.widgets(self.shell.style.theme)

    def buttons(self) -> Sequence[Widget]:
        if not (games := self._list.items):
            return super().buttons()
        saved = games[min(self._list.current, len(games) - 1)]
        return [
            Button("Open", partial(open_saved, self.shell, saved), primary=True),
            Button("Export", partial(self._export, saved) if len(saved.records) == 1 else None),
            Button("Export all", partial(export_all, self.shell, games)),
            Button("Delete", partial(self._delete, saved)),
            *super().buttons(),
        ]
