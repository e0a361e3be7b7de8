"""Joining or watching: pick a game or an event or give its address, and type the code."""

from collections.abc import Sequence

from game.errors import UserError
from game.event.files import EVENTS_FOLDER
from game.link import discovery
from game.link.addresses import on_networks
from game.link.discovery import AnnouncedGame
from game.link.event.participant import Participant, new_entry
from game.link.guest import Guest, guest_seat
from game.link.invite import ALPHABET, CODE_LENGTH, EVENT_CODE_LENGTH, WATCH, Endpoint, Invite
from game.link.link_thread import Timings
from game.link.messages import MAX_NAME, clean_name
from game.link.seat import guest_seat_for
from game.link.watcher import Watcher
from game.match.clock import TimeControl
from game.modes.linked import disconnect
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.item_list import Entry, ItemList
from game.screens.dialogs.progress import run_in_background
from game.screens.event.lobby import open_lobby
from game.screens.lan.playing import go_to_board
from game.screens.shell import Shell
from game.ui.commands import Command, Input
from game.ui.controls import Button, Label
from game.ui.text_field import Code, TextField
from game.ui.widget import Row, Widget
from rules.catalogue import RULE_SETS
from rules.position import SIDES

_LOOKING = "Looking for games on this network…"
_SERVICES = discovery.WAITING, discovery.SEATED, discovery.EVENT

Caller = Guest | Watcher | Participant


def _why_no_search() -> str:
    if on_networks():
        return "This network cannot be searched. Type the address."
    return "This computer is not on a network."


def _listed(games: Sequence[AnnouncedGame]) -> tuple[AnnouncedGame, ...]:
    """The latest word of each match, events first, and then games with a free seat."""
    latest = {game.match: game for game in reversed(games)}
    open_to_us = (game for game in latest.values() if game.watchable or not game.seated)
    return tuple(sorted(open_to_us, key=lambda g: (not g.is_event, g.seated, g.name, g.match)))


def _entry(game: AnnouncedGame) -> Entry:
    known = RULE_SETS.get(game.rules)
    rules = known.name_with(dict.fromkeys(game.modifiers, "on")) if known else game.rules
    clock = "No clock" if game.clock == "-" else ""
    if control := TimeControl.from_tag(game.clock):
        clock = f"{control.seconds / 60:g}+{control.increment:g}"
    watchers = "Open to watchers" if game.watchable and not game.seated else ""
    detail = " · ".join(filter(None, (rules, clock, watchers, str(game.endpoints[0]))))
    if game.is_event:
        return Entry(game.name, detail, "Event")
    if game.seated:
        return Entry(f"{game.name} \u2013 {game.guest}", detail, "Watch")
    return Entry(game.name, detail, f"Play {game.side.title()}" if game.side in SIDES else "")


class JoinGame(Dialog):
    title = "Join a LAN game"
    width = 760
    takes_paste = True

    def __init__(self, shell: Shell, invite: Invite | None = None) -> None:
        """With an invite, nothing is looked for on the network."""
        super().__init__(shell)
        self._list = ItemList[AnnouncedGame](_entry, self._pick, 48, _LOOKING)
        self._list.least_rows = 3
        self._address = TextField(
            "address", "Address, or paste an invite", self.join, self._split, 200
        )
        self._code = TextField("code", "Code", self.join, self._split, 200)
        self._name = TextField("name", "Your name", self.join, limit=MAX_NAME)
        self._name.set(shell.lan_name)
        self._address.latin = self._code.latin = True
        self._code.code = Code(ALPHABET, CODE_LENGTH)
        self._error = ""
        self._caller: Caller | None = None
        self._picked: AnnouncedGame | None = None
        self._finder = None
        if invite:
            self._address.set(str(invite))
        else:
            self._finder = discovery.GameFinder(_SERVICES)

    def _pick(self, game: AnnouncedGame) -> None:
        self._picked = game
        self._code.code = Code(ALPHABET, EVENT_CODE_LENGTH if game.is_event else CODE_LENGTH)
        self._address.set(str(game.endpoints[0]))
        self.form.focus = self._code.key

    def _chosen(self) -> AnnouncedGame | None:
        """The game that was picked, as it is announced now, unless another address is typed."""
        if not (picked := self._picked) or self._address.value != str(picked.endpoints[0]):
            return None
        return next((game for game in self._list.items if game.match == picked.match), picked)

    def _split(self) -> None:
        """A whole invite, in either field, fills both."""
        self._error = ""
        for field in (self._address, self._code):
            try:
                invite = Invite.parse(field.value)
            except UserError:
                continue
            field.value = ""
            self._address.set(str(invite.endpoint))
            self._code.set(invite.code)
            self.form.focus = "Join"

    def handle(self, event: Input) -> None:
        if event is Command.PASTE and not self.form.typing:
            self.form.focus, self._address.all_selected = self._address.key, True
        super().handle(event)

    def join(self) -> None:
        if not self._address.value and len(self._list.items) == 1:
            focus = self.form.focus
            self._pick(self._list.items[0])
            self.form.focus = focus
        if self.form.focus == self._address.key and not self._code.value:
            self.form.focus = self._code.key
            return
        try:
            invite = Invite.of(self._address.value, self._code.value)
        except UserError as error:
            self._error = str(error)
            return
        if invite.is_to_event and not self._name.value.strip():
            self._error, self.form.focus = "Type your name, for the standings.", self._name.key
            return
        self.shell.remember_lan_name(self._name.value)
        seats, name = self.shell.seats, clean_name(self._name.value, "Guest")
        others: list[Endpoint] = game.endpoints if (game := self._chosen()) else []

        profile = self.shell.profile

        def prepare(_: object) -> Caller:
            self.shell.writer.finish()  # which may still be saving this seat, or its game
            if invite.is_to_event:
                rating, folder = profile.results.standing().rating, self.shell.home / EVENTS_FOLDER
                entry = new_entry(name, profile.id, profile.emblem, rating)
                return Participant.join(folder, [invite.endpoint, *others], invite.code, entry)
            if invite.code[0] == WATCH and not guest_seat_for(seats, invite.code):
                return Watcher([invite.endpoint, *others], invite.code, Timings())
            seat = guest_seat(seats, invite, name, self.shell.profile.results.standing().rating)
            return Guest(seat, seats, Timings(), others)

        self._disconnect()
        self.shell.close_background()
        run_in_background(self.shell, "Joining", prepare, self._connect)

    def _connect(self, caller: Caller) -> None:
        self._caller, self._error = caller, ""
        caller.start()
        self.refresh()

    def _disconnect(self) -> None:
        if self._caller:
            disconnect(self.shell, self._caller)
        self._caller = None

    def closed(self) -> None:
        self._disconnect()
        if self._finder:
            self._finder.close()

    def _follow(self, finder: discovery.GameFinder) -> None:
        games, failed = _listed(finder.games), finder.failed
        if games != tuple(self._list.items) or failed == (self._list.empty == _LOOKING):
            self._list.items, self._list.empty = games, _why_no_search() if failed else _LOOKING
            self.refresh()

    def advance(self, seconds: float) -> bool:
        if self._finder:
            self._follow(self._finder)
        if not (caller := self._caller):
            return False
        link = caller.view if isinstance(caller, Participant) else caller.link
        if link.status == "waiting":
            return False
        if link.status != "failed":
            self._caller = None
            if isinstance(caller, Participant):
                open_lobby(self.shell, caller)
            else:
                go_to_board(self.shell, caller)
        else:
            self._disconnect()
            self._error, self._code.all_selected = link.problem, True
            self.form.focus = self._code.key
            self.refresh()
        return False

    def content(self) -> Sequence[Widget | None]:
        return [self._list if self._finder else None, self._address, Row(self._code, self._name)]

    def _is_to_watch(self) -> bool:
        game, typed = self._chosen(), self._code.value.strip().upper()
        return bool(game and game.watchable and (game.seated or typed.startswith(WATCH)))

    def footnote(self) -> Widget | None:
        theme = self.shell.style.theme
        if self._error:
            return Label(self._error, theme.warning)
        if self._caller:
            who = "organiser" if isinstance(self._caller, Participant) else "host"
            return Label(f"Calling the {who}…", theme.muted)
        if (game := self._chosen()) and game.is_event:
            return Label("Type the code on the organiser's screen, and your name.", theme.muted)
        advice = (
            f"To watch, type the watchers' code from the host's screen. It begins with {WATCH}."
        )
        return Label(advice, theme.muted) if game and game.watchable else None

    def buttons(self) -> Sequence[Widget]:
        label = "Watch" if self._is_to_watch() else "Join"
        return [Button(label, self.join, key="Join", primary=True), *super().buttons()]
