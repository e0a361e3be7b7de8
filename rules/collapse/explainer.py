"""What is particular to Collapse, in plain words: holes, and what is about to fall."""

from collections.abc import Iterator

from rules.collapse.position import CollapsePosition
from rules.collapse.stages import stage_after
from rules.curvature.explainer import CurvatureExplainer
from rules.curvature.tiling import NUMBERS
from rules.explainer import Explanation, PieceEffect
from rules.geometry import Tile
from rules.orthodox.cells import KINDS_BY_VALUE, side_of
from rules.position import Move, Side, king_tile, opponent
from rules.words import counted, listed

_ALERT_TURNS = 4
_NAMED = 3  # more pieces than this are counted instead


class CollapseExplainer(CurvatureExplainer[CollapsePosition]):
    def alert(self) -> Explanation | None:
        position, mover = self.position, self.position.turn
        if not 0 < (turns := position.turns_to_fall(mover)) <= _ALERT_TURNS:
            return None
        lost = _doomed_pieces(position, mover)
        when = f"{mover.title()} has {counted(turns, 'turn')} before the ring falls"
        return Explanation(
            f"{mover.title()} to move: the outer ring is about to fall",
            (f"{when}, with {lost}." if lost else f"{when}, and no piece on it.",),
        )

    def effects(self, move: Move) -> list[PieceEffect]:
        effects = super().effects(move)
        if self.position.plies_to_fall == 1:
            pieces, doomed = self.position.before_fall(move).pieces(), self.position.doomed
            effects += [PieceEffect("fell", at, pieces[at]) for at in pieces if at in doomed]
        return effects

    def warning(self, move: Move) -> str:
        position, mover = self.position, self.position.turn
        if position.turns_to_fall(mover) != 1:
            return ""
        moved = position.before_fall(move)
        if (king := king_tile(moved, mover)) not in self.position.doomed:
            return ""
        if (outcome := position.after(move).outcome(1)) and outcome.winner == mover:
            return ""
        when = "this move" if position.plies_to_fall == 1 else "the reply"
        others = _doomed_pieces(moved, mover, but=king)
        return f"Your king on {king} falls with the rim after {when}." + (
            others and f" You would also lose {others}."
        )

    def why_illegal(self, move: Move) -> str:
        position = self.position
        if position.is_over:
            return "The game is over."
        if fallen := [tile for tile in (move.origin, move.target) if tile in position.holes]:
            return f"{fallen[0]} has fallen, so no piece can stand there."
        return self._crosses_hole(move) or super().why_illegal(move)

    def _crosses_hole(self, move: Move) -> str:
        position = self.position
        if position.is_flat or not {move.origin, move.target} <= NUMBERS.keys():
            return ""
        if not (cell := position.cell(move.origin)) or side_of(cell) != position.turn:
            return ""
        route = stage_after(0).curved.movement.route(cell, move.origin, move.target)
        holes = [tile for tile in route.tiles if tile in position.holes]
        return f"The way to {move.target} crosses {holes[0]}, which has fallen." if holes else ""

    def why_no_castling(self, *, kingside: bool) -> str:
        if self.position.holes:
            return "There is no castling once the home ranks have fallen."
        return super().why_no_castling(kingside=kingside)

    def describe_move(self, move: Move) -> Explanation:
        card = super().describe_move(move)
        if move.word and not self.position.can_shift():
            return card
        return Explanation(card.title, (*self._fall_sentences(move), *card.sentences))

    def _fall_sentences(self, move: Move) -> Iterator[str]:
        position, mover, doomed = self.position, self.position.turn, self.position.doomed
        moved, left = position.before_fall(move), position.plies_to_fall
        if position.turns_to_fall(mover) == 1:
            sides = [] if self.warning(move) else [mover]  # a warning lists the mover's losses
            for side in sides + [opponent(mover)] * (left == 1):
                if lost := _doomed_pieces(moved, side):
                    yield f"{side.title()} would lose {lost} in the fall."
        elif move.target in doomed:
            yield f"That tile falls {counted(left - 1, 'move')} later."
        elif move.origin in doomed:
            yield "It leaves the ring that falls next."

    def piece_sentences(self, tile: Tile) -> Iterator[str]:
        position, side = self.position, side_of(self.position.cell(tile))
        if tile in self.position.doomed:
            turns = position.turns_to_fall(side)
            yield (
                f"Its tile falls in {counted(position.plies_to_fall, 'move')}, so {side.title()} "
                f"has {counted(turns, 'turn') if turns else 'no turn'} before then."
            )
        if not position.is_over and NUMBERS[tile] in position.pawns_on_far_rank(side):
            yield f"It is on the far rank, so it becomes a queen when {side.title()} has moved."
        yield from super().piece_sentences(tile)


def _doomed_pieces(position: CollapsePosition, side: Side, but: Tile | None = None) -> str:
    """The most valuable by name, and a count of the rest."""
    doomed = sorted(
        (KINDS_BY_VALUE.index(piece.kind), tile)
        for tile, piece in position.pieces().items()
        if piece.side == side and tile in position.stage.doomed and tile != but
    )
    names = [f"the {KINDS_BY_VALUE[rank]} on {tile}" for rank, tile in doomed]
    if len(names) > _NAMED:
        names[_NAMED - 1 :] = [f"{len(names) - _NAMED + 1} more pieces"]
    return listed(names) if names else ""
