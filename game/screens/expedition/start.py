"""Where a run is begun or taken up again: the starting armies, the rank and the daily run."""

import random
from collections.abc import Callable, Sequence
from datetime import date
from functools import lru_cache, partial

import pygame

import sprites
from game.expedition import words
from game.expedition.armies import STARTING_ARMIES, StartingArmy, in_words
from game.expedition.run import RANKS, SEEDS, Run
from game.expedition.run_files import FOLDER, RECORDS, RunFile, find_run, latest_unfinished
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.progress import run_in_background
from game.screens.expedition.map_screen import MapScreen
from game.screens.expedition.pictures import draw_army
from game.screens.shell import Shell
from game.training.ladder import STARS
from game.ui import paint
from game.ui.controls import Button, CardButton, Icon, Label, Stepper
from game.ui.picture_card import Gallery, PictureCard
from game.ui.text import BLACK
from game.ui.theme import Colour, Style
from game.ui.widget import Row, Widget
from rules.words import capitalised, counted

_ABOUT = (
    "Eight short fights across the worlds, with an army that you build and keep. Lost pieces stay "
    "lost. A lost fight costs a life, and there is no undo."
)


def _find(shell: Shell, is_wanted: Callable[[Run], bool]) -> RunFile | None:
    return find_run(shell.profile.folder / FOLDER, shell.writer, shell.progress, is_wanted)


def run_under_way(shell: Shell) -> str:
    """How far the player's run has come, if there is one. Keep it off the frame."""
    run = latest_unfinished(shell.profile.folder / FOLDER)
    return words.progress(run) if run else ""


def _take_up(shell: Shell, file: RunFile) -> None:
    screen = MapScreen(shell, file, partial(show_start, shell))
    if file.run.fight:
        screen.fight()
    else:
        screen.enter()


def _begin(shell: Shell, run: Run) -> None:
    _take_up(shell, RunFile(shell.profile.folder / FOLDER, shell.writer, shell.progress, run))


def show_start(shell: Shell) -> None:
    today = date.today()

    def find(_: object) -> tuple[RunFile | None, RunFile | None]:
        unfinished = _find(shell, lambda run: not run.is_over and run.day != today)
        latest = unfinished or _find(shell, lambda run: run.day != today)
        return latest, _find(shell, lambda run: run.day == today)

    run_in_background(
        shell, "Finding your run", find, lambda found: shell.open(StartDialog(shell, today, *found))
    )


def set_out(shell: Shell, seed: int | None) -> None:
    """Go on with the last unfinished run, if it has that seed, or else begin one."""

    def find(_: object) -> RunFile | None:
        return _find(shell, lambda run: not run.is_over and seed in (None, run.seed))

    def go(file: RunFile | None) -> None:
        if file:
            _take_up(shell, file)
        else:
            _begin(shell, Run.start(random.choice(SEEDS) if seed is None else seed))

    run_in_background(shell, "Finding your run", find, go)


@lru_cache(maxsize=16)
def _army_picture(
    army: StartingArmy, is_locked: bool, side: int, style: Style, backdrop: Colour
) -> pygame.Surface:
    picture = pygame.Surface((side, side), 0, 32)
    picture.fill(backdrop)
    officers, pawns = "K" + army.pieces.replace("P", ""), "P" * army.pieces.count("P")
    for row, height in ((pawns, 0.32), (officers, 0.68)):
        size = side * min(0.38, 1.2 / len(row))
        draw_army(picture, "white", row, side * complex(0.5, height), size, 0.5)
    if is_locked:
        veil = pygame.Surface((side, side), pygame.SRCALPHA, 32)
        veil.fill((*backdrop, 190))
        picture.blit(veil, (0, 0))
        paint.stamp(
            picture, sprites.mark("lock", side * 0.3, style.theme.muted), side * (0.5 + 0.5j)
        )
    return picture


def _icon(name: str, colour: Colour) -> Icon:
    return lambda surface, at, size: paint.stamp(
        surface, sprites.mark(name, size * 0.9, colour), at
    )


class StartDialog(Dialog):
    title = "The Expedition"
    width = 800

    def __init__(
        self, shell: Shell, today: date, latest: RunFile | None, daily: RunFile | None
    ) -> None:
        super().__init__(shell)
        self._today, self._latest, self._daily = today, latest, daily
        self._is_begun = bool(latest and not latest.run.is_over)
        self._ranks = list(RANKS)[: shell.progress.get(RECORDS, "rank") + 1]
        self._army, self._rank = STARTING_ARMIES[0], self._ranks[-1]
        is_daily_begun = daily and not daily.run.is_over
        self.form.focus = (
            "Go on" if self._is_begun else "Today's run" if is_daily_begun else "Set out"
        )

    def header(self) -> Widget:
        best = self.shell.progress.get(RECORDS, "score")
        record = Label(
            f"Best {best:,}" if best else "", self.shell.style.theme.accent, 20, BLACK, 1
        )
        return Row(super().header(), record)

    def _army_card(self, army: StartingArmy) -> Widget:
        is_locked = sum(self.shell.progress.section(STARS).values()) < army.stars
        needs = f"{counted(army.stars, 'star')} on the ladder"
        choose: Callable[[], object] = partial(setattr, self, "_army", army)
        if is_locked:
            choose = partial(self.shell.notify, f"You need {needs} for the {army.name}.")
        picture = partial(_army_picture, army, is_locked)
        card = PictureCard(
            army.name,
            f"{army.stars} ladder stars" * is_locked,
            picture,
            choose,
            group="armies",
            on=army == self._army,
            most=112,
        )
        return card.captioned(
            f"Locked until you have {needs}" if is_locked else capitalised(in_words(army.pieces))
        )

    def _saved_runs(self) -> Widget:
        shell, theme, daily = self.shell, self.shell.style.theme, self._daily
        today = (
            partial(_take_up, shell, daily)
            if daily
            else partial(_begin, shell, Run.daily(self._today))
        )
        about = words.progress(daily.run) if daily else "The same for everyone, with one try"
        cards = [
            CardButton("Today's run", today, about, icon=_icon("calendar", theme.wall), size=58)
        ]
        if file := self._latest:
            label, icon = "Last run", _icon("compass", theme.accent)
            if self._is_begun:
                label, icon = "Go on", _icon("resume", theme.edge)
            show, about = partial(_take_up, shell, file), words.progress(file.run)
            cards.insert(
                0, CardButton(label, show, about, icon=icon, size=58, primary=self._is_begun)
            )
        return Row(*cards)

    def content(self) -> Sequence[Widget | None]:
        theme = self.shell.style.theme
        names = {rank: f"{rank} of {len(RANKS)}" for rank in self._ranks}
        rank = Stepper("Rank", names, self._rank, partial(setattr, self, "_rank"))
        return [
            Label(_ABOUT, theme.muted, 15),
            self._saved_runs(),
            Gallery(*map(self._army_card, STARTING_ARMIES), narrowest=100),
            Row(rank, Label(RANKS[self._rank], theme.muted)) if len(names) > 1 else None,
        ]

    def _set_out(self) -> None:
        _begin(self.shell, Run.start(random.choice(SEEDS), self._rank, self._army))

    def buttons(self) -> Sequence[Widget]:
        label = "New expedition" if self._is_begun else "Set out"
        return [Button(label, self._set_out, primary=not self._is_begun), *super().buttons()]
