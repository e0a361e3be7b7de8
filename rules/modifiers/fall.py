"""The fall: the outer rings of both boards drop away, one after another.

It keeps no state. The move number says what has fallen, and the position's boards lack those tiles.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import ClassVar, NamedTuple

from chess import KING, PAWN, QUEEN

from rules.board import Board
from rules.draft import Switch
from rules.explainer import Explanation, PieceEffect
from rules.geometry import Tile
from rules.modifier import ON_OFF, Ending, Modifier
from rules.options import Option
from rules.orthodox.cells import BLACK, COLOURS, HEADING, KIND, KIND_POINTS, KINDS_BY_VALUE, side_of
from rules.orthodox.fen import check_kings
from rules.orthodox.position import named
from rules.position import SIDES, Indicator, Move, Outcome, RulesError, Side, king_tile, opponent
from rules.rule_set import HelpTopic
from rules.two_boards.boards import BOARDS_KEPT, Boards, boards_of
from rules.two_boards.draft import TwoBoardDraft
from rules.two_boards.position import TwoBoardPosition
from rules.words import counted, listed

FALL_PLIES = {4: 31, 3: 50, 2: 70}  # each ring falls as this ply ends
_LAST_RING = min(FALL_PLIES)
_ALERT_TURNS = 4
_COUNTDOWN_FROM = 6  # moves before a fall; earlier, only every tenth is spoken
_NAMED = 3  # more pieces than this are counted instead
_RING, _COUNTDOWN = "Next ring to fall", "Moves until it falls"


class Stage(NamedTuple):
    """A board between two falls."""

    ring: int  # the outermost that stands
    doomed: frozenset[Tile]  # none after the last fall


@lru_cache(BOARDS_KEPT)
def stage_of(board: Board) -> Stage:
    standing = {tile: ring for tile, ring in board.rings.items() if tile not in board.holes}
    ring = max(standing.values(), default=0)
    return Stage(ring, frozenset(t for t in standing if standing[t] == ring >= _LAST_RING))


@lru_cache(BOARDS_KEPT)
def _boards_at(start: Board, ply: int) -> Boards:
    rings = {ring for ring, fall in FALL_PLIES.items() if fall <= ply}
    fallen = frozenset(tile for tile, ring in start.rings.items() if ring in rings)
    return boards_of(start, fallen - start.holes)


def _ply(turn: Side, move_number: int) -> int:
    """How many have been played."""
    return 2 * (move_number - 1) + (turn == "black")


def _timetable_ply(position: TwoBoardPosition) -> int:
    """How far the game has come, in the plies that `FALL_PLIES` counts."""
    ply = _ply(position.turn, position.move_number)
    for each in position.modifiers:
        if isinstance(each, Fall):
            return ply + each.head_start(position.boards.start)
    return ply


def plies_to_fall(position: TwoBoardPosition) -> int:
    """0 once the game is over. A null move brings no fall, so it may leave this at 1."""
    if position.ending:
        return 0
    fall = FALL_PLIES[stage_of(position.boards.board).ring]
    return max(1, fall - _timetable_ply(position))


def turns_to_fall(position: TwoBoardPosition, side: Side) -> int:
    return (plies_to_fall(position) + (side == position.turn)) // 2


def _ends_turn(position: TwoBoardPosition, move: Move) -> bool:
    return not move.word or position.after(move).turn != position.turn


def _standing(boards: Boards, cells: bytes) -> bytes:
    placed = zip(boards.names, cells, strict=True)
    return bytes(0 if tile in boards.board.holes else cell for tile, cell in placed)


@lru_cache(BOARDS_KEPT)
def _far_rank(boards: Boards, side: Side) -> list[int]:
    tiles = boards.board.promotion[side] - boards.start.promotion[side]
    return sorted(boards.numbers[tile] for tile in tiles)


def _pawns_on_far_rank(position: TwoBoardPosition, side: Side) -> list[int]:
    """Only a fall leaves one there.

    It waits for the end of its owner's turn to be a queen, since otherwise it could attack the
    king of a player who has just moved.
    """
    cells, pawn = position.cells, PAWN | COLOURS[side]
    found = [at for at in _far_rank(position.boards, side) if cells[at] % HEADING == pawn]
    return [] if position.ending else found


def _points(cells: bytes, side: Side) -> int:
    """Shadows count in full."""
    return sum(KIND_POINTS[cell & KIND] for cell in cells if cell & BLACK == COLOURS[side])


def _doomed_pieces(position: TwoBoardPosition, side: Side, but: Tile | None = None) -> str:
    """The most valuable by name, and a count of the rest."""
    doomed = sorted(
        (KINDS_BY_VALUE.index(piece.kind), tile)
        for tile, piece in position.pieces().items()
        if piece.side == side and tile in stage_of(position.boards.board).doomed and tile != but
    )
    names = [f"the {KINDS_BY_VALUE[rank]} on {tile}" for rank, tile in doomed]
    if len(names) > _NAMED:
        names[_NAMED - 1 :] = [f"{len(names) - _NAMED + 1} more pieces"]
    return listed(names) if names else ""


_FIRST, _SECOND, _THIRD = (
    f"{'White' if ply % 2 else 'Black'}'s move {(ply + 1) // 2}" for ply in FALL_PLIES.values()
)
_EARLY, _MIDDLE, _LATE = (ply // 2 - 1 for ply in FALL_PLIES.values())  # just before each fall
_HELP = (
    HelpTopic(
        "The rings fall",
        f"Both boards shrink. Their outermost ring falls after {_FIRST}, the next "
        f"after {_SECOND} and the third after {_THIRD}. Every piece on it falls too. The ring "
        "turns rust-red first, and the count above the board is in moves of both sides. Pocket "
        "is a ring smaller, so it has only the second fall and the third.",
        f"r4b1r/pp1kqppp/2npbn2/2p1p3/4P3/2NPBN2/PPPKQPPP/R4B1R w - - 0 {_EARLY}",
    ),
    HelpTopic(
        "The new edge",
        "Nothing lands on a fallen tile or crosses it. Pawns promote on the last rank that stands, "
        "or on arriving in the opponent's half facing the new edge. A pawn that a fall leaves on "
        "the last rank becomes a queen when its side has next moved. A fall ends castling.",
        f"8/8/4P3/2k5/8/3K4/8/8 w - - 0 {_MIDDLE - 6}",
        "e6",
    ),
    HelpTopic(
        "How to win",
        "You win if the other king falls and yours does not, or if your opponent has no move, in "
        "check or not. Kings can never touch, so one in the centre keeps the other out.",
        f"8/8/3k4/8/2n1K3/5R2/8/8 w - - 0 {_LATE}",
    ),
    HelpTopic(
        "The count",
        "If both kings fall together, or both outlive the third fall, the material that still "
        "stands decides: a pawn is 1, a knight or bishop 3, a rook 5 and a queen 9. If that is "
        "level, the player who moved last loses. A game is drawn only by agreement.",
        replaces="The end",
    ),
)


class Fall(Modifier[TwoBoardPosition]):
    option = Option("fall", "Falling rings", ON_OFF, "The outer rings fall, with all their pieces.")
    endings: ClassVar = {
        "king-fell": Ending(
            "{loser}'s king fell with the ring.", "wins, as the other king falls with the ring"
        ),
        "trapped": Ending(
            "{loser} has no legal move, and in this game that loses.",
            "wins by leaving the other side no move",
        ),
        "more-material": Ending(
            "Neither king outlasted the other, and {loser} has less material left."
        ),
        "tie-break": Ending(
            "Kings and material are level, so {loser} loses for having moved last."
        ),
    }
    help: ClassVar[tuple[HelpTopic, ...]] = _HELP
    needs_two_boards = takes_kings = True
    stalemate_loses = True  # on boards so small it is common, and would draw many a won game
    count_reason: ClassVar = "more-material"

    def head_start(self, start: Board) -> int:
        """By how many plies each fall comes early."""
        return 0

    def goes_on(self, position: TwoBoardPosition) -> bool:
        """Whether a fall is still to come."""
        return bool(stage_of(position.boards.board).doomed)

    def adjusted(
        self, before: TwoBoardPosition, move: Move, after: TwoBoardPosition
    ) -> TwoBoardPosition:
        if after.turn == before.turn:  # the count is of turns
            return after
        if plies_to_fall(before) == 1:
            boards = _boards_at(after.boards.start, FALL_PLIES[stage_of(after.boards.board).ring])
            after = after.on(boards, _standing(boards, after.cells), en_passant=False)
        if pawns := _pawns_on_far_rank(after, before.turn):
            queen = QUEEN | before.colour
            cells = bytes(queen if at in pawns else cell for at, cell in enumerate(after.cells))
            return after.on(after.boards, cells)
        return after

    def may_open_lines(self, position: TwoBoardPosition) -> bool:
        return plies_to_fall(position) == 1

    def outcome(self, position: TwoBoardPosition) -> Outcome | None:
        cells = position.cells
        if (has_white := KING in cells) != (KING | BLACK in cells):
            return Outcome("white" if has_white else "black", "king-fell")
        if has_white and self.goes_on(position):
            return None
        if _points(cells, "white") != _points(cells, "black"):
            return Outcome(max(SIDES, key=partial(_points, cells)), self.count_reason)
        return Outcome(position.turn, "tie-break")

    def key(self, position: TwoBoardPosition) -> int:
        """The countdown is part of a position, so none stands twice."""
        return position.move_number

    def loaded(self, position: TwoBoardPosition) -> TwoBoardPosition:
        number, cells = position.move_number, position.cells
        if (ply := _timetable_ply(position)) > (last := FALL_PLIES[_LAST_RING]):
            raise RulesError(f"The game ends with move {last // 2}, and this is move {number}.")
        boards, has_just_fallen = _boards_at(position.boards.start, ply), ply in FALL_PLIES.values()
        if fallen := [tile for tile in position.pieces() if tile in boards.board.holes]:
            piece = named(position, fallen[0])
            raise RulesError(f"By move {number} the tile under {piece} has fallen.")
        check_kings(cells, least=not has_just_fallen)  # or it may be the end of a game
        if boards is not position.boards:
            position = position.on(boards, cells, en_passant=not has_just_fallen)
        if pawns := _pawns_on_far_rank(position, opponent(position.turn)):
            raise RulesError(f"The pawn on {boards.names[pawns[0]]} would have promoted there.")
        return position

    # What the players see and hear

    def doomed(self, board: Board) -> frozenset[Tile]:
        return stage_of(board).doomed

    def when(self, position: TwoBoardPosition) -> str:
        return f"in {counted(plies_to_fall(position), 'move')}"

    def when_after_move(self, position: TwoBoardPosition) -> str:
        return f"{counted(plies_to_fall(position) - 1, 'move')} later"

    def indicators(self, position: TwoBoardPosition) -> Iterator[Indicator]:
        left = plies_to_fall(position)
        ring = stage_of(position.boards.board).ring + (not left)  # or the one that has just fallen
        words = f"The outer ring falls in {counted(left, 'move')}" if left else ""
        is_routine = left > _COUNTDOWN_FROM and left % 10 > 0
        yield Indicator("fall", f"Ring {ring}", left, words, is_routine=is_routine)

    def alert(self, position: TwoBoardPosition) -> Explanation | None:
        mover = position.turn
        if not 0 < (turns := turns_to_fall(position, mover)) <= _ALERT_TURNS:
            return None
        lost = _doomed_pieces(position, mover)
        when = f"{mover.title()} has {counted(turns, 'turn')} before the ring falls"
        return Explanation(
            f"{mover.title()} to move: the outer ring is about to fall",
            (f"{when}, with {lost}." if lost else f"{when}, and no piece on it.",),
        )

    def effects(self, position: TwoBoardPosition, move: Move) -> list[PieceEffect]:
        falls = plies_to_fall(position) == 1 and _ends_turn(position, move)
        pieces = position.moved(move).pieces() if falls else {}
        return [PieceEffect("fell", at, pieces[at]) for at in pieces if at in position.doomed]

    def warning(self, position: TwoBoardPosition, move: Move) -> str:
        if turns_to_fall(position, mover := position.turn) != 1 or not _ends_turn(position, move):
            return ""
        moved = position.moved(move)
        if (king := king_tile(moved, mover)) not in position.doomed:
            return ""
        if (outcome := position.after(move).outcome(1)) and outcome.winner == mover:
            return ""
        when = "this move" if plies_to_fall(position) == 1 else "the reply"
        others = _doomed_pieces(moved, mover, but=king)
        return f"Your king on {king} falls with the ring after {when}." + (
            others and f" You would also lose {others}."
        )

    def move_sentences(self, position: TwoBoardPosition, move: Move) -> Iterator[str]:
        mover, doomed = position.turn, position.doomed
        moved, left = position.moved(move), plies_to_fall(position)
        if turns_to_fall(position, mover) == 1 and _ends_turn(position, move):
            sides = [] if self.warning(position, move) else [mover]  # a warning lists its losses
            for side in sides + [opponent(mover)] * (left == 1):
                if lost := _doomed_pieces(moved, side):
                    yield f"{side.title()} would lose {lost} in the fall."
        elif move.target in doomed:
            yield f"That tile falls {self.when_after_move(position)}."
        elif move.origin in doomed:
            yield "It leaves the ring that falls next."

    def piece_sentences(self, position: TwoBoardPosition, tile: Tile) -> Iterator[str]:
        side = side_of(position.cell(tile))
        if tile in position.doomed:
            turns = turns_to_fall(position, side)
            yield (
                f"Its tile falls {self.when(position)}, so {side.title()} "
                f"has {counted(turns, 'turn') if turns else 'no turn'} before then."
            )
        if position.numbers[tile] in _pawns_on_far_rank(position, side):
            yield f"It is on the far rank, so it becomes a queen when {side.title()} has moved."

    # The set-up board

    def switches(self, draft: TwoBoardDraft) -> Iterator[Switch]:
        ring, first = _next_ring(draft), stage_of(draft.boards.start).ring
        yield Switch(_RING, tuple(str(each) for each in FALL_PLIES if each <= first), str(ring))
        counts = tuple(str(FALL_PLIES[ring] - ply) for ply in reversed(_turns(draft, ring)))
        left = str(FALL_PLIES[ring] - _ply(draft.turn, draft.counters[1]))
        yield Switch(_COUNTDOWN, counts, left if left in counts else counts[0])

    def switched(self, draft: TwoBoardDraft, name: str, value: str) -> TwoBoardDraft:
        now, plies = _ply(draft.turn, draft.counters[1]), _turns(draft, _next_ring(draft))
        if name == _RING:
            ply = _turns(draft, int(value))[0]
        elif name == _COUNTDOWN:
            ply = FALL_PLIES[_next_ring(draft)] - int(value)
        elif (ply := min(plies[-1], max(plies[0], now))) == now:  # a new turn must not cross a fall
            return draft
        boards, counters = _boards_at(draft.boards.start, ply), (draft.counters[0], ply // 2 + 1)
        cells = _standing(boards, draft.cells)
        return replace(draft, boards=boards, cells=cells, en_passant="", counters=counters)


def _next_ring(draft: TwoBoardDraft) -> int:
    return max(_LAST_RING, stage_of(draft.boards.board).ring)


def _turns(draft: TwoBoardDraft, ring: int) -> range:
    """The plies at which that ring is the next to fall, and the draft's side is to move."""
    first = FALL_PLIES[ring + 1] if ring < stage_of(draft.boards.start).ring else 0
    return range(first + (first + (draft.turn == "black")) % 2, FALL_PLIES[ring], 2)
