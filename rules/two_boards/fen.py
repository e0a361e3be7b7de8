"""The FEN of a game on two boards has four more fields: geometry, lock, extra tiles, headings."""

from chess import KING, PAWN

from rules.board import Board, Step
from rules.fen import split_fields
from rules.geometry import Geometry, Tile
from rules.limits import MAX_ARMY
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, HEADING, KIND, LETTERS, letter_of, side_of
from rules.orthodox.fen import check_armies, check_flat_pawns, check_waiting_king, parse_fen
from rules.orthodox.modified_position import read_fields
from rules.orthodox.position import ChessPosition, Modifiers, named
from rules.position import RulesError, Side
from rules.two_boards.boards import ANCHORS, Boards, boards_of
from rules.two_boards.position import CurvedPosition, TwoBoardPosition
from rules.words import listed, quoted

_DEFAULTS = ["flat", "0", "-", "-"]


def write_fields(boards: Boards, cells: bytes, geometry: Geometry, lock: int) -> list[str]:
    """None, if all four are at their defaults."""
    extras, headings = [], []
    for tile, cell in enumerate(cells):
        if cell and tile >= ANCHORS:
            extras.append(letter_of(cell) + boards.names[tile])
        default = boards.default_headings[cell & BLACK].get(tile)
        if cell & KIND == PAWN and cell // HEADING != default:
            headings.append(
                f"{boards.names[tile]}>{_neighbour_names(boards, tile)[cell // HEADING]}"
            )
    fields = [geometry.name, str(lock), ",".join(extras) or "-", ",".join(headings) or "-"]
    return [] if fields == _DEFAULTS else fields


def parse_position(
    board: Board, text: str, modifiers: Modifiers, kind: type[TwoBoardPosition] = TwoBoardPosition
) -> TwoBoardPosition:
    modifiers, text = read_fields(modifiers, split_fields(text))
    anchors, squares, further = parse_fen(text)
    if not further or further[0].lower() == "flat":
        check_flat_pawns(squares)
    boards = boards_of(board, frozenset())
    is_curved, lock, cells = _parse_fields(boards, anchors, further)
    live: ChessPosition = FlatPosition.of(cells, squares, boards.flat)
    if is_curved:
        live = CurvedPosition(boards.curved, cells, live.turn, (live.halfmoves, live.move_number))
    position = kind(boards, live, lock, modifiers).loaded()
    if lost := sorted(board.holes & position.pieces().keys()):
        raise RulesError(f"There is no tile under {named(position, lost[0])}.")
    check_armies(position, MAX_ARMY, MAX_ARMY)
    if position.is_flat and (stranded := position.stranded()):
        piece = named(position, stranded[0])
        raise RulesError(f"The board cannot be flat with {piece}, an extra tile.")
    for tile, cell in enumerate(cells[ANCHORS:], ANCHORS):
        if cell & KIND == KING and board.kings_keep_to_anchors:
            king = named(position, boards.names[tile])
            raise RulesError(f"Kings keep to anchors, but {king} is on an extra tile.")
    check_waiting_king(position)
    return position


def _parse_fields(boards: Boards, anchors: bytes, given: list[str]) -> tuple[bool, int, bytes]:
    """Whether the curved board is live, the lock, and all the cells with the pawns' headings."""
    # People put spaces after commas and around arrows.
    given = " ".join(given).replace(", ", ",").replace(" >", ">").replace("> ", ">").split()
    if stray := next((field for field in given if ":" in field), None):
        raise RulesError(f"The field {quoted(stray)} comes twice, or its option is not on.")
    if len(given) > len(_DEFAULTS):
        raise RulesError(f"A position cannot go on with {quoted(given[len(_DEFAULTS)])}.")
    geometry, lock, extras, headings = given + _DEFAULTS[len(given) :]
    if geometry.lower() not in ("flat", "curved"):
        raise RulesError(f"The geometry is flat or curved, not {quoted(geometry)}.")
    if lock not in ("0", "1", "2"):
        raise RulesError(f"The lock is 0, 1 or 2, not {quoted(lock)}.")
    cells = bytearray(anchors.ljust(len(boards.names), b"\0"))
    _place_extras(boards, cells, extras)
    _set_headings(boards, cells, headings.lower())
    return geometry.lower() == "curved", int(lock), bytes(cells)


def _entries(field: str) -> list[str]:
    return [] if field == "-" else field.split(",")


def _neighbour_names(boards: Boards, tile: int) -> list[str]:
    """If two edges lead to one tile, the second has a prime."""
    beyond = [to and to.tile for to in boards.board.crossings[boards.names[tile]]]
    return [to + "'" * beyond[:edge].count(to) if to else "rim" for edge, to in enumerate(beyond)]


def _place_extras(boards: Boards, cells: bytearray, field: str) -> None:
    for entry in _entries(field):
        letter, tile = entry[:1], boards.numbers.get(entry[1:].lower(), 0)
        if letter not in LETTERS or tile < ANCHORS:
            raise RulesError(f"{quoted(entry)} is not a piece on an extra tile, such as Rz4.")
        if cells[tile]:
            raise RulesError(f"Two pieces stand on {boards.names[tile]}.")
        cells[tile] = LETTERS[letter]


def _has_promoted(board: Board, side: Side, tile: Tile, heading: int | None) -> bool:
    """One that faces a hole has not, since a flat move can leave it so."""
    if heading is None or board.crossings[tile][heading]:
        return tile in board.promotion[side]
    return board.promotes(side, Step(tile, heading))


def _set_headings(boards: Boards, cells: bytearray, field: str) -> None:
    given: dict[int, int] = {}
    for entry in _entries(field):
        name, arrow, faces = entry.partition(">")
        if not arrow or name not in boards.numbers:
            raise RulesError(f"{quoted(entry)} is not a heading, such as c3>b3 or z12>rim.")
        tile = boards.numbers[name]
        if cells[tile] & KIND != PAWN:
            raise RulesError(f"There is a heading for {name}, but no pawn stands there.")
        if tile in given:
            raise RulesError(f"The pawn on {name} has two headings.")
        choices = _neighbour_names(boards, tile)
        if faces not in choices:
            possible = listed(dict.fromkeys(choices), "or")
            raise RulesError(f"The pawn on {name} can face {possible}, not {quoted(faces)}.")
        given[tile] = choices.index(faces)

    for tile, cell in enumerate(cells):
        if cell & KIND != PAWN:
            continue
        heading = given.get(tile, boards.default_headings[cell & BLACK].get(tile))
        if _has_promoted(boards.board, side_of(cell), boards.names[tile], heading):
            raise RulesError(f"The pawn on {boards.names[tile]} would have promoted there.")
        if heading is None:
            example = (
                f"{boards.names[tile]}>{min(_neighbour_names(boards, tile), key='rim'.__eq__)}"
            )
            raise RulesError(
                f"The pawn on {boards.names[tile]} needs a heading, such as {example}."
            )
        cells[tile] |= heading * HEADING
