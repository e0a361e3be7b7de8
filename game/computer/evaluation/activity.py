"""What the pieces do together on one board: their mobility, threats and attack on the king.

It changes with every move, so it is the slow part of a score. Its loops add the two phases by hand.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from chess import BISHOP, KNIGHT, QUEEN, ROOK

from game.computer.evaluation.weights import Score, Weights, capped
from rules.orthodox.attack_table import Reach
from rules.orthodox.tile_sets import TileSet

ANY_PIECE = 0
Post = tuple[int, TileSet, Score]  # a kind of piece, some tiles, and what it gains on each of them

# In the order in which `_threats` finds them. Each counts once for every tile.
_THREATS = (
    "pawn attacks a piece",
    "minor attacks a major",
    "rook attacks the queen",
    "attacks what no pawn guards",
    "attacks a loose piece",
    "attacks a loose pawn",
    "safe knight check",
    "safe bishop check",
    "safe rook check",
    "safe queen check",
    "attacks beside the king what only it guards",
)


@dataclass(frozen=True, slots=True)
class King:
    """One that is a shadow has no tiles here."""

    tile: int
    tiles: TileSet
    beside: TileSet
    knight_checks: TileSet
    diagonals: Reach
    straights: Reach


@dataclass(slots=True)
class Pawns:
    """One side's, with its king."""

    count: int  # with any shadows
    tiles: TileSet
    guarded: TileSet
    posts: Sequence[Post]
    king: King


@dataclass(slots=True)
class Pieces:
    """One side's knights, bishops, rooks and queens."""

    score: Score
    cells: bytes  # in order of kind, with any shadows
    tiles: TileSet
    of_kind: Sequence[TileSet]
    # Each one's kind, the two parts of its Reach, and its score by the moves that it has.
    movers: Sequence[tuple[int, TileSet, Callable[[TileSet], TileSet], Sequence[Score]]]


class Activity:
    def __init__(self, weights: Weights) -> None:
        self._threat_weights = [weights[name][0] for name in _THREATS]
        self._king_attack = weights["attacks on the king"], weights["attacks with a queen"]

    def score(self, white_pawns: Pawns, black_pawns: Pawns, white: Pieces, black: Pieces) -> Score:
        """For White."""
        white_held = white.tiles | white_pawns.tiles | white_pawns.king.tiles
        black_held = black.tiles | black_pawns.tiles | black_pawns.king.tiles
        occupied = white_held | black_held
        white_moves, whites = self._moves(white, white_pawns, black_pawns, white_held, occupied)
        black_moves, blacks = self._moves(black, black_pawns, white_pawns, black_held, occupied)
        white_threats = self._threats(
            whites, white_pawns, white_held, blacks, black_pawns, black, occupied
        )
        black_threats = self._threats(
            blacks, black_pawns, black_held, whites, white_pawns, white, occupied
        )
        return (
            white_moves[0] + white_threats[0] - black_moves[0] - black_threats[0],
            white_moves[1] + white_threats[1] - black_moves[1] - black_threats[1],
        )

    def _moves(
        self, pieces: Pieces, pawns: Pawns, enemy: Pawns, held: TileSet, occupied: TileSet
    ) -> tuple[Score, list[TileSet]]:
        """One side's score for mobility, posts and the king's zone, and its attacks by kind."""
        free, zone = ~(held | enemy.guarded), enemy.king.beside | enemy.king.tiles
        middlegame = endgame = 0.0
        attacks, on_king = [0] * (QUEEN + 1), 0
        for kind, blockers, reach, mobility in pieces.movers:
            reached = reach(occupied & blockers)
            early, late = mobility[(reached & free).bit_count()]
            middlegame += early
            endgame += late
            attacks[kind] |= reached
            on_king += (reached & zone).bit_count()
        attacks[ANY_PIECE] = attacks[KNIGHT] | attacks[BISHOP] | attacks[ROOK] | attacks[QUEEN]
        of_kind = pieces.of_kind
        for kind, tiles, (early, late) in pawns.posts:
            if posted := of_kind[kind] & tiles:
                middlegame += early * posted.bit_count()
                endgame += late * posted.bit_count()
        if on_king:
            early, late = capped(self._king_attack[bool(of_kind[QUEEN])], on_king - 1)
            middlegame += early
            endgame += late
        return (middlegame, endgame), attacks

    def _threats(
        self,
        attacks: Sequence[TileSet],
        pawns: Pawns,
        held: TileSet,
        enemy_attacks: Sequence[TileSet],
        enemy_pawns: Pawns,
        enemy: Pieces,
        occupied: TileSet,
    ) -> Score:
        king, (by_any, _, by_knights, by_bishops, by_rooks, by_queens) = enemy_pawns.king, attacks
        unguarded = ~(enemy_attacks[ANY_PIECE] | enemy_pawns.guarded)
        loose = unguarded & ~king.beside
        struck, safe = (by_any | pawns.king.beside) & loose, loose & ~held
        diagonals = king.diagonals[1](occupied & king.diagonals[0]) & safe
        straights = king.straights[1](occupied & king.straights[0]) & safe
        found = (
            pawns.guarded & enemy.tiles,
            (by_knights | by_bishops) & (enemy.of_kind[ROOK] | enemy.of_kind[QUEEN]),
            by_rooks & enemy.of_kind[QUEEN],
            by_any & (occupied ^ held) & ~enemy_pawns.guarded,
            struck & enemy.tiles,
            struck & enemy_pawns.tiles,
            by_knights & king.knight_checks & safe,
            by_bishops & diagonals,
            by_rooks & straights,
            by_queens & (diagonals | straights),
            by_any & king.beside & unguarded,
        )
        middlegame = endgame = 0.0
        for tiles, (early, late) in zip(found, self._threat_weights, strict=True):
            if tiles:
                middlegame += early * tiles.bit_count()
                endgame += late * tiles.bit_count()
        return middlegame, endgame
