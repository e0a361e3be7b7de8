"""What a board should show. A board is handed this, and works nothing out for itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from game.interaction.attack_aids import Aids
from game.interaction.seams import surround
from game.interaction.selection import Selection
from game.match.damage import Damage, damage_of
from rules.explainer import Explainer, MoveKind, PawnPath, Route
from rules.geometry import Geometry, Grid, Tile
from rules.notes import Arrow
from rules.position import Move, Piece, Position, Side, opponent

_MOST_ARROWS = 64
Destination = Literal["anchor", "extra"] | MoveKind


def is_curved(geometry: Geometry) -> bool:
    """Whether it is the board that a game shifts into, whatever its tiles are like."""
    return geometry.name == "curved"


class LineRoute(NamedTuple):
    """A move of a line that is shown without being played."""

    route: Route
    pen: str
    number: int  # its place in the line


@dataclass(frozen=True)
class Scene:
    geometry: Geometry  # the one that the routes run on; a piece off it is a shadow
    pieces: Mapping[Tile, Piece] = field(default_factory=dict)
    selected: Tile | None = None
    destinations: Mapping[Tile, Destination] = field(default_factory=dict)
    playable: bool = True  # False fades the destinations: the piece is only being inspected
    route: Route | None = None
    pawn_path: PawnPath | None = None
    checks: tuple[Route, ...] = ()
    dangers: tuple[Route, ...] = ()  # pins and winning attacks, which are drawn as checks are
    last_move: tuple[Tile, ...] = ()  # its origin and target
    last_routes: tuple[Route, ...] = ()  # of every move of the last turn
    aids: Aids = field(default_factory=Aids)
    goals: tuple[Tile, ...] = ()
    goal_owners: Mapping[Tile, Side | None] = field(default_factory=dict)  # if the sides' differ
    arrows: tuple[Arrow, ...] = ()
    arrow_routes: Mapping[tuple[Tile, Tile], Route] = field(default_factory=dict)  # across seams
    cursor: Tile | None = None
    cursor_stops: tuple[Tile, ...] = ()  # if the arrows go among these alone
    hover: Tile | None = None
    self_harming: frozenset[Tile] = frozenset()  # destinations that would harm the mover's own side
    drops: tuple[Tile, ...] = ()  # that the selected piece can make fall: too many for destinations
    barriers: tuple[tuple[Tile, Side], ...] = ()  # empty tiles that a side's shadows block
    barred: tuple[Tile, ...] = ()  # tiles beside the selected king, on which no king may stand
    focus: Tile | None = None  # where the player is at work, even while the cursor is hidden
    damage: Damage = field(default_factory=Damage)
    line: tuple[LineRoute, ...] = ()
    rays: tuple[Route, ...] = ()  # on a curved board, the route to each destination
    faint_lines: bool = False  # the straight lines of a curved board
    all_names: bool = False  # of curved tiles, rather than only those that are needed

    @cached_property
    def same_squares(self) -> list[Tile]:
        """The square that is pointed at, on every other slice."""
        grid, tile = self.geometry, self.hover or self.cursor
        if not isinstance(grid, Grid) or not tile or tile not in grid.shades:
            return []
        return [each for each in grid.column(tile) if each != tile]

    @cached_property
    def emphasised(self) -> frozenset[Tile]:
        """The tiles that the player's eye should be led to, besides the one under the pointer."""
        tiles = {
            self.selected,
            self.cursor,
            *self.goals,
            *chain(*(each[:2] for each in self.arrows)),
        }
        line = (each.route for each in self.line)
        for route in filter(None, (self.route, *self.checks, *self.dangers, *line)):
            tiles |= {route.tiles[0], route.tiles[-1], route.end}
        if self.pawn_path:
            tiles.add(self.pawn_path.tiles[-1])
        return frozenset(tile for tile in tiles if tile)

    @cached_property
    def checked(self) -> frozenset[Tile]:
        return frozenset(check.tiles[-1] for check in self.checks)

    @cached_property
    def tiles_to_draw(self) -> tuple[Tile, ...]:
        """The tiles that have something on them, in drawing order."""
        marked = *self.destinations, *self.drops, *self.aids.reach
        return tuple(dict.fromkeys((*self.pieces, *marked, *sorted(self.emphasised))))

    @cached_property
    def kings(self) -> tuple[Tile, ...]:
        return tuple(tile for tile, piece in self.pieces.items() if piece.kind == "king")


def still_scene(position: Position) -> Scene:
    """Only the board and its pieces."""
    return Scene(
        position.geometry,
        position.pieces(),
        goals=_goals(position),
        goal_owners=position.goals(),
        damage=damage_of(position),
    )


def _goals(position: Position) -> tuple[Tile, ...]:
    """A star behind a piece is large, which would be too much for a whole game."""
    tiles, pieces = position.geometry.shades, position.pieces()
    return tuple(tile for tile in position.goals() if tile in tiles and tile not in pieces)


def scene_of(selection: Selection, aids: Aids | None = None, *, cursor: bool = False) -> Scene:
    shown, explain, selected = selection.shown, selection.explainer, selection.selected
    owner = explain(selection.selected_to_move)
    last = selection.node.move
    # A premove may go anywhere, since the opponent's move may open the way.
    guided = selected and selection.destinations and not (selection.waiting and selection.playable)
    kinds = destinations_of(owner, selection.destinations)
    return Scene(
        shown.geometry,
        shown.pieces(),
        selected,
        {tile: kind for tile, kind in kinds.items() if kind != "drop"},
        selection.playable,
        owner.route(move) if (move := selection.traced_move) else None,
        _pawn_path(selection),
        (*_checks(explain(shown)), *_checks(explain(shown.with_turn(opponent(shown.turn))))),
        last_move=(last.origin, last.target) if last and last.origin else (),
        last_routes=() if selection.previewing else _last_turn(selection),
        aids=aids or Aids(),
        goals=_goals(shown),
        goal_owners=shown.goals(),
        arrows=(arrows := _arrows(selection)),
        arrow_routes=_routes_across_seams(explain(shown), arrows),
        cursor=selection.cursor if cursor else None,
        cursor_stops=(selected, *selection.destinations) if selected and guided else (),
        hover=None if selection.hover in shown.holes else selection.hover,
        damage=damage_of(shown),
        drops=tuple(tile for tile, kind in kinds.items() if kind == "drop"),
        barriers=shown.barriers(),
        barred=tuple(explain(shown).barred_tiles(selected)) if selected else (),
        focus=selection.cursor,
        self_harming=self_harming_of(owner, selection.destinations),
        rays=_rays(owner, selection.destinations) if is_curved(shown.geometry) else (),
    )


def _checks(explainer: Explainer[Position]) -> list[Route]:
    return [route for check in explainer.checks() for route in explainer.open_routes(check)]


def _rays(
    explainer: Explainer[Position], moves: Mapping[Tile, Sequence[Move]]
) -> tuple[Route, ...]:
    steps = (ways[0] for ways in moves.values() if explainer.move_kind(ways[0]) != "drop")
    return tuple(map(explainer.route, steps))


def _pawn_path(selection: Selection) -> PawnPath | None:
    """From where the traced move leaves the pawn, since a capture aims it anew."""
    if move := selection.traced_move:
        return selection.explainer(selection.selected_to_move.after(move)).pawn_path(move.target)
    pawn = selection.selected
    return selection.explainer(selection.shown).pawn_path(pawn) if pawn else None


def _last_turn(selection: Selection) -> tuple[Route, ...]:
    node, routes = selection.node, []
    mover = node.parent and node.parent.position.turn
    while node.parent and node.move and node.parent.position.turn == mover:
        if node.parent.position.geometry is selection.position.geometry:
            routes.append(selection.explainer(node.parent.position).route(node.move))
        node = node.parent
    holes = selection.position.holes
    return tuple(route for route in routes if len(route.tiles) > 1 and route.end not in holes)


def destinations_of(
    explainer: Explainer[Position], moves: Mapping[Tile, Sequence[Move]]
) -> dict[Tile, Destination]:
    def kind(tile: Tile, move: Move) -> Destination:
        if tile == move.target and (own := explainer.move_kind(move)) != "move":
            return own
        return "extra" if explainer.position.geometry.shades[tile] == "extra" else "anchor"

    return {tile: kind(tile, ways[0]) for tile, ways in moves.items()}


def self_harming_of(
    explainer: Explainer[Position], moves: Mapping[Tile, Sequence[Move]]
) -> frozenset[Tile]:
    return frozenset(tile for tile, ways in moves.items() if all(map(explainer.warning, ways)))


def _routes_across_seams(
    explainer: Explainer[Position], arrows: Sequence[Arrow]
) -> dict[tuple[Tile, Tile], Route]:
    """An arrow from a piece goes the way that the piece would, if that is across a seam."""
    geometry, pieces = explainer.position.geometry, explainer.position.pieces()
    if not is_curved(geometry) or not surround(geometry):
        return {}
    ends = (each[:2] for each in arrows if each[0] in pieces and each[0] != each[1])
    return {each: route for each in ends if (route := explainer.route(Move(*each))).wraps}


def _arrows(selection: Selection) -> tuple[Arrow, ...]:
    position, start = selection.position, selection.arrow_start
    drawn = selection.node.arrows[:_MOST_ARROWS]
    if drawn:  # a file may name tiles that neither board has
        boards = position.geometry, (position.in_other_geometry() or position).geometry
        tiles = {tile for board in boards for tile in board.shades}
        drawn = tuple(each for each in drawn if tiles.issuperset(each[:2]))
    if (premove := selection.premove) and premove.move.origin:
        drawn += (Arrow(premove.move.origin, premove.move.target, "blue"),)
    if start:
        drawn += (Arrow(start, selection.hover or selection.cursor, selection.pen),)
    return drawn
