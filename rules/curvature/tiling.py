"""The patch of a map as a graph. Floating point is used here to build it, and never after."""

import cmath
import math
from collections import defaultdict

import chess

from rules.curvature.maps import Map
from rules.geometry import Patch
from rules.hyperbolic import ACROSS_EDGE, CORNERS, Motion, distance, point_key, rings
from rules.orthodox.box_board import FLAT
from rules.orthodox.cells import BLACK, WHITE

ANCHORS = 64  # numbered as python-chess numbers its squares; the extra tiles follow
NAMES = (*chess.SQUARE_NAMES, *(f"z{number}" for number in range(45)))
NUMBERS = {name: tile for tile, name in enumerate(NAMES)}
HOME_RANK = {WHITE: range(chess.A1, chess.H1 + 1), BLACK: range(chess.A8, chess.H8 + 1)}
_TOLERANCE = 1e-9


class Tiling:
    """Lists are indexed by tile number, and edges run anticlockwise."""

    def __init__(self, pinned: Map) -> None:
        motions = _place(pinned)
        self.centres = [motion(0) for motion in motions]
        at = {point_key(centre): tile for tile, centre in enumerate(self.centres)}
        self.edges = [
            tuple(at.get(point_key(motion(across(0)))) for across in ACROSS_EDGE)
            for motion in motions
        ]
        self.vertices = _vertices(motions)
        touching: dict[int, set[int]] = defaultdict(set)
        for around in self.vertices:
            for tile in around:
                touching[tile] |= around - {tile}
        self.touching = [sorted(touching[tile]) for tile in range(len(NAMES))]
        self.halves = [
            None if abs(centre.imag) < _TOLERANCE else BLACK if centre.imag > 0 else WHITE
            for centre in self.centres
        ]
        self.default_headings = {
            colour: {tile: self.toward_home_rank(tile, colour) for tile in range(8, ANCHORS - 8)}
            for colour in (WHITE, BLACK)
        }
        self.patch = Patch(
            "curved",
            shades={name: FLAT.shades.get(name, "extra") for name in NAMES},
            neighbours={
                name: tuple(None if tile is None else NAMES[tile] for tile in edges)
                for name, edges in zip(NAMES, self.edges, strict=True)
            },
            motions=dict(zip(NAMES, motions, strict=True)),
        )

    def toward_home_rank(self, tile: int, colour: int) -> int:
        """The edge toward the far end of a tile's file. An extra tile has none, and takes e."""
        file = chess.square_file(tile) if tile < ANCHORS else chess.FILE_E
        goal = self.centres[HOME_RANK[colour ^ BLACK][file]]
        return min(
            (distance(self.centres[neighbour], goal), edge)
            for edge, neighbour in enumerate(self.edges[tile])
            if neighbour is not None
        )[1]

    def step(self, tile: int, edge: int) -> tuple[int, int] | None:
        """The tile beyond an edge, and its edge that lies straight on. None at the rim."""
        beyond = self.edges[tile][edge % 4]
        if beyond is None:
            return None
        return beyond, (self.edges[beyond].index(tile) + 2) % 4

    def heading(self, tile: int, edge: int) -> int:
        """An edge as a pawn's heading. All of a tile's rim edges are one heading, as in text."""
        return self.edges[tile].index(self.edges[tile][edge % 4])

    def promotes(self, colour: int, tile: int, heading: int) -> bool:
        enemy = colour ^ BLACK
        facing_rim = self.edges[tile][heading] is None
        return tile in HOME_RANK[enemy] or (facing_rim and self.halves[tile] == enemy)

    def pushes(self, colour: int, tile: int, heading: int) -> tuple[list[tuple[int, int]], bool]:
        """Each tile and heading of a pawn that only goes straight on, and whether it promotes."""
        steps = [(tile, heading)]
        while not self.promotes(colour, *steps[-1]):
            if not (ahead := self.step(*steps[-1])):
                return steps, False
            steps.append(ahead)
        return steps, True


def _place(pinned: Map) -> list[Motion]:
    def clockwise_from_top(motion: Motion) -> float:
        return (math.pi / 2 - cmath.phase(motion(0)) + _TOLERANCE) % math.tau

    placed: dict[str, Motion] = {}
    found = rings(Motion.turn(pinned.first_edge), len(pinned.rings) - 1)
    for names, ring in zip(pinned.rings, found, strict=True):
        placed.update(zip(names.split(), sorted(ring, key=clockwise_from_top), strict=True))
    return [placed[name] for name in NAMES]


def _vertices(motions: list[Motion]) -> list[set[int]]:
    """The tiles that meet at each vertex."""
    around = defaultdict(set)
    for tile, motion in enumerate(motions):
        for corner in CORNERS:
            around[point_key(motion(corner))].add(tile)
    return list(around.values())
