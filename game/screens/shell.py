"""The stack of screens, and what they share. It draws on any surface, so it needs no window."""

from __future__ import annotations

import sys
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from game.library.saved_games import Autosave
from game.modes.mode import BackgroundTask
from game.profiles.profile import CARD, KEYS, Profile, clean_name
from game.profiles.roster import Profiles
from game.speech.announcer import Announcer
from game.storage.files import BackgroundWriter, write_atomically
from game.ui.clicks import ClickGuard
from game.ui.commands import Command, Dropped, Input, Pointer
from game.ui.controls import Label
from game.ui.form import Form
from game.ui.keyboard import KeyUse
from game.ui.keymap import Keymap
from game.ui.music.player import MusicPlayer
from game.ui.music.tunes import HYPERBOLIC, Tune
from game.ui.narrator import Narrator
from game.ui.settings import LARGEST_WINDOW, PERSONAL, SettingsFile, load_settings
from game.ui.sound import Speaker, gain
from game.ui.sound_names import Cue
from game.ui.system_theme import system_theme
from game.ui.theme import THEMES, Style, ink_on
from game.ui.widget import Column, UiState, Widget

NOTICE_SECONDS = 7
_USUAL, _LEAST = (1280, 800), (800, 600)  # the long and short side, in points
_LEAST_PIXELS = 240  # of a side that can be laid out; a smaller window shows the top left corner
_MUSIC_UNDER_SPEECH = 0.5  # of its volume
_CLIPBOARD_ERRORS = pygame.error, UnicodeError  # it is busy, or the text is not Unicode


class Screen:
    overlay = False  # a dialog, drawn over the screen below it
    hidden = False  # it takes the input, but is not drawn
    takes_paste = False  # otherwise what is pasted outside a text field is opened as a game
    key_use: KeyUse = "menu"

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.form = Form()
        self.stale = True  # its widgets need drawing

    @property
    def autosave(self) -> Autosave | None:
        """Of its game, if it keeps one."""
        return None

    def tune(self) -> Tune:
        """The music while it is open, under any dialogs."""
        return HYPERBOLIC

    def update(self) -> None:
        """Bring what the screen keeps, such as its boards and its focus, up to date."""

    def build(self) -> list[Widget]:
        """The widgets, placed. It changes nothing else."""
        raise NotImplementedError

    def refresh(self) -> None:
        if self in self.shell.stack:  # what it just did may have closed it
            self.update()
            self.form.show(self.shell.style, self.build())
            self.stale = True

    def handle(self, event: Input) -> None:
        if self.form.handle(event):
            self.refresh()
        elif event is Command.BACK:
            self.back()

    def back(self) -> None:
        self.shell.close(self)

    def introduction(self) -> str:
        """What is said first when it opens."""
        return ""

    def comment(self) -> bool:
        """Say what has changed that no widget tells. True if anything was said."""
        return False

    def closed(self) -> None:
        """It has left the stack, or the program is ending."""

    def advance(self, seconds: float) -> bool:
        """Let time pass. True if something other than the widgets now needs drawing."""
        return False

    def draw(self, surface: pygame.Surface) -> None:
        """Unless `stale`, the surface still holds this screen's last frame."""
        self.form.draw(surface, self.shell.style)


class Shell:
    def __init__(self, home: Path) -> None:
        self.home, self.games, self.seats = home, home / "games", home / "lan"
        # Where the file dialogs begin. A double-clicked app starts in no folder of the player's.
        self.browsed = Path.home() if hasattr(sys, "frozen") else Path()
        # The last one copied. It cannot name its rules, or other programs would refuse it.
        self.standard_fen: str | None = None
        self.writer = BackgroundWriter()
        self.speaker, self.music = Speaker(), MusicPlayer()
        self.settings, self.notice = load_settings(home / "settings.json")
        self._settings_file = SettingsFile(home / "settings.json", self.writer)
        self.profiles = Profiles(home, self.writer)
        first = max(self.profiles, key=lambda each: each.is_first)
        self._use(self.profiles.find(self.settings.player) or first)
        self.stack: list[Screen] = []
        self.screens_closed = 0
        # Games that have been left but may not be on disk, each with the answer to its last save.
        self.unsaved: dict[Autosave, Future[str]] = {}
        self.background: list[BackgroundTask] = []
        self.running = True
        self.largest_window = LARGEST_WINDOW  # that the desktop has room for
        self.rect = pygame.Rect((0, 0), self.settings.window)
        self._density = 1.0
        self._notice_left: float = NOTICE_SECONDS
        self._stale = True
        self.style = self._styled()
        self.announcer = Announcer()
        self._narrator = Narrator(self.announcer, lambda: self.keymap)
        self._unspoken = [self.notice]  # notices, which follow whatever else there is to say
        self._answer = ""
        self._clicks = ClickGuard()

    # Screens

    @property
    def top(self) -> Screen:
        return self.stack[-1]

    def open(self, screen: Screen) -> None:
        if self.stack:
            self.top.form.forget_pointer()
        self.stack.append(screen)
        self.refresh()

    def close(self, screen: Screen) -> None:
        """Close a screen and all that are above it."""
        self.close_from(self.stack.index(screen))
        self.refresh()

    def go_to(self, screen: Screen | None) -> None:
        """Leave all but the title screen, and open another."""
        self.close_from(1)
        self.stack += [screen] if screen else []
        self.refresh()

    def close_from(self, depth: int) -> None:
        while len(self.stack) > depth:
            screen = self.top
            try:
                screen.closed()
            finally:
                if screen.autosave:
                    self.keep_until_saved(screen.autosave)
            self.stack.pop()
            self.screens_closed += 1

    def keep_until_saved(self, autosave: Autosave) -> None:
        answer = self.unsaved[autosave] = autosave.settle()
        answer.add_done_callback(lambda done: done.result() or self.unsaved.pop(autosave, None))

    def close_background(self) -> None:
        while self.background:
            self.background.pop().close()

    def _poll_background(self) -> None:
        for task in list(self.background):
            self.background.remove(task)  # first, so that one which raises is not polled again
            if task.poll():
                task.close()
                self.screens_closed += 1  # it too may have changed the saved games
                self.refresh()
            else:
                self.background.append(task)

    def is_in_front(self, screen: Screen) -> bool:
        return self._visible()[-1] is screen

    def _visible(self) -> list[Screen]:
        base = next(screen for screen in reversed(self.stack) if not screen.overlay)
        front = next(screen for screen in reversed(self.stack) if not screen.hidden)
        return [base] if base is front else [base, front]

    def refresh(self) -> None:
        self.style, self._stale = self._styled(), True
        for screen in self._visible() if self.stack else ():
            screen.refresh()

    # What screens share

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)
        keys = {name: settings.pop(name) for name in PERSONAL if name in settings}
        for file, changes in ((self._settings_file, settings), (self._keys_file, keys)):
            if changes:
                file.save(changes)
        self.refresh()

    def change_player(self, profile: Profile) -> None:
        """Only from the title, so that no game changes hands."""
        self.writer.flush()
        self._use(profile)
        self.change(player=profile.id)

    def _use(self, profile: Profile) -> None:
        self.profile, self.progress = profile, profile.progress
        self.progress.catch_up()
        keys, notice = load_settings(profile.folder / KEYS)
        self.settings = replace(self.settings, **{name: getattr(keys, name) for name in PERSONAL})
        self._keys_file = SettingsFile(profile.folder / KEYS, self.writer)
        if notice:
            self.writer.warnings.append(notice)

    @property
    def lan_name(self) -> str:
        """Empty for someone who plays alone and has never given a name."""
        return self.profile.name if len(self.profiles) > 1 else self.profile.given_name

    def remember_lan_name(self, name: str) -> None:
        """Someone who plays alone is called whatever they last called themselves."""
        if len(self.profiles) == 1 and clean_name(name) != self.profile.given_name:
            self.profile.given_name = clean_name(name)
            save = partial(write_atomically, self.profile.folder / CARD, self.profile.card())
            self.writer.submit(self.profile, "save your name", save)

    @property
    def keymap(self) -> Keymap:
        return self.settings.keymap

    def resize(self, size: tuple[int, int], density: float = 1) -> None:
        """`density` is pixels to each of the window system's units."""
        width, height = (max(side, _LEAST_PIXELS) for side in size)
        self.rect, self._density = pygame.Rect(0, 0, width, height), density
        self.refresh()

    def _styled(self) -> Style:
        long, short = sorted(self.rect.size, reverse=True)
        natural = max(min(long / _USUAL[0], short / _USUAL[1]), 0.9 * self._density)
        # No setting may squeeze the layout below the size it is designed for.
        scale = min(natural * self.settings.scale / 100, long / _LEAST[0], short / _LEAST[1])
        name = self.settings.theme
        return Style(THEMES[system_theme() if name == "system" else name], max(scale, 0.3))

    def sound(self, cue: Cue) -> None:
        if self.settings.sound:
            self.speaker.volume = gain(self.settings.effects_volume)
            self.speaker.play(cue)

    def _play_music(self, seconds: float) -> None:
        settings = self.settings
        volume = gain(settings.music_volume) if settings.sound else 0
        volume *= _MUSIC_UNDER_SPEECH if settings.speech else 1
        if self.speaker.is_connected:
            self.music.advance(seconds, self._visible()[0].tune(), volume)

    def show(self, notice: str) -> None:
        """A notice that is not spoken, since it has been said in another way."""
        self.notice, self._notice_left, self._stale = notice, NOTICE_SECONDS, True

    def notify(self, notice: str) -> None:
        self.show(notice)
        self._unspoken.append(notice)

    def answer(self, words: str) -> None:
        """Show and say what the player has asked for."""
        self.show(words)
        self._answer = words

    def copy(self, kind: str, text: str) -> bool:
        """True if the clipboard took it."""
        try:
            pygame.scrap.put_text(text)
        except _CLIPBOARD_ERRORS as error:
            self._blame_clipboard(error)
            return False
        self.notify(f"Copied the {kind}.")
        return True

    def _blame_clipboard(self, error: Exception) -> None:
        busy = isinstance(error, pygame.error)
        self.notify(
            "The clipboard is busy. Try again." if busy else "The clipboard's text is damaged."
        )

    def quit(self) -> None:
        self.running = False

    # The frame

    def handle(self, event: Input) -> None:
        if event is Command.FULL_SCREEN:
            self.change(full_screen=not self.settings.full_screen)
        elif event is Command.SPEECH:
            self.change(speech=not self.settings.speech)
            if self.settings.speech:
                self.notify(f"Speech is on. {self.keymap.key_for(Command.SPEECH)} turns it off.")
        elif event is Command.READ_SCREEN:
            self._narrator.read_all(self._visible()[-1])
        else:
            self._pass_on(event)
        self._narrate(by_input=True)

    def _narrate(self, *, by_input: bool) -> None:
        if self.settings.speech != self.announcer.is_on:
            self.announcer.switch(on=self.settings.speech)
            self._narrator.forget()
            self.refresh()
        if self.announcer.is_on:
            *below, front = self._visible()
            for screen in below:  # a game goes on behind its menu
                screen.comment()
            self._narrator.follow(front, by_input=by_input, answer=self._answer)
            for notice in self._unspoken:
                self.announcer.add(notice)
        self._unspoken, self._answer = [], ""

    def _pass_on(self, event: Input) -> None:
        if isinstance(event, Pointer) and self._clicks.is_stray(event, self.top, self._density):
            return
        if self.notice and isinstance(event, Pointer) and event.action == "press":
            self.notify("")
        pasted = event is Command.PASTE and not (self.top.takes_paste or self.top.form.typing)
        # The title screen opens games, from wherever the player is.
        screen = self.stack[0] if pasted or isinstance(event, Dropped) else self.top
        screen.form.is_linear = self.announcer.is_on
        try:
            screen.handle(event)
        except _CLIPBOARD_ERRORS as error:
            if event not in (Command.COPY, Command.PASTE):
                raise
            self._blame_clipboard(error)

    def frame(self, surface: pygame.Surface, seconds: float) -> bool:
        """Let time pass, and draw if anything has changed. True if it drew."""
        self._poll_background()
        while self.writer.warnings:
            self.notify(self.writer.warnings.popleft())
        self._notice_left -= seconds
        self._clicks.advance(seconds)
        if self.notice and self._notice_left < 0:
            self.notify("")
        moved = [
            screen.advance(seconds)
            for screen in dict.fromkeys((*self._visible(), self.top))
            if screen in self.stack
        ]
        if problem := self.announcer.advance(seconds):
            self.notify(problem)
        self._narrate(by_input=False)
        self._play_music(seconds)
        visible = self._visible()
        if not (self._stale or any(moved) or any(screen.stale for screen in visible)):
            return False
        for screen in visible:
            screen.stale |= self._stale or len(visible) > 1 or bool(self.notice)
            screen.draw(surface)
            screen.stale = False
        self._stale = False
        if self.notice:
            self._draw_notice(surface)
        return True

    def _draw_notice(self, surface: pygame.Surface) -> None:
        style, fill = self.style, self.style.theme.primary
        notice = Column(Label(self.notice, ink_on(fill), align=0.5), pad=10, fill=fill)
        width = min(self.rect.width - style.px(24), style.px(560))
        rect = pygame.Rect(0, style.px(10), width, notice.height(style, width))
        notice.place(style, rect.move_to(centerx=self.rect.centerx))
        notice.draw(surface, UiState(style))
