"""What can be counted in one position: attacks, moves, steps to promotion and to the centre."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache

from rules.geometry import Geometry, Grid, Tile
from rules.position import SIDES, Position, Side, king_tile, opponent
from rules.rule_set import RuleSet

_CENTRE_SHARE = 1 / 12  # if more of the tiles are equally central, the board has no centre


class Survey:
    def __init__(self, rules: RuleSet, position: Position) -> None:
        self.position, self.explainer = position, rules.explainer(position)
        self.tiles = [tile for tile in position.geometry.shades if tile not in position.holes]
        self.pieces = {  # without the shadows
            tile: piece
            for tile, piece in position.pieces().items()
            if tile in position.geometry.shades
        }

    def the(self, tile: Tile) -> str:
        return f"the {self.position.pieces()[tile].kind} on {tile}"

    def army(self, side: Side, *kinds: str) -> list[Tile]:
        """Its pieces of those kinds or, with none given, all that can be captured."""
        return [
            tile
            for tile, piece in sorted(self.pieces.items())
            if piece.side == side
            and (piece.kind in kinds if kinds else self.explainer.is_capturable(tile))
        ]

    def officers(self, side: Side) -> list[Tile]:
        """Its pieces other than the king and the pawns."""
        return [tile for tile in self.army(side) if self.pieces[tile].kind not in ("pawn", "king")]

    @cached_property
    def attackers(self) -> dict[Side, dict[Tile, set[Tile]]]:
        """By side and by the tile that they attack or guard."""
        attacks_on = self.explainer.attacks_on
        return {
            side: {
                tile: {each.tiles[0] for each in attacks_on(tile, side)} & self.pieces.keys()
                for tile in self.tiles
            }
            for side in SIDES
        }

    @cached_property
    def moves(self) -> Counter[Tile]:
        """How many each piece would have, if it were its side's turn. Nobody may be in check."""
        ways = {
            (move.origin, move.target)
            for side in SIDES
            for move in self.position.with_turn(side).legal_moves()
            if move.origin
        }
        return Counter(origin for origin, _ in ways)

    def total_moves(self, side: Side) -> int:
        return sum(count for tile, count in self.moves.items() if self.pieces[tile].side == side)

    def reach(self, origin: Tile) -> int:
        """How many tiles the piece attacks that its own side does not hold."""
        side = self.pieces[origin].side
        free = (at for at in self.tiles if at not in self.pieces or self.pieces[at].side != side)
        return sum(origin in self.attackers[side][tile] for tile in free)

    def beside_king(self, side: Side) -> list[Tile]:
        king = king_tile(self.position, side)
        return [tile for tile in self.tiles if king in self.attackers[side][tile]]

    def attacked_beside_king(self, side: Side) -> list[Tile]:
        return [tile for tile in self.beside_king(side) if self.attackers[opponent(side)][tile]]

    def free_beside_king(self, side: Side) -> list[Tile]:
        safe = (at for at in self.beside_king(side) if not self.attackers[opponent(side)][at])
        return [tile for tile in safe if tile not in self.pieces]

    def pawn_way(self, tile: Tile) -> tuple[Tile, ...]:
        """The tiles up to its promotion. There are none if it cannot promote by going straight."""
        if path := self.explainer.pawn_path(tile):
            return path.tiles[1:] if path.promotes else ()
        if not (file := self.file(tile)):
            return ()
        file = file if self.pieces[tile].side == "white" else file[::-1]
        return file[file.index(tile) + 1 :]

    def file(self, tile: Tile, offset: int = 0) -> tuple[Tile, ...]:
        """From White's end. Only a whole flat board of one slice has files that matter."""
        grid = self.position.geometry
        if not isinstance(grid, Grid) or grid.name != "flat" or grid.extra_axes:
            return ()
        tiles, width = grid.slices[0], len(grid.files)
        place = tiles.index(tile) % width + offset
        return tuple(tiles[place::width]) if 0 <= place < width and not self.position.holes else ()

    def is_passed(self, tile: Tile) -> bool:
        """Whether no pawn stands in this one's way, and no enemy pawn ahead on a file beside it."""
        side, way = self.pieces[tile].side, self.file(tile) and self.pawn_way(tile)
        ranks = {self.file(tile).index(each) for each in way}
        flanks = {
            each for at in (-1, 1) for rank, each in enumerate(self.file(tile, at)) if rank in ranks
        }
        enemies = self.army(opponent(side), "pawn")
        is_open = {*enemies, *self.army(side, "pawn")}.isdisjoint(way)
        return bool(way) and is_open and flanks.isdisjoint(enemies)

    @property
    def steps_to_centre(self) -> Mapping[Tile, int]:
        """Empty on a board that has no centre."""
        return _steps_to_centre(self.position.geometry)


@lru_cache(8)
def _steps_to_centre(geometry: Geometry) -> dict[Tile, int]:
    """The centre is the tiles from which all the others are nearest."""
    totals = {tile: sum(geometry.steps_from([tile]).values()) for tile in geometry.shades}
    least = min(totals.values())
    centre = [tile for tile, total in totals.items() if total == least]
    return geometry.steps_from(centre) if len(centre) <= _CENTRE_SHARE * len(totals) else {}
