"""The ladder: every opponent, the stars won against each, and who is next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

import sprites
from game.library.saved_games import SavedFile
from game.match.local_match import LocalMatch
from game.match.pgn import match_from_record
from game.modes.ladder import (
    LadderGame,
    LadderWays,
    begun_game,
    drill_start,
    ladder_match,
    opponent_in,
)
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.progress import run_in_background
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.screens.training.lesson_list import LessonList
from game.training.drills import BESTS, DRILLS, TRIED, Drill, drill_before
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
from game.ui.theme import INK, Style, mix
from game.ui.widget import Column, Picture, Row, UiState, Widget
from rules.catalogue import RULE_SETS
from rules.words import counted

_PER_ROW = 6
_STEPS = {each.id: each for each in LADDER} | {each.id: each for each in DRILLS}
_SIGNS = {"shift": "board", "check": "check-given"}  # the other drills show their piece
_DISC = 168, 182, 208  # a white piece shows on it, in any theme


def _ways(shell: Shell) -> LadderWays:
    return LadderWays(lambda: shell.go_to(LadderScreen(shell)), partial(play_against, shell))


def ladder_game(shell: Shell, match: LocalMatch, source: SavedFile | None = None) -> LadderGame:
    return LadderGame(shell, match, _ways(shell), source)


def begin_next(shell: Shell) -> LadderGame:
    return ladder_game(shell, ladder_match(next_opponent(shell.progress)))


def play_against(shell: Shell, rival: LadderOpponent) -> None:
    """Go back to the game that has been begun, or begin one."""

    def find(_: object) -> tuple[LocalMatch, SavedFile | None]:
        shell.writer.flush()
        saved = begun_game(shell.games, shell.profile, rival)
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

    def width(self, style: Style) -> int:
        return 0  # it shares what the drills leave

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


def _draw_drill(surface: pygame.Surface, drill: Drill, at: complex, size: float) -> None:
    paint.stamp(surface, sprites.mark("disc", size, _DISC), at)
    if drill.id in _SIGNS:
        paint.stamp(surface, sprites.mark(_SIGNS[drill.id], size * 0.7, INK), at)
    else:
        paint.stamp(surface, sprites.piece("white", drill.piece, size * 0.8), at)


@dataclass(eq=False)
class _DrillButton(Button):
    """A stepping stone between two opponents, with the best score under it."""

    drill: Drill = DRILLS[0]
    best: int = 0
    is_tried: bool = False
    across: float = 40  # points

    def spoken(self) -> str:
        return f"Drill: {self.drill.name.lower()}{f', best {self.best}' * bool(self.best)}, button"

    def width(self, style: Style) -> int:
        return style.px(self.across)

    def place(self, style: Style, rect: pygame.Rect) -> None:
        self.rect = rect.move_to(height=rect.width + style.px(16), centery=rect.centery)

    def draw(self, surface: pygame.Surface, ui: UiState) -> None:
        theme, px, rect = ui.style.theme, ui.style.px, self.rect
        fill = theme.button if self.key in (ui.focus, ui.hover) else theme.card
        paint.box(surface, rect, px(12), fill, theme.outline)
        self.draw_focus(surface, ui, 12)
        at = complex(rect.centerx, rect.top + rect.width / 2)
        _draw_drill(surface, self.drill, at, rect.width - px(6))
        below = rect.centerx, rect.bottom - px(11)
        if self.is_tried or self.best:
            text.draw(surface, str(self.best or "✓"), Font(px(12), BOLD), theme.accent, below, 0.5)
        else:
            paint.stamp(surface, sprites.mark("stopwatch", px(15), theme.muted), complex(*below))


class LadderScreen(Dialog):
    width = 1040

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shown: LadderOpponent | Drill = next_opponent(shell.progress)
        self.form.focus = self._shown.id

    def update(self) -> None:
        self._shown = _STEPS.get(self.form.focus, self._shown)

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

    def _play_drill(self, drill: Drill) -> None:
        play(self.shell, drill_start(self.shell, drill, _ways(self.shell)))

    def _drill_button(self, drill: Drill) -> Widget:
        progress = self.shell.progress
        return _DrillButton(
            "",
            partial(self._play_drill, drill),
            drill,
            progress.get(BESTS, drill.id),
            bool(progress.get(TRIED, drill.id)),
            min(46, self.shell.rect.width / self.shell.style.scale / 22),
            key=drill.id,
            group="opponents",
        )

    def _row(self, rivals: Sequence[LadderOpponent]) -> Widget:
        steps: list[Widget | None] = []
        for rival in rivals:
            drill = drill_before(rival.id)
            steps += self._drill_button(drill) if drill else None, self._button(rival)
        return Row(*steps, gap=5, tight=True)

    def _draw_emblem(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        if isinstance(self._shown, Drill):
            _draw_drill(surface, self._shown, complex(*rect.center), rect.width * 0.85)
        else:
            paint.stamp(surface, sprites.emblem(self._shown.id, rect.width), complex(*rect.center))

    def _words(self) -> tuple[str, str, str]:
        """The name of the step that is shown, its terms, and what it teaches."""
        shown, progress = self._shown, self.shell.progress
        if isinstance(shown, Drill):
            best = progress.get(BESTS, shown.id)
            terms = f"One minute, or no clock{f'  ·  best {best}' * bool(best)}"
            return f"Drill: {shown.name.lower()}", terms, shown.task
        terms = (
            f"Computer, level {shown.level}  ·  {RULE_SETS[shown.rules].name}  ·  par {shown.par}"
        )
        idea = f"{shown.brings_in}. {shown.idea}" if shown.brings_in else shown.idea
        if not is_unlocked(shown, progress):
            idea = f"Beat {LADDER[shown.number - 2].name} to unlock this game."
        return f"{shown.number}. {shown.name}. {shown.habit}", terms, idea

    def content(self) -> Sequence[Widget]:
        theme, (name, terms, idea) = self.shell.style.theme, self._words()
        words = Column(
            Label(name, size=20, weight=BLACK),
            Label(terms, theme.curved, weight=BOLD),
            Label(idea, size=16),
            gap=4,
        )
        rows = (LADDER[first : first + _PER_ROW] for first in range(0, len(LADDER), _PER_ROW))
        card = Row(Picture(104, self._draw_emblem, 104), words, gap=16, tight=True)
        return [*map(self._row, rows), Column(card, pad=10, fill=theme.card)]

    def buttons(self) -> Sequence[Widget]:
        shown, progress = self._shown, self.shell.progress
        if isinstance(shown, Drill):
            label, action = "Start the drill", partial(self._play_drill, shown)
        else:
            rival = shown if is_unlocked(shown, progress) else next_opponent(progress)
            label, action = f"Play {rival.name}", partial(self._play, rival)
        lessons = Button("Learn the curved moves", lambda: self.shell.open(LessonList(self.shell)))
        return [Button(label, action, key="Play", primary=True), lessons, *super().buttons()]
