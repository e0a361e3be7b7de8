"""A mistake from the player's own game, and the puzzle that it may become."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, reduce
from hashlib import sha256

from game.computer import jobs
from game.computer.chances import as_played
from game.training.only_move import LEAST_POINTS, MOST_TURNS, Proof, leaves_open, only_move
from game.training.puzzle_judge import Refutation, goal_solver, lead, turns_left
from game.training.puzzles import Puzzle
from rules import Game, RulesError
from rules.catalogue import find_rule_set

_REPLY_SECONDS = 0.5
_GOALS = {"gain": "Win material", "defence": "Find the only defence"}
_TASKS = {
    "win": "",
    "gain": " One move wins clearly more than any other.",
    "defence": " Every other move loses something.",
}


def _played(rules: str, fen: str, options: Mapping[str, str], moves: Iterable[str]) -> Game:
    return reduce(Game.play, moves, Game.start(rules, fen, options))


@lru_cache(maxsize=10_000)
def _require_legal(rules: str, fen: str, options: tuple[tuple[str, str], ...], line: str) -> None:
    """Cached, since the file is read again at every save."""
    _played(rules, fen, dict(options), line.split())


@dataclass(frozen=True)
class OwnMistake:
    id: str  # from its position, so that one position makes one puzzle
    rules: str
    options: dict[str, str]
    fen: str  # before the mistake
    played: str  # the mistake and the rest of its turn, in coordinates
    opponent: str
    date: datetime.date  # of the game
    is_checked: bool = False
    proof: Proof | None = None
    is_reply: bool = False  # the proof is of the opponent's answer to it

    def __post_init__(self) -> None:
        """A damaged record must be refused as it is read, and not when it is played."""
        if self.is_checked and not self.proof:
            return
        lines = [self.played]
        if proof := self.proof:
            lines.append(f"{self.played * self.is_reply} {proof.solution}")
            if not (proof.solution.split() and 1 <= proof.turns <= MOST_TURNS):
                raise RulesError("The puzzle has no solution.")
        if not self.played.split():
            raise RulesError("No move was played.")
        for line in lines:
            _require_legal(self.rules, self.fen, tuple(self.options.items()), line)

    def game(self) -> Game:
        """From just before the mistake to the end of its turn."""
        return _played(self.rules, self.fen, self.options, self.played.split())


def own_mistake(game: Game, ply: int, opponent: str, day: datetime.date) -> OwnMistake | None:
    """Of the move that led to that ply. None if a file's game went where no puzzle can start."""
    before, end = as_played(game, ply - 1), ply
    while end < len(game.moves) and game.positions[end].turn == before.turn:
        end += 1
    fen, options, played = before.fen(), before.options, map(str, game.moves[ply - 1 : end])
    id = sha256(f"{game.rules} {sorted(options.items())} {fen}".encode()).hexdigest()[:12]
    try:
        return OwnMistake(id, game.rules, options, fen, " ".join(played), opponent, day)
    except RulesError:
        return None


def checked(mistake: OwnMistake) -> OwnMistake:
    """With the proof of the move that was missed or, failing that, of the reply that it allowed.

    It takes seconds.
    """
    mistake, game = replace(mistake, is_checked=True), mistake.game()
    start = game.rewound(0)
    if proof := only_move(start):
        answer = start.parse_move(proof.solution.split()[0])
        if game.moves[0] != answer and not leaves_open(game.rewound(1), answer):
            return replace(mistake, proof=proof)
    if game.turn != start.turn and (proof := only_move(_afresh(game))):
        taken = -lead(game.position) - lead(start.position)  # so a fair trade is no puzzle
        if proof.aim == "win" or (proof.aim == "gain" and proof.gain - taken >= LEAST_POINTS):
            return replace(mistake, proof=proof, is_reply=True)
    return mistake


def _afresh(game: Game) -> Game:
    return Game(game.rules, (game.position,))


@dataclass(frozen=True, kw_only=True)
class MistakePuzzle(Puzzle):
    """Its `fen` is that of the mistake, so only `game` gives the position to be solved."""

    mistake: OwnMistake = field(compare=False)
    proof: Proof

    @classmethod
    def of(cls, mistake: OwnMistake, proof: Proof) -> "MistakePuzzle":
        terms = mistake.id, mistake.fen, proof.turns, 0, proof.solution
        return cls(*terms, rules=find_rule_set(mistake.rules).id, mistake=mistake, proof=proof)

    def game(self) -> Game:
        game = self.mistake.game()
        return _afresh(game) if self.mistake.is_reply else game.rewound(0)

    @property
    def goal(self) -> str:
        return _GOALS.get(self.proof.aim, f"Win in {self.turns}")

    @property
    def task(self) -> str:
        return f"{self.game().turn.title()} to play.{_TASKS[self.proof.aim]}"

    @property
    def stars(self) -> int:
        return 0  # it has not been graded


def refute_mistake(puzzle: MistakePuzzle, game: Game) -> Refutation:
    """As `puzzle_judge.refute`, but in any rule set. It searches, so it is not for a frame."""
    left, aim = turns_left(puzzle, game), puzzle.proof.aim
    shortfall = {
        "win": f"Now there is no win in {left}." if left else "You needed to win on that turn.",
        "gain": "There was more to be won.",
        "defence": "There is a better defence.",
    }[aim]
    if game.outcome():
        return Refutation(None, "That ends the game, and you have not won it.")
    if game.turn == game.positions[0].turn:
        return Refutation(None, shortfall)
    if aim == "win" and left:
        solver = goal_solver(game.positions[0], 0)
        return Refutation(solver.refutation(game.position, left), shortfall)
    advice = jobs.advise(game, _REPLY_SECONDS)
    deed = "" if advice.is_modest else f"{game.turn.title()}'s reply {advice.words}. "
    return Refutation(advice.moves[0], deed + shortfall)
