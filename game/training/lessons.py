"""The lessons. The player has White, and the real rules judge each goal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules import Game, Move, Outcome
from rules.geometry import Tile
from rules.position import SHIFT, king_tile

LessonState = Literal["under way", "solved", "failed"]
_HOW_TO_SHIFT = "To shift, choose the Shift button twice, or press {BACK} and then {CONFIRM} twice."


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
        "The same pieces stand on a flat board and on a curved one. The Shift button ({SHIFT}) "
        "first shows the other board, and then takes you there. It also heads the menu: press "
        "{BACK}, and then {CONFIRM} twice.",
        "Shift to the curved board.",
        "A shift takes your turn. The coloured lines are this board's ranks and files. The round "
        "close-up shows the same board with true angles, and {SWAP_VIEW} makes that the big one.",
        f"Leave the pieces where they are. {_HOW_TO_SHIFT}",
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
        "Go one tile at a time, from star to star, and end where you began.",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1 curved 0 Rz0",
        5,
        ("e4", "e3", "d3", "d4", "z0"),
        view="disk",
    ),
    Lesson(
        "rook",
        "The rook follows a line",
        "A rook follows a line, either way, and never turns onto another. Select it to see how far "
        "it can go.",
        "Capture the black knight in one move.",
        "Every line is straight on the board itself. Only the picture bends it.",
        "Follow the rook's line through every crossing. The knight stands at its far end.",
        "4k3/8/8/8/n7/8/8/3RK3 w - - 0 1 curved",
        reached=_took_everything,
    ),
    Lesson(
        "bishop",
        "The bishop zig-zags",
        "A bishop goes one along a line and one across, again and again, turning left and right in "
        "turn. It may land on every second tile, and passes over the others.",
        "Capture the black rook in one move.",
        "Your pawns stood on tiles that the bishop only crossed. Only landing tiles block it.",
        "Select the bishop. One of its zig-zags passes over both pawns and ends on the rook.",
        "4k3/8/8/3P4/3P4/3B4/8/4K3 w - - 0 1 curved 0 rz43",
        reached=_took_everything,
    ),
    Lesson(
        "knight",
        "The knight cannot jump back",
        "A knight leaps two along a line and then one across. One along and then two across leads "
        "somewhere else here, and is not allowed.",
        "Land on both stars in two moves.",
        "Its first leap had no way back, so here a knight can attack a knight in safety.",
        "Only one star is a leap away: two along, through the centre, and one across.",
        "4k3/8/8/8/3N4/8/8/4K3 w - - 0 1 curved",
        2,
        ("f5", "g3"),
    ),
    Lesson(
        "queen",
        "The queen has twelve routes",
        "She follows a line like a rook, or zig-zags like a bishop: one along and one across.",
        "Capture both black pieces in two moves.",
        "One zig-zag and one line. In the open she has four ways along and eight zig-zags.",
        "A zig-zag through the centre reaches one knight. From there, a line leads to the other.",
        "4k3/8/8/8/3Q4/7n/8/4K3 w - - 0 1 curved 0 nz3",
        2,
        reached=_took_everything,
    ),
    Lesson(
        "king",
        "The king has more room",
        "A king steps to any tile that touches its own, even at a corner. That is up to twelve, "
        "where the flat board has eight.",
        "Reach the star in two moves.",
        "A step across a corner covers the most ground.",
        "Go by way of the centre tile, which touches yours at a corner.",
        "4k3/8/8/8/8/3K4/8/8 w - - 0 1 curved",
        2,
        ("f5",),
    ),
    Lesson(
        "pawn",
        "A pawn follows its line",
        "A pawn follows its line, the way its arrow points, and this one's leads to a dead end. It "
        "captures one along and one across, which puts it on another line.",
        "Promote the pawn in five moves.",
        "A pawn promotes on the far rank, or where its line ends in the opponent's half.",
        "Begin by capturing the knight in the centre. Then follow the new line to its end.",
        "4k3/8/8/8/8/4P3/8/4K3 w - - 0 1 curved 0 nz0",
        5,
        reached=_promoted,
    ),
    Lesson(
        "shadow",
        "Shadows",
        "The purple extra tiles are missing from the flat board. While the game is flat, a piece "
        "left on one is a shadow, which can neither act nor be harmed.",
        "Move the rook to an extra tile, then shift to flat.",
        "The rook is still there, and wakes as soon as the board curves again.",
        f"Move to a purple tile, marked with a double ring. {_HOW_TO_SHIFT}",
        "4k3/8/8/8/3R4/8/8/4K3 w - - 0 1 curved",
        2,
        reached=_made_a_shadow,
    ),
    Lesson(
        "escape",
        "Escape check by a shift",
        "In orthodox chess this is checkmate. But on the curved board, no line joins the rook to "
        "your king.",
        "Get out of check.",
        "It is only mate if the shift is locked, or the king is attacked on both boards.",
        f"No piece can help. {_HOW_TO_SHIFT}",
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
        "No flat move mates. Choose Shift once to see the curved board, and read what it would do.",
        "6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1",
        reached=_mated,
    ),
    Lesson(
        "collapse",
        "Collapse: the rim falls in",
        "In Collapse the rust-red ring falls when the count above the board runs out, with all "
        "that stands on it. A king that falls loses.",
        "In two moves, shut the black king out on the rim and bring your own in.",
        "Two more rings fall later. Get to the centre first, and keep the other king out.",
        "First move the rook up to the seventh rank, to guard the way in. Then step your king up.",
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
        "Shift first. Then try the queen's destinations until you read that one gives check.",
        "6k1/5ppp/8/5Q2/8/8/5PPP/6K1 w - - 0 1 +1+0",
        2,
        reached=lambda game: _won(game) and _shifted(game),
        rules="three-check",
    ),
)
