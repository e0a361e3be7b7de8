"""Lays a subject out: its heading, its boards side by side, and what is said under them."""

import math
from collections.abc import Iterable

from game.interaction.scene import Scene, is_curved
from game.pictures import fonts
from game.pictures.board import board_drawing, piece_items
from game.pictures.credit import CREDIT, PROGRAM
from game.pictures.drawing import Drawing, Path, Text, box, circle
from game.pictures.inks import BLACK, Ink
from game.pictures.subject import Subject
from game.ui.theme import PAPER, Colour
from rules.geometry import Grid

MOST_COMMENT_LINES = 12
_WIDE, _NARROW = 1000, 620  # the width of a diagram of several boards or slices, and of one
_TALLEST = 1.4  # a board's height, in widths of its column
_GAP = 30
_TITLE, _TASK, _LABEL, _NOTE, _SMALL = 26, 20, 15, 16, 11  # sizes of text
_LEADING = 1.4
_FILLED, _FILLED_IN_BOLD = 0.92, 0.84  # of a line, since an SVG may be shown in a wider font
_TOKEN = 46  # the width of a shadow's
_CURVED_ROOM = 1.25  # curved tiles need this much more width than squares


class PageColumn:
    """Adds text and drawings to a page, each under the last."""

    def __init__(self, drawing: Drawing, at: complex, width: float) -> None:
        self.drawing, self.at, self.width = drawing, at, width

    def write(
        self, words: str, size: float, colour: Colour, most: int = 3, *, bold: bool = False
    ) -> None:
        room = self.width * (_FILLED_IN_BOLD if bold else _FILLED)
        for each in fonts.wrapped(words, size, room, most):
            middle = self.at + 0.5j * _LEADING * size
            self.drawing.items.append(Text(each, middle, size, colour, is_bold=bold))
            self.skip(_LEADING * size)

    def add(self, drawing: Drawing, tallest: float = math.inf) -> None:
        """As wide as the column, unless it would then be more than `tallest` times as tall."""
        scale = drawing.scale_to_fit(complex(self.width, self.width * tallest))
        self.drawing.add(drawing, self.at, scale)
        self.skip(drawing.size.imag * scale)

    def skip(self, height: float) -> None:
        self.at += 1j * height


def diagram(subject: Subject, ink: Ink, view: str = "atlas") -> Drawing:
    """A whole picture, with its title, comment and credit."""
    theme, body = ink.theme, boards_with_notes(subject, ink, view)
    page = PageColumn(drawing := Drawing(0), 0, body.size.real)
    page.write(subject.title, _TITLE, theme.text, 4, bold=True)
    if subject.task:
        write_task(page, subject, ink)
    page.skip(_GAP / 3)
    page.add(body)
    if subject.comment:
        page.skip(_GAP / 2)
        page.write(subject.comment, _NOTE + 1, theme.text, MOST_COMMENT_LINES)
    page.skip(_GAP / 2)
    rules = subject.rules * (subject.rules not in subject.title)
    about = rules, PROGRAM, CREDIT * (not subject.is_empty)
    page.write(" · ".join(filter(None, about)), _SMALL, theme.muted)
    drawing.size = complex(page.width, page.at.imag)
    return drawing


def write_task(column: PageColumn, subject: Subject, ink: Ink) -> None:
    """After a disc in the colour of the side to move."""
    indent = _TASK * 1.25 * bool(subject.turn)
    if subject.turn:
        disc = circle(column.at + complex(0.45, _LEADING / 2) * _TASK, _TASK * 0.4)
        fill = PAPER if subject.turn == "white" else BLACK
        column.drawing.items.append(Path(disc, fill, BLACK, 1.6))
    words = PageColumn(column.drawing, column.at + indent, column.width - indent)
    words.write(subject.task, _TASK, ink.theme.text)
    column.at = words.at - indent


def boards_with_notes(
    subject: Subject, ink: Ink, view: str = "atlas", width: float = _WIDE
) -> Drawing:
    """The live board is on the left. The notes go under the lower board, where there is room."""
    boards, drawing, columns = subject.boards, Drawing(0), list[PageColumn]()
    pictures = [board_drawing(each, ink, subject.bottom, view) for each in boards]
    first = boards[0].geometry
    if len(boards) == 1 and not (isinstance(first, Grid) and first.extra_axes):
        width = _NARROW
    shares, left = list(map(_room_for, boards)), 0.0
    unit = (width - _GAP * (len(boards) - 1)) / sum(shares)
    for scene, picture, share in zip(boards, pictures, shares, strict=True):
        columns.append(column := PageColumn(drawing, left, share * unit))
        if len(boards) > 1:
            _write_label(column, scene, ink, subject, is_live=scene is boards[0])
        column.add(picture, _TALLEST)
        _add_shadows(column, scene, ink)
        left += column.width + _GAP
    notes = min(columns, key=lambda each: each.at.imag)
    notes.skip(_GAP / 3 * bool(subject.notes))
    for note in subject.notes:
        notes.write(note, _NOTE, ink.theme.text)
    drawing.size = complex(width, max(each.at.imag for each in columns))
    return drawing


def _room_for(scene: Scene) -> float:
    tiles = len(scene.geometry.shades.keys() - scene.damage.holes)
    return math.sqrt(tiles) * (_CURVED_ROOM if is_curved(scene.geometry) else 1)


def _write_label(
    column: PageColumn, scene: Scene, ink: Ink, subject: Subject, *, is_live: bool
) -> None:
    """The live board's is white on a dark plate."""
    theme, words = ink.theme, f"{scene.geometry.name.title()} board"
    if not subject.is_empty:
        words += ", in play" if is_live else ", after a shift"
    label = Text(words, column.at + 0.85j * _LABEL, _LABEL, theme.muted, is_bold=True)
    if is_live and not subject.is_empty:
        plate = complex(label.width / _FILLED_IN_BOLD + _LABEL * 1.4, _LABEL * 1.7)
        column.drawing.items.append(Path(box(column.at + plate / 2, plate, 6), theme.text))
        label = label._replace(at=column.at + plate / 2, colour=PAPER, align=0.5)
    column.drawing.items.append(label)
    column.skip(_LABEL * 2.3)


def _shadows(scene: Scene) -> Iterable[str]:
    tiles = (tile for tile in scene.pieces if tile not in scene.geometry.shades)
    return sorted(tiles, key=lambda tile: (scene.pieces[tile].side == "black", len(tile), tile))


def _add_shadows(column: PageColumn, scene: Scene, ink: Ink) -> None:
    """The pieces that have no square on this board, each over the name of its tile."""
    if not (tiles := list(_shadows(scene))):
        return
    column.skip(_GAP / 4)
    column.write("Shadows, off this board:", _LABEL, ink.theme.muted)
    step, items = complex(_TOKEN * 1.12, _TOKEN + _LABEL * 1.6), column.drawing.items
    across = int(column.width // step.real)
    for number, tile in enumerate(tiles):
        row, place = divmod(number, across)
        at = column.at + complex(place * step.real, row * step.imag) + _TOKEN * (0.5 + 0.55j)
        items.append(Path(circle(at, _TOKEN / 2), ink.theme.curved_tiles.extra, ink.theme.edge, 1))
        items += piece_items(scene.pieces[tile], at, _TOKEN * 0.78, ink)
        items.append(Text(tile, at + 1j * (_TOKEN / 2 + _LABEL * 0.7), _LABEL, ink.theme.text, 0.5))
    column.skip(math.ceil(len(tiles) / across) * step.imag)
