"""The ladder: every opponent, the stars won against each, and who is next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

import sprites
from game.library.saved_games import SavedFile
from game.match.local_match import LocalMatch
from game.match.pgn import match_from_record
from game.modes.ladder import LadderGame, begun_game, ladder_match, opponent_in
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.progress import run_in_background
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.screens.training.lesson_list import LessonList
from game.training.ladder import (
    LADDER,
    MOST_STARS,
    STARS,
    LadderOpponent,
    is_unlocked,
    next_opponent,
)
from game.ui import paint, text
from game.ui.controls import Button, Label, heading
from game.ui.text import BLACK, BOLD, Font
from game.ui.theme import mix
from game.ui.widget import Column, Picture, Row, UiState, Widget
from rules.catalogue import RULE_SETS
from rules.words import counted

_PER_ROW = 6


def ladder_game(shell: Shell, match: LocalMatch, source: SavedFile | None = None) -> LadderGame:
    return LadderGame(shell, match, lambda: shell.go_to(LadderScreen(shell)), source)


def begin_next(shell: Shell) -> LadderGame:
    return ladder_game(shell, ladder_match(next_opponent(shell.progress)))


def play_against(shell: Shell, rival: LadderOpponent) -> None:
    """Go back to the game that has been begun, or begin one."""

    def find(_: object) -> tuple[LocalMatch, SavedFile | None]:
        shell.writer.flush()
        saved = begun_game(shell.games, rival)
        if saved and opponent_in(match := match_from_record(saved.records[0])):
            return match, saved
        return ladder_match(rival), None

    run_in_background(
        shell, "Finding the game", find, lambda found: play(shell, ladder_game(shell, *found))
    )


@dataclass(eq=False)
class _OpponentButton(Button):
    stars: int = 0
    locked: bool = False

    def spoken(self) -> str:
        return f"{self.label}, {'locked' if self.locked else counted(self.stars, 'star')}, button"

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        fill = theme.button if self.key in (ui.focus, ui.hover) else theme.card
        border = theme.primary if self.primary else theme.outline
        paint.box(surface, rect, px(14), fill, border, px(2) if self.primary else 1)
        self.draw_focus(surface, ui, 14)
        size = min(rect.width - px(14), rect.height - px(54))
        at = complex(rect.centerx, rect.top + (rect.height - px(42)) / 2)
        paint.stamp(surface, sprites.emblem(self.key, size, 70 if self.locked else 255), at)
        ink = theme.muted if self.locked else theme.text
        text.draw(
            surface, self.label, Font(px(15), BOLD), ink, (at.real, rect.bottom - px(37)), 0.5
        )
        below = complex(rect.centerx, rect.bottom - px(16))
        if self.locked:
            paint.stamp(surface, sprites.mark("lock", px(17), theme.muted), below)
        for star in range(0 if self.locked else MOST_STARS):
            colour = theme.gold if star < self.stars else mix(fill, theme.muted, 0.3)
            paint.stamp(surface, sprites.mark("star", px(21), colour), below + px(22) * (star - 1))


class LadderScreen(Dialog):
    width = 1040

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shown = next_opponent(shell.progress)
        self.form.focus = self._shown.id

    def update(self) -> None:
        self._shown = next((each for each in LADDER if each.id == self.form.focus), self._shown)

    def _play(self, rival: LadderOpponent) -> None:
        if is_unlocked(rival, self.shell.progress):
            play_against(self.shell, rival)
        else:
            self.shell.sound("refuse")

    def header(self) -> Widget:
        won = sum(self.shell.progress.get(STARS, each.id) for each in LADDER)
        total = f"★ {won} of {MOST_STARS * len(LADDER)}"
        return Row(heading("The ladder"), Label(total, self.shell.style.theme.accent, 20, BLACK, 1))

    def _button(self, rival: LadderOpponent) -> Widget:
        progress, style = self.shell.progress, self.shell.style
        return _OpponentButton(
            rival.name,
            partial(self._play, rival),
            stars=progress.get(STARS, rival.id),
            locked=not is_unlocked(rival, progress),
            key=rival.id,
            group="opponents",
            primary=rival is next_opponent(progress),
            size=min(200, self.shell.rect.height / style.scale * 0.5 - 166),
        )

    def _draw_emblem(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        paint.stamp(surface, sprites.emblem(self._shown.id, rect.width), complex(*rect.center))

    def content(self) -> Sequence[Widget]:
        rival, theme = self._shown, self.shell.style.theme
        rules = RULE_SETS[rival.rules].name
        about = f"Computer, level {rival.level}  ·  {rules}  ·  par {rival.par}"
        idea = rival.idea
        if not is_unlocked(rival, self.shell.progress):
            idea = f"Beat {LADDER[rival.number - 2].name} to unlock this game."
        words = Column(
            Label(f"{rival.number}. {rival.name}. {rival.habit}", size=20, weight=BLACK),
            Label(about, theme.curved, weight=BOLD),
            Label(idea, size=16),
            gap=4,
        )
        rows = (LADDER[first : first + _PER_ROW] for first in range(0, len(LADDER), _PER_ROW))
        card = Row(Picture(104, self._draw_emblem, 104), words, gap=16, tight=True)
        return [
            *(Row(*map(self._button, row)) for row in rows),
            Column(card, pad=10, fill=theme.card),
        ]

    def buttons(self) -> Sequence[Widget]:
        rival, progress = self._shown, self.shell.progress
        rival = rival if is_unlocked(rival, progress) else next_opponent(progress)
        start = Button(f"Play {rival.name}", partial(self._play, rival), key="Play", primary=True)
        lessons = Button("Learn the curved moves", lambda: self.shell.open(LessonList(self.shell)))
        return [start, lessons, *super().buttons()]
