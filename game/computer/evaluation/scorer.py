"""Adding up a position's score. This is where a search spends most of its time.

A `Scorer` is for one live board and one phase of the game, so each weight is a single number to it.
Placement counts on every board. Pawn structure, mobility and threats count on the live one alone.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial

from chess import BISHOP, KING, KNIGHT, PAWN, PIECE_NAMES, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import (
    ANY_PIECE,
    BoardEvaluator,
    Posts,
    Score,
    capped,
    total,
)
from rules.orthodox.cells import (
    BLACK,
    KIND,
    OF_COLOUR,
    TILES_IN,
    WHITE,
    TileSet,
    each_tile,
    tiles_holding,
)
from rules.orthodox.move_generator import Reach
from rules.orthodox.position import ChessPosition

# Each with its share of the score, the live one first.
Boards = tuple[tuple[BoardEvaluator, float], ...]

# All scorers share each memory, or every phase that a game has left would keep a full one.
_remembered = lru_cache(6000)
# Each counts once for every tile.
_THREATS = (
    "pawn attacks a piece",
    "minor attacks a major",
    "attacks what no pawn guards",
    "safe knight check",
    "safe bishop check",
    "safe rook check",
    "safe queen check",
)


def _only(wanted: Callable[[int], bool]) -> bytes:
    """A table for `bytes.translate` that empties the other cells."""
    return bytes(cell if wanted(cell) else 0 for cell in range(256))


_PAWNS_AND_KINGS = _only(lambda cell: cell & KIND in (PAWN, KING))
_WHITE_PAWNS = _only(lambda cell: cell & (KIND | BLACK) == PAWN)
_BLACK_PAWNS = _only(lambda cell: cell & (KIND | BLACK) == PAWN | BLACK)


@dataclass(frozen=True, slots=True)
class _King:
    tile: int
    zone: TileSet  # its tile and those beside it
    knight_checks: TileSet
    diagonal: Reach
    straight: Reach


@dataclass(slots=True)
class _Cover:
    """One side's pawns and king."""

    others: TileSet  # every tile but theirs
    guarded: TileSet  # by the pawns
    posts: Posts
    king: _King


@dataclass(frozen=True, slots=True)
class _PlacedPiece:
    kind: int
    tiles: TileSet
    blockers: TileSet
    beyond: Mapping[TileSet, TileSet]
    scores: Sequence[float]  # by the moves that it has


_Army = tuple[float, list[TileSet], list[TileSet]]  # a score, and by kind the tiles and the attacks


class Scorer:
    def __init__(self, boards: Boards, phase: float) -> None:
        """`phase` runs from 1 in the middlegame to 0 in the endgame."""
        self._board, share = boards[0]
        self._early, self._late = share * phase, share * (1 - phase)
        self.placement = _blended_table(boards, phase)
        weights = self._board.weights
        self._threat_weights = [self._blend(weights[name][0]) for name in _THREATS]
        self._king_attack = [
            [0, *map(self._blend, weights[name])]
            for name in ("attacks on the king", "attacks with a queen")
        ]
        self._placed: dict[int, list[_PlacedPiece | None]] = {
            cell: [None] * len(row) for cell, row in self.placement.items()
        }
        self._king = cache(self._place_king)

    def _blend(self, weight: Score) -> float:
        return weight[0] * self._early + weight[1] * self._late

    def lead(self, position: ChessPosition) -> float:
        """White's."""
        cells, occupied = position.cells, position.ours | position.theirs
        white_tiles = position.theirs if position.colour else position.ours
        black_tiles = occupied ^ white_tiles
        lead, white, black = self._pawns_and_kings(cells.translate(_PAWNS_AND_KINGS))
        whites = self._army(cells, white_tiles, occupied, white, black)
        blacks = self._army(cells, black_tiles, occupied, black, white)
        lead = lead + whites[0] + self._threats(whites, white, white_tiles, blacks, black, occupied)
        lead -= blacks[0] + self._threats(blacks, black, black_tiles, whites, white, occupied)
        return lead + self._shadows(cells[len(position.movement.names) :])

    def _army(
        self, cells: bytes, held: TileSet, occupied: TileSet, ours: _Cover, theirs: _Cover
    ) -> _Army:
        """One side's knights, bishops, rooks and queens."""
        free, pieces, placed = ~(held | theirs.guarded), held & ours.others, self._placed
        score, on_king, zone = 0.0, 0, theirs.king.zone
        tiles, attacks = [pieces, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 0]
        for tile in TILES_IN[pieces]:
            piece = placed[cells[tile]][tile] or self._place(cells[tile], tile)
            reached = piece.beyond[occupied & piece.blockers]
            score += piece.scores[(reached & free).bit_count()]
            tiles[piece.kind] |= piece.tiles
            attacks[piece.kind] |= reached
            if reached & zone:
                on_king += (reached & zone).bit_count()
        attacks[ANY_PIECE] = attacks[KNIGHT] | attacks[BISHOP] | attacks[ROOK] | attacks[QUEEN]
        for kind, posts, weight in ours.posts:
            if tiles[kind] & posts:
                score += self._blend(weight) * (tiles[kind] & posts).bit_count()
        if on_king:
            by_attacks = self._king_attack[tiles[QUEEN] > 0]
            score += by_attacks[min(on_king, len(by_attacks) - 1)]
        return score, tiles, attacks

    def _threats(
        self,
        army: _Army,
        ours: _Cover,
        held: TileSet,
        enemy: _Army,
        theirs: _Cover,
        occupied: TileSet,
    ) -> float:
        by_any, _, by_knights, by_bishops, by_rooks, by_queens = army[2]
        targets, king, unguarded = enemy[1], theirs.king, by_any & ~theirs.guarded
        safe = unguarded & ~(enemy[2][ANY_PIECE] | king.zone | held)
        majors = targets[ROOK] | targets[QUEEN]
        by_pawn, by_minor, on_unguarded, knight_check, bishop_check, rook_check, queen_check = (
            self._threat_weights
        )
        score = on_unguarded * (unguarded & (occupied ^ held)).bit_count()
        if tiles := ours.guarded & targets[ANY_PIECE]:
            score += by_pawn * tiles.bit_count()
        if tiles := (by_knights | by_bishops) & majors:
            score += by_minor * tiles.bit_count()
        if tiles := safe & king.knight_checks & by_knights:
            score += knight_check * tiles.bit_count()
        if tiles := safe & king.diagonal.span:
            tiles &= king.diagonal.beyond[occupied & king.diagonal.blockers]
            score += bishop_check * (tiles & by_bishops).bit_count()
            score += queen_check * (tiles & by_queens).bit_count()
        if tiles := safe & king.straight.span:
            tiles &= king.straight.beyond[occupied & king.straight.blockers]
            score += rook_check * (tiles & by_rooks).bit_count()
            score += queen_check * (tiles & by_queens).bit_count()
        return score

    def _place(self, cell: int, tile: int) -> _PlacedPiece:
        kind, reach = cell & KIND, self._board.attack_table.reach(cell, tile)
        mobility = self._board.weights[f"{PIECE_NAMES[kind]} mobility"]
        scores = [
            self.placement[cell][tile] + self._blend(capped(mobility, moves))
            for moves in range(reach.span.bit_count() + 1)
        ]
        piece = _PlacedPiece(kind, 1 << tile, reach.blockers, reach.beyond, scores)
        self._placed[cell][tile] = piece
        return piece

    def _place_king(self, tile: int, colour: int) -> _King:
        table, enemy = self._board.attack_table, colour ^ BLACK
        zone, knights = table.reach(KING, tile).span | 1 << tile, table.leaps_to(tile, enemy)
        lines = table.reach(BISHOP, tile), table.reach(ROOK, tile)
        return _King(tile, zone, knights[KNIGHT | enemy], *lines)

    @_remembered
    def _shadows(self, extras: bytes) -> float:
        first = len(self._board.tiles) - len(extras)
        return sum(
            self.placement[cell][tile] * (-1 if cell & BLACK else 1)
            for tile, cell in enumerate(extras, first)
            if PAWN < cell & KIND < KING
        )

    @_remembered
    def _pawns(self, cells: bytes, colour: int) -> tuple[float, TileSet, TileSet]:
        """One side's: their score, the live ones, and what those guard."""
        tiles, score, guarded = tiles_holding(cells, OF_COLOUR[colour]), 0.0, 0
        for tile in each_tile(tiles):
            score += self.placement[cells[tile]][tile]
            guarded |= self._board.span(cells[tile], tile)
        chain = self._blend(self._board.weights["pawn guarded by a pawn"][0])
        score += chain * (tiles & guarded).bit_count()
        return score, tiles & self._board.attack_table.tiles, guarded

    @_remembered
    def _pawns_and_kings(self, cells: bytes) -> tuple[float, _Cover, _Cover]:
        white_score, white, white_guards = self._pawns(cells.translate(_WHITE_PAWNS), WHITE)
        black_score, black, black_guards = self._pawns(cells.translate(_BLACK_PAWNS), BLACK)
        board, white_king, black_king = self._board, cells.index(KING), cells.index(KING | BLACK)
        white_structure, black_structure, white_posts, black_posts = board.structure(white, black)
        whites = total(board.king_and_pawns(WHITE, white, black, white_king, black_king))
        blacks = total(board.king_and_pawns(BLACK, black, white, black_king, white_king))
        lead = white_score + self.placement[KING][white_king]
        lead -= black_score + self.placement[KING | BLACK][black_king]
        lead += self._blend(white_structure) + self._blend(whites)
        lead -= self._blend(black_structure) + self._blend(blacks)
        return (
            lead,
            _Cover(
                ~(white | 1 << white_king), white_guards, white_posts, self._king(white_king, WHITE)
            ),
            _Cover(
                ~(black | 1 << black_king), black_guards, black_posts, self._king(black_king, BLACK)
            ),
        )


def _blended_table(boards: Boards, phase: float) -> dict[int, list[float]]:
    """By cell and tile, for the owner."""
    blended = {cell: [0.0] * len(row) for cell, row in boards[0][0].table.items()}
    for board, share in boards:
        early, late = share * phase, share * (1 - phase)
        for cell, row in blended.items():
            pairs = zip(row, board.table[cell], strict=True)
            blended[cell] = [so_far + own[0] * early + own[1] * late for so_far, own in pairs]
    return blended


_EARLY, _LATE = 0.875, 0.375  # the phases at which gains are guessed


class WeighedBoards:
    """The boards on which a position is judged, each with its share of the score."""

    def __init__(self, *shares: tuple[BoardEvaluator, float]) -> None:
        """The live board comes first."""
        self.shares, self.live = shares, shares[0][0]
        self.scorer = cache(partial(Scorer, shares))  # by phase

    @cached_property
    def placement(self) -> list[dict[int, list[int]]]:
        """Early in the game and late, by cell and tile."""
        tables = (self.scorer(phase).placement for phase in (_EARLY, _LATE))
        return [{cell: [*map(round, row)] for cell, row in table.items()} for table in tables]

    @cached_property
    def exchange_values(self) -> list[int]:
        """By kind, as `loses_exchange` wants them."""
        values = [
            round(sum(share * sum(board.value(kind)) / 2 for board, share in self.shares))
            for kind in range(PAWN, KING)
        ]
        return [0, *values, 100 * max(values)]
