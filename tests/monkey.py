"""Seeded random input across all screens and rule sets."""

import pygame

from game.screens.dialogs.file_browser import FileBrowser
from game.screens.expedition.map_screen import MapScreen
from rules import Game
from rules.catalogue import RULE_SETS
from tests.screens import TOUR
from tests.screens.files import browser
from tests.screens.playing import MIDDLEGAME
from tests.vectors import DATA

# The browser is left out, since the monkey must stay out of other people's folders.
WAYS_IN = [*(visit for visit in TOUR if visit is not browser), *RULE_SETS]
WAYS_OUT = "Main menu", "Back to the event"
KEYS = [
    *"[]]]/gsadcrwflxthnp+-qe,.?umoikjby1234567890",
    *("alt+down", "alt+up", "f2", "f3"),
    *("home", "end", "delete", "backspace", "page down", "page up", "f1", "escape", "escape"),
    *("shift+up", "shift+tab", "ctrl+left", "ctrl+z", "ctrl+y", "ctrl+c", "ctrl+v", "ctrl+a"),
    *("return", "return", "tab", "up", "down", "left", "right") * 3,
]
TEXTS = ["e4", "Nf3", "shift", "z0", "5+3", "\0", "é王", " ", MIDDLEGAME, "8/8/8/8/8/8/8/8 w"]
FILES = sorted(DATA.rglob("*"))


class Monkey:
    def __init__(self, player, rng, folder):
        self.player, self.rng, self.folder = player, rng, folder

    def somewhere(self):
        """Half the time on a control, which a blind click would seldom find."""
        window, controls = self.player.shell.rect, list(self.player.top.form.widgets())
        if controls and self.rng.random() < 0.5:
            return self.rng.choice(controls).rect.center
        return self.rng.randrange(window.width), self.rng.randrange(window.height)

    def act(self):
        player, rng = self.player, self.rng
        match rng.randrange(22):
            case 0:
                player.type(rng.choice(TEXTS))
                pygame.scrap.put_text(rng.choice(TEXTS).strip("\0"))
            case 1 if rng.random() < 0.1:
                player.app.window.size = rng.randrange(200, 1000), rng.randrange(200, 1000)
            case 2 if rng.random() < 0.1:
                player.send(pygame.DROPFILE, file=str(rng.choice(FILES)))
            case 3:
                player.send(pygame.MOUSEWHEEL, precise_y=rng.uniform(-3, 6))
            case 4 | 5:  # with the moves between them, these make the drags
                kind = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
                player.mouse(kind, self.somewhere(), rng.choice([1, 1, 3]))
            case 6 | 7:
                player.hover(self.somewhere())
            case 8 | 9 | 10 | 11:
                player.click(self.somewhere(), settle=False)
            case 12 | 13 if hasattr(player.top, "match") and player.game.legal_moves():
                player.play(str(rng.choice(player.game.legal_moves())))
            case _:
                player.press(rng.choice(KEYS))
        player.app.frame(rng.choice([0.01, 0.05]))

    def escape(self):
        """Escape must lead to the title, or to a menu with the way there."""
        player, passed = self.player, []
        while len(player.shell.stack) > 1:  # from an event's game, the way is through its screen
            assert len(passed) < 12, f"Escape does not leave {passed}"
            if isinstance(player.top, MapScreen):  # its buttons wait while it glides to a fight
                player.settle()
            passed.append(type(player.top).__name__)
            if way := next(filter(player.top.form.find, WAYS_OUT), None):
                player.choose(way)
            else:
                player.press("escape")

    def visit(self, way_in):
        player, rng = self.player, self.rng
        player.shell.change(key_preset="default", own_keys={})  # the visits press the usual keys
        player.shell.browsed, player.top.form.focus = self.folder, "Play"
        if way_in in RULE_SETS:
            black = rng.choice(["human", "human", "human", "1"])
            player.start(rules=way_in, black=black)
        else:
            way_in(player)

    def roam(self, way_in, events):
        """From the title screen, and back to it."""
        player = self.player
        self.visit(way_in)
        for _ in range(events):
            self.act()
            if hasattr(player.screen, "match"):
                game = player.game
                assert Game.start(game.rules, game.fen(), game.options).position == game.position
            if isinstance(player.top, FileBrowser):
                break
        self.escape()
