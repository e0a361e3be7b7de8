"""The pieces are judged on both boards, since either may be live two moves from now."""

from collections.abc import Iterator
from functools import lru_cache

from chess import BISHOP, KING, KNIGHT, PAWN, PIECE_NAMES, QUEEN, ROOK

from game.computer.evaluation.board_evaluator import (
    BoardEvaluator,
    Posts,
    Score,
    Term,
    Weights,
    capped,
    load_weights,
    total,
)
from game.computer.evaluation.flat_board import FlatBoardEvaluator
from game.computer.evaluation.orthodox import Army, OrthodoxEvaluator
from game.computer.evaluation.scorer import WeighedBoards
from rules.board import Step, far_rank
from rules.geometry import distances
from rules.orthodox.cells import BLACK, HEADING, KIND, TileSet, side_of
from rules.position import SIDES
from rules.two_boards.boards import ANCHORS, BOARDS_KEPT, Boards, boards_of
from rules.two_boards.position import TwoBoardPosition

# How much the flat board counts: when live, when not, and when a king bars the way back.
_FLAT_SHARE, _CURVED_SHARE, _BARRED_SHARE = 0.62, 0.38, 0.25
_PROMOTING = (700, 700), (110, 150), (35, 55), (10, 20), (0, 5), (0, 0)  # by the steps needed
# A piece's mean number of moves on the empty boards that the weights were fitted on: the hyperbolic
# patch, rounded up, and the flat board.
_FITTED_MOVES = {KNIGHT: (2.5, 5.25), BISHOP: (6.3, 8.75), ROOK: (6.6, 14), QUEEN: (12.8, 22.75)}


class CurvedBoardEvaluator(BoardEvaluator):
    """For any `Board`. Each term follows from its lines, its centre and its halves."""

    def __init__(self, boards: Boards, weights: Weights | None = None) -> None:
        super().__init__(boards.curved.table, len(boards.names), weights or load_weights("curved"))
        self._boards = boards
        self._steps_out = distances(boards.board.centre, boards.board.touching)

    def value(self, kind: int) -> Score:
        """The more moves a piece has here, the nearer it is to its value on the flat board."""
        if kind not in _FITTED_MOVES:
            return super().value(kind)
        start = boards_of(self._boards.start, frozenset())
        if start is not self._boards:  # a fall leaves the values as they were
            return CurvedBoardEvaluator(start, self.weights).value(kind)
        few, many = _FITTED_MOVES[kind]
        share = min(1, max(0, (self.mean_moves(kind) - few) / (many - few)))
        flat = load_weights("flat")[f"{PIECE_NAMES[kind]} value"][0]
        return total([(super().value(kind), 1 - share), (flat, share)])

    def placement(self, cell: int, tile: int) -> Iterator[Term]:
        kind, side, weights, boards = cell & KIND, side_of(cell), self.weights, self._boards
        board, name, at = boards.board, PIECE_NAMES[kind], boards.names[tile]
        yield weights[f"{name}, for each step from the centre"][0], self._steps_out.get(at, 0) - 2
        yield weights[f"{name} outside its own half"][0], board.halves.get(at) != side
        if kind != PAWN:
            scope = self.moves_from(kind, tile) - self.mean_moves(kind)
            yield weights[f"{name}, for each move on an empty board"][0], scope
            return
        (_, *steps), promotes = board.pushes(side, Step(at, cell // HEADING))
        if promotes:
            yield capped(weights["pawn, by its steps to promote"], len(steps)), 1
        else:
            yield weights["pawn facing a dead end" if steps else "pawn at the rim"][0], 1

    def king_and_pawns(
        self, colour: int, ours: TileSet, theirs: TileSet, king: int, enemy_king: int
    ) -> Iterator[Term]:
        yield (
            self.weights["own pawn beside the king"][0],
            (self.span(KING, king) & ours).bit_count(),
        )


class _HoledFlatEvaluator(FlatBoardEvaluator):
    """With the home ranks gone, kings have no shelter and pawns a shorter way to go."""

    def __init__(self, boards: Boards) -> None:
        super().__init__(len(boards.names), boards.flat.generator.table)
        holes = boards.board.holes
        self._far_ranks = {
            side: int(min(far_rank(side, holes), default="a1")[1]) - 1 for side in SIDES
        }

    def placement(self, cell: int, tile: int) -> list[Term]:
        if tile >= ANCHORS or cell & KIND not in (PAWN, KING):
            return super().placement(cell, tile)
        steps = abs(self._far_ranks[side_of(cell)] - tile // 8)
        return [(_PROMOTING[min(steps, len(_PROMOTING) - 1)], cell & KIND == PAWN)]

    def pawn_structure(self, colour: int, ours: TileSet, theirs: TileSet) -> Iterator[Term]:
        return iter(())

    def king_and_pawns(
        self, colour: int, ours: TileSet, theirs: TileSet, king: int, enemy_king: int
    ) -> Iterator[Term]:
        return iter(())

    def posts(self, colour: int, ours: TileSet, theirs: TileSet) -> Posts:
        return ()


class _BothBoards:
    def __init__(self, boards: Boards) -> None:
        curved, table = CurvedBoardEvaluator(boards), boards.flat.generator.table
        has_home_ranks = not any(far_rank(side) <= boards.board.holes for side in SIDES)
        flat = (
            FlatBoardEvaluator(len(boards.names), table)
            if has_home_ranks
            else _HoledFlatEvaluator(boards)
        )
        self.flat = WeighedBoards((flat, _FLAT_SHARE), (curved, 1 - _FLAT_SHARE))
        self.curved = WeighedBoards((curved, 1 - _CURVED_SHARE), (flat, _CURVED_SHARE))
        self.barred = WeighedBoards((curved, 1 - _BARRED_SHARE), (flat, _BARRED_SHARE))


_both = lru_cache(BOARDS_KEPT)(_BothBoards)


class TwoBoardEvaluator(OrthodoxEvaluator[TwoBoardPosition]):
    def __init__(self, position: TwoBoardPosition) -> None:
        super().__init__(_both(boards_of(position.boards.start, frozenset())).flat)

    def boards(self, position: TwoBoardPosition) -> WeighedBoards:
        both = _both(position.boards)
        if position.is_flat:
            return both.flat
        extras = position.cells[ANCHORS:]
        return both.barred if KING in extras or KING | BLACK in extras else both.curved

    def can_mate(self, army: Army, enemy: Army) -> bool:
        """A lone rook, bishop or knight does not: the king shifts out of its nets."""
        return bool(army.pawns) or QUEEN in army.pieces or len(army.pieces) > 1
