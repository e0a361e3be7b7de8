"""The settings dialog. A change shows at once, and is remembered."""

from collections.abc import Callable, Sequence

from game.board.layout.registry import VIEWS
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.keys import KeysDialog
from game.ui.controls import Button, Label, Stepper, toggle
from game.ui.settings import CHOICES
from game.ui.widget import Widget

_WINDOWS = (
    (640, 480),
    (800, 1200),
    (1024, 768),
    (1280, 800),
    (1600, 1000),
    (1920, 1080),
    (2560, 1440),
)


_NOTES = {
    "Sound": "Off silences both the music and the effects.",
    "Music": "Each world has its own tune. It plays while Sound is on.",
    "Effects": "The volume of moves, checks and results, while Sound is on.",
    "Speech": "Says all that the screen shows, by your screen reader or the system's voice.",
    "Keys": "Choose a preset, or the key for any command.",
    "Reduced motion": "Views jump instead of gliding, and there are no effects.",
    "Big curved board": "The atlas stays still. The disk and the globe follow the selection.",
    "Aids": "What pointing shows: moves and dangers, only moves, or nothing.",
    "Straight lines": "The routes of a rook on the curved board. Fade them once you know them.",
    "Tile names": "Name every curved tile, or only the cursor's and the destinations.",
    "Recentring": "How far the disk or the globe moves toward the piece that you select.",
    "Confirm moves": "Which moves wait for Move before they are played.",
    "The computer may resign": "It gives up a hopeless game, so you need not play it out.",
    "Board faces the side to move": "Turns the board round after every move.",
    "Interface scale": "The size of text and buttons, as far as the window allows.",
}


class SettingsDialog(Dialog):
    title = "Settings"
    width = 520

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.shell.change(**{name: value})

    def _choice(self, label: str, name: str) -> Widget:
        return Stepper(label, CHOICES[name], getattr(self.shell.settings, name), self._setter(name))

    def _toggle(self, label: str, name: str) -> Widget:
        return toggle(label, getattr(self.shell.settings, name), self._setter(name))

    def _set_effects(self, volume: object) -> None:
        self.shell.change(effects_volume=volume)
        self.shell.sound("capture")  # so that the new volume is heard

    def footnote(self) -> Widget:
        note = _NOTES.get(self.form.focus, "The left and right arrows change a setting.")
        return Label(note, self.shell.style.theme.muted, 13)

    def content(self) -> Sequence[Widget]:
        window = self.shell.settings.window
        room = self.shell.largest_window
        fitting = [size for size in _WINDOWS if size[0] <= room[0] and size[1] <= room[1]]
        sizes = {size: "{} \u00d7 {}".format(*size) for size in sorted({*fitting, window})}
        views = {name: name.title() for name in dict.fromkeys((*VIEWS, self.shell.settings.view))}
        volumes = CHOICES["effects_volume"]
        return [
            self._choice("Theme", "theme"),
            self._toggle("Sound", "sound"),
            self._choice("Music", "music_volume"),
            Stepper("Effects", volumes, self.shell.settings.effects_volume, self._set_effects),
            self._toggle("Speech", "speech"),
            Button("Keys", lambda: self.shell.open(KeysDialog(self.shell))),
            self._toggle("Reduced motion", "reduced_motion"),
            Stepper("Big curved board", views, self.shell.settings.view, self._setter("view")),
            self._choice("Aids", "aids"),
            self._choice("Straight lines", "lines"),
            self._choice("Tile names", "tile_names"),
            self._choice("Recentring", "recentring"),
            self._choice("Confirm moves", "confirmation"),
            self._toggle("The computer may resign", "computer_resigns"),
            self._toggle("Board faces the side to move", "face_mover"),
            self._choice("Interface scale", "scale"),
            Stepper("Window size", sizes, window, self._setter("window")),
            self._toggle("Full screen", "full_screen"),
        ]
