"""The coach's two kinds of puzzle: the player's own mistakes, and the rated stream."""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.modes.mode import Services
from game.modes.prompts import Choice, Text
from game.modes.puzzle import PuzzleMode, Series
from game.profiles.profile import clean_name
from game.ratings.rating import Rating
from game.speech.moves import short_move_words
from game.training.attempts import Attempt
from game.training.mistakes import MistakePuzzle, OwnMistake, refute_mistake
from game.training.only_move import leaves_open
from game.training.practice import practice_of
from game.training.puzzle_judge import Refutation, goal_solver, turns_left
from game.training.puzzles import CLEAN, SECOND_TRY, SHOWN, Puzzle
from game.training.stream import weakness_words
from rules import Game, GameTree, Move
from rules.position import SHIFT
from rules.words import listed, one_line


def origin(mistake: OwnMistake) -> str:
    name = clean_name(mistake.opponent)
    rival = "" if name in ("", "White", "Black") else f" against {name}"
    return f"From your game{rival} on {mistake.date.day} {mistake.date:%B}."


def _where_to_look(game: Game, move: Move) -> str:
    if piece := game.position.pieces().get(move.origin):
        return f"Look at the {piece.kind} on {move.origin}."
    return "Look at the other board." if move == SHIFT else "No piece needs to move."


class _Attempted(PuzzleMode):
    """Its first slip, or else its solution, goes in the log of attempts."""

    def __init__(
        self,
        services: Services,
        puzzle: Puzzle,
        show_list: Callable[[], None],
        series: Series | None = None,
    ) -> None:
        super().__init__(services, puzzle, show_list, series)
        self._practice = practice_of(services.profile, services.writer)
        self._attempt: Attempt | None = None  # the day's first, once this one has been decided

    def _note(self, *, is_clean: bool, is_rated: bool = False) -> Attempt:
        if not self._attempt:
            attempt = Attempt(self.puzzle.id, date.today(), is_clean, is_rated)
            self._practice.attempts.add(attempt)
            self._attempt = self._practice.attempts.records()[attempt.id]
        return self._attempt


class MistakeMode(_Attempted):
    """A win is played to its end. Anything else is solved by its one move."""

    puzzle: MistakePuzzle
    _has_slipped = False
    _clue: tuple[Game, str] | None = None  # the first hint, and the moment that it is about

    @property
    def _is_win(self) -> bool:
        return self.puzzle.proof.aim == "win"

    @property
    def _answer(self) -> Move:
        return self.match.game.rewound(0).parse_move(self.puzzle.first_move)

    def _is_right(self, game: Game) -> bool:
        if not self._is_win:
            return game.moves[-1] == self._answer or leaves_open(game, self._answer)
        if game.turn == game.positions[0].turn:  # the turn's two actions may come in either order
            solver = goal_solver(game.positions[0], 0)
            return solver.is_forced(game.position, turns_left(self.puzzle, game))
        return super()._is_right(game)

    def _is_solved(self, game: Game) -> bool:
        return bool(game.outcome()) if self._is_win else game.moves[-1] == self._answer

    def _right_move(self, game: Game) -> Move:
        return super()._right_move(game) if self._is_win else self._answer

    def _refute(self, game: Game) -> None:
        self._worker.ask(self._on_refutation, partial(refute_mistake, self.puzzle, game))

    def _on_refutation(self, refutation: Refutation) -> None:
        super()._on_refutation(refutation)
        mistake, game = self.puzzle.mistake, self.match.game
        if not mistake.is_reply and game.moves == mistake.game().moves[:1]:
            self._story = f"That is what you played in the game. {self._story}"

    def _hint(self) -> None:
        super()._hint()
        if not (self._earned or self.selection.waiting):
            game = self.match.game
            self._clue = game, _where_to_look(game, self._right_move(game))

    def _hint_words(self) -> str:
        return self._clue[1] if self._clue and self._clue[0] == self.match.game else ""

    def _slip(self) -> None:
        self._has_slipped = True
        self._note(is_clean=False)

    def _finish(self) -> int:
        is_clean = self._note(is_clean=True).is_clean and not self._has_slipped
        return SHOWN if self._shown else CLEAN if is_clean else SECOND_TRY

    def _caption(self) -> Text:
        series = self._series.puzzles
        place = f" {series.index(self.puzzle) + 1} of {len(series)}" * (len(series) > 1)
        return Text(f"Your mistake{place}", "accent", 13, bold=True)

    def _task(self) -> list[Text]:
        mistake = self.puzzle.mistake
        nodes = GameTree(mistake.game()).line[1:]
        moves = listed(map(short_move_words, nodes if mistake.is_reply else nodes[:1]), "and then")
        ask = " Now play the other side, and punish it." * mistake.is_reply
        story = Text(f"{origin(mistake)} You tried {moves}.{ask}", "muted", 13)
        return [*super()._task(), *[story] * (not self._hinted)]  # a hint needs its room

    def _afterword(self) -> list[Text]:
        schedule, why = self._practice.scheduled()[self.puzzle], self.puzzle.proof.why
        fate = f"It comes back {schedule.when(date.today())}."
        fate = "You have learnt it, so it will not come back." if schedule.is_learnt else fate
        return [*[Text(f"That {one_line(why)}.")] * bool(why), Text(fate, bold=True)]


class StreamMode(_Attempted):
    def __init__(
        self, services: Services, puzzle: Puzzle, show_list: Callable[[], None], rules: str
    ) -> None:
        """`rules` is the game that was chosen. The puzzle may be borrowed from the other."""
        super().__init__(services, puzzle, show_list, Series([puzzle], "Rated puzzle"))
        self._is_rated = not self.record.has_tried(puzzle.id)
        self._before = self._practice.rating().rating
        self._rules = rules

    @classmethod
    def begin(cls, services: Services, show_list: Callable[[], None], rules: str) -> "StreamMode":
        practice = practice_of(services.profile, services.writer)
        return cls(services, practice.next_in_stream(rules, date.today()), show_list, rules)

    def _begin(self, puzzle: Puzzle) -> None:
        self.next_mode = StreamMode(self.services, puzzle, self._show_list, self._rules)

    def _slip(self) -> None:
        super()._slip()
        self._note(is_clean=False, is_rated=self._is_rated)

    def _finish(self) -> int:
        self._note(is_clean=True, is_rated=self._is_rated)
        return super()._finish()

    def _task(self) -> list[Text]:
        is_at_stake = self._is_rated and not self._attempt
        warning = Text("For your rating, a hint counts as a miss.", "muted", 13)
        return [*super()._task(), *[warning] * is_at_stake]

    def _next(self) -> None:
        self.next_mode = self.begin(self.services, self._show_list, self._rules)

    def _onward(self) -> list[Choice]:
        """An untried puzzle would only be dealt again."""
        return [Choice("Next puzzle", self._next)] if self._attempt or not self._is_rated else []

    def _afterword(self) -> list[Text]:
        player = self._practice.rating()
        change = round(player.rating.value) - round(self._before.value)
        moved = f", {'up' if change > 0 else 'down'} {abs(change)}" * bool(change)
        words = f"Your puzzle rating is {puzzle_rating_words(player.rating)}{moved}."
        weak = [each for each in player.weak_ideas() if each.idea in self.puzzle.ideas]
        advice = [Text(weakness_words(weak), "muted", 13)] * bool(weak)
        return [*super()._afterword(), Text(words, bold=True), *advice]


def puzzle_rating_words(rating: Rating) -> str:
    return f"{'about ' * rating.is_provisional}{round(rating.value)}"
