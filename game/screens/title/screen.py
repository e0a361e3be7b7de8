"""The title screen: the game's name, its menu and an animation."""

import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from threading import Thread, current_thread
from typing import NamedTuple

import pygame

import sprites
from game.expedition.run_files import RECORDS
from game.library.player_files import SUFFIX
from game.modes.ladder import begun_game, is_begun
from game.profiles.profile import Profile
from game.screens.dialogs.help import Help
from game.screens.expedition.start import run_under_way, show_start
from game.screens.library.open_games import entry_of, open_file, open_text
from game.screens.library.saved_games import continue_game, game_to_continue
from game.screens.new_game.dialog import NewGame
from game.screens.profiles.players import Players
from game.screens.shell import Screen, Shell
from game.screens.title.animation import TitleAnimation
from game.screens.title.menu import MoreMenu, enter
from game.screens.title.player_banner import PlayerBanner
from game.screens.training.ladder import LadderScreen, begin_next, play_against
from game.screens.training.puzzle_menu import PuzzleMenu
from game.training.ladder import LADDER, MOST_STARS, STARS, next_opponent
from game.training.practice import practice_of
from game.ui import text
from game.ui.commands import Command, Dropped, Input, Pointer
from game.ui.controls import CardButton, Icon, Label
from game.ui.paint import stamp
from game.ui.text import BLACK, Font
from game.ui.theme import Colour, mix
from game.ui.widget import Column, Picture, Widget
from rules import Record
from rules.catalogue import RULE_SETS
from rules.words import counted

_WAIT_SECONDS = 0.2  # most searches end sooner, so that the menu is whole when it first shows
_MENU_POINTS = 350
_RELOAD_SECONDS = 1  # between looks at what other windows have done to the players
_EVENT_SECONDS = 12 * 3600  # for which Continue offers an event that was left


class Unfinished(NamedTuple):
    title: str = ""  # of the newest such game, unless Play goes back to it
    has_begun_ladder: bool | None = None  # a game against the next opponent; None until known
    run: str = ""  # how far an expedition has come, if one is under way
    due: int = 0  # puzzles from the player's mistakes
    resume: Callable[[Shell], object] = continue_game


def _event_to_continue(shell: Shell, game_saved_at: float) -> Unfinished | None:
    """Events need the network libraries, so those are loaded only if a file of one is new."""
    since = max(game_saved_at, time.time() - _EVENT_SECONDS)
    with suppress(OSError):  # a file may go meanwhile
        if any(path.stat().st_mtime > since for path in shell.home.glob("events/**/*.json")):
            from game.screens.event.start import unfinished_since

            if saved := unfinished_since(shell, since):
                title = f"Event · {saved.event.plan.title}"
                return Unfinished(title, resume=lambda shell: saved.open(shell, saved.path))
    return None


class GameToContinue:
    def __init__(self, shell: Shell) -> None:
        self.found = Unfinished()
        self._shell = shell
        self._search: Thread | None = None

    def look(self) -> None:
        self.found = self.found._replace(has_begun_ladder=None)
        self._search = Thread(target=self._find, daemon=True)
        self._search.start()
        self._search.join(_WAIT_SECONDS)

    def _find(self) -> None:
        shell, before = self._shell, self.found
        saved = game_to_continue(shell)
        found = _event_to_continue(shell, saved.modified if saved else 0)
        rival = next_opponent(shell.progress)
        if not found and saved and not is_begun(shell.profile, rival, saved.records[0].tags):
            found = Unfinished(_named(saved.records[0]))
        found = found or Unfinished()
        self._report(found := found._replace(run=before.run, due=before.due))
        begun = saved and begun_game(shell.games, shell.profile, rival)
        self._report(found := found._replace(has_begun_ladder=bool(begun)))
        due = len(practice_of(shell.profile, shell.writer).due(date.today()))
        self._report(found._replace(run=run_under_way(shell), due=due))

    def _report(self, found: Unfinished) -> None:
        if current_thread() is self._search:  # otherwise a later search has begun
            self.found = found


def _named(record: Record) -> str:
    """The rules come first, since the card cuts off long names of players."""
    return f"{RULE_SETS[record.rules()].name} · {entry_of(record).title}"


def _side_pressed(rect: pygame.Rect, event: Input) -> int:
    """-1 for a press on its left end, 1 for one on the rest of it, and otherwise 0."""
    if not (isinstance(event, Pointer) and event.action == "press" and rect.collidepoint(event.at)):
        return 0
    return -1 if event.at[0] < rect.left + rect.width / 4 else 1


def _mark(name: str, colour: Colour) -> Icon:
    return lambda surface, at, size: stamp(surface, sprites.mark(name, size * 0.9, colour), at)


def _emblem(name: str) -> Icon:
    return lambda surface, at, size: stamp(surface, sprites.emblem(name, size * 1.08), at)


_RESUME, _STAR = _mark("resume", (84, 255, 200)), _mark("star", (255, 196, 48))
_PUZZLE, _BOARD = _mark("puzzle", (255, 110, 199)), _mark("board", (104, 200, 255))
_MORE, _COMPASS = _mark("more", (170, 150, 255)), _mark("compass", (255, 160, 72))


class Title(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._animation_rect = pygame.Rect()
        self._animation = TitleAnimation()
        self._still: tuple[object, pygame.Surface] | None = None  # its picture, while it is stopped
        self._unfinished = GameToContinue(shell)
        self._shown = self._unfinished.found  # as it was last built
        # Any screen that closes may have changed the saved games, and each player has their own.
        self._looked_at: tuple[int, Profile] | None = None
        self._banner: Widget | None = None
        self._players: object = None  # as they were last built
        self._since_reload = 0.0

    def introduction(self) -> str:
        advice = "Up and down go through a menu, and Enter chooses. {READ_SCREEN} reads a screen"
        advice += ". Left and right change the player" * (len(self.shell.profiles) > 1)
        return self.shell.keymap.with_keys(f"Chess Without Borders. {advice}")

    def update(self) -> None:
        shell = self.shell
        if shell.top is self and self._looked_at != (shell.screens_closed, shell.profile):
            if self._looked_at and self._looked_at[1] is not shell.profile:
                self._unfinished.found = Unfinished()
            self._looked_at = shell.screens_closed, shell.profile
            self._unfinished.look()
        self._shown, self._players = self._unfinished.found, self._player_cards()
        self._banner = PlayerBanner(shell.profile) if len(shell.profiles) > 1 else None

    def _player_cards(self) -> object:
        return [(each.id, each.name, each.emblem) for each in self.shell.profiles]

    def _step_player(self, by: int) -> None:
        shell, players = self.shell, list(self.shell.profiles)
        place = players.index(shell.profile) if shell.profile in players else 0
        shell.sound("select")
        shell.change_player(players[(place + by) % len(players)])

    def _follow_other_windows(self, seconds: float) -> None:
        shell = self.shell
        self._since_reload += seconds
        if self._since_reload > _RELOAD_SECONDS:
            self._since_reload = 0
            shell.writer.submit(shell.profiles, "read the players", shell.profiles.reload)
        if not shell.profiles.find(shell.profile.id):
            shell.notify(f"{shell.profile.name} has been deleted in another window.")
            shell.change_player(next(iter(shell.profiles)))
        elif self._players != self._player_cards():
            self.refresh()

    def _card(self, label: str, detail: str, icon: Icon, to: Callable[[Shell], object]) -> Widget:
        choose, first = partial(enter, self.shell, to), label == "Play"
        size = (84 if first else 58) - 7 * bool(self._banner and not self._is_roomy())
        return CardButton(label, choose, detail, icon=icon, primary=first, size=size)

    def _is_roomy(self) -> bool:
        return self.shell.rect.height > self.shell.style.px(640)

    def _choices(self) -> list[Widget | None]:
        progress, card = self.shell.progress, self._card
        rival, stars = next_opponent(progress), sum(progress.section(STARS).values())
        best, resumed = max(progress.section("rush").values(), default=0), self._shown.title
        puzzles = f"Your best rush is {best}" if best else "A three-minute rush, and one a day"
        if self._shown.due:
            puzzles = f"{counted(self._shown.due, 'mistake')} to put right"
        climbed, score = (
            f"{stars} of {MOST_STARS * len(LADDER)} stars",
            progress.get(RECORDS, "score"),
        )
        journey = f"Your best run is {score:,}" if score else "Eight fights, and an army to build"
        has_begun = self._shown.has_begun_ladder
        about = f"Go on against {rival.name}" if has_begun else f"Against {rival.name}, a computer"
        play = begin_next if has_begun is False else partial(play_against, rival=rival)
        return [
            card("Play", about, _emblem(rival.id), play),
            card("Continue", resumed, _RESUME, self._shown.resume) if resumed else None,
            card("Expedition", self._shown.run or journey, _COMPASS, show_start),
            None if resumed else card("The ladder", climbed, _STAR, LadderScreen),
            card("Puzzles", puzzles, _PUZZLE, PuzzleMenu),
            card("New game", "A friend or the computer, any rules", _BOARD, NewGame),
            card("More", "Players, lessons, LAN, settings", _MORE, MoreMenu),
        ]

    def build(self) -> list[Widget]:
        style, window = self.shell.style, self.shell.rect
        tagline = Label("One game. Two geometries.", style.theme.muted, 16, align=0.5)
        menu = Column(
            Picture(128, self._draw_name),
            self._banner or (Column(tagline, pad=5) if self._is_roomy() else None),
            *self._choices(),
            gap=8,
        )
        width, margin = style.px(_MENU_POINTS), style.px(28)
        rect = pygame.Rect(0, 0, width, menu.height(style, width))
        if window.width >= window.height:
            side = min(window.height, window.width - width - margin)
            spare = (window.width - width - side) // 2
            rect.midleft = max(margin, spare), window.centery
            self._animation_rect = pygame.Rect(0, 0, side, side).move_to(centery=window.centery)
            self._animation_rect.left = rect.right + (window.right - rect.right - side) // 2
        else:
            side = min(window.width, window.height - rect.height - margin)
            spare = (window.height - rect.height - side) // 3
            self._animation_rect = pygame.Rect(0, spare, side, side).move_to(centerx=window.centerx)
            rect.midtop = window.centerx, self._animation_rect.bottom + spare // 2
        menu.place(style, rect)
        return [menu]

    def _draw_name(self, surface: pygame.Surface, rect: pygame.Rect) -> None:
        theme, px = self.shell.style.theme, self.shell.style.px
        big, small = Font(px(94), BLACK), Font(px(33), BLACK)
        for depth in range(px(7), 0, -1):
            colour = mix(theme.wall, theme.horizon, depth / px(7))
            at = rect.centerx + depth - px(3), rect.top + px(42) + depth
            text.draw(surface, "CHESS", big, colour, at, 0.5)
        text.draw(surface, "CHESS", big, theme.text, (rect.centerx - px(3), rect.top + px(42)), 0.5)
        text.draw(
            surface, "WITHOUT BORDERS", small, theme.accent, (rect.centerx, rect.top + px(110)), 0.5
        )

    def handle(self, event: Input) -> None:
        if event is Command.HELP:
            self.shell.open(Help(self.shell))
        elif event is Command.PASTE:
            pasted = pygame.scrap.get_text()
            open_text(self.shell, "Pasted games", pasted)
        elif isinstance(event, Dropped) and event.path.suffix.lower() == SUFFIX:
            self._import_player(event.path)
        elif isinstance(event, Dropped):
            open_file(self.shell, event.path)
        elif self._banner and event in (Command.LEFT, Command.RIGHT):
            self._step_player(-1 if event is Command.LEFT else 1)
        elif self._banner and (by := _side_pressed(self._banner.rect, event)):
            self._step_player(by)
        else:
            super().handle(event)

    def _import_player(self, path: Path) -> None:
        """Only at the title, since the list of players can change who is playing."""
        if all(screen.overlay for screen in self.shell.stack[1:]):
            self.shell.go_to(players := Players(self.shell))
            players.take_in(path)
        else:
            self.shell.notify("Go back to the title to import a player.")

    def back(self) -> None:
        self.form.focus = "More"  # where Quit is
        self.refresh()

    def _is_animated(self) -> bool:
        return self.shell.top is self and not self.shell.settings.reduced_motion

    def advance(self, seconds: float) -> bool:
        if self.shell.top is self:
            self._follow_other_windows(seconds)
        if self._shown != self._unfinished.found:
            self.refresh()
        alive = self._is_animated()
        self._animation.seconds += seconds * alive
        return alive

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.shell.style.theme
        rect, seconds = self._animation_rect, self._animation.seconds
        surface.fill(theme.background, None if self.stale else rect.scale_by(0.96))
        if self._still and self._still[0] == (seconds, theme, rect):
            surface.blit(self._still[1], rect)
        else:
            self._animation.draw(surface, theme, complex(*rect.center), rect.width * 0.46)
            if self.stale and not self._is_animated() and surface.get_rect().contains(rect):
                self._still = (seconds, theme, rect), surface.subsurface(rect).copy()
        if self.stale and self.shell.is_in_front(self):
            super().draw(surface)
