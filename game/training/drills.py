"""The drills between the ladder's rungs. The rules make each question, and give its answer."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from rules import Game, Move, RulesError
from rules.draft import Draft
from rules.explainer import Route
from rules.geometry import Tile
from rules.position import Piece

BESTS, TRIED = "drills", "drills tried"  # sections of the progress
SECONDS, MISS_SECONDS = 60, 4
BONUS = 2  # points for a whole board, besides one for each tile
UNTIMED_BOARDS = 6
_BOARDS_A_STEP, _STEPS = 2, 2  # every so many boards cleared add a black piece, so many times
_ATTACKERS = "rook", "bishop", "knight", "queen"

Answers = Mapping[Tile, Route]  # the tiles to mark, each with the route that shows why


@dataclass(frozen=True)
class Board:
    """One question."""

    game: Game
    subject: Tile  # of the piece that is asked about
    answers: Answers

    def has_enemy_on(self, tile: Tile) -> bool:
        piece = self.game.position.pieces().get(tile)
        return bool(piece and piece.side == "black")


def _reach(game: Game, subject: Tile) -> Answers:
    explainer = game.rule_set.explainer(game.position)
    moves = (move for move in game.legal_moves() if move.origin == subject)
    return {move.target: explainer.route(move) for move in moves}


def _captures(game: Game, subject: Tile) -> Answers:
    return {to: way for to, way in _reach(game, subject).items() if to in game.position.pieces()}


def _checks(game: Game, subject: Tile) -> Answers:
    reach, position = _reach(game, subject), game.position
    return {to: reach[to] for to in reach if position.after(Move(subject, to)).in_check()}


def _attackers_after_shift(game: Game, subject: Tile) -> Answers:
    curved = game.position.in_other_geometry()
    assert curved
    return {
        way.tiles[0]: way for way in game.rule_set.explainer(curved).attacks_on(subject, "black")
    }


@cache
def _empty_board(*, is_curved: bool) -> Draft:
    game = Game.start("pocket")
    draft = game.rule_set.draft(game.position).cleared()
    return draft.shifted() if is_curved else draft


@dataclass(frozen=True)
class Drill:
    id: str  # stored in the progress, so it never changes
    name: str
    before: str  # the id of the opponent that it prepares for
    piece: str  # the kind that is asked about
    task: str
    rule: str
    answers: Callable[[Game, Tile], Answers] = _reach
    counts: range = range(3, 7)  # of a board's answers
    enemies: tuple[str, ...] = ("pawn", "knight")  # the kinds that Black's pieces are drawn from
    crowd: int = 1  # how many there are at first, besides the king
    is_curved: bool = True

    @property
    def marks_pieces(self) -> bool:
        """Whether an empty tile can only be a slip of the hand."""
        return self.answers in (_captures, _attackers_after_shift)

    def deal(self, rng: Random, cleared: int = 0) -> Board:
        """As boards are cleared they grow more crowded, and those with fewest answers stop."""
        step = min(cleared // _BOARDS_A_STEP, _STEPS)
        counts = self.counts[1:] if step and len(self.counts) > 2 else self.counts
        while not (board := self._scattered(rng, self.crowd + step, counts)):
            pass
        return board

    def example(self) -> Board:
        """Always the same, and the fullest of a few."""
        rng = Random(self.id)
        return max((self.deal(rng) for _ in range(4)), key=lambda board: len(board.answers))

    def _scattered(self, rng: Random, crowd: int, counts: range) -> Board | None:
        """None if the pieces happen to make no good question."""
        draft = _empty_board(is_curved=self.is_curved)
        shades = draft.geometry.shades
        second = "pawn" if self.piece == "king" else "king"
        pieces = [Piece("white", self.piece), Piece("white", second), Piece("black", "king")]
        pieces += [Piece("black", rng.choice(self.enemies)) for _ in range(crowd)]
        standing = [tile for tile in shades if tile not in draft.holes]
        # Most tiles are on the rim, where a piece has little room to show how it moves.
        room = [len({*draft.geometry.neighbours[tile]} & {*standing}) ** 2 for tile in standing]
        tiles = rng.choices(standing, room)
        tiles += rng.sample([tile for tile in standing if tile != tiles[0]], len(pieces) - 1)
        for tile, piece in zip(tiles, pieces, strict=True):
            if shades[tile] == "extra" and piece.kind in ("king", "pawn"):
                return None
            draft = draft.put(tile, piece)
        try:
            game = Game.start("pocket", draft.fen())
        except RulesError:
            return None
        answers = self.answers(game, tiles[0])
        is_good = len(answers) in counts and not game.position.in_check()
        return (
            Board(game, tiles[0], answers) if is_good and not _is_pinned(game, tiles[0]) else None
        )

    def why_not(self, board: Board, tile: Tile) -> str:
        """For a tile that is not an answer."""
        position, move = board.game.position, Move(board.subject, tile)
        if not self.is_curved:
            return f"The {position.pieces()[tile].kind} on {tile} has no open route to your king."
        if move in position.legal_moves():
            return f"The {self.piece} can go to {tile}, but gives no check from there."
        return board.game.rule_set.explainer(position).why_illegal(move)


def _is_pinned(game: Game, subject: Tile) -> bool:
    """Whether the piece shields its king, which would make a question about more than its moves."""
    position = game.position
    pieces, attacks_on = position.pieces(), game.rule_set.explainer(position).attacks_on
    reach = _reach(game, subject)
    others = position.geometry.shades.keys() - position.holes - reach.keys()
    return pieces[subject].kind != "king" and any(
        route.tiles[0] == subject
        for tile in others
        if (pieces[tile].side == "black" if tile in pieces else pieces[subject].kind != "pawn")
        for route in attacks_on(tile, "white")
    )


DRILLS = (
    Drill(
        "rook",
        "The rook",
        "hopper",
        "rook",
        "Mark every tile that this rook reaches.",
        "A rook follows a line, either way, until a piece or the rim stops it. It never turns.",
    ),
    Drill(
        "pawn",
        "The pawn",
        "shelly",
        "pawn",
        "Mark where this pawn can step or capture.",
        "A pawn steps the way its arrow points. It captures one along and one across.",
        counts=range(2, 4),
        crowd=4,
    ),
    Drill(
        "bishop",
        "The bishop",
        "wisp",
        "bishop",
        "Mark every tile that this bishop reaches.",
        "A bishop goes one along and one across, again and again, turning left and right in turn.",
    ),
    Drill(
        "knight",
        "The knight",
        "dart",
        "knight",
        "Mark every tile that this knight reaches.",
        "A knight leaps two along a line and then one across, over anything.",
        counts=range(2, 9),
    ),
    Drill(
        "shift",
        "After a shift",
        "bastion",
        "king",
        "Mark every piece that would attack your king after a shift.",
        "A king that is safe on one board may be attacked on the other. Shift lets you look.",
        _attackers_after_shift,
        range(1, 4),
        _ATTACKERS,
        crowd=4,
        is_curved=False,
    ),
    Drill(
        "queen",
        "The queen",
        "spindle",
        "queen",
        "Mark every piece that this queen can take.",
        "A queen follows a line like a rook, or zig-zags like a bishop.",
        _captures,
        range(2, 5),
        crowd=5,
    ),
    Drill(
        "check",
        "Give check",
        "barter",
        "queen",
        "Mark every tile where this queen can give check.",
        "Follow the lines and zig-zags out from their king, and see where the queen's cross them.",
        _checks,
        range(2, 5),
    ),
    Drill(
        "king",
        "The king",
        "buzz",
        "king",
        "Mark every tile where this king can safely step.",
        "A king steps to any tile that touches its own and is not attacked. In Pocket it keeps off "
        "the purple ones.",
        counts=range(2, 6),
        enemies=_ATTACKERS[:3],
    ),
)


def drill_before(opponent_id: str) -> Drill | None:
    return next((each for each in DRILLS if each.before == opponent_id), None)


class DrillRun:
    """One go at a drill, against the clock or for a few boards without it."""

    def __init__(self, drill: Drill, rng: Random, best: int, *, is_timed: bool) -> None:
        self.drill, self.is_timed, self._rng = drill, is_timed, rng
        self.seconds: float = SECONDS
        self._best_before = best
        self.score = self.cleared = self.missed = 0

    @property
    def is_over(self) -> bool:
        return self.seconds <= 0 if self.is_timed else self.cleared + self.missed >= UNTIMED_BOARDS

    @property
    def is_best(self) -> bool:
        return self.is_timed and self.score > self._best_before

    def deal(self) -> Board:
        return self.drill.deal(self._rng, self.cleared)

    def find(self, *, is_last: bool) -> None:
        self.score += 1 + BONUS * is_last
        self.cleared += is_last

    def miss(self) -> None:
        self.missed += 1
        self.seconds -= MISS_SECONDS
