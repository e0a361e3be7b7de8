"""Moving the keyboard's cursor over a board."""

from collections.abc import Iterator
from functools import lru_cache

from game.board.arrow_keys import (
    OPPOSITE,
    Steps,
    arrow_toward,
    steps_along_lines,
    steps_among,
    with_diagonals_shared,
)
from game.board.copies import repeats_of
from game.board.lines import straight_on
from game.board.shape import Shape
from game.board.view import BoardView
from game.ui.commands import DIRECTIONS, Command
from rules.geometry import Geometry, Grid, Tile

_SLICE_STEPS = {Command.PAGE_UP: 1, Command.PAGE_DOWN: -1}


@lru_cache(maxsize=4)
def _steps_among_curved(shape: Shape, stops: tuple[Tile, ...]) -> dict[Tile, Steps]:
    """An arrow prefers the next stop on the line that leaves the tile that way."""
    centres = {tile: shape.spots[tile].centre for tile in stops}

    def preferred() -> Iterator[tuple[Tile, Command, Tile]]:
        for tile, centre in centres.items():
            for edge in range(4):
                ahead = (each for each in straight_on(shape.geometry, tile, edge) if each in stops)
                arrow = arrow_toward(shape.edge_middle(tile, edge) - centre)
                # A line may bend back, and an arrow must not, unless that is by way of a seam.
                if (stop := next(ahead, None)) and (
                    shape.in_rows or ((centres[stop] - centre) / DIRECTIONS[arrow]).real > 1
                ):
                    yield tile, arrow, stop

    table = steps_along_lines(centres, preferred())
    if not shape.in_rows:
        return {tile: with_diagonals_shared(tile, steps, centres) for tile, steps in table.items()}
    repeats = [(at, tile) for tile, centre in centres.items() for at in repeats_of(shape, centre)]
    for tile, steps in table.items():  # an arrow that has no step yet goes on across a seam
        for at, other in sorted(repeats, key=lambda each: abs(each[0] - centres[tile])):
            if other != tile:
                steps.setdefault(arrow_toward(at - centres[tile]), other)
    return table


def _past_holes(geometry: Geometry, start: Tile, tile: Tile, holes: frozenset[Tile]) -> Tile | None:
    """A step into a hole goes straight on to the next tile that stands."""
    if tile not in holes:
        return tile
    line = straight_on(geometry, start, geometry.neighbours[start].index(tile))
    return next((each for each in line if each not in holes), None)


class CursorMovement:
    def __init__(self, board: BoardView) -> None:
        self._board = board
        # The last step: among which stops it went, the tile it ended on, and the way back.
        self._last: tuple[object, Tile, Steps] = None, "", {}

    @property
    def commands(self) -> set[Command]:
        """Those that move the cursor on this board."""
        grid = self._board.layout.geometry
        return {*DIRECTIONS, *(_SLICE_STEPS if isinstance(grid, Grid) and grid.extra_axes else ())}

    def _context(self) -> object:
        board = self._board
        return (
            board.layout,
            board.scene.cursor_stops,
            board.camera.target.facing,
            board.scene.damage.holes,
        )

    def steps(self, cursor: Tile) -> Steps:
        """Where each arrow would take the cursor now."""
        board, shape = self._board, self._board.final_shape()
        holes = board.scene.damage.out_of_reach
        stops, movable = board.scene.cursor_stops, board.layout.movable
        if holes and not board.layout.arrows_cross_edges:  # other steps need a whole board
            stops = stops or tuple(tile for tile in shape.index if tile not in holes)
        if stops:  # with no way back, which could hide the only way to one of them
            stops = tuple(dict.fromkeys((*stops, cursor)))
            if shape.is_curved:
                return _steps_among_curved(shape, stops)[cursor]
            return steps_among(cursor, {each: shape.spots[each].centre for each in stops})
        steps = {
            arrow: reached
            for arrow, tile in board.layout.steps(cursor, shape, board.pose.target).items()
            if (reached := _past_holes(shape.geometry, cursor, tile, holes))
        }
        context, reached, way_back = self._last
        # On the disk an arrow always crosses the same edge, even if that is not the way back.
        retraces = (context, reached) == (self._context(), cursor) and not movable
        return steps | way_back if retraces else steps

    def move(self, cursor: Tile, command: Command) -> Tile:
        """Where one of `commands` takes the cursor."""
        if command in _SLICE_STEPS and isinstance(grid := self._board.layout.geometry, Grid):
            column = grid.column(cursor)
            place = column.index(cursor) + _SLICE_STEPS[command]
            return column[place] if 0 <= place < len(column) else cursor
        if not (reached := self.steps(cursor).get(command)):
            return cursor
        self._last = self._context(), reached, {OPPOSITE[command]: cursor}
        return reached
