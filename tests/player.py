"""A player at the window: everything goes in as real pygame events."""

import pygame

from game.board.arrow_keys import OPPOSITE
from game.cli import window_commands
from game.match.clock import TimeControl
from game.modes.local import new_local_game
from game.screens.dialogs.introduction import Introduction
from game.screens.dialogs.progress import ProgressDialog
from game.screens.play.cards import AdviceLine
from game.screens.play.screen import play
from game.ui.controls import Button, Label
from rules import Game
from tests.waiting import until

_MODIFIERS = {
    "shift": pygame.KMOD_LSHIFT,
    "ctrl": pygame.KMOD_LCTRL,
    "alt": pygame.KMOD_LALT,
    "cmd": pygame.KMOD_LGUI,
}


class Player:
    def __init__(self, size=None, **settings):
        self.app = window_commands.start()
        self.shell = self.app.shell
        if size or settings:
            self.shell.change(**settings, **({"window": size} if size else {}))
        pygame.event.clear()
        self.app.frame(0)

    def close(self):
        self.shell.close_from(1)
        self.shell.writer.flush()
        self.app.window.destroy()

    # What is on screen

    @property
    def top(self):
        return self.shell.top

    @property
    def screen(self):
        return next(screen for screen in reversed(self.shell.stack) if not screen.overlay)

    @property
    def selection(self):
        return self.screen.selection

    @property
    def board(self):
        return self.screen.boards.big

    @property
    def game(self):
        return self.screen.match.game

    @property
    def moves(self):
        return " ".join(map(str, self.game.moves))

    def words(self):
        widgets = self.top.form.widgets()
        labels = [each.words for each in widgets if isinstance(each, Label)]
        labels += [each.spoken() for each in widgets if isinstance(each, AdviceLine)]
        return " | ".join(labels + [each.label for each in widgets if isinstance(each, Button)])

    def picture(self):
        return self.app.window.get_surface().copy()

    def pixels(self):
        return self.app.window.get_surface().get_buffer().raw

    # Time

    def wait(self, seconds):
        for _ in range(round(seconds * 20)):
            self.app.frame(0.05)

    def settle(self):
        for _ in range(100):
            until(
                lambda: not isinstance(self.top, ProgressDialog),
                meanwhile=lambda: self.app.frame(0),
                seconds=60,
            )
            drew = self.app.frame(0.05)
            if not isinstance(self.top, ProgressDialog) and (
                not drew or self.screen is self.shell.stack[0]
            ):
                return
        raise AssertionError("the screen never came to rest")

    def until(self, condition):
        """Frames go by while another thread or process works."""
        return until(condition, meanwhile=lambda: self.app.frame(0.05), every=0.02)

    def see(self, words):
        self.until(lambda: words in f"{self.words()} {self.shell.notice}")

    # Input

    def start(
        self,
        moves="",
        fen=None,
        rules="curvature",
        clock=None,
        white="human",
        black="human",
        **options,
    ):
        game = Game.start(rules, fen, options)
        for move in moves.split():
            game = game.play(move)
        play(
            self.shell,
            new_local_game(
                self.shell,
                game,
                clock and TimeControl.parse(clock),
                {"white": white, "black": black},
            ),
        )
        self.settle()
        return self

    def send(self, kind, **attributes):
        if kind == pygame.MOUSEWHEEL:  # SDL gives the whole steps too
            attributes.setdefault("y", int(attributes["precise_y"]))
        pygame.event.post(pygame.Event(kind, **attributes))
        return self.app.frame(0)

    def post_key(self, chord):
        """A key by pygame's name. As on a keyboard, a printable one also sends its text."""
        *modifiers, name = chord.split("+") if chord != "+" else [chord]
        mod = sum(_MODIFIERS[each] for each in modifiers)
        key = {"key": pygame.key.key_code(name), "scancode": 0, "mod": mod}
        pygame.event.post(pygame.Event(pygame.KEYDOWN, **key))
        if (len(name) == 1 or name == "space") and not modifiers:
            pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=name.replace("space", " ")))
        pygame.event.post(pygame.Event(pygame.KEYUP, **key))

    def press(self, *chords):
        for chord in chords:
            self.post_key(chord)
            self.app.frame(0)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def play(self, moves):
        for move in moves.split():
            self.post_key("/")
            self.type(move)
            self.press("return")

    def tab_to(self, key):
        """All but the last Tab go in one frame, since drawing is most of a test's time."""
        form = self.top.form
        stop_of = {each.key: each.group or each.key for each in form.controls()}
        if key in stop_of and form.focus in stop_of:
            stops = list(dict.fromkeys(stop_of.values()))
            tabs = (stops.index(stop_of[key]) - stops.index(stop_of[form.focus])) % len(stops)
            for _ in range(tabs - 1):
                self.post_key("tab")
        for _ in range(40):
            if self.top.form.focus == key:
                return
            self.press("tab")
        raise AssertionError(f"Tab never reaches {key!r}: {self.words()}")

    def choose(self, key):
        self.tab_to(key)
        self.press("return")

    def open(self, label):
        """From the title screen, by keys."""
        if label == "Continue":
            self.see(label)
        elif not self.top.form.find(label):
            self.choose("More")
        self.choose(label)
        self.settle()

    def skip_introduction(self):
        if isinstance(self.top, Introduction):
            self.press("escape")

    def steer_to(self, goal):
        """By the fewest arrow keys. Gives how many that is."""
        steps, board = self.screen.boards.cursor_movement.steps, self.board
        retraces = not (
            board.scene.cursor_stops or board.scene.damage.holes or board.layout.movable
        )
        # The last step decides where its opposite leads, so it is part of the state.
        frontier = [(self.selection.cursor, ())]
        ways = {frontier[0]: []}
        for tile, back in frontier:
            if tile == goal:
                self.press(*ways[tile, back])
                assert self.selection.cursor == goal
                return len(ways[tile, back])
            for arrow, beyond in (steps(tile) | dict(back)).items():
                state = beyond, ((OPPOSITE[arrow], tile),) if retraces else ()
                if state not in ways and beyond != frontier[0][0]:
                    ways[state] = [*ways[tile, back], arrow.name.lower()]
                    frontier.append(state)
        raise AssertionError(f"the arrows never reach {goal}")

    def where(self, target):
        """The pixel of a tile, a control's key, or a point."""
        if isinstance(target, str):
            control = self.top.form.find(target)
            target = control.rect.center if control else self.board.spot(target).centre
        return (round(target.real), round(target.imag)) if isinstance(target, complex) else target

    def hover(self, target):
        self.send(pygame.MOUSEMOTION, pos=self.where(target))

    def mouse(self, kind, target, button=1):
        self.send(kind, pos=self.where(target), button=button)

    def click(self, *targets, settle=True):
        for target in targets:
            at = self.where(target)
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=at))
            self.mouse(pygame.MOUSEBUTTONDOWN, at)
            self.mouse(pygame.MOUSEBUTTONUP, at)
            if settle:
                self.settle()

    def drag(self, start, end, button=1):
        self.mouse(pygame.MOUSEBUTTONDOWN, start, button)
        self.settle()
        at = self.where(end)
        self.hover(at)
        self.mouse(pygame.MOUSEBUTTONUP, at, button)
        self.settle()
