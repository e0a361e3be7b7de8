"""What an event is made of. Decoding checks each field's type and bounds."""

from contextlib import suppress
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.match.clock import TimeControl
from rules import Game, Outcome, RulesError
from rules.limits import MAX_PLIES
from rules.pgn.syntax import RESULTS
from rules.position import Side

MAX_PLAYERS, MAX_NAME, MAX_TITLE = 64, 24, 40
MAX_ROUNDS, MAX_MINUTES = 15, 720  # of a Swiss, and of an arena

Format = Literal["round-robin", "swiss", "arena"]
FORMATS: dict[Format, str] = {"round-robin": "Round robin", "swiss": "Swiss", "arena": "Arena"}
# The last three are forfeits, in which "-" marks a player who did not play.
Result = Literal["1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-"]
POINTS: dict[Result, tuple[float, float]] = {
    "1-0": (1, 0),
    "1/2-1/2": (0.5, 0.5),
    "0-1": (0, 1),
    "+/-": (1, 0),
    "-/+": (0, 1),
    "-/-": (0, 0),
}
WINNERS: dict[Result, Side | None] = {"1-0": "white", "1/2-1/2": None, "0-1": "black"}

Word = Annotated[str, Meta(max_length=64)]
Number = Annotated[int, Meta(ge=0, le=2**31)]
_Points = Annotated[float, Meta(ge=-10_000, le=10_000)]
Seconds = Annotated[float, Meta(ge=0, le=1e6)]


class Plan(Struct, frozen=True):
    """What the organiser chose."""

    title: Annotated[str, Meta(max_length=MAX_TITLE)] = "Club night"
    format: Format = "round-robin"
    rules: Word = "curvature"
    options: Annotated[dict[Word, Annotated[str, Meta(max_length=1000)]], Meta(max_length=32)] = {}
    fen: Annotated[str, Meta(max_length=2000)] | None = None
    clock: tuple[Annotated[float, Meta(gt=0, le=1e6)], Seconds] | None = None
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 5  # of a Swiss
    minutes: Annotated[int, Meta(ge=1, le=MAX_MINUTES)] = 45  # of an arena
    chat: bool = True
    aids: bool = True

    @property
    def control(self) -> TimeControl | None:
        return TimeControl(*self.clock) if self.clock else None

    def playing(self, game: Game, control: TimeControl | None) -> "Plan":
        """With that game's rules and start. It has a `fen` only if that is not the usual one."""
        is_usual = game.fen() == Game.start(game.rules, None, game.options).fen()
        fen, clock = None if is_usual else game.fen(), control and (*control,)
        return replace(self, rules=game.rules, options=game.options, fen=fen, clock=clock)

    def start(self) -> Game:
        return Game.start(self.rules, self.fen, self.options)


class Player(Struct, frozen=True, omit_defaults=True):
    id: Number  # from 1, in order of arrival
    name: Annotated[str, Meta(max_length=MAX_NAME)]  # no other player of the event has it
    emblem: Word = ""
    profile: Word = ""  # its id, on the computer that the player uses; none for a guest
    status: Literal["in", "withdrawn", "removed"] = "in"
    rating: tuple[_Points, _Points] | None = None  # on arrival, with its deviation

    @property
    def is_in(self) -> bool:
        return self.status == "in"


class Log(Struct, frozen=True):
    """A finished game, as one computer has it."""

    moves: Annotated[tuple[Word, ...], Meta(max_length=MAX_PLIES)]
    winner: Side | None
    reason: Word

    @staticmethod
    def of(game: Game) -> "Log":
        outcome = game.outcome()
        assert outcome, "the game is not over"
        return Log(tuple(map(str, game.moves)), outcome.winner, outcome.reason)

    @property
    def result(self) -> Result:
        return next(result for result in WINNERS if result == RESULTS[self.winner])

    def game(self, plan: Plan) -> Game:
        """As far as its moves are legal, so that one damaged game does not stop the event."""
        game = plan.start()
        with suppress(RulesError):
            for move in self.moves:
                game = game.play(move)
        return game.with_outcome(Outcome(self.winner, self.reason))


class Pairing(Struct, frozen=True, omit_defaults=True):
    id: Number  # from 1, and never used again
    round: Number  # in an arena, one more than either player has had games
    board: Number
    white: Number
    black: Number
    ready: frozenset[Number] = frozenset()  # the game begins when both players are
    reports: dict[Side, Log] = {}  # each player's own, kept until the two agree
    log: Log | None = None
    result: Result | None = None
    is_decided: bool = False  # the result is the organiser's, and no log changes it
    aids: bool = True  # as in the plan, until the game begins

    @property
    def players(self) -> tuple[int, int]:
        return self.white, self.black

    @property
    def has_begun(self) -> bool:
        return len(self.ready) == 2

    @property
    def is_live(self) -> bool:
        return self.has_begun and not self.result and len(self.reports) < 2

    @property
    def is_disputed(self) -> bool:
        return not self.result and len(self.reports) == 2

    @property
    def was_played(self) -> bool:
        """It has a result, which is not a forfeit."""
        return self.result in WINNERS

    def side(self, player: int) -> Side:
        return "white" if player == self.white else "black"

    def opponent(self, player: int) -> int:
        return self.black if player == self.white else self.white

    def points(self, player: int) -> float:
        return POINTS[self.result][player == self.black] if self.result else 0


class Bye(Struct, frozen=True):
    """The point that the odd player of a Swiss round is given."""

    round: Number
    player: Number
