"""What the organiser's screen and a player's share: a heading, the standings and buttons."""

import time
from collections.abc import Sequence

import pygame

from game.event import words
from game.modes.event_session import EventSession
from game.screens.event.table import StandingsTable
from game.screens.shell import Screen, Shell
from game.ui import text
from game.ui.controls import Label
from game.ui.text import BLACK, BOLD, Font
from game.ui.widget import Column, Row, Widget

MARGIN = 16


class SessionScreen(Screen):
    """It is built again whenever the event changes."""

    def __init__(self, shell: Shell, session: EventSession) -> None:
        super().__init__(shell)
        self.session, self.event, self.room = session, session.event, session.room
        self._shown: object = None

    def watched(self) -> object:
        """What else the widgets are built from."""
        return self.session.room, words.time_left(self.session.event, time.time())

    def update(self) -> None:
        # The link's thread may move on at any moment. A player is in the event before the room.
        self._shown, self.room = self.watched(), self.session.room
        self.event = self.session.event

    def advance(self, seconds: float) -> bool:
        if self.event is not self.session.event or self._shown != self.watched():
            self.shell.refresh()  # with any dialog that is over it
        return False

    def page(self) -> pygame.Rect:
        margin = 2 * self.shell.style.px(MARGIN)
        return self.shell.rect.inflate(-margin, -margin)

    def draw(self, surface: pygame.Surface) -> None:
        surface.fill(self.shell.style.theme.background)
        super().draw(surface)


class EventScreen(SessionScreen):
    def __init__(self, shell: Shell, session: EventSession) -> None:
        super().__init__(shell, session)
        self.table = StandingsTable(self.open_player)

    def open_player(self, player: int) -> None:
        raise NotImplementedError

    def main(self, area: pygame.Rect) -> Widget:
        """Beside the standings."""
        raise NotImplementedError

    def buttons(self) -> Sequence[Widget | None]:
        raise NotImplementedError

    def corner(self) -> Widget | None:
        """Beside the heading, over the standings."""
        return None

    def table_points(self) -> float:
        return 400

    def has_table(self) -> bool:
        return True

    def build(self) -> list[Widget]:
        style, page, gap = self.shell.style, self.page(), self.shell.style.px(12)
        beside = round(min(style.px(self.table_points()), page.width * 0.38))
        corner = self.corner()
        room = page.width - (beside + gap) * bool(corner)
        title = text.shortened(self.event.plan.title, Font(style.px(30), BLACK), room)
        about = Label(words.about(self.event, time.time(), to_the_second=True), None, 20, BOLD)
        about.caption = words.about(self.event, time.time())  # or speech would count the seconds
        heading = Column(Label(title, size=30, weight=BLACK), about, gap=0)
        tall = max(heading.height(style, room), corner.height(style, beside) if corner else 0)
        heading.place(style, page.move_to(size=(room, tall)))
        if corner:
            corner.place(style, pygame.Rect(page.right - beside, page.top, beside, tall))
        footer = Row(*self.buttons(), tight=True)
        wide = min(page.width, style.px(820 if len(footer.children) > 1 else 260))
        high = footer.height(style, wide)
        footer.place(style, pygame.Rect(0, 0, wide, high).move_to(midbottom=page.midbottom))
        area = pygame.Rect(page.left, page.top + tall + gap, page.width, 0)
        area.height = footer.rect.top - gap - area.top
        table = self.table.with_heading(style) if self.has_table() else None
        if table and page.width >= page.height:
            table.place(style, area.move_to(width=beside, right=area.right))
            area.width -= beside + gap
        elif table:
            below = round(area.height * 0.36)
            table.place(style, area.move_to(height=below, bottom=area.bottom))
            area.height -= below + gap
        main = self.main(area)
        main.place(style, area)
        return [each for each in (heading, corner, main, table, footer) if each]
