"""The marks on tiles: destinations, dangers, pawns' headings, outlines and key hints."""

import cmath
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pygame

import sprites
from game.board.render.canvas import Canvas
from game.board.shape import Shape, Spot
from game.board.table_marks import Mark, ring_size, ring_squash
from game.interaction.scene import Scene
from game.ui.commands import DIRECTIONS, Command
from game.ui.paint import stamp
from game.ui.theme import INK, PAPER, Colour
from rules.explainer import PawnPath
from rules.geometry import Tile

# Each side's sign has its own colour and place, as both may block one square.
_BARRIERS = {"white": (PAPER, 0.2j), "black": ((92, 88, 128), -0.2j)}

FADED = 160  # the opacity of what is not really there
LEAST_SIZE = 5  # pixels; nothing is drawn on a narrower tile
_MOST_FINE_OUTLINES = 16  # smooth ones round the same square of every slice would take too long
ATTACK_MARKS = {"capture": "red", "break": "gold", "heal": "green", "kill": "red"}  # with colours


def draw_outlines(canvas: Canvas, tiles: Collection[Tile]) -> None:
    scene, shape, theme = canvas.scene, canvas.shape, canvas.theme
    echoes = canvas.same_squares.intersection(tiles)
    if len(canvas.same_squares) > _MOST_FINE_OUTLINES:
        _draw_plain_outlines(canvas, echoes)
        echoes = frozenset()
    for tile, colour, width in (
        *((echo, theme.lavender, 2) for echo in echoes),
        (scene.selected if scene.selected not in (scene.hover, scene.cursor) else None, INK, 1.5),
        (scene.hover, PAPER, 2.5),
        (scene.cursor, theme.cursor, shape.look.cursor_width),
    ):
        if tile and tile in tiles and (spot := shape.spots[tile]).size >= LEAST_SIZE:
            thick = min(width * canvas.unit, spot.size / 7)
            outline = shape.outlines[shape.index[tile], :: 8 if shape.is_flat else 2]
            inset = 1 - (thick + 2) / spot.size * shape.look.outline_inset
            outline = spot.centre + (outline - spot.centre) * inset
            loop = np.concatenate((outline[1:], outline[:2]))  # joined mid-edge, not at a corner
            canvas.stroke(loop, (INK, thick + 1.6), (colour, thick))


def _draw_plain_outlines(canvas: Canvas, squares: Collection[Tile]) -> None:
    for tile in squares:
        first = 4 * canvas.shape.index[tile]
        pygame.draw.lines(canvas.surface, INK, True, canvas.shape.corners[first : first + 4])


class Sign(NamedTuple):
    """One sprite of a destination's mark."""

    name: str
    centre: complex
    size: float
    colour: str  # its name in the theme
    squash: float = 1

    def sprite(self, colour: Colour, opacity: int = 255) -> pygame.Surface:
        return sprites.mark(self.name, self.size, colour, opacity, squash=self.squash)


def signs_of(shape: Shape, scene: Scene, tile: Tile, mark: Mark | None) -> Iterator[Sign]:
    """`mark` is where the table view has put the destination."""
    kind, (centre, size), moved = scene.destinations[tile], shape.spots[tile], 0j
    traced = scene.route and tile in scene.route.landed
    if mark:  # the rings that a route draws on its way may be hidden at the table
        moved, size, traced = mark.aside, mark.tile_size, scene.route and tile == scene.route.end
    centre, across = centre + moved, ring_size(shape, size)
    if kind in ATTACK_MARKS:
        piece_size = shape.piece_size(size)
        at = shape.standing(centre, piece_size)
        yield Sign(kind, at, piece_size * shape.look.attack_mark, ATTACK_MARKS[kind])
    if tile in scene.self_harming:
        aside = size * (-0.26 - 0.26j) if tile in scene.pieces or traced else 0
        yield Sign("fatal", centre + aside, size * 0.48, "red")
    elif tile in scene.aids.risks and (tile in scene.pieces or traced):
        corner = _warning_spot(shape, scene, tile)
        yield Sign("risk", corner.centre + moved, corner.size, "red")
    elif tile in scene.aids.risks:
        yield Sign("risk", centre, across * shape.look.risk_mark, "red")
    elif kind == "extra" and not traced:
        yield Sign("double-ring", centre, across * 1.06, "lavender", ring_squash(shape))
    elif kind == "anchor" and not traced:
        across *= shape.look.anchor_ring  # on the disk it goes round the tile's name
        yield Sign("ring", centre, across, "gold", ring_squash(shape))


def draw_destination(canvas: Canvas, tile: Tile) -> None:
    opacity = 255 if canvas.scene.playable else FADED
    for sign in signs_of(canvas.shape, canvas.scene, tile, canvas.table.marks.get(tile)):
        stamp(canvas.surface, sign.sprite(getattr(canvas.theme, sign.colour), opacity), sign.centre)


def draw_drop(canvas: Canvas, tile: Tile) -> None:
    """A small dot until it is pointed at, so that the piece's own moves stand out."""
    shape, scene = canvas.shape, canvas.scene
    centre, size = shape.spots[tile]
    spot = _warning_spot(shape, scene, tile) if tile in scene.pieces else Spot(centre, size * 0.3)
    if scene.route and tile == scene.route.end:
        canvas.mark("falling", spot.centre, spot.size * 1.5, canvas.theme.wall)
    else:
        canvas.mark("dot", spot.centre, max(6, spot.size * 0.45), canvas.theme.wall)


def draw_reach(canvas: Canvas, tile: Tile) -> None:
    """A place where the piece that is pointed at could go."""
    centre, size = canvas.shape.spots[tile]
    if tile in canvas.scene.pieces:
        piece_size = canvas.shape.piece_size(size)
        at = canvas.shape.standing(centre, piece_size)
        canvas.mark("capture", at, piece_size * 0.9, canvas.theme.gold)
    else:
        dot = Sign(
            "dot", centre, min(size * 0.4, 17 * canvas.unit), "gold", ring_squash(canvas.shape)
        )
        stamp(canvas.surface, dot.sprite(canvas.theme.gold), centre)


def draw_warnings(canvas: Canvas) -> None:
    """On the pieces that could be won or are about to fall, and where pieces may not go."""
    for tile in canvas.scene.barred if canvas.is_live else ():
        if (spot := canvas.shape.spots[tile]).size >= LEAST_SIZE:
            across = min(spot.size * 0.5 + 4, 44 * canvas.unit)
            sign = Spot(spot.centre, across)
            if tile in canvas.scene.pieces:
                sign = _warning_spot(canvas.shape, canvas.scene, tile)
            canvas.mark("no-king", *sign, canvas.theme.red)
    for tile, side in canvas.scene.barriers:
        if tile in canvas.shape.index and not canvas.shape.is_curved:
            centre, size = canvas.shape.spots[tile]
            colour, aside = _BARRIERS[side]
            canvas.mark("dead-end", centre + size * aside, size * 0.42, colour)
    for tile in canvas.scene.aids.falling:
        if tile in canvas.shape.index and tile not in canvas.lifted:
            at, size = _warning_spot(canvas.shape, canvas.scene, tile)
            canvas.mark("falling", at, size * 1.15, canvas.theme.red)
    for route, colour in canvas.threats:
        if (
            tile := route.tiles[-1]
        ) in canvas.shape.index and tile not in canvas.scene.destinations:
            canvas.mark("attacked", *_warning_spot(canvas.shape, canvas.scene, tile), colour)


def _warning_spot(shape: Shape, scene: Scene, tile: Tile) -> Spot:
    """At the upper corner of a piece that is further from its heading."""
    (centre, size), unit = shape.spots[tile], shape.viewport.unit
    size, heading = shape.piece_size(size), heading_spot(shape, scene, tile)
    side = -1 if heading and heading.centre.real > centre.real else 1
    across = min(size * 0.3 + 6 * unit, 30 * unit)
    return Spot(shape.standing(centre, size) + size * complex(side, -1) * 0.3, across)


def heading_spot(shape: Shape, scene: Scene, tile: Tile) -> Spot | None:
    """Beside a pawn, toward the edge that it faces."""
    piece, unit = scene.pieces.get(tile), shape.viewport.unit
    centre, size = shape.spots[tile].centre, shape.piece_size(shape.spots[tile].size)
    if not piece or piece.heading is None or not shape.is_curved or shape.morphing or size < 20:
        return None
    angle = cmath.phase(shape.edge_middle(tile, piece.heading) - centre)
    across = min(size * 0.22 + 9 * min(1, unit), 27 * unit)
    return Spot(centre + cmath.rect(size * 0.48, angle), across)


def draw_heading(canvas: Canvas, tile: Tile, edge: int, opacity: int = 255) -> None:
    if not (spot := heading_spot(canvas.shape, canvas.scene, tile)):
        return
    if (
        ahead := canvas.shape.geometry.neighbours[tile][edge]
    ) and ahead not in canvas.scene.damage.holes:
        angle = cmath.phase(spot.centre - canvas.shape.spots[tile].centre)
        canvas.mark("heading", *spot, canvas.theme.gold, opacity, angle)
    else:
        canvas.mark("dead-end", spot.centre, spot.size * 0.85, PAPER, opacity)


def draw_path_end(canvas: Canvas, path: PawnPath, spot: Spot, *, on_badge: bool = False) -> None:
    """Where the selected pawn ends if it is only ever pushed."""
    tile, size = path.tiles[-1], min(spot.size * 0.3 + 9, 40 * canvas.unit)
    beside = spot.centre + (spot.size * (0.3 - 0.3j) if tile in canvas.scene.pieces else 0)
    if path.promotes:
        canvas.mark("crown", beside, size, canvas.theme.gold)
    elif not path.closes:
        wall = canvas.shape.edge_middle(tile, path.last_heading)
        canvas.mark("dead-end", beside if on_badge else wall, size * 0.75, PAPER)


def draw_key_hints(canvas: Canvas, steps: Mapping[Command, Tile]) -> None:
    """The arrow keys: each on the edge that it crosses, or by the destination that it goes to."""
    shape, cursor = canvas.shape, canvas.scene.cursor
    if not cursor or not steps:
        return
    centre, size = shape.spots[cursor]
    for arrow, tile in steps.items():
        across = min(size * 0.15 + 7, 26 * canvas.unit)
        if canvas.scene.cursor_stops:
            across, target = 20 * canvas.unit, canvas.badges.get(tile) or shape.spots[tile]
            at = target.centre + min(target.size * 0.42, across * 2) * (1 + 1j)
        elif size >= 64 * canvas.unit and tile in shape.geometry.neighbours[cursor]:
            at = shape.edge_middle(cursor, shape.geometry.neighbours[cursor].index(tile))
            # Just beyond the edge, which leaves the inside to a pawn's heading.
            at += cmath.rect(across * 0.45, cmath.phase(at - centre))
        else:
            continue
        canvas.mark("key", at, across, canvas.theme.cursor, angle=cmath.phase(DIRECTIONS[arrow]))
