"""The computer's opinion of each position of a game, and of the moves between them."""

from dataclasses import dataclass
from functools import partial

from game.computer import jobs
from game.computer.chances import as_played, mistake_name, win_chance
from game.computer.jobs import PositionAnalysis
from game.computer.search import MATE, MATE_THRESHOLD
from game.computer.worker import Worker
from rules import Game, Move
from rules.position import Position, indicators

QUICK_SECONDS, DEEP_SECONDS = 0.2, 1.5  # for every position, and for the one on show


def format_score(score: int, position: Position, minus: str = "\u2212") -> str:
    if abs(score) < MATE_THRESHOLD:
        return f"{score / 100:+.1f}".replace("-0.0", "+0.0").replace("-", minus)
    side, turns = "White" if score > 0 else "Black", (MATE - abs(score) + 1) // 2
    if turns and indicators(position, "slot"):  # the search counts actions there, not turns
        return f"{side} wins by force"
    verb = "wins" if position.has_other_wins else "mates"
    return f"{side} {verb} in {turns}" if turns else f"{side} has won"


def _can_be_judged(game: Game, ply: int) -> bool:
    """Not a null move, nor one whose two scores differ on whether a draw will be claimed."""
    before, after = game.rewound(ply - 1), game.rewound(ply)
    passes_a_draw = after.outcome() and not before.outcome() and not as_played(game, ply).outcome()
    return game.moves[ply - 1] in before.position.legal_moves() and not passes_a_draw


@dataclass(frozen=True)
class Chart:
    """By ply, as far as the game has been analysed."""

    win_chances: dict[int, float]  # White's chances
    mistakes: dict[int, str]


class GameAnalysis:
    def __init__(self) -> None:
        self._worker = Worker()
        # By the position's identity, since an equal one may come with another history.
        self._found: dict[int, tuple[Position, float, PositionAnalysis]] = {}  # with the seconds
        # By the identity of the position that a mistake led to, and the move that was better.
        self._reasons: dict[tuple[int, Move], str] = {}
        self._chart: tuple[Game, Chart] | None = None
        self._done: tuple[Game, Game] | None = None

    def at(self, game: Game, ply: int) -> PositionAnalysis | None:
        return self._found[id(game.positions[ply])][2] if self._seconds(game, ply) else None

    def _seconds(self, game: Game, ply: int) -> float:
        return found[1] if (found := self._found.get(id(game.positions[ply]))) else 0

    def is_deep(self, game: Game) -> bool:
        """Whether its last position has had the longer search."""
        return self._seconds(game, -1) == DEEP_SECONDS

    def mistake(self, game: Game, ply: int) -> str:
        """What was wrong with the move that led to a position, if anything."""
        before, after = (self.at(game, each) for each in (max(0, ply - 1), ply))
        if not ply or not before or not after or before.moves[:1] == game.moves[ply - 1 : ply]:
            return ""
        lost = win_chance(before.score) - win_chance(after.score)
        lost *= 1 if game.positions[ply - 1].turn == "white" else -1
        name = mistake_name(lost)
        return name if name and _can_be_judged(game, ply) else ""

    def better(self, game: Game, ply: int) -> str:
        """A sentence on the move to play instead of a mistake, with the reason once it is known."""
        if not ((before := self.at(game, ply - 1)) and before.moves):
            return ""
        reason = self._reasons.get((id(game.positions[ply]), before.moves[0]))
        return f"Better was {before.sans[0]}{f', which {reason}' if reason else ''}."

    def chart(self, game: Game) -> Chart:
        if not self._chart or self._chart[0] is not game:
            analyses = ((ply, self.at(game, ply)) for ply in range(len(game.positions)))
            win_chances = {
                ply: win_chance(analysis.score) for ply, analysis in analyses if analysis
            }
            mistakes = {ply: mistake for ply in win_chances if (mistake := self.mistake(game, ply))}
            self._chart = game, Chart(win_chances, mistakes)
        return self._chart[1]

    def _record(self, position: Position, seconds: float, analysis: PositionAnalysis) -> None:
        self._found[id(position)], self._chart = (position, seconds, analysis), None

    def poll(self, game: Game, shown: Game, *, urgent: bool = False) -> bool:
        """Once a frame. True if there is something new. `urgent` puts the shown position first."""
        was_busy = self._worker.busy
        self._worker.poll()
        if self._worker.busy or (self._done and self._done[0] is game and self._done[1] is shown):
            return False
        here = len(shown.moves)
        # The moves after a position tell whether a draw was claimed there.
        on_game = here <= len(game.moves) and game.positions[here] is shown.position
        shown_line = game if on_game else shown
        unseen = [(shown_line, ply) for ply in (here, here - 1) if ply >= 0]
        unseen = [each for each in unseen if not self._seconds(*each)] or [
            (game, ply) for ply in range(len(game.positions)) if not self._seconds(game, ply)
        ]
        if not urgent and self._asks_for_reason(shown_line, here):
            return was_busy
        if urgent and not self.is_deep(shown):
            self._ask(shown_line, here, DEEP_SECONDS)
        elif unseen:
            line, ply = min(unseen, key=lambda each: abs(each[1] - here))
            self._ask(line, ply, QUICK_SECONDS)
        elif not self.is_deep(shown):
            self._ask(shown_line, here, DEEP_SECONDS)
        else:
            self._done = game, shown
        return was_busy

    def _ask(self, game: Game, ply: int, seconds: float) -> None:
        found = partial(self._record, game.positions[ply], seconds)
        self._worker.ask(found, partial(jobs.analyse_at, game, ply, seconds))

    def _asks_for_reason(self, game: Game, ply: int) -> bool:
        """It does so if a mistake led to the position, and has not been explained yet."""
        if not self.mistake(game, ply):
            return False
        before, after = self.at(game, ply - 1), self.at(game, ply)
        if not (before and before.moves and after):
            return False
        if (key := (id(game.positions[ply]), before.moves[0])) in self._reasons:
            return False
        job = partial(jobs.why_better, game, ply, before, after)
        self._worker.ask(lambda reason: self._reasons.update({key: reason}), job)
        return True

    def close(self) -> None:
        self._worker.close()
