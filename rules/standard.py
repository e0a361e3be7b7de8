"""Orthodox chess, drawn at once where the laws would let a player claim."""

from collections.abc import Mapping
from typing import Self

from chess import KING, STARTING_FEN

from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, LETTERS
from rules.orthodox.draft import ChessDraft
from rules.orthodox.explainer import ChessExplainer
from rules.orthodox.fen import check_armies, check_flat_pawns, check_waiting_king, parse_fen
from rules.orthodox.notation import AlgebraicNotation, flat_san
from rules.position import Move, Outcome, RulesError, Side
from rules.rule_set import HelpTopic, RuleSet
from rules.words import quoted

# Enough for forced lines, and for two kings that wander behind locked pawns. A count and not a
# time, since both ends of a LAN game must get the same answer.
_MOST_ARRANGEMENTS = 100  # of all the pieces but the kings
_MOST_POSITIONS = 10_000
_KINGS = bytes([KING, KING | BLACK])
_WITHOUT_KINGS = bytes.maketrans(_KINGS, bytes(2))


def may_mate(start: FlatPosition, side: Side) -> bool:
    """By any series of legal moves (FIDE's article 6.9). False only if every line was followed."""
    waiting, seen = [start], {start.key}
    has_material: dict[bytes, bool] = {}
    for position in waiting:
        if (pieces := position.cells.translate(_WITHOUT_KINGS)) not in has_material:
            has_material[pieces] = not position.board.has_insufficient_material(side == "white")
        if len(has_material) > _MOST_ARRANGEMENTS or len(seen) > _MOST_POSITIONS:
            return True
        if not has_material[pieces]:
            continue
        moves = position.quick_moves()
        if not moves and position.turn != side and position.in_check():
            return True
        for after in map(position.after, moves):
            if after.key not in seen:
                seen.add(after.key)
                waiting.append(after)
    return False


_CANNOT_MATE_ALONE = bytes([0, *(LETTERS[letter] for letter in "KkBbNn")])


class StandardPosition(FlatPosition):
    @classmethod
    def parse(cls, text: str, _options: Mapping[str, str]) -> Self:
        cells, board, further = parse_fen(text)
        if further:
            is_curvature = further[0].lower() in ("flat", "curved")
            hint = " That field belongs to Curvature." if is_curvature else ""
            raise RulesError(f"A standard position cannot go on with {quoted(further[0])}.{hint}")
        check_armies(cells)
        check_flat_pawns(board)
        position = cls.of(cells, board)
        check_waiting_king(position)
        return position

    def can_win(self, side: Side) -> bool:
        return may_mate(self, side)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if (
            not self.cells.translate(None, _CANNOT_MATE_ALONE)
            and self.board.is_insufficient_material()
        ):
            return Outcome(None, "insufficient-material")
        fifty_moves = Outcome(None, "fifty-move") if self.halfmoves >= 100 else None
        return super().outcome_by_rule(occurrences) or fifty_moves


class StandardNotation(AlgebraicNotation[StandardPosition]):
    def piece_move_san(self, move: Move) -> str:
        return flat_san(self.position, move)


_HELP = (
    HelpTopic(
        "Orthodox chess",
        "White moves first. Win by checkmate: attack the king so that no move can save it. "
        "Castling, en passant and promotion are as usual. Select any piece to see how it moves.",
        STARTING_FEN,
    ),
    HelpTopic(
        "Draws",
        "The game is drawn at once, with no claim, by stalemate, by too few pieces to mate, when a "
        "position stands for the third time, and after fifty moves with no capture or pawn move.",
    ),
)
STANDARD = RuleSet(
    id="standard",
    name="Standard",
    family="Orthodox",
    summary="Orthodox chess on the flat board, with no shift.",
    parse_position=StandardPosition.parse,
    explainer=ChessExplainer,
    notation=StandardNotation,
    draft=ChessDraft.of,
    help=_HELP,
)
RULE_SETS = (STANDARD,)
