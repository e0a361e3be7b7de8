"""Curvature's FEN, which has four more fields: geometry, lock, extra tiles and headings."""

from collections.abc import Mapping

from chess import PAWN

from rules.curvature.curved_movement import curved_board
from rules.curvature.curved_position import CurvedPosition
from rules.curvature.position import CurvaturePosition
from rules.curvature.tiling import ANCHORS, HOME_RANK, NAMES, NUMBERS, Tiling
from rules.geometry import Geometry
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, HEADING, KIND, LETTERS, letter_of
from rules.orthodox.fen import check_armies, check_flat_pawns, check_waiting_king, parse_fen
from rules.orthodox.position import named
from rules.position import RulesError
from rules.words import listed, quoted

_DEFAULTS = ["flat", "0", "-", "-"]


def write_fields(tiling: Tiling, cells: bytes, geometry: Geometry, lock: int) -> str:
    """With a space in front, or nothing if all four are at their defaults."""
    extras, headings = [], []
    for tile, cell in enumerate(cells):
        if cell and tile >= ANCHORS:
            extras.append(letter_of(cell) + NAMES[tile])
        default = tiling.default_headings[cell & BLACK].get(tile)
        if cell & KIND == PAWN and cell // HEADING != default:
            headings.append(f"{NAMES[tile]}>{_neighbour_names(tiling, tile)[cell // HEADING]}")
    fields = [geometry.name, str(lock), ",".join(extras) or "-", ",".join(headings) or "-"]
    return "" if fields == _DEFAULTS else " " + " ".join(fields)


def parse_position(map_id: str, text: str, _options: Mapping[str, str]) -> CurvaturePosition:
    position = parse_unchecked(map_id, text)
    check_armies(position.cells)
    check_kings_placed(position)
    return position


def parse_unchecked(map_id: str, text: str) -> CurvaturePosition:
    """The fields are checked, but not the armies or where the kings stand."""
    anchors, board, further = parse_fen(text)
    if not further or further[0].lower() == "flat":
        check_flat_pawns(board)
    curved = curved_board(map_id)
    is_curved, lock, cells = _parse_fields(curved.tiling, anchors, further)
    flat = FlatPosition.of(cells, board)
    if not is_curved:
        return CurvaturePosition(curved, flat, lock)
    live = CurvedPosition(curved.generator, cells, flat.turn, (flat.halfmoves, flat.move_number))
    return CurvaturePosition(curved, live, lock)


def check_kings_placed(position: CurvaturePosition) -> None:
    if position.is_flat and (stranded := position.stranded()):
        piece = named(position, stranded[0])
        raise RulesError(f"The board cannot be flat with {piece}, an extra tile.")
    check_waiting_king(position)


def _parse_fields(tiling: Tiling, anchors: bytes, given: list[str]) -> tuple[bool, int, bytes]:
    """Whether the curved board is live, the lock, and all 109 cells with the pawns' headings."""
    # People put spaces after commas and around arrows.
    given = " ".join(given).replace(", ", ",").replace(" >", ">").replace("> ", ">").split()
    if len(given) > len(_DEFAULTS):
        raise RulesError(f"A position cannot go on with {quoted(given[len(_DEFAULTS)])}.")
    geometry, lock, extras, headings = given + _DEFAULTS[len(given) :]
    if geometry.lower() not in ("flat", "curved"):
        raise RulesError(f"The geometry is flat or curved, not {quoted(geometry)}.")
    if lock not in ("0", "1", "2"):
        raise RulesError(f"The lock is 0, 1 or 2, not {quoted(lock)}.")
    cells = bytearray(anchors.ljust(len(NAMES), b"\0"))
    _place_extras(cells, extras)
    _set_headings(tiling, cells, headings.lower())
    return geometry.lower() == "curved", int(lock), bytes(cells)


def _entries(field: str) -> list[str]:
    return [] if field == "-" else field.split(",")


def _neighbour_names(tiling: Tiling, tile: int) -> list[str]:
    return ["rim" if beyond is None else NAMES[beyond] for beyond in tiling.edges[tile]]


def _place_extras(cells: bytearray, field: str) -> None:
    for entry in _entries(field):
        letter, tile = entry[:1], NUMBERS.get(entry[1:].lower(), 0)
        if letter not in LETTERS or tile < ANCHORS:
            raise RulesError(f"{quoted(entry)} is not a piece on an extra tile, such as Rz4.")
        if cells[tile]:
            raise RulesError(f"Two pieces stand on {NAMES[tile]}.")
        cells[tile] = LETTERS[letter]


def _set_headings(tiling: Tiling, cells: bytearray, field: str) -> None:
    given: dict[int, int] = {}
    for entry in _entries(field):
        name, arrow, faces = entry.partition(">")
        if not arrow or name not in NUMBERS:
            raise RulesError(f"{quoted(entry)} is not a heading, such as c3>b3 or z12>rim.")
        tile = NUMBERS[name]
        if cells[tile] & KIND != PAWN:
            raise RulesError(f"There is a heading for {name}, but no pawn stands there.")
        if tile in given:
            raise RulesError(f"The pawn on {name} has two headings.")
        choices = _neighbour_names(tiling, tile)
        if faces not in choices:
            possible = listed(dict.fromkeys(choices), "or")
            raise RulesError(f"The pawn on {name} can face {possible}, not {quoted(faces)}.")
        given[tile] = choices.index(faces)

    for tile, cell in enumerate(cells):
        if cell & KIND != PAWN:
            continue
        heading = given.get(tile, tiling.default_headings[cell & BLACK].get(tile))
        far_rank = tile in HOME_RANK[cell & BLACK ^ BLACK]
        if far_rank or (heading is not None and tiling.promotes(cell & BLACK, tile, heading)):
            raise RulesError(f"The pawn on {NAMES[tile]} would have promoted there.")
        if heading is None:
            example = f"{NAMES[tile]}>{min(_neighbour_names(tiling, tile), key='rim'.__eq__)}"
            raise RulesError(f"The pawn on {NAMES[tile]} needs a heading, such as {example}.")
        cells[tile] |= heading * HEADING
