"""What a player can ask for, and the table of its usual keys, which also prints the help."""

from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Literal, NamedTuple


class Command(Enum):
    """The value is its name for players. The settings file stores the member's own name."""

    UP = "Cursor up"
    DOWN = "Cursor down"
    LEFT = "Cursor left"
    RIGHT = "Cursor right"
    CONFIRM = "Confirm"
    BACK = "Back"
    NEXT_CONTROL = "Next control"
    PREVIOUS_CONTROL = "Previous control"
    NEXT_CHOICE = "Next piece or destination"
    PREVIOUS_CHOICE = "Previous piece or destination"
    TYPE_MOVE = "Type a move or question"
    PREVIEW = "Preview the other board"
    SHIFT = "Shift"
    PASS = "Pass"
    THREATS = "Show threats"
    HINT = "Hint"
    ANALYSE = "Analysis"
    DRAW_ARROW = "Draw an arrow"
    PAUSE = "Pause"
    RESET_VIEW = "Reset the view"
    FIT_BOARD = "Fit the whole board"
    FOCUS_PIECE = "Bring the piece into view"
    FRAME_ROUTE = "Bring the route into view"
    FLIP = "Flip the board"
    TABLE = "Table view"
    SWAP_VIEW = "Swap the two pictures"
    PAN_UP = "Pan or orbit up"
    PAN_DOWN = "Pan or orbit down"
    PAN_LEFT = "Pan or orbit left"
    PAN_RIGHT = "Pan or orbit right"
    SLIDE_UP = "Slide the table up"
    SLIDE_DOWN = "Slide the table down"
    SLIDE_LEFT = "Slide the table left"
    SLIDE_RIGHT = "Slide the table right"
    ZOOM_IN = "Zoom in"
    ZOOM_OUT = "Zoom out"
    TURN_LEFT = "Turn left"
    TURN_RIGHT = "Turn right"
    UNDO = "Undo"
    REDO = "Redo"
    STEP_BACK = "Step back"
    STEP_ON = "Step on"
    FIRST = "Go to the start"
    LAST = "Go to the end"
    ENTER_LINE = "Enter a variation"
    LEAVE_LINE = "Leave a variation"
    PROMOTE_LINE = "Promote a variation"
    PLAY_ON = "Play on here"
    ANNOTATE = "Comment on a move"
    NEXT_PEN = "Change the arrows' colour"
    ADD_BEST_LINE = "Add the best line"
    STEP_BEST_LINE = "Step along the best line"
    STUDY = "Study"
    CHAT = "Chat"
    PAGE_UP = "Page or level up"
    PAGE_DOWN = "Page or level down"
    ERASE = "Erase"
    DELETE = "Delete"
    SELECT_ALL = "Select all"
    COPY = "Copy"
    PASTE = "Paste"
    FULL_SCREEN = "Full screen"
    HELP = "Help"
    SPEECH = "Speech on or off"
    READ_SCREEN = "Read the screen"
    ASK_LAST_MOVE = "Say the last move"
    ASK_CLOCKS = "Say the clocks"
    ASK_MY_PIECES = "Say my pieces"
    ASK_THEIR_PIECES = "Say their pieces"
    ASK_ATTACKERS = "Say attackers and defenders"
    ASK_NEIGHBOURS = "Say the neighbours"
    ASK_LINES = "Say the straight lines"
    ASK_MOVES = "Say this piece's moves"
    ASK_SHIFT = "Say what a shift would do"
    ASK_STATUS = "Say the state of the game"
    # These have buttons, and no keys unless the player gives them some.
    MENU = "Game menu"
    RESULT = "Show the result"
    EXPORT = "Copy or export the game"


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
class KeyPress:
    """A key by its name, for a screen that is asking the player to choose one."""

    name: str


@dataclass(frozen=True)
class Dropped:
    path: Path


Input = Command | Pointer | Wheel | Typed | KeyPress | Dropped


class Binding(NamedTuple):
    keys: dict[str, Command]
    help: str
    repeats: bool = False  # while held; never for a key that can play a move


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
    Binding({"/": C.TYPE_MOVE}, "Type a move (e4, g1f3, Qz9, shift), a tile or a question (help)"),
    Binding({"1": C.ASK_LAST_MOVE, "2": C.ASK_CLOCKS}, "Say the last move; the clocks"),
    Binding({"3": C.ASK_MY_PIECES, "4": C.ASK_THEIR_PIECES}, "Say where my pieces are; theirs"),
    Binding(
        {"5": C.ASK_ATTACKERS, "6": C.ASK_NEIGHBOURS}, "Say who attacks this tile; its neighbours"
    ),
    Binding(
        {"7": C.ASK_LINES, "8": C.ASK_MOVES}, "Say the straight lines from here; this piece's moves"
    ),
    Binding(
        {"9": C.ASK_SHIFT, "0": C.ASK_STATUS}, "Say what a shift would do; the state of the game"
    ),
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
    Binding({"V": C.SWAP_VIEW}, "Swap the atlas and the disk or globe"),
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
    Binding({"I": C.STUDY}, "Show or hide the tools for study"),
    Binding(
        {"PgUp": C.PAGE_UP, "PgDn": C.PAGE_DOWN}, "Change level or slice; scroll", repeats=True
    ),
    Binding(
        {"Ctrl+C": C.COPY, "Ctrl+V": C.PASTE}, "Copy the position; open a pasted game or position"
    ),
    Binding({"Backspace": C.ERASE, "Del": C.DELETE, "Ctrl+A": C.SELECT_ALL}, "", repeats=True),
    Binding({"F2": C.SPEECH, "F3": C.READ_SCREEN}, "Speech on or off; read the whole screen"),
    Binding({"F11": C.FULL_SCREEN, "Alt+Enter": C.FULL_SCREEN}, "Full screen"),
    Binding({"?": C.HELP, "F1": C.HELP}, "Help and the rules"),
)
KEYS = {key: command for binding in BINDINGS for key, command in binding.keys.items()}
REPEATING = {command for each in BINDINGS if each.repeats for command in each.keys.values()}
DIRECTIONS = {C.RIGHT: 1 + 0j, C.UP: -1j, C.LEFT: -1 + 0j, C.DOWN: 1j}  # on screen, anticlockwise
