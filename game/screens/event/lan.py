"""The organiser's screen on a LAN, where it shows the code."""

from collections.abc import Sequence
from functools import partial

from game.event.files import EVENTS_FOLDER
from game.link.event.organiser import Organiser
from game.link.invite import spaced
from game.modes.event_lan import LanEvent
from game.screens.dialogs.progress import when_prepared
from game.screens.event.lobby import Lobby
from game.screens.event.organiser import ONWARD, SIZE, OrganiserScreen, some_names
from game.screens.event.visit import Visit
from game.screens.shell import Shell
from game.ui import text
from game.ui.controls import Button, Label, toggle
from game.ui.text import BLACK, BOLD, Font
from game.ui.widget import Column, Fixed, Widget


class LanScreen(OrganiserScreen):
    session: LanEvent

    def watched(self) -> object:
        organiser, own = self.session.organiser, self.session.own
        entry = organiser.view.is_open, organiser.view.has_barred
        return super().watched(), organiser.invites, entry, own.live_game

    def _code(self, most: float, room: float) -> Widget:
        """As large as fits in so many points across. Some codes are much wider than others."""
        code = self.session.organiser.code
        size = min(most, 95 * room / text.width(spaced(code), Font(100, BLACK)))
        label = Label(spaced(code), self.shell.style.theme.accent, size, BLACK, 0.5)
        return label.captioned(f"Code: {', '.join(code)}")

    def _address(self, size: float) -> Widget:
        organiser, theme = self.session.organiser, self.shell.style.theme
        if problem := organiser.network_problem:
            return Label(problem, theme.warning, size, BOLD, 0.5)
        return Label(f"Address: {organiser.invites[0].endpoint}", theme.muted, size, align=0.5)

    def invitation(self) -> Widget:
        organiser, page = self.session.organiser, self.page()
        if not organiser.view.is_open:
            return Label("Closed to new players", size=22, weight=BOLD, align=0.5)
        width, height = (side / self.shell.style.scale for side in page.size)
        share = 0.2 if len(self.event.entrants) <= 24 else 0.14
        return Column(
            Label("To play, choose More, then Join a LAN game. The code is", size=20, align=0.5),
            self._code(height * share, width - 16),
            self._address(18),
            gap=0,
            pad=8,
        )

    def corner(self) -> Widget | None:
        is_open = self.session.organiser.view.is_open and self.event.has_more_rounds
        if not (is_open and self.event.round):
            return None
        return Column(self._code(32, 280), self._address(13), gap=0).quiet()

    def menu_rows(self) -> Sequence[Widget | None]:
        organiser = self.session.organiser
        lift = Button("Let removed players join again", organiser.lift_bars)
        return [
            *super().menu_rows(),
            self.switch("chat"),
            toggle("New players may join", organiser.view.is_open, organiser.set_open),
            lift if organiser.view.has_barred else None,
            Button(
                "Copy the invite", partial(self.shell.copy, "invite", str(organiser.invites[0]))
            ),
        ]

    def reminder(self, width: int) -> Widget:
        """It always takes one line, so that the boards keep their size as players get ready."""
        due = (each.players for each in self.event.unfinished if not each.has_begun)
        late = {player for pair in due for player in pair} - self.room.ready - self.room.away
        style, players = self.shell.style, [each for each in self.event.active if each.id in late]
        line = text.shortened(some_names("Press Ready", players), Font(style.px(20), BOLD), width)
        return Fixed(Label(line, style.theme.accent, 20, BOLD, 0.5), style.px(28))

    def own_button(self) -> Widget | None:
        room, own = self.room, self.session.own
        if not (room.here and self.event.round):
            return None
        waiting = any(map(self.event.pairing_of, room.here.keys() - room.ready))
        is_due = bool(self.event.unfinished and (waiting or own.live_game))
        lobby = partial(self.shell.open, Lobby(self.shell, own, is_organisers=True))
        return Button("Your game", lobby, key=ONWARD * is_due, primary=is_due, size=SIZE)


def open_organiser(shell: Shell, organiser: Organiser) -> None:
    session = LanEvent(shell, organiser, organiser.participant(shell.home / EVENTS_FOLDER))
    Visit(shell, session, partial(LanScreen, shell, session)).go_home()
    when_prepared(shell, session.event.plan.start(), lambda: None)
