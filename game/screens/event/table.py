"""The standings, and the podium."""

import re
from collections.abc import Callable, Collection, Sequence

import pygame

import sprites
from game.event import words
from game.event.event import Event
from game.event.records import Player
from game.event.standings import Placing, points_text, standings
from game.event.tie_breaks import COLUMNS, TieBreak
from game.profiles.profile import EMBLEMS
from game.speech.announcer import sentence
from game.ui import paint, text
from game.ui.controls import Icon
from game.ui.scrolling_list import ScrollingList
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, Colour, Style
from game.ui.widget import Column, Picture, UiState, Widget

_MEDALS: dict[int, Colour] = {1: (255, 196, 48), 2: (204, 212, 228), 3: (226, 150, 92)}
_COLUMN = 42  # points across, for each number


def short_name(name: str, font: Font, room: int) -> str:
    """It keeps the number that tells two players of one name apart."""
    number = found[0] if (found := re.search(r" \(\d+\)$", name)) else ""
    return text.shortened(name.removesuffix(number), font, room - text.width(number, font)) + number


def emblem_of(player: Player) -> Icon:
    """A guest has a pawn, and so has a player whose emblem this version lacks."""

    def draw(surface: pygame.Surface, at: complex, size: int) -> None:
        if player.emblem in EMBLEMS:
            paint.stamp(surface, sprites.player(player.emblem, size * 0.8), at)
        else:
            paint.stamp(surface, sprites.piece("white", "pawn", size * 0.8), at)

    return draw


class StandingsTable(ScrollingList):
    whole_rows = True
    empty = "Nobody has joined yet"

    def __init__(self, on_choose: Callable[[int], object]) -> None:
        super().__init__("standings")
        self.rows: list[Placing] = []
        self._on_choose, self._event = on_choose, object()
        self._tie_breaks: Sequence[TieBreak] = ()
        self._marked: Collection[int] = ()

    def show(self, event: Event, marked: Collection[int] = ()) -> None:
        """`marked` are the players to pick out."""
        self._marked = marked
        if event is not self._event:
            self._event, self.rows = event, standings(event)
            self._tie_breaks = COLUMNS[event.plan.format]

    def with_heading(self, style: Style) -> Widget:
        def draw(surface: pygame.Surface, rect: pygame.Rect) -> None:
            font, colour = Font(max(10, style.px(12)), BOLD), style.theme.muted
            rect = rect.inflate(-2 * style.px(6), 0)
            text.draw(surface, "Standings", font, colour, (rect.left + style.px(8), rect.centery))
            for x, name in self._columns(style, rect, "Pts", *(t.short for t in self._tie_breaks)):
                text.draw(surface, name, font, colour, (x, rect.centery), 0.5)

        return Column(Picture(18, draw), self, gap=4)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        """A few players get tall rows, to be read from across a room."""
        share = (rect.height / style.scale - 12) // max(1, self.count())
        self.row_points = min(48, max(26, share - 1))
        super().place(style, rect)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        """With an outline, since it lies on the background and not in a dialog."""
        super().draw(surface, ui)
        paint.box(surface, self.rect, ui.style.px(12), None, ui.style.theme.outline)

    def count(self) -> int:
        return len(self.rows)

    def choose(self, row: int) -> None:
        self._on_choose(self.rows[row].player.id)

    def spoken(self) -> str:
        if not self.rows:
            return self.empty
        row = self.rows[self.current]
        marks = zip(self._tie_breaks, row.tie_breaks, strict=True)
        return sentence(
            f"Standings: {row.player.name}{'' if row.player.is_in else ', withdrawn'}",
            words.place(row, self.rows),
            ", ".join(f"{tie_break.name} {mark:g}" for tie_break, mark in marks),
        )

    def _columns(self, style: Style, rect: pygame.Rect, *cells: str) -> list[tuple[float, str]]:
        wide = min(style.px(_COLUMN), rect.width / 9)
        first = rect.right - style.px(4) - wide * (len(cells) - 0.5)
        return [(first + wide * place, cell) for place, cell in enumerate(cells)]

    def draw_row(self, surface: pygame.Surface, ui: UiState, row: int, rect: pygame.Rect) -> None:
        style, theme, placing, y = ui.style, ui.style.theme, self.rows[row], rect.centery
        if row == self.current and ui.focus == self.key:
            self.highlight(surface, ui, rect)
        size = min(round(rect.height * 0.52), style.px(20), rect.width // 18)
        bold, small = Font(size, BOLD), Font(max(10, round(size * 0.75)))
        player = placing.player
        ink = theme.accent if player.id in self._marked else theme.text
        ink = ink if player.is_in else theme.muted
        numbers = map(points_text, (placing.points, *placing.tie_breaks))
        (x, points), *others = self._columns(style, rect, *numbers)
        text.draw(surface, points, Font(size, BLACK), ink, (x, y), 0.5)
        for column, mark in others:
            text.draw(surface, mark, small, theme.muted, (column, y), 0.5)
        text.draw(surface, str(placing.place), small, theme.muted, (rect.left + size * 0.8, y), 0.5)
        emblem_of(player)(surface, complex(rect.left + size * 2.2, y), round(size * 1.4))
        left = rect.left + size * 3
        name = short_name(player.name, bold, round(x - size - left))
        wide = text.draw(surface, name, bold, ink, (left, y))
        if not player.is_in:
            pygame.draw.line(surface, ink, (left, y), (left + wide, y))


class Podium(Widget):
    stretch = True

    def __init__(self, rows: Sequence[Placing]) -> None:
        steps = {place: [row for row in rows if row.place == place] for place in (2, 1, 3)}
        self._steps = {place: rows for place, rows in steps.items() if rows}

    def spoken(self) -> str:
        return sentence(
            *(
                f"{words.ordinal(place)}: {words.names(rows, 4)}, {words.points(rows[0].points)}"
                for place, rows in sorted(self._steps.items())
            )
        )

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        rect = self.rect
        wide = round(min(rect.width * 0.31, rect.height * 0.52))
        unit = min(rect.height / 10, wide / 3.6)
        left, floor = rect.centerx - wide * len(self._steps) // 2, rect.centery + unit * 4.4
        for turn, (place, rows) in enumerate(self._steps.items()):
            tall = unit * (5.6 - place)
            step = pygame.Rect(left + turn * wide, floor - tall, wide, tall)
            self._draw_step(surface, ui.style, step.inflate(-ui.style.px(8), 0), rows, unit)

    def _draw_step(
        self,
        surface: pygame.Surface,
        style: Style,
        step: pygame.Rect,
        rows: list[Placing],
        unit: float,
    ) -> None:
        place, x = rows[0].place, step.centerx
        paint.box(surface, step, style.px(14), _MEDALS[place], style.theme.outline)
        text.draw(surface, str(place), Font(round(unit * 1.3), BLACK), INK, (x, step.y + unit), 0.5)
        points, small = words.points(rows[0].points), Font(round(unit * 0.4), BOLD)
        text.draw(surface, points, small, INK, (x, step.y + unit * 2), 0.5)
        names = words.names(rows, 3)
        for share in (0.8 if place == 1 else 0.6, 0.5, 0.36):
            font = Font(round(unit * share), BLACK)
            lines = text.wrapped(names, font, step.width)
            if len(lines) <= 2 and " ".join(lines) == names:
                break
        top = step.top - unit * 0.15 - font.line_height * len(lines)
        for row, line in enumerate(lines):
            at = x, top + font.line_height * (row + 0.5)
            text.draw(surface, line, font, style.theme.text, at, 0.5)
        if place == 1:
            crown = sprites.mark("crown", unit * 1.5, _MEDALS[1])
            paint.stamp(surface, crown, complex(x, top - unit * 0.7))
