"""What a player can ask for, and the one table that binds keys to it and prints the help."""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import Literal, NamedTuple


class Command(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT_CONTROL = auto()
    PREVIOUS_CONTROL = auto()
    NEXT_CHOICE = auto()
    PREVIOUS_CHOICE = auto()
    TYPE_MOVE = auto()
    PREVIEW = auto()
    SHIFT = auto()
    PASS = auto()
    THREATS = auto()
    HINT = auto()
    ANALYSE = auto()
    DRAW_ARROW = auto()
    PAUSE = auto()
    RESET_VIEW = auto()
    FIT_BOARD = auto()
    FOCUS_PIECE = auto()
    FRAME_ROUTE = auto()
    FLIP = auto()
    TABLE = auto()
    SWAP_VIEW = auto()
    PAN_UP = auto()
    PAN_DOWN = auto()
    PAN_LEFT = auto()
    PAN_RIGHT = auto()
    SLIDE_UP = auto()
    SLIDE_DOWN = auto()
    SLIDE_LEFT = auto()
    SLIDE_RIGHT = auto()
    ZOOM_IN = auto()
    ZOOM_OUT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    UNDO = auto()
    REDO = auto()
    STEP_BACK = auto()
    STEP_ON = auto()
    FIRST = auto()
    LAST = auto()
    ENTER_LINE = auto()
    LEAVE_LINE = auto()
    PROMOTE_LINE = auto()
    PLAY_ON = auto()
    ANNOTATE = auto()
    NEXT_PEN = auto()
    ADD_BEST_LINE = auto()
    STEP_BEST_LINE = auto()
    STUDY = auto()
    CHAT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    ERASE = auto()
    DELETE = auto()
    SELECT_ALL = auto()
    COPY = auto()
    PASTE = auto()
    FULL_SCREEN = auto()
    HELP = auto()
    # These have buttons, but no keys.
    MENU = auto()
    RESULT = auto()
    EXPORT = auto()


@dataclass(frozen=True)
class Pointer:
    action: Literal["move", "press", "release"]
    at: tuple[int, int]  # in pixels of the surface
    secondary: bool = False  # the right button


@dataclass(frozen=True)
class Wheel:
    notches: float  # positive is away from the player, or fingers spreading
    at: tuple[int, int]


@dataclass(frozen=True)
class Typed:
    text: str
    latin: str  # the same, with a letter of another alphabet as its key would be on a US layout


@dataclass(frozen=True)
class Dropped:
    path: Path


Input = Command | Pointer | Wheel | Typed | Dropped


class Binding(NamedTuple):
    keys: dict[str, Command]
    help: str
    repeats: bool = False  # while held; never for a key that can play a move

    @property
    def label(self) -> str:
        """The keys as the help prints them, with a shared modifier said once."""
        for modifier in ("Shift+", "Ctrl+"):
            if len(self.keys) > 3 and all(key.startswith(modifier) for key in self.keys):
                return modifier + " ".join(key.removeprefix(modifier) for key in self.keys)
        return "  ".join(self.keys)


C = Command
BINDINGS = (
    Binding(
        {"↑": C.UP, "↓": C.DOWN, "←": C.LEFT, "→": C.RIGHT},
        "Move the cursor; with a piece selected, among its destinations",
        repeats=True,
    ),
    Binding({"Enter": C.CONFIRM, "Space": C.CONFIRM}, "Select, choose a destination, confirm"),
    Binding({"Esc": C.BACK}, "Back one step, or the game menu"),
    Binding(
        {"Tab": C.NEXT_CONTROL, "Shift+Tab": C.PREVIOUS_CONTROL},
        "Next or previous control",
        repeats=True,
    ),
    Binding(
        {"[": C.PREVIOUS_CHOICE, "]": C.NEXT_CHOICE},
        "Previous or next piece that can move; with one selected, its destinations",
        repeats=True,
    ),
    Binding({"/": C.TYPE_MOVE}, "Type a move (e4, g1f3, Qz9, shift) or a tile"),
    Binding({"G": C.PREVIEW}, "Preview the other geometry, or stop"),
    Binding({"S": C.SHIFT}, "Open that preview; once in it, shift"),
    Binding({"P": C.PASS}, "Pass the second slot of a turn"),
    Binding({"A": C.THREATS}, "Show every piece that could be won"),
    Binding({"H": C.HINT, "N": C.ANALYSE}, "Hint; analysis"),
    Binding({"J": C.STEP_BEST_LINE, "B": C.ADD_BEST_LINE}, "Step along the best line; add it"),
    Binding({"D": C.DRAW_ARROW, "K": C.NEXT_PEN}, "Begin or end an arrow; change its colour"),
    Binding({"Y": C.CHAT}, "Chat, in a LAN game"),
    Binding({"C": C.PAUSE}, "Pause, or resume"),
    Binding({"R": C.RESET_VIEW, "W": C.FIT_BOARD}, "Reset the camera; fit the whole board"),
    Binding({"F": C.FOCUS_PIECE, "L": C.FRAME_ROUTE}, "Focus the piece; frame its entire route"),
    Binding({"V": C.SWAP_VIEW}, "Swap the atlas and the disk"),
    Binding({"X": C.FLIP, "T": C.TABLE}, "Flip the board; table view"),
    Binding(
        {"Shift+↑": C.PAN_UP, "Shift+↓": C.PAN_DOWN, "Shift+←": C.PAN_LEFT, "Shift+→": C.PAN_RIGHT},
        "Pan the big disk; at the table, orbit",
        repeats=True,
    ),
    Binding(
        {
            "Ctrl+↑": C.SLIDE_UP,
            "Ctrl+↓": C.SLIDE_DOWN,
            "Ctrl+←": C.SLIDE_LEFT,
            "Ctrl+→": C.SLIDE_RIGHT,
        },
        "At the table, pan",
        repeats=True,
    ),
    Binding(
        {"+": C.ZOOM_IN, "=": C.ZOOM_IN, "-": C.ZOOM_OUT},
        "Zoom the big disk or the table",
        repeats=True,
    ),
    Binding({"Q": C.TURN_LEFT, "E": C.TURN_RIGHT}, "Turn it", repeats=True),
    Binding(
        {"Ctrl+Z": C.UNDO, "Ctrl+Y": C.REDO, "Ctrl+Shift+Z": C.REDO}, "Undo; redo", repeats=True
    ),
    Binding(
        {",": C.STEP_BACK, ".": C.STEP_ON, "Home": C.FIRST, "End": C.LAST},
        "Step through the game",
        repeats=True,
    ),
    Binding(
        {"Alt+↓": C.ENTER_LINE, "Alt+↑": C.LEAVE_LINE}, "Enter the next variation; leave this one"
    ),
    Binding({"U": C.PROMOTE_LINE, "Del": C.DELETE}, "Promote a variation; delete it from here"),
    Binding({"M": C.ANNOTATE, "O": C.PLAY_ON}, "Comment on the move; play on from here"),
    Binding({"I": C.STUDY}, "Give the move list more room, and show its tools"),
    Binding(
        {"PgUp": C.PAGE_UP, "PgDn": C.PAGE_DOWN}, "Change level or slice; scroll", repeats=True
    ),
    Binding(
        {"Ctrl+C": C.COPY, "Ctrl+V": C.PASTE}, "Copy the position; open a pasted game or position"
    ),
    Binding({"Backspace": C.ERASE, "Del": C.DELETE, "Ctrl+A": C.SELECT_ALL}, "", repeats=True),
    Binding({"F11": C.FULL_SCREEN, "Alt+Enter": C.FULL_SCREEN}, "Full screen"),
    Binding({"?": C.HELP, "F1": C.HELP}, "Help and the rules"),
)
KEYS = {key: command for binding in BINDINGS for key, command in binding.keys.items()}
REPEATING = {command for each in BINDINGS if each.repeats for command in each.keys.values()}
DIRECTIONS = {C.RIGHT: 1 + 0j, C.UP: -1j, C.LEFT: -1 + 0j, C.DOWN: 1j}  # on screen, anticlockwise


def key_for(command: Command) -> str:
    return next((key for key, bound in KEYS.items() if bound is command), "")
