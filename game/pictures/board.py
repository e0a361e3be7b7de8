"""One board as a drawing, from the same `Shape` and `Scene` that the screen draws."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import sprites
from game.board.camera import Camera
from game.board.copies import copies_of
from game.board.layout.registry import layout_of
from game.board.render.lines import line_paths
from game.board.render.marks import heading_spot
from game.board.render.pieces import PIECE_MARKS
from game.board.render.seams import COPY_SIZE, seams_on
from game.board.render.tiles import inside_rim, tile_colours
from game.board.shape import SAMPLES, Shape, Spot, Viewport, strides_for
from game.board.tiling import rim_points
from game.interaction.scene import Scene
from game.match.damage import Damage
from game.pictures.drawing import Drawing, Item, Path, Sprite, circle, line
from game.pictures.inks import BLACK, Ink
from game.pictures.lettering import lettering
from game.ui.paint import Points
from game.ui.theme import LINE_LOOKS, PAPER, PENS, Colour, mix
from rules.geometry import Cube, Grid, Patch, Tile, distances
from rules.position import Piece, Side

_HALF = 340  # of the room that a board is laid out in, which the screen's sizes are given for
_VIEWPORT = Viewport(0, _HALF, _HALF, 0, _HALF, _HALF, room=_HALF * (4 + 2.6j))
_MOST_CROPPED = 2
_TOLERANCE = 0.06  # by which an edge may cut its curve short
_EDGE, _RIM, _LINE = 1.1, 2.2, 3.6  # widths
_COPY_STRENGTH = 0.38
_PIECES, _PIECES_ON_FULL_PATCH = (
    0.78,
    0.92,
)  # of their size on screen; the latter are small as it is
_SLIVER = 1.5  # the size of a tile that is too small to draw


def board_drawing(scene: Scene, ink: Ink, bottom: Side, view: str = "atlas") -> Drawing:
    geometry, damage = scene.geometry, scene.damage
    viewport = _VIEWPORT.without_rings(damage.rings_absent(geometry))
    viewport = viewport._replace(cropped=min(damage.rings_fallen(geometry), _MOST_CROPPED))
    camera = Camera(facing=math.pi * (bottom == "black"))
    shape = layout_of(geometry, view).top_view(camera, viewport)
    if not (shape.is_flat or shape.in_rows):  # each piece leaves room for the name of its tile
        share = (
            _PIECES_ON_FULL_PATCH
            if isinstance(geometry, Patch) and not viewport.cropped
            else _PIECES
        )
        least, most = shape.piece_sizes
        shape = replace(shape, sizes=shape.sizes * share, piece_sizes=(least * share, most * share))
    return Drawing.around([*_Board(shape, scene, ink).items(), *lettering(shape, scene, ink)])


def piece_items(
    piece: Piece, at: complex, size: float, ink: Ink, strength: float = 1, *, edged: bool = False
) -> Iterator[Item]:
    """With all that it wears."""

    def sprite(svg: str, place: complex = 0, share: float = 1) -> Sprite:
        return Sprite(ink.sprite(svg, strength), at + size * place, size * share)

    marks = {
        name: sprite(sprites.mark_svg(name, colour), place, share)
        for name, (colour, place, share) in PIECE_MARKS.items()
        if name in piece.marks
    }
    if halo := marks.pop("immune", None):
        yield halo
    yield sprite((sprites.edged_svg if edged else sprites.piece_svg)(piece.side, piece.kind))
    yield from marks.values()
    if piece.imitates:
        yield sprite(sprites.mark_svg("badge", PAPER), -0.3 + 0.28j, 0.52)
        yield sprite(sprites.piece_svg(piece.side, piece.imitates), -0.3 + 0.28j, 0.46)


class _Board:
    def __init__(self, shape: Shape, scene: Scene, ink: Ink) -> None:
        self._shape, self._scene, self._ink, self._theme = shape, scene, ink, ink.theme
        self._holes = scene.damage.holes
        self._has_lines = not (shape.is_flat or shape.in_rows)
        colours = tile_colours(shape.geometry, ink.theme, Damage(), self._has_lines)
        self._colours = dict(zip(shape.index, colours, strict=True))
        for tile in () if ink.is_grey else self._colours.keys() & scene.last_move:
            self._colours[tile] = mix(self._colours[tile], ink.theme.trail, 0.8)

    def items(self) -> Iterator[Item]:
        yield from self._copies()
        yield from self._tiles()
        yield from self._lines() if self._has_lines else ()
        yield from self._borders()
        yield from self._seams()
        yield from self._signs()
        yield from self._pieces(self._shape)
        yield from self._arrows()

    def _mark(self, name: str, at: complex, size: float, colour: Colour, angle: float = 0) -> Item:
        return Sprite(self._ink.sprite(sprites.mark_svg(name, colour, angle)), at, size)

    @staticmethod
    def _outline(shape: Shape, tile: Tile, share: float = 1) -> Points:
        outlines, centre = shape.outlines[[shape.index[tile]]], shape.spots[tile].centre
        points = outlines[0, :: strides_for(outlines, _TOLERANCE)[0]]
        return np.asarray(centre + (points - centre) * share)

    def _pits(self) -> frozenset[Tile]:
        """The holes that have board round them. The rest are left as bare paper."""
        board, holes = self._shape.geometry, self._holes.intersection(self._shape.index)
        if isinstance(board, Grid) and holes:
            return holes & inside_rim(board, holes)
        if isinstance(board, Patch):
            on_rim = (tile for tile in holes if None in board.neighbours[tile])
            return holes.difference(
                distances(on_rim, lambda tile: holes.intersection(board.neighbours[tile]))
            )
        return holes

    def _tiles(self) -> Iterator[Item]:
        shape, theme, pits = self._shape, self._theme, self._pits()
        for tile, spot in shape.spots.items():
            if spot.size > _SLIVER and (tile in pits or tile not in self._holes):
                fill = theme.pit if tile in pits else self._colours[tile]
                # An edge in the square's own colour closes the hairline between two squares.
                edge = (theme.edge, min(_EDGE, spot.size / 20)) if self._has_lines else (fill, 0.4)
                yield Path(self._outline(shape, tile), fill, *edge)

    def _lines(self) -> Iterator[Item]:
        """Longer lines pass over shorter. In grey, those that meet differ in their pattern."""
        shape, paths = self._shape, line_paths(self._shape.geometry, self._holes, 1)
        for number in np.unique(paths.lines):
            own = paths.lines == number
            points, style = shape.arms.take(paths.points[own]), paths.styles[own][0]
            colour, look = self._theme.lines[style], LINE_LOOKS[style]
            width = min(_LINE, float(np.median(shape.sizes[paths.tiles[own]])) * 0.085)
            if isinstance(shape.geometry, Cube):  # its lines are many, and run close together
                colour, width = mix(PAPER, colour, 1 if look == "double" else 0.8), _LINE * 0.65
            if look == "double":
                yield line(points, colour, width * 1.25)
                yield line(points, PAPER, width * 0.5)
            elif look == "deep" and self._ink.is_grey:
                yield line(points, colour, width * 0.8, dash=width * 1.7)
            else:
                yield line(points, colour, width)

    def _borders(self) -> Iterator[Item]:
        shape, board, theme = self._shape, self._shape.geometry, self._theme
        if not isinstance(board, Grid):
            if shape.rounding == 1:
                yield Path(circle(0, shape.radius), None, theme.horizon, _EDGE)
            elif isinstance(board, Patch):
                for rim in rim_points(shape, self._holes, 1):
                    yield Path(rim, None, theme.edge, _RIM)
            return
        size = float(shape.sizes[0])
        kept = inside_rim(board, self._holes) if self._holes else shape.index
        for tiles in board.slices:
            field = [tile for tile in tiles if board.frame and tile not in board.frame]
            for part in filter(None, ([tile for tile in tiles if tile in kept], field)):
                first, last = shape.spots[part[0]].centre, shape.spots[part[-1]].centre
                middle, half = (first + last) / 2, (last - first) / 2
                half = complex(abs(half.real), abs(half.imag)) + size * (0.5 + 0.5j)
                corners = np.array([half, -half.conjugate(), -half, half.conjugate()])
                yield Path(middle + corners, None, theme.edge, size / 30)
        for first in range(0, len(shape.sizes), len(board.files)) if board.wraps else ():
            for number, edge in ((first, 2), (first + len(board.files) - 1, 0)):
                side = complex(shape.outlines[number, edge * SAMPLES + SAMPLES // 2])
                out = side - shape.centres[number]
                at = side + out * 0.26 - 0.3j * size
                yield self._mark("wrap", at, size * 0.22, theme.wall, cmath.phase(out))

    def _copies(self) -> Iterator[Item]:
        for copy in copies_of(self._shape):
            for tile in (each for each in copy.index if each not in self._holes):
                fill = mix(PAPER, self._colours[tile], _COPY_STRENGTH)
                yield Path(self._outline(copy, tile, 0.92), fill, self._theme.outline, 0.6)
            yield from self._pieces(copy)

    def _seams(self) -> Iterator[Item]:
        for seam in seams_on(self._shape, self._holes):
            colour = self._ink.seams[seam.axis]
            for points in seam.lines:
                yield line(points, colour, self._shape.sizes[0] / 14)
            for spot, angle in seam.arrowheads:
                yield self._mark("arrowhead", *spot, PAPER if self._ink.is_grey else colour, angle)

    def _signs(self) -> Iterator[Item]:
        """Of tiles that fall next, goals, blocked squares and, in grey, the last move."""
        shape, scene, theme = self._shape, self._scene, self._theme
        for tile, (_, size) in shape.spots.items():
            if tile in scene.damage.doomed:
                width = min(2.4, size / 26)
                yield Path(
                    self._outline(shape, tile, 0.84), None, theme.red, width, dash=width * 2.5
                )
            if self._ink.is_grey and tile in scene.last_move and tile not in self._holes:
                yield Path(self._outline(shape, tile, 0.93), None, theme.edge, min(3, size / 24))
            if tile in scene.goals:
                yield self._goal(tile)
        for tile, side in scene.barriers if shape.is_flat else ():
            if tile in shape.index:
                centre, size = shape.spots[tile]
                colour, aside = (PAPER, 0.2j) if side == "white" else ((120, 116, 150), -0.2j)
                yield self._mark("dead-end", centre + size * aside, size * 0.42, colour)

    def _goal(self, tile: Tile) -> Item:
        """A star in the colour of the side whose goal it is, and at the corner of any piece."""
        (centre, size), scene = self._shape.spots[tile], self._scene
        size, side = self._shape.piece_size(size), scene.goal_owners.get(tile)
        colour = {"white": PAPER, "black": BLACK}[side] if side else self._theme.gold
        if tile in scene.pieces:
            return self._mark("star", centre - size * (0.34 + 0.34j), size * 0.3, colour)
        return self._mark("star", centre, size * 0.55, colour)

    def _pieces(self, shape: Shape) -> Iterator[Item]:
        """On the board itself or, faded, on a strip of copies."""
        scene, is_copy = self._scene, shape is not self._shape
        pieces = {tile: piece for tile, piece in scene.pieces.items() if tile in shape.index}
        strength = _COPY_STRENGTH if is_copy else 1
        for tile, piece in pieces.items():
            centre, size = shape.spots[tile]
            size = shape.piece_size(size) * (COPY_SIZE if is_copy else 1)
            yield from piece_items(piece, centre, size, self._ink, strength, edged=self._has_lines)
        for tile, piece in () if is_copy else pieces.items():
            if piece.heading is not None and (spot := heading_spot(shape, scene, tile)):
                centre, size = shape.spots[tile]
                spot = Spot(
                    centre + (spot.centre - centre) * 1.12,
                    max(spot.size, shape.piece_size(size) * 0.4),
                )
                ahead = shape.geometry.neighbours[tile][piece.heading]
                if ahead and ahead not in self._holes:
                    angle = cmath.phase(spot.centre - centre)
                    yield self._mark("heading", *spot, self._theme.gold, angle)
                else:
                    yield self._mark("dead-end", spot.centre, spot.size * 0.85, PAPER)

    def _arrows(self) -> Iterator[Item]:
        """Those that the player has drawn."""
        spots = self._shape.spots
        for arrow in self._scene.arrows:
            if arrow.start not in spots or arrow.end not in spots:
                continue
            start, (end, size) = spots[arrow.start].centre, spots[arrow.end]
            colour, size = self._ink.of(PENS.get(arrow.colour, PENS["green"])), min(size, 70)
            if arrow.start == arrow.end:
                ring = circle(end, spots[arrow.end].size * 0.45)
                yield Path(ring, None, self._theme.edge, size * 0.1)
                yield Path(ring, None, colour, size * 0.065)
            elif length := abs(end - start):
                tail = -length / size + 0.3 + 0.06j
                half = np.array([tail, -0.45 + 0.06j, -0.45 + 0.2j])
                outline = np.concatenate((half, [-0.08], half[::-1].conj()))
                yield Path(
                    end + outline * size * (end - start) / length, colour, self._theme.edge, 1
                )
