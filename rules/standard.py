"""Orthodox chess, drawn at once where the laws would let a player claim."""

from collections.abc import Mapping

from chess import KING, STARTING_FEN

from rules.fen import split_fields
from rules.modifiers import MODIFIERS, chosen, help_for, options_for
from rules.orthodox.box_position import FlatPosition
from rules.orthodox.cells import BLACK, LETTERS
from rules.orthodox.draft import ChessDraft
from rules.orthodox.explainer import ChessExplainer
from rules.orthodox.fen import check_armies, check_flat_pawns, check_waiting_king, parse_fen
from rules.orthodox.modified_position import ModifiedPosition, read_fields
from rules.orthodox.notation import AlgebraicNotation
from rules.orthodox.position import ChessPosition
from rules.position import SIDES, Outcome, RulesError, Side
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
    def can_win(self, side: Side) -> bool:
        return may_mate(self, side)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if (
            not self.cells.translate(None, _CANNOT_MATE_ALONE)
            and self.board.is_insufficient_material()
        ):
            return Outcome(None, "insufficient-material")
        return super().outcome_by_rule(occurrences) or _fifty_moves(self)


class ModifiedStandardPosition(ModifiedPosition):
    def can_win(self, side: Side) -> bool:
        return any(each.can_win(self, side) for each in self.modifiers) or self.live.can_win(side)

    def outcome_by_rule(self, occurrences: int) -> Outcome | None:
        if self.ending or not (draw := self.live.outcome_by_rule(occurrences)):
            return self.ending
        if any(each.can_win(self, side) for each in self.modifiers for side in SIDES):
            return super().outcome_by_rule(occurrences) or _fifty_moves(self)
        return draw


def _fifty_moves(position: ChessPosition) -> Outcome | None:
    return Outcome(None, "fifty-move") if position.halfmoves >= 100 else None


def _parse_position(text: str, options: Mapping[str, str]) -> ChessPosition:
    modifiers, fields = chosen(options), split_fields(text)
    for each in modifiers:
        fields = each.translated(fields)
    modifiers, text = read_fields(modifiers, fields)
    cells, board, further = parse_fen(text)
    if further:
        is_curvature = further[0].lower() in ("flat", "curved")
        hint = " That field belongs to Curvature." if is_curvature else ""
        raise RulesError(f"A standard position cannot go on with {quoted(further[0])}.{hint}")
    plain = StandardPosition.of(cells, board)
    position = (
        ModifiedStandardPosition(plain, modifiers, plain.numbers).loaded() if modifiers else plain
    )
    check_armies(position)
    check_flat_pawns(board)
    check_waiting_king(position)
    return position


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
_MODIFIERS = [each for each in MODIFIERS if not each.needs_two_boards]
STANDARD = RuleSet(
    id="standard",
    name="Standard",
    family="Orthodox",
    summary="Orthodox chess on the flat board, with no shift.",
    parse_position=_parse_position,
    explainer=ChessExplainer,
    notation=AlgebraicNotation,
    draft=ChessDraft.of,
    help=(*help_for(_MODIFIERS), *_HELP),
    options=options_for(_MODIFIERS),
)
