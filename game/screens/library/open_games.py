"""Opening games: from a file or pasted text, and from the list that many games make."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Generic, NamedTuple

from game.library.game_files import BarePosition, records_in
from game.library.saved_games import SavedFile, is_unfinished
from game.match.local_match import LocalMatch
from game.match.pgn import SEAT, match_from_record
from game.modes.event_hot_seat import awaited_by_event
from game.modes.ladder import opponent_in
from game.modes.local import LocalGame
from game.modes.prompts import Choice, Prompt, Text
from game.profiles.profile import Profile
from game.profiles.seats import owner_of
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.export import is_standard_copy
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.item_list import Entry, Item, ItemList
from game.screens.dialogs.progress import Progress, prepare, run_in_background
from game.screens.event.hot_seat import open_hot_seat
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.screens.training.ladder import ladder_game
from game.storage.text_files import ENCODINGS, FileText, encoding_notice, read_file
from game.ui.controls import Button, Label
from game.ui.form import Form
from game.ui.text_field import TextField
from game.ui.theme import Theme
from game.ui.widget import Widget
from rules import Record, RulesError
from rules.catalogue import RULE_SETS
from rules.pgn.syntax import plain_result
from rules.rule_set import RuleSet
from rules.words import counted

_NOT_SEARCHED = ("CurrentPosition", "CWBVersion")
_UNUSUAL_WORD = re.compile(r'(?<![^\s"{])[^\s"{}\x80-\U0010ffff]{0,20}+[^\0-\x7f][^\s"{}]{0,20}')
_SAMPLE_WORDS = 8
_MOST_NOTICES = 3
_MOST_TRIED = 20  # positions, in search of one that is valid under some rules


def words_of(record: Record) -> str:
    return " ".join(value for name, value in record.tags.items() if name not in _NOT_SEARCHED)


class Search(Generic[Item]):
    """A field that narrows a list to the items that hold every word typed."""

    def __init__(
        self, form: Form, shown: ItemList[Item], items: Sequence[tuple[str, Item]]
    ) -> None:
        """Each item comes with the text to look through."""
        self._form, self._list = form, shown
        self._items = [(words.casefold(), item) for words, item in items]
        hint = "Search players, event, date, result"
        self.field = TextField("search", hint, self._to_list, self._filter, 100)
        self._filter()

    def remove(self, item: Item) -> None:
        self._items = [each for each in self._items if each[1] is not item]
        self._list.items = [each for each in self._list.items if each is not item]

    def _filter(self) -> None:
        found = self._items
        for word in self.field.value.casefold().split():
            found = [each for each in found if word in each[0]]
        self._list.items, self._list.current = [item for _, item in found], 0

    def _to_list(self) -> None:
        if len(self._list.items) == 1:
            self._list.choose(0)
        self._form.focus = self._list.key

    def widgets(self, theme: Theme) -> list[Widget]:
        shown, total = len(self._list.items), counted(len(self._items), "game")
        tally = total if shown == len(self._items) else f"{shown} of {total}"
        return [self.field, Label(tally, theme.muted, 13), self._list]


class RulesQuestion(Dialog):
    title = "Which rules?"

    def __init__(
        self, shell: Shell, choices: Sequence[RuleSet], choose: Callable[[str], object]
    ) -> None:
        super().__init__(shell)
        # A FEN that is valid in standard chess most likely came from a program that plays it.
        self._choices = sorted(choices, key=lambda each: each.id != "standard")
        self._choose = choose
        self.form.focus = self._choices[0].name

    def content(self) -> Sequence[Widget]:
        words = "The position does not say which game it is from."
        return [
            Label(words, self.shell.style.theme.muted),
            *(
                Button(each.name, self.closing(partial(self._choose, each.id)))
                for each in self._choices
            ),
        ]


def sample_of(text: str, encoding: str) -> bytes:
    """The first words that depend on the encoding, as the file has them."""
    found = zip(_UNUSUAL_WORD.finditer(text), range(_SAMPLE_WORDS), strict=False)
    return " ".join(word[0] for word, _ in found).encode(encoding, "replace")


class EncodingPicker(Dialog):
    title = "Choose the encoding"
    width = 520
    tall = True

    def __init__(
        self, shell: Shell, sample: bytes, used: str, choose: Callable[[str], None]
    ) -> None:
        super().__init__(shell)
        self._sample, self._choose = sample, choose
        self._list = ItemList[str](self._entry, self._chosen, 50, "")
        self._list.items = names = [*ENCODINGS]
        self._list.current = names.index(used) if used in names else 0

    def _entry(self, name: str) -> Entry:
        return Entry(self._sample.decode(name, "replace"), ENCODINGS[name], name)

    def _chosen(self, name: str) -> None:
        self.shell.close(self)
        self._choose(name)

    def content(self) -> Sequence[Widget]:
        advice = "Choose the row in which the file's words look right."
        return [Label(advice, self.shell.style.theme.muted), self._list]


class Source(NamedTuple):
    """Where some games came from."""

    title: str
    saved: SavedFile | None = None
    notice: str = ""  # about its encoding
    choose_encoding: Callable[[], None] | None = None


def entry_of(record: Record, names: Mapping[str, str] | None = None) -> Entry:
    """`names` are tags to show in place of its own."""
    tags = {name: value for name, value in record.tags.items() if value.strip("?. ")}
    tags.update(names or {})
    title = f"{tags.get('White', 'White')} \u2013 {tags.get('Black', 'Black')}"
    result = plain_result(tags.get("Result", "*")).replace("*", "unfinished").replace("1/2", "½")
    try:
        rules = RULE_SETS[record.rules()].name_with(record.options())
    except RulesError as refusal:
        return Entry(title, f"Cannot be opened: {refusal}", result, faulty=True)
    date = tags.get("Date", "").replace(".??", "")
    about = tags.get("Event", "" if date else tags.get("FEN", ""))
    return Entry(title, " · ".join(filter(None, (rules, date, about))), result)


def open_record(shell: Shell, record: Record, source: Source) -> None:
    """An unfinished game stays with whoever began it."""
    owner = owner_of(record.tags, shell.profiles, is_saved=bool(source.saved))
    if owner and owner is not shell.profile and is_unfinished(record):
        _ask_for(shell, owner, partial(_open_record, shell, record, source))
    else:
        _open_record(shell, record, source)


def _ask_for(shell: Shell, owner: Profile, then: Callable[[], object]) -> None:
    def hand_over() -> None:
        shell.go_to(None)
        shell.change_player(owner)
        then()

    detail = f"{owner.name} has not finished it. Going on makes {owner.name} the player."
    shell.open(Confirmation(shell, f"This is {owner.name}'s game", detail, "Go on", hand_over))


def _open_record(shell: Shell, record: Record, source: Source) -> None:
    seat = record.tags.get(SEAT, "")
    if source.saved and is_unfinished(record) and re.fullmatch(r"[0-9a-f]{16}", seat):
        from game.screens.lan.playing import resume  # it loads the network libraries

        if resume(shell, seat):
            return

    if source.saved and (place := awaited_by_event(shell.home, source.saved)):
        open_hot_seat(shell, *place)
        return

    def read(progress: Progress) -> LocalMatch:
        match = match_from_record(record)
        for node in match.history.tree.root.walk():
            _ = node.san  # worked out here, and kept, so that no frame waits for it
        prepare(match.game, progress)
        return match

    def play_on(match: LocalMatch) -> None:
        mode = (ladder_game if opponent_in(match) else LocalGame)(shell, match, source.saved)
        mode.file_prompt = _file_prompt(mode, source)
        play(shell, mode)

    run_in_background(shell, "Opening the game", read, play_on)


def _file_prompt(mode: LocalGame, source: Source) -> Prompt | None:
    notices = [*filter(None, [source.notice]), *mode.match.notices][:_MOST_NOTICES]
    choices = [Choice("OK", partial(setattr, mode, "file_prompt", None))]
    if source.choose_encoding:
        choices.insert(0, Choice("Choose another", source.choose_encoding))
    return Prompt([Text(each, "accent", 13) for each in notices], choices) if notices else None


def open_records(shell: Shell, records: Sequence[Record], source: Source) -> None:
    if len(records) == 1:
        open_record(shell, records[0], source)
    else:
        shell.open(GameChooser(shell, records, source))


class _Found(NamedTuple):
    records: list[Record]
    possible_rules: list[RuleSet]  # of the first valid position that does not name its own


def _scan(text: str, fen_tags: Mapping[str, str] | None, progress: Progress) -> _Found:
    records = []
    for record in records_in(text, fen_tags):
        progress(record.progress)
        records.append(record)
    for record in records:  # only now, since a file past the limits needs no tags
        progress(1)
        _ = record.tags
    bare = (each.possible_rules() for each in records if isinstance(each, BarePosition))
    return _Found(records, next(filter(None, islice(bare, _MOST_TRIED)), []))


def _open_found(shell: Shell, found: _Found, source: Source) -> None:
    def open_under(rules: str) -> None:
        records = [
            each.under(rules) if isinstance(each, BarePosition) else each for each in found.records
        ]
        open_records(shell, records, source)

    if len(found.possible_rules) > 1:
        shell.open(RulesQuestion(shell, found.possible_rules, open_under))
    elif found.possible_rules:
        open_under(found.possible_rules[0].id)
    else:
        open_records(shell, found.records, source)


def open_text(shell: Shell, title: str, text: str) -> None:
    run_in_background(
        shell,
        "Reading the games",
        partial(_scan, text, {"Variant": "standard"} if is_standard_copy(shell, text) else None),
        lambda found: _open_found(shell, found, Source(title)),
    )


def browse(shell: Shell) -> None:
    FileBrowser(shell, "Open a PGN, FEN or EPD file", partial(open_file, shell), files=True).show()


def open_file(
    shell: Shell, path: Path, encoding: str = "", fen_tags: Mapping[str, str] | None = None
) -> None:
    def scan(progress: Progress) -> tuple[_Found, Source]:
        read = read_file(path, encoding)
        return _scan(read.text, fen_tags, progress), source_of(read)

    def source_of(read: FileText) -> Source:
        if not (used := encoding or read.doubtful):
            return Source(path.name)
        sample = sample_of(read.text, used)

        def choose() -> None:
            again = partial(open_file, shell, path, fen_tags=fen_tags)
            shell.open(EncodingPicker(shell, sample, used, again))

        chosen = f"{path.name!r} was read as {used}."
        notice = encoding_notice(path, read) if read.doubtful else chosen
        return Source(path.name, None, notice, choose)

    run_in_background(shell, "Reading the games", scan, lambda found: _open_found(shell, *found))


class GameChooser(Dialog):
    width = 720
    tall = True

    def __init__(self, shell: Shell, records: Sequence[Record], source: Source) -> None:
        super().__init__(shell)
        self.title, self._source = source.title[:40], source
        shown = ItemList[Record](
            self._entry, lambda record: open_record(shell, record, source), 50, "No game matches"
        )
        self._search = Search(self.form, shown, [(words_of(each), each) for each in records])

    @staticmethod
    def _entry(record: Record) -> Entry:
        entry = entry_of(record)
        return entry._replace(title=f"{record.number}.  {entry.title}")

    def content(self) -> Sequence[Widget]:
        return self._search.widgets(self.shell.style.theme)

    def footnote(self) -> Widget | None:
        notice = self._source.notice
        return Label(notice, self.shell.style.theme.accent, 13) if notice else None

    def buttons(self) -> Sequence[Widget]:
        choose = self._source.choose_encoding
        others = [Button("Choose another encoding", self.closing(choose))] if choose else []
        return [*others, *super().buttons()]
