"""Opening games: from a file or pasted text, and from the list that many games make."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from game.match.game_files import CURVATURE, records_in
from game.match.local_match import LocalMatch
from game.match.pgn import SEAT, match_from_record
from game.match.saved_games import SavedFile, is_unfinished
from game.match.text_files import read_file
from game.modes.ladder import opponent_in
from game.modes.local import LocalGame
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.dialogs.progress import Progress, run_in_background
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.screens.training.ladder import ladder_game
from game.ui.controls import Label
from game.ui.text_field import TextField
from game.ui.widget import Widget
from rules import Record, RulesError
from rules.catalogue import RULE_SETS
from rules.words import counted

Searchable = list[tuple[str, Record]]  # each game with the text that a search looks through


def entry_of(record: Record) -> Entry:
    tags = {name: value for name, value in record.tags.items() if value.strip("?. ")}
    title = f"{tags.get('White', 'White')} \u2013 {tags.get('Black', 'Black')}"
    result = tags.get("Result", "*").replace("*", "unfinished").replace("1/2", "½")
    try:
        rules = RULE_SETS[record.rules()].name
    except RulesError as refusal:
        return Entry(title, f"Cannot be opened: {refusal}", result, faulty=True)
    date = tags.get("Date", "").replace(".??", "")
    about = tags.get("Event", "" if date else tags.get("FEN", ""))
    return Entry(title, " · ".join(filter(None, (rules, date, about))), result)


def open_record(shell: Shell, record: Record, source: SavedFile | None = None) -> None:
    seat = record.tags.get(SEAT, "")
    has_seat = re.fullmatch(r"[0-9a-f]{16}", seat) and (shell.seats / f"{seat}.json").exists()
    if source and is_unfinished(record) and has_seat:
        from game.screens.lan.resuming import resume  # it loads the network libraries

        resume(shell, seat)
        return

    def play_on(match: LocalMatch) -> None:
        play(shell, (ladder_game if opponent_in(match) else LocalGame)(shell, match, source))

    run_in_background(shell, "Opening the game", lambda _: match_from_record(record), play_on)


def open_records(
    shell: Shell, title: str, records: Searchable, source: SavedFile | None = None
) -> None:
    if len(records) == 1:
        open_record(shell, records[0][1], source)
    else:
        shell.open(GameChooser(shell, title, records))


def searchable(record: Record) -> tuple[str, Record]:
    return " ".join(record.tags.values()).casefold(), record


def open_text(
    shell: Shell, title: str, text: Callable[[], str], fen_tags: Mapping[str, str] = CURVATURE
) -> None:
    def scan(progress: Progress) -> Searchable:
        found = []
        for record in records_in(text(), fen_tags):
            progress(record.progress)
            found.append(searchable(record))
        return found

    run_in_background(
        shell, "Reading the games", scan, lambda records: open_records(shell, title, records)
    )


def browse(shell: Shell) -> None:
    FileBrowser(shell, "Open a PGN or FEN file", partial(open_file, shell), files=True).show()


def open_file(
    shell: Shell, path: Path, encoding: str = "", fen_tags: Mapping[str, str] = CURVATURE
) -> None:
    open_text(shell, path.name, lambda: read_file(path, encoding).text, fen_tags)


class GameChooser(Dialog):
    width = 720
    tall = True

    def __init__(self, shell: Shell, title: str, records: Searchable) -> None:
        super().__init__(shell)
        self.title, self._records = title[:40], records
        self._list = ItemList[Record](
            self._entry, lambda record: open_record(shell, record), 50, "No game matches"
        )
        self._search = TextField(
            "search", "Search players, event, date, result", self._to_list, self._filter, 100
        )
        self._filter()

    @staticmethod
    def _entry(record: Record) -> Entry:
        entry = entry_of(record)
        return entry._replace(title=f"{record.number}.  {entry.title}")

    def _filter(self) -> None:
        found = self._records
        for word in self._search.value.casefold().split():
            found = [each for each in found if word in each[0]]
        self._list.items, self._list.current = [record for _, record in found], 0

    def _to_list(self) -> None:
        if len(self._list.items) == 1:
            self._list.choose(0)
        self.form.focus = self._list.key

    def content(self) -> Sequence[Widget]:
        shown, total = len(self._list.items), counted(len(self._records), "game")
        tally = total if shown == len(self._records) else f"{shown} of {total}"
        return [self._search, Label(tally, self.shell.style.theme.muted, 13), self._list]
