"""The lessons. The player has White, and the real rules judge each goal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules import Game, Move, Outcome
from rules.geometry import Tile
from rules.position import SHIFT, king_tile

LessonState = Literal["under way", "solved", "failed"]


def _took_everything(game: Game) -> bool:
    return sum(piece.side == "black" for piece in game.position.pieces().values()) == 1


def _shifted(game: Game) -> bool:
    return SHIFT in game.moves


def _promoted(game: Game) -> bool:
    return any(move.promotion for move in game.moves)


def _made_a_shadow(game: Game) -> bool:
    position = game.position
    return any(tile not in position.geometry.shades for tile in position.pieces())


def _won(game: Game) -> bool:
    return bool((outcome := game.outcome()) and outcome.winner == "white")


def _mated(game: Game) -> bool:
    return game.outcome() == Outcome("white", "checkmate")


@dataclass(frozen=True)
class Lesson:
    id: str  # stored in the settings, so it never changes
    title: str
    text: str
    goal: str
    takeaway: str
    hint: str  # after a miss
    fen: str
    moves: int = 1  # the most that the player may take
    stars: tuple[Tile, ...] = ()  # all to be landed on
    reached: Callable[[Game], bool] = lambda game: True
    view: str = "atlas"  # the disk, where the lesson is about curvature itself
    rules: str = "curvature"

    def stars_left(self, game: Game) -> tuple[Tile, ...]:
        visited = {move.target for move in game.moves[::2]}
        return tuple(star for star in self.stars if star not in visited)

    def moves_left(self, game: Game) -> int:
        return self.moves - len(game.moves[::2])

    def progress(self, game: Game) -> LessonState:
        if not self.stars_left(game) and self.reached(game):
            return "solved"
        return "under way" if self.moves_left(game) and not game.outcome() else "failed"


def waiting_move(game: Game) -> Move:
    """Black's reply: the king paces between anchors, and keeps out of the lesson's way."""
    position = game.position
    came_from = game.moves[-2].origin if len(game.moves) > 1 else None
    return min(
        game.legal_moves(),
        key=lambda move: (
            move.origin != king_tile(position, "black"),
            move.target in position.doomed,
            bool(position.captured_tile(move)),
            move.target != came_from,
            position.geometry.shades.get(move.target) == "extra",
            str(move),
        ),
    )


LESSONS = (
    Lesson(
        "shift",
        "Two boards, one game",
        "The same pieces stand on a flat board and on a curved one. Preview the curved board to "
        "watch each square flow into its tile.",
        "Preview the curved board ({PREVIEW}), then shift to it ({SHIFT}).",
        "A shift takes your turn. The big picture is the atlas, where no tile is small. The disk "
        "beside it is the same board with true angles. {SWAP_VIEW} swaps them.",
        "Press {SHIFT} twice, or click Preview curved and then Shift.",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        reached=_shifted,
    ),
    Lesson(
        "corner",
        "Five squares round a corner",
        "Every tile is a square of the same size; the disk only makes far ones look small. But "
        "here five squares meet at a corner, not four.",
        "Walk the rook round one of its corners, landing on every star.",
        "It took five steps to come home. That extra room is why lines spread apart.",
        "One tile at a time: e4, e3, d3, d4, and back to z0.",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1 curved 0 Rz0",
        5,
        ("e4", "e3", "d3", "d4", "z0"),
        view="disk",
    ),
    Lesson(
        "rook",
        "The rook goes straight",
        "A rook leaves each tile by the edge opposite the one it entered. Select it, "
        "and point at a ring to see the route there.",
        "Capture the black knight in one move.",
        "From d1 to a4 is a straight line here, though the disk bends it into an arc.",
        "Select the rook, and look for red corners round the knight.",
        "4k3/8/8/8/n7/8/8/3RK3 w - - 0 1 curved",
        reached=_took_everything,
        view="disk",
    ),
    Lesson(
        "bishop",
        "The bishop zig-zags",
        "A bishop turns left and right by turns and lands on every second tile. It sails over "
        "whatever stands on the tiles between.",
        "Capture the black rook in one move.",
        "Your pawns stood on tiles that the bishop only crossed. Only landing tiles block it.",
        "Select the bishop and look for red corners among the badges.",
        "4k3/8/8/3P4/3P4/3B4/8/4K3 w - - 0 1 curved 0 rz43",
        reached=_took_everything,
        view="disk",
    ),
    Lesson(
        "knight",
        "The knight cannot jump back",
        "A knight goes two tiles straight, then one sideways. One and then two is a different "
        "leap here, and not allowed.",
        "Land on both stars in two moves.",
        "From f5 there was no way back to d4, so a knight can attack a knight in safety.",
        "Go to f5 first.",
        "4k3/8/8/8/3N4/8/8/4K3 w - - 0 1 curved",
        2,
        ("f5", "g3"),
    ),
    Lesson(
        "queen",
        "The queen has twelve routes",
        "She has the rook's four straight lines and the bishop's eight zig-zags.",
        "Capture both black pieces in two moves.",
        "One zig-zag and one straight line.",
        "Take the knight on z3 first.",
        "4k3/8/8/8/3Q4/7n/8/4K3 w - - 0 1 curved 0 nz3",
        2,
        reached=_took_everything,
    ),
    Lesson(
        "king",
        "The king has more room",
        "A king steps to any tile that shares an edge or a corner with its own: up to twelve, "
        "where the flat board has eight.",
        "Reach the star in two moves.",
        "A step across a corner covers the most ground.",
        "Go by way of the centre tile, z0.",
        "4k3/8/8/8/8/3K4/8/8 w - - 0 1 curved",
        2,
        ("f5",),
    ),
    Lesson(
        "pawn",
        "Why pawns veer off",
        "A pawn goes the way its arrow points, and straight lines diverge. Select this one: pushed "
        "on, it meets a dead end. A capture aims it anew.",
        "Promote the pawn in five moves.",
        "A pawn promotes on the far rank, or on facing the rim in the opponent's half.",
        "Begin by capturing the knight on z0.",
        "4k3/8/8/8/8/4P3/8/4K3 w - - 0 1 curved 0 nz0",
        5,
        reached=_promoted,
        view="disk",
    ),
    Lesson(
        "shadow",
        "Shadows",
        "The purple extra tiles are missing from the flat board. While the game is flat, a piece "
        "left on one is a shadow, which can neither act nor be harmed.",
        "Move the rook to an extra tile, then shift to flat.",
        "The rook is still there, and wakes as soon as the board curves again.",
        "Choose a tile with a double ring, then press {SHIFT} twice.",
        "4k3/8/8/8/3R4/8/8/4K3 w - - 0 1 curved",
        2,
        reached=_made_a_shadow,
    ),
    Lesson(
        "escape",
        "Escape check by a shift",
        "In orthodox chess this is checkmate. But the rook's line exists only on the flat board.",
        "Get out of check.",
        "It is only mate if the shift is locked, or the king is attacked on both boards.",
        "No piece can help. Preview the curved board.",
        "4k3/8/8/8/8/8/5PPP/r5K1 w - - 0 1",
        reached=_shifted,
    ),
    Lesson(
        "mate",
        "Mate by a shift",
        "A king on the rim has few tiles to run to. A shift can give check, and it locks the "
        "shift, so your opponent cannot shift back.",
        "Checkmate in one move.",
        "Before every move, look at both boards.",
        "No flat move mates. Preview the curved board, and read what a shift would do.",
        "6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1",
        reached=_mated,
    ),
    Lesson(
        "collapse",
        "Collapse: the rim falls in",
        "In Collapse the cracked ring falls when the count under the board runs out, with all that "
        "stands on it. A king that falls loses.",
        "In two moves, shut the black king out on the rim and bring your own in.",
        "Two more rings fall later. Get to the centre first, and keep the other king out.",
        "First put the rook on b7, to guard the way in. Then step your king to rank 2.",
        "4k3/8/p6p/8/8/8/P6P/1R2K3 w - - 0 15 flat 2",
        2,
        reached=_won,
        rules="collapse",
    ),
    Lesson(
        "three-check",
        "Three-check: a shift counts",
        "In Three-check the third check wins. The red marks by each name count them, and you have "
        "given one already.",
        "Give two more checks in two moves, the first of them by a shift.",
        "Any check counts, even one that loses the piece. Guard your king on both boards.",
        "Press {SHIFT} twice. Then point at the queen's destinations until the card says check.",
        "6k1/5ppp/8/5Q2/8/8/5PPP/6K1 w - - 0 1 +1+0",
        2,
        reached=lambda game: _won(game) and _shifted(game),
        rules="three-check",
    ),
)
