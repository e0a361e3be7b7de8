"""The lessons. The player has White, and the real rules judge each goal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from rules import Game, Move, Outcome
from rules.geometry import Tile
from rules.position import SHIFT, king_tile

LessonState = Literal["under way", "solved", "failed"]
_HOW_TO_SHIFT = "To shift, choose the Shift button twice, or press {BACK} and then {CONFIRM} twice."


def _took_the_pieces(game: Game) -> bool:
    """Black keeps its pawns, since a bare king would end the game."""
    pieces = game.position.pieces().values()
    return all(piece.kind in ("king", "pawn") for piece in pieces if piece.side == "black")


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
    id: str  # stored in the player's progress, so it never changes
    title: str
    text: str
    goal: str
    takeaway: str
    hint: str  # after a miss
    fen: str
    moves: int = 1  # the most that the player may take
    stars: tuple[Tile, ...] = ()  # all to be landed on
    reached: Callable[[Game], bool] = lambda game: True
    view: str = "atlas"  # the disk or the globe, where the lesson is about curvature itself
    rules: str = "pocket"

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


_POCKET = (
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
        "8/1rnqknr1/1pppppp1/8/8/1PPPPPP1/1RNQKNR1/8 w - - 0 1",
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
        "8/3k4/1p4p1/8/8/6P1/2K5/8 w - - 0 1 curved 0 Rz0",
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
        "8/4k3/1p4p1/8/1n6/6P1/3RK3/8 w - - 0 1 curved",
        reached=_took_the_pieces,
    ),
    Lesson(
        "bishop",
        "The bishop zig-zags",
        "A bishop goes one along a line and one across, again and again, turning left and right in "
        "turn. It may land on every second tile, and passes over the others.",
        "Capture the black rook in one move.",
        "Your pawns stood on tiles that the bishop only crossed. Only landing tiles block it.",
        "Select the bishop. One of its zig-zags passes over both pawns and ends on the rook.",
        "8/5k2/1p1r2p1/3P4/3P4/3B4/4K3/8 w - - 0 1 curved",
        reached=_took_the_pieces,
    ),
    Lesson(
        "knight",
        "The knight cannot jump back",
        "A knight leaps two along a line and then one across. One along and then two across leads "
        "somewhere else here, and is not allowed.",
        "Land on both stars in two moves.",
        "Its first leap had no way back, so here a knight can attack a knight in safety.",
        "Only one star is a leap away: two along, through the centre, and one across.",
        "8/1k6/1p6/1p6/3N4/6P1/4K3/8 w - - 0 1 curved",
        2,
        ("f5", "d6"),
    ),
    Lesson(
        "queen",
        "The queen has twelve routes",
        "She follows a line like a rook, or zig-zags like a bishop: one along and one across.",
        "Capture both black knights in two moves.",
        "One zig-zag and one line. In the open she has four ways along and eight zig-zags.",
        "A zig-zag through the centre reaches one knight. From there, a line leads to the other.",
        "8/8/1k4p1/1p6/3Q4/6P1/3K4/8 w - - 0 1 curved 0 nz3,nz2",
        2,
        reached=_took_the_pieces,
    ),
    Lesson(
        "anchors",
        "Kings keep to anchors",
        "A king steps to any tile that touches its own, even at a corner. But he keeps to the "
        "anchors, the tiles that both boards share, and never steps on a purple one.",
        "Walk the king to the star in three moves.",
        "A king cannot take or guard a piece on a purple tile, even right beside him.",
        "The purple centre is closed to him. Go round it, on either side.",
        "8/1k6/1p4p1/8/8/1P1K2P1/8/8 w - - 0 1 curved",
        3,
        ("e6",),
    ),
    Lesson(
        "pawn",
        "A pawn follows its line",
        "A pawn follows its line, the way its arrow points, and this one's leads to a dead end. It "
        "captures one along and one across, which puts it on another line.",
        "Promote the pawn in four moves.",
        "A pawn promotes where its line ends in the opponent's half, or on the far rank.",
        "Begin by capturing the knight in the centre. Then follow the new line to its end.",
        "8/2k5/1p6/1p6/8/1P2P3/3K4/8 w - - 0 1 curved 0 nz0",
        4,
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
        "8/3k4/1p4p1/8/3R4/6P1/4K3/8 w - - 0 1 curved",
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
        "8/4k3/4p3/8/8/5PP1/1r4K1/8 w - - 0 1",
        reached=_shifted,
    ),
    Lesson(
        "mate",
        "The lock",
        "After a shift, the shift is locked for two moves. So if your shift gives check, your "
        "opponent cannot shift back out of it.",
        "Checkmate in one move.",
        "Black would be safe on the flat board, but the shift is locked. Before every move, look "
        "at both boards.",
        "No flat move mates. Choose Shift once to see the curved board, and read what it would do.",
        "8/5k2/1p6/4Q3/8/2R5/4K3/8 w - - 0 1",
        reached=_mated,
    ),
    Lesson(
        "bare-king",
        "A bare king loses",
        "You need not give checkmate: taking every piece but the king wins too. Black's last piece "
        "is a shadow, and a shadow still counts.",
        "Win in two moves.",
        "Guard your own last piece as you would your king. Now you know all of Pocket.",
        "Shift, which brings the knight back. Then follow the rook's line to the centre.",
        "8/3k4/8/8/8/6P1/1R2K3/8 w - - 0 1 flat 0 nz0",
        2,
        reached=_won,
    ),
)
_WORLDS = (
    Lesson(
        "sphere",
        "Sphere: three squares round a corner",
        "This board is the surface of a cube, blown up into a globe. At each of the cube's eight "
        "corners only three squares meet.",
        "Walk the rook round the corner, landing on every star.",
        "Home in three steps, where the flat board takes four and Pocket five. That missing room "
        "is why lines come back round.",
        "Go one tile at a time, from star to star, and end where you began.",
        "7k/6pp/8/8/8/2R2P2/5K2/8 w - - 0 1 curved",
        3,
        ("b3", "c2", "c3"),
        view="globe",
        rules="sphere",
    ),
    Lesson(
        "cylinder",
        "Cylinder: check both ways round",
        "The left and right sides are joined, so every rank is a ring. On the flat board, the "
        "knight could block a check along the back rank.",
        "Checkmate in one move.",
        "The rook checks from the left and from the right at once. The knight can block only one.",
        "Move the rook straight up to the king's rank.",
        "4k3/3ppp2/3n4/8/8/8/1R2P3/4K3 w - - 0 1 curved",
        reached=_mated,
        rules="cylinder",
    ),
    Lesson(
        "torus",
        "Torus: four corners are one",
        "The sides are joined, and so are the top and bottom. Black's pawns shield the rook from "
        "the front, but there is no wall behind it.",
        "Capture the black rook in one move.",
        "The bishop left by one corner and came in at the opposite one. Here the four corners meet "
        "at one point.",
        "Send the bishop away from the rook, through the corner behind it.",
        "8/4k1r1/5ppp/8/8/2B5/3PK3/8 w - - 0 1 curved",
        reached=_took_the_pieces,
        rules="torus",
    ),
    Lesson(
        "mobius",
        "Möbius strip: a pawn turns round",
        "The sides are joined with a flip, so what leaves high on the right comes in low on the "
        "left, upside down.",
        "Capture the knight, and then promote the pawn.",
        "The pawn came out facing the other way, and promoted on your own first rank.",
        "Capture across the right side. Then follow the pawn's arrow.",
        "8/4k3/3pp2P/8/8/4P3/n3K3/8 w - - 0 1 curved",
        2,
        reached=lambda game: _took_the_pieces(game) and _promoted(game),
        rules="mobius",
    ),
    Lesson(
        "klein",
        "Klein bottle: a bishop changes colour",
        "The top and bottom are joined, and the sides are joined with a flip. Your bishop stands "
        "on a dark square, and the star on a light one.",
        "Land on the star in one move.",
        "Each time it crosses the flip, a bishop changes colour. No square is safe from it.",
        "Go up and to the right. Beyond the flip, the diagonal leads down.",
        "8/8/4pk2/4p3/8/6B1/5P2/4K3 w - - 0 1 curved",
        stars=("c2",),
        rules="klein",
    ),
)
_CURVATURE = (
    Lesson(
        "king",
        "Curvature: the king has more room",
        "Curvature has one more ring of tiles than Pocket, and there a king may step on the purple "
        "ones too.",
        "Reach the star in two moves.",
        "While either king stands on a purple tile, nobody can shift to the flat board.",
        "Go by way of the purple centre, which touches your tile at a corner.",
        "4k3/8/8/8/8/3K4/8/8 w - - 0 1 curved",
        2,
        ("f5",),
        rules="curvature",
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
COURSES = {"Pocket": _POCKET, "Other worlds": _WORLDS, "Curvature": _CURVATURE}
LESSONS = tuple(lesson for course in COURSES.values() for lesson in course)


def course_of(lesson: Lesson) -> str:
    return next(name for name, course in COURSES.items() if lesson in course)
