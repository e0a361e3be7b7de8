"""What a board should show. A board is handed this, and works nothing out for itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from game.match.match import Arrow
from game.match.selection import Selection
from rules.explainer import Explainer, MoveKind, PawnPath, Route
from rules.geometry import Geometry, Grid, Tile
from rules.position import Move, Piece, Position, opponent

Destination = Literal["anchor", "extra"] | MoveKind
Threat = Literal["attacked", "undefended"]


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
    last_move: tuple[Tile, ...] = ()  # its origin and target
    last_route: Route | None = None
    threats: Mapping[Tile, tuple[Threat, ...]] = field(default_factory=dict)
    goals: tuple[Tile, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    cursor: Tile | None = None
    hover: Tile | None = None
    perils: frozenset[Tile] = frozenset()  # destinations that would harm the mover's own side
    focus: Tile | None = None  # where the player is at work, even while the cursor is hidden

    @cached_property
    def echoes(self) -> list[Tile]:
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
            *(end for arrow in self.arrows for end in arrow),
        }
        for route in filter(None, (self.route, *self.checks)):
            tiles |= {route.tiles[0], route.tiles[-1], route.end}
        if self.pawn_path:
            tiles.add(self.pawn_path.tiles[-1])
        return frozenset(tile for tile in tiles if tile)

    @cached_property
    def shown(self) -> tuple[Tile, ...]:
        """The tiles that must be readable, on the board or as a badge, in drawing order."""
        return tuple(dict.fromkeys((*self.pieces, *self.destinations, *sorted(self.emphasised))))


def scene_of(selection: Selection, *, cursor: bool = False, threats: bool = False) -> Scene:
    view, game, explain = selection.view, selection.match.game, selection.explainer
    owner = explain(selection.owner_view)
    last = game.moves[selection.ply - 1] if selection.ply else None
    last_route = None
    if last and last.origin and not selection.previewing:
        last_route = selection.explainer(game.positions[selection.ply - 1]).route(last)
    return Scene(
        view.geometry,
        view.pieces(),
        selection.selected,
        destinations_of(owner, selection.destinations),
        selection.playable,
        owner.route(move) if (move := selection.traced_move) else None,
        explain(view).pawn_path(selection.selected) if selection.selected else None,
        (*explain(view).checks(), *explain(view.with_turn(opponent(view.turn))).checks()),
        (last.origin, last.target) if last and last.origin else (),
        last_route,
        _threats(explain(view)) if threats else {},
        arrows=_arrows(selection),
        cursor=selection.cursor if cursor else None,
        hover=selection.hover,
        focus=selection.cursor,
        perils=perils_of(owner, selection.destinations),
    )


def destinations_of(
    explainer: Explainer[Position], moves: Mapping[Tile, Sequence[Move]]
) -> dict[Tile, Destination]:
    def kind(tile: Tile, move: Move) -> Destination:
        if tile == move.target and (sort := explainer.move_kind(move)) != "move":
            return sort
        return "extra" if explainer.position.geometry.shades[tile] == "extra" else "anchor"

    return {tile: kind(tile, ways[0]) for tile, ways in moves.items()}


def perils_of(
    explainer: Explainer[Position], moves: Mapping[Tile, Sequence[Move]]
) -> frozenset[Tile]:
    return frozenset(tile for tile, ways in moves.items() if all(map(explainer.warning, ways)))


def _arrows(selection: Selection) -> tuple[Arrow, ...]:
    drawn, start = selection.match.plies[selection.ply].arrows, selection.arrow_start
    if (premove := selection.premove) and premove.origin:
        drawn += ((premove.origin, premove.target),)
    return (*drawn, (start, selection.hover or selection.cursor)) if start else drawn


def _threats(view: Explainer[Position]) -> dict[Tile, tuple[Threat, ...]]:
    found: dict[Tile, tuple[Threat, ...]] = {}
    for tile, piece in view.position.pieces().items():
        if view.is_capturable(tile):
            if view.attacks_on(tile, opponent(piece.side)):
                found[tile] = ("attacked",)
            if not view.attacks_on(tile, piece.side):
                found[tile] = (*found.get(tile, ()), "undefended")
    return found
