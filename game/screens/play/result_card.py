"""The card at the end of a game: the result, the turning point, the record and what to try next."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pygame

import sprites
from game.computer.turning_point import GameCourse, course_of
from game.computer.worker import Worker
from game.errors import UserError
from game.interaction import card_text
from game.match.fair_play import help_used
from game.modes.mode import Mode
from game.modes.prompts import Choice
from game.modes.remarks import Remarks
from game.modes.result import GameResult
from game.ratings.words import UNRATED_BY_HELP, aloud
from game.screens.play.areas import Areas
from game.screens.play.cards import piece_icon
from game.screens.play.dialogs import OverPanel
from game.screens.play.portrait import Portrait
from game.screens.shell import Shell
from game.ui import paint, text
from game.ui.controls import Button, Icon, Label
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import INK, PAPER, Colour, Style, ink_on, mix
from game.ui.widget import Column, Picture, Row, UiState, Widget, Wrap
from rules.position import SIDES, Piece, opponent
from rules.words import listed

_HEADLINES = {"won": "YOU WIN", "lost": "YOU LOSE"}
_LONGEST_BANNER_NAME, _LONGEST_NAME = 9, 60
_STAR_SECONDS = 0.4  # from one star's arrival to the next


@dataclass(eq=False, kw_only=True)
class _Banner(Label):
    """It tells the result by its colour, its picture and its words. `size` is its height."""

    fill: Colour
    icon: Icon

    def height(self, style: Style, width: int) -> int:
        return style.px(self.size)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        px, rect = ui.style.px, self.rect
        paint.box(surface, rect, px(14), self.fill)
        font = Font(min(px(46), rect.width // max(len(self.words), 8)), BLACK)
        picture = round(min(rect.height * 0.72, rect.width * 0.2))
        room = rect.width - picture - px(32)
        if (wide := text.width(self.words, font)) > room:  # a name may be all wide letters
            font = Font(font.size * room // wide, BLACK)
        left = rect.centerx - (text.width(self.words, font) + picture + px(12)) / 2
        self.icon(surface, complex(left + picture / 2, rect.centery), picture)
        at = left + picture + px(12), rect.centery
        text.draw(surface, self.words, font, ink_on(self.fill), at)


def _wording(result: GameResult) -> object:
    return replace(result, choices=()), [choice.label for choice in result.choices]


class ResultCard(OverPanel):
    widest = 520

    def __init__(
        self,
        shell: Shell,
        mode: Mode,
        button: Callable[[Choice], Button],
        areas: Callable[[], Areas],
        remarks: Remarks | None,
    ) -> None:
        super().__init__(shell, lambda: areas().panel)
        self._areas, self._remarks = areas, remarks
        outcome = mode.match.game.outcome()
        assert outcome, "the game is not over"
        self._mode, self._button, self._game, self._outcome = mode, button, mode.match.game, outcome
        self.result, self._words = mode.result(), card_text.result_card(outcome)
        self.course: GameCourse | None = None
        self._seconds = 0.0
        self._worker = Worker()
        self._worker.ask(partial(setattr, self, "course"), partial(course_of, mode.match.game))
        self.form.focus = self.result.choices[0].label if self.result.choices else "Close"

    def dimmed(self) -> Sequence[pygame.Rect]:
        """Both columns, or the other one's buttons would compete with the card's."""
        return self._areas().panels

    def _follow_result(self) -> None:
        if self._mode.match.game is not self._game:  # another ending gets a card of its own
            self.shell.close(self)
        elif _wording(result := self._mode.result()) != _wording(self.result):
            self.result = result
            self.refresh()

    def closed(self) -> None:
        self._worker.close()

    def advance(self, seconds: float) -> bool:
        if self.result.may_change:
            self._follow_result()
        if was_busy := self._worker.busy:
            with suppress(UserError):  # the card does without a turning point
                self._worker.poll()
        if was_busy != self._worker.busy:
            self.refresh()
        before, earned = self._seconds / _STAR_SECONDS, sum(s.earned for s in self.result.stars)
        self._seconds += 1000 if self.shell.settings.reduced_motion else seconds
        if before < earned and int(before) != int(self._seconds / _STAR_SECONDS):
            self.shell.sound("star")
        return before < earned

    def _draw_players(self, surface: pygame.Surface, at: complex, size: int) -> None:
        """The winner, or both kings."""
        winner, light = self._outcome.winner, self.shell.style.theme.light
        if winner:
            piece_icon(Piece(winner, "king"), PAPER)(surface, at, size)
        for side, aside in () if winner else zip(SIDES, (-0.24, 0.24), strict=True):
            piece_icon(Piece(side, "king"), light)(surface, at + aside * size, round(size * 0.66))

    def _draw_star(self, number: int, surface: pygame.Surface, rect: pygame.Rect) -> None:
        theme, at, stars = self.shell.style.theme, complex(*rect.center), self.result.stars
        unearned = mix(theme.panel, theme.muted, 0.4)
        paint.stamp(surface, sprites.mark("star", rect.height * 0.9, unearned), at)
        arrival = self._seconds / _STAR_SECONDS - sum(star.earned for star in stars[:number])
        if stars[number].earned and arrival > 0.4:
            grown = min(1, (arrival - 0.4) / 0.6)
            size = rect.height * (0.9 * grown + 0.5 * math.sin(grown * math.pi))
            paint.stamp(surface, sprites.mark("star", size, theme.gold), at)

    def header(self) -> Widget:
        theme, kind = self.shell.style.theme, self.result.kind
        fill = {"lost": mix(INK, theme.red, 0.42), "drawn": theme.button}.get(kind, theme.gold)
        name = self._winners_name()
        title = f"{name} wins" if 0 < len(name) <= _LONGEST_BANNER_NAME else self._words.title
        headline = _HEADLINES.get(kind, title.upper())
        size = self._points(72, 44) if self._remarks else self._points(96, 66)
        return _Banner(headline, size=size, fill=fill, icon=self._draw_players)

    def _winners_name(self) -> str:
        """None if it is "you", or if it says no more than the colour does."""
        name, winner = self._mode.match.name, self._outcome.winner
        if not winner or self.result.kind != "decided":
            return ""
        return "" if name(winner) in (winner.title(), name(opponent(winner))) else name(winner)

    def _sentences(self) -> str:
        if self.result.reason:
            return self.result.reason
        name, colour = self._winners_name()[:_LONGEST_NAME], str(self._outcome.winner).title()
        return " ".join((*([f"{name} wins as {colour}."] if name else ()), *self._words.sentences))

    def _portrait(self) -> Widget | None:
        if not (remarks := self._remarks):
            return None
        words = remarks.last_words()
        portrait = Portrait(remarks.emblem, words, self._points(112, 84))
        return portrait.captioned(remarks.quoted(words))

    def _is_roomy(self) -> bool:
        return self.shell.rect.height > self.shell.style.px(700)

    def _points(self, roomy: float, tight: float) -> float:
        return roomy if self._is_roomy() else tight

    # The turning point

    def _draw_course(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        """As in the analysis: the more white there is, the better White stands."""
        theme, px = self.shell.style.theme, self.shell.style.px
        paint.box(surface, rect, px(6), mix(INK, PAPER, 0.12), theme.outline)
        if not self.course or len(chances := np.array(self.course.win_chances)) < 2:
            return
        plot = rect.inflate(-px(8), -px(8))
        points = np.linspace(plot.left, plot.right, len(chances)) + 1j * (
            plot.bottom - plot.height * chances
        )
        line, white = paint.pairs(points), mix(PAPER, INK, 0.1)
        pygame.draw.polygon(surface, white, [*line, plot.bottomright, plot.bottomleft])
        pygame.draw.aalines(surface, white, False, line)
        surface.fill(mix(PAPER, INK, 0.5), (plot.left, plot.centery, plot.width, 1))
        if ply := self.course.turning_point:
            at = points[ply - len(self._mode.match.game.positions)]
            paint.stamp(surface, sprites.mark("badge", px(15), theme.gold), at)

    def _turning_point(self) -> Widget:
        """Its size is the same before it is known, so that no button moves."""
        words, show = "Finding the turning point…", None
        if self.course and (ply := self.course.turning_point):
            node, before = (self._mode.match.history.line[each] for each in (ply, ply - 1))
            dots = "." if before.position.turn == "white" else "…"
            words = f"Turning point: {before.position.move_number}{dots} {node.san}"
            show = self.closing(partial(self._mode.selection.review, ply))
        elif not self._worker.busy:
            words = "No one move decided it" if self.course else "No turning point was found"
        button = Button(words, show, key="Turning point", size=30)
        if self._remarks and not self._is_roomy():  # the portrait has the graph's room
            return button
        caption = Label("Who was ahead, move by move", self.shell.style.theme.muted, 12)
        graph = Picture(self._points(56, 30), self._draw_course)
        return Column(replace(caption, align=0.5).quiet(), graph, button, gap=4)

    def content(self) -> Sequence[Widget | None]:
        theme, result = self.shell.style.theme, self.result
        says_so = result.stars or UNRATED_BY_HELP in result.rating
        used = [] if says_so else help_used(self._mode.match.tags)
        stars = (
            Column(
                Picture(self._points(58, 40), partial(self._draw_star, number)),
                Label(
                    star.earned_by, theme.text if star.earned else theme.muted, 12, BOLD, 0.5
                ).captioned(f"{'Star' if star.earned else 'No star'}: {star.earned_by}"),
                gap=2,
            )
            for number, star in enumerate(result.stars)
        )
        ratings = result.rating.splitlines()
        about = (
            *(Label(line, weight=BOLD, align=0.5).captioned(aloud(line)) for line in ratings),
            Label(f"Played with {listed(used)}" if used else "", theme.muted, 13, align=0.5),
            Label(result.record, theme.muted, align=0.5),
        )
        lines = [each for each in about if each.words]
        return [
            Label(self._sentences(), size=16, weight=BOLD, align=0.5),
            self._portrait(),
            Label(result.score, theme.accent, 18, BLACK, 0.5) if result.score else None,
            Row(*stars, gap=2) if result.stars else None,
            self._turning_point() if self._mode.match.game.moves else None,
            Column(*lines, gap=2) if lines else None,
        ]

    def footnote(self) -> Widget | None:
        suggestion, colour = self.result.suggestion, self.shell.style.theme.accent
        return Label(suggestion, colour, weight=BOLD, align=0.5) if suggestion else None

    def buttons(self) -> Sequence[Widget]:
        onward = [
            replace(each, action=each.action and self.closing(each.action), primary=not place)
            for place, each in enumerate(map(self._button, self.result.choices))
        ]
        close = Button("Close", self.back, hint="Esc")
        leave = Button("Main menu", lambda: self.shell.go_to(None))
        rows = (onward[:1], onward[1:], [close] if self._mode.way_back else [close, leave])
        return [Column(*(Wrap(*row, fills=True) for row in rows if row), gap=6)]
