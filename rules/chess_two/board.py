"""The 10x10 board, the ten kinds of piece, and the options in force.

Squares are numbered in board order. Each has a byte: 0, or kind | colour | flags.
"""

from collections.abc import Mapping
from functools import cache

from rules.geometry import Grid
from rules.position import Side

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, TOAD, FOOL, LIFE, DEATH = range(1, 11)
KINDS = ("", "pawn", "knight", "bishop", "rook", "queen", "king", "toad", "fool", "life", "death")
LETTERS = " pnbrqktfld"
KINDS_BY_VALUE = tuple(KINDS[LETTERS.index(letter)] for letter in "kqrbntfpld")
SHIELDED = frozenset({PAWN, KNIGHT, BISHOP, ROOK, TOAD, FOOL})  # the kinds that can own a shield
TRACKS_MOVED = frozenset({PAWN, ROOK, KING, FOOL})  # those for which having moved matters


KIND, WHITE, BLACK, SHIELD, MOVED = 15, 0, 16, 32, 64  # Life and Death have no colour or flags
SIDE_OF: dict[int, Side] = {WHITE: "white", BLACK: "black"}
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
PASSABLE = frozenset({0, LIFE, DEATH})  # the cells that do not end a line
OPEN = frozenset({0, DEATH})  # the cells where a move may end
NO_FLAGS = bytes(cell & (KIND | BLACK) for cell in range(256))  # for `translate`


SIZE = 10
NOWHERE = -1  # no square
FILES = "abcdefghjk"
SQUARES = range(SIZE * SIZE)
NAMES = tuple(f"{file}{rank}" for rank in range(1, SIZE + 1) for file in FILES)
NUMBERS = {name: square for square, name in enumerate(NAMES)}

Direction = tuple[int, int]  # files, ranks
STRAIGHT: tuple[Direction, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL: tuple[Direction, ...] = ((1, 1), (-1, 1), (-1, -1), (1, -1))
AROUND = STRAIGHT + DIAGONAL


@cache
def ray(square: int, way: Direction, wrap: bool = False) -> tuple[int, ...]:
    """Up to nine squares that way, nearest first."""
    rank, file = divmod(square, SIZE)
    places = ((file + way[0] * n, rank + way[1] * n) for n in range(1, SIZE))
    return tuple(
        y * SIZE + x % SIZE for x, y in places if 0 <= y < SIZE and (wrap or 0 <= x < SIZE)
    )


@cache
def beside(square: int, ways: tuple[Direction, ...], wrap: bool = False) -> tuple[int, ...]:
    return tuple(line[0] for way in ways if (line := ray(square, way, wrap)))


@cache
def knight_leaps(square: int, wrap: bool = False) -> dict[int, tuple[int, int]]:
    """Where a knight's leap lands, with its two bend squares."""
    found: dict[int, tuple[int, int]] = {}
    for x, y in STRAIGHT:
        for aside in ((y, x), (-y, -x)):
            for first in ray(square, (x, y), wrap)[:1]:
                for second in ray(first, aside, wrap)[:1]:
                    found |= dict.fromkeys(ray(second, (x, y), wrap)[:1], (first, second))
    return found


class VariantRules:
    """One is made for each choice of options, so it can be compared by identity."""

    def __init__(self, options: Mapping[str, str]) -> None:
        self.options = options
        self.pawns, self.pawn_step = options["pawns"], int(options["pawn_step"])
        self.knights_hop = options["knights"] == "ramp"
        self.shields, framed, self.wrap, self.checkmate = (
            options[name] == "true" for name in ("shields", "frame", "wrap", "checkmate")
        )
        odd = options["pattern"] == "inverted"
        self.light = frozenset(each for each in SQUARES if sum(divmod(each, SIZE)) % 2 == odd)
        self.frame = frozenset(
            each for each in SQUARES if framed and len(beside(each, STRAIGHT)) < 4
        )
        self.grid = Grid(
            "flat",
            shades={NAMES[each]: "light" if each in self.light else "dark" for each in SQUARES},
            neighbours={
                NAMES[each]: tuple(
                    NAMES[line[0]] if (line := ray(each, way, self.wrap)) else None
                    for way in STRAIGHT
                )
                for each in SQUARES
            },
            files=tuple(FILES),
            ranks=tuple(str(rank) for rank in range(1, SIZE + 1)),
            frame=frozenset(NAMES[each] for each in self.frame),
            wraps=self.wrap,
        )


def rules_with(options: Mapping[str, str]) -> VariantRules:
    return _rules_with(tuple(options.items()))


@cache
def _rules_with(options: tuple[tuple[str, str], ...]) -> VariantRules:
    return VariantRules(dict(options))
