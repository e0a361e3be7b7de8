"""What the evaluators of games with the six usual pieces share."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from chess import BISHOP, KING, KNIGHT, PAWN, ROOK

from game.computer.evaluation.evaluator import CAPTURE_GAIN, Evaluator
from game.computer.evaluation.scorer import WeighedBoards
from rules.orthodox.cells import (
    BLACK,
    KIND,
    KIND_POINTS,
    NO_HEADINGS,
    PROMOTIONS,
    WHITE,
    Lookup,
    TileSet,
)
from rules.orthodox.explainer import ChessPositionT
from rules.orthodox.position import ChessPosition
from rules.position import Move

FULL_FORCE = 62
_PHASES = 8  # steps from the endgame to the middlegame
_BISHOP_PAIR = 35
_LATE_PIECES, _FEW_PIECES = 18, 8
REMEMBERED_SCORES = 20_000
TEMPO = 12  # for having the move
_SHIFT_GAIN = 45  # it changes every line at once, so it is tried early
_HOPELESS = 0.06  # what is left of a lead that cannot win
_CLOSING_IN = 22  # for each step that a winning king is nearer the other


@dataclass(frozen=True)
class Army:
    pawns: int
    pieces: tuple[int, ...]  # the kinds of the rest, but for the king
    force: int  # their points


@dataclass(frozen=True)
class Material:
    armies: dict[int, Army]
    phase: float  # from 1 with all the pieces to 0 with none
    bonus: int  # for White
    is_endgame: bool
    scales: dict[int, float]  # how much of a lead each side can turn into a win


class OrthodoxEvaluator(Evaluator[ChessPositionT]):
    quiet_gain: float = 40
    check_gain = 65  # so that a quiet check is tried early, and seldom pruned
    guess_error: float = 0  # how far a score usually is from the guess at it
    plays_for_mate = True  # so it trades when ahead, and hunts the king
    other_wins: Sequence[Callable[[Army], bool]] = ()  # whether an army could win without mating

    def __init__(self, at_start: WeighedBoards) -> None:
        """Exchanges are judged by the pieces' values at the start, whichever board is live."""
        self._values = at_start.exchange_values
        counted = lru_cache(2000)(self._count)
        # By the pieces in the order of their tiles, which saves sorting them.
        self._materials: Lookup[bytes, Material] = Lookup(
            lambda pieces: counted(bytes(sorted(pieces))), 10_000
        )
        self._leads: dict[tuple[bytes, WeighedBoards], tuple[Material, float]] = {}

    @abstractmethod
    def boards(self, position: ChessPositionT) -> WeighedBoards: ...

    @abstractmethod
    def can_mate(self, army: Army, enemy: Army) -> bool:
        """Whether a lead with this army is likely to be worth anything."""

    def _count(self, kinds: bytes) -> Material:
        armies = {}
        for colour in (WHITE, BLACK):
            own = [cell & KIND for cell in kinds if cell & BLACK == colour]
            pieces = tuple(kind for kind in own if PAWN < kind < KING)
            armies[colour] = Army(
                own.count(PAWN), pieces, sum(KIND_POINTS[kind] for kind in pieces)
            )
        white, black = armies.values()
        return Material(
            armies,
            round(min(1, (white.force + black.force) / FULL_FORCE) * _PHASES) / _PHASES,
            _BISHOP_PAIR * ((white.pieces.count(BISHOP) > 1) - (black.pieces.count(BISHOP) > 1)),
            not (white.force and black.force),
            {colour: self._scale(armies[colour], armies[colour ^ BLACK]) for colour in armies},
        )

    def _scale(self, army: Army, enemy: Army) -> float:
        can_win = self.can_mate(army, enemy) or any(wins(army) for wins in self.other_wins)
        return 1 if can_win else _HOPELESS

    def material(self, position: ChessPositionT) -> Material:
        return self._materials[position.cells.translate(NO_HEADINGS, b"\0")]

    def score(self, position: ChessPositionT) -> int:
        boards = self.boards(position)
        if not (known := self._leads.get(key := (position.cells, boards))):
            if len(self._leads) >= REMEMBERED_SCORES:
                self._leads.clear()
            material = self.material(position)
            lead = boards.scorer(material.phase).lead(position) + material.bonus
            known = self._leads[key] = material, lead
        return self._prospects(position, *known)

    def estimate(self, position: ChessPositionT, guess: int | None, low: float, high: float) -> int:
        # With few pieces left, one capture can turn a win into a draw, and no guess will do.
        if guess is not None and (position.ours | position.theirs).bit_count() > _FEW_PIECES:
            guess += 2 * TEMPO
            if not low - self.guess_error < guess < high + self.guess_error:
                return guess
        return self.score(position)

    def _prospects(self, position: ChessPositionT, material: Material, lead: float) -> int:
        """What White's lead on the boards means for the side to move."""
        armies, mover = material.armies, position.colour
        if not self.plays_for_mate:
            return round(-lead if mover else lead)
        ahead = WHITE if lead > 0 else BLACK
        lead, behind = abs(lead), armies[ahead ^ BLACK]
        if lead > 300:
            lead += (lead - 300) * (1 - behind.force / FULL_FORCE * 2) / 4  # so trade pieces
            if behind.force <= KIND_POINTS[ROOK] < armies[ahead].force + 1:
                may_draw = ahead != mover and not behind.force and not position.stalemate_loses
                if may_draw and not position.quick_moves():
                    return 0  # stalemate: the search itself sees to checks
                lead += self._mating_bonus(position, ahead)
        lead *= material.scales[ahead]
        return round(lead if ahead == mover else -lead) + TEMPO

    def _mating_bonus(self, position: ChessPositionT, hunter: int) -> float:
        """Bring the king up, and drive the other to where it has few ways out."""
        board, cells = self.boards(position).live, position.cells
        prey = cells.index(KING | hunter ^ BLACK)
        apart = board.king_distances(prey).get(cells.index(KING | hunter), 8)
        return _CLOSING_IN * (8 - apart) - board.table[KING | hunter ^ BLACK][prey][1]

    def gains(self, position: ChessPositionT, moves: Sequence[Move]) -> list[int]:
        cells, numbers, gains = position.cells, position.numbers, []
        is_late = (position.ours | position.theirs).bit_count() <= _LATE_PIECES
        guesses = self.boards(position).placement[is_late]
        checking: Sequence[TileSet] = ()
        tile = None
        for move in moves:
            if move.word:
                gains.append(_SHIFT_GAIN)
                continue
            if move.origin is not tile:  # a piece's moves are listed together
                tile, origin = move.origin, numbers[move.origin]
                cell = cells[origin]
                by_tile, kind = guesses[cell], cell & KIND
                before = by_tile[origin]
            target = numbers[move.target]
            if move.promotion:
                gain = guesses[PROMOTIONS[move.promotion] | cell & BLACK][target] - before
            else:
                gain = by_tile[target] - before
            if victim := cells[target]:  # with the least attacker first
                gain += guesses[victim][target] + 20 - 6 * kind
                gain = gain if gain > CAPTURE_GAIN else CAPTURE_GAIN
            elif (checking := checking or checking_tiles(position))[kind] >> target & 1:
                gain = max(gain, self.check_gain)
            gains.append(gain)
        return gains

    def loses_exchange(self, position: ChessPositionT, move: Move) -> bool:
        if move.promotion or move.word:  # a shift may be ranked with the captures, if it checks
            return move.promotion not in ("q", "")
        numbers, values = position.numbers, self._values
        return _loses_exchange(position, numbers[move.origin], numbers[move.target], values)

    def is_endgame(self, position: ChessPositionT) -> bool:
        is_late = (position.ours | position.theirs).bit_count() <= _LATE_PIECES
        return is_late and self.material(position).is_endgame

    def is_dead_draw(self, position: ChessPositionT) -> bool:
        return max(self.material(position).scales.values()) < 1


def checking_tiles(position: ChessPosition) -> list[TileSet]:
    """By kind, where a piece of the side to move would give check. Pawns are left out."""
    table, colour = position.generator.table.plain, position.colour
    occupied = position.ours | position.theirs
    king = position.cells.index(KING | colour ^ BLACK)
    diagonal, straight = table.attacks(BISHOP, king, occupied), table.attacks(ROOK, king, occupied)
    leaps = table.leaps_to(king, colour)[KNIGHT | colour]
    return [0, 0, leaps, diagonal, straight, diagonal | straight, 0]


_EVEN = 60  # a loss this small, such as a bishop for a knight, is an even trade


def _loses_exchange(
    position: ChessPosition, origin: int, target: int, values: Sequence[float]
) -> bool:
    """The captures on the target are played out, cheapest piece first, with no regard to pins.

    `values` are by kind: nothing for an empty tile, and for a king more than all the rest.
    """
    cells = position.cells
    # The lead of the side that took last. If that covers its piece on the tile, it need not worry.
    lead, standing = values[cells[target] & KIND] + _EVEN, cells[origin] & KIND
    if lead >= values[standing] or standing == KING:  # a king's legal move is safe
        return False
    attackers, taker = position.generator.table.attackers, position.colour ^ BLACK
    takers, others = position.theirs, position.ours ^ 1 << origin
    while lead < values[standing] and (
        found := attackers(cells, target, taker, takers, takers | others)
    ):
        lead, standing = values[standing] - lead, KING + 1
        for tile in found.values():
            if cells[tile] & KIND < standing:
                origin, standing = tile, cells[tile] & KIND
        takers, others, taker = others, takers ^ 1 << origin, taker ^ BLACK
    return taker == position.colour
