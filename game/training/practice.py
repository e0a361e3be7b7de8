"""One player's mistakes and attempts, in their folder, and what is worked out from them."""

from datetime import date
from weakref import WeakKeyDictionary

from game.profiles.profile import Profile
from game.storage.files import BackgroundWriter
from game.storage.record_log import RecordLog
from game.training.attempts import Attempt, Schedule, schedules
from game.training.mistakes import MistakePuzzle, OwnMistake
from game.training.puzzles import Puzzle, PuzzleRecord
from game.training.stream import PuzzleRating, next_puzzle

VERSION = 1
MISTAKES, ATTEMPTS = "mistakes.jsonl", "puzzle-attempts.jsonl"


class Practice:
    def __init__(self, profile: Profile, writer: BackgroundWriter) -> None:
        self.mistakes = RecordLog(
            profile.folder / MISTAKES, OwnMistake, VERSION, writer, "mistakes"
        )
        self.attempts = RecordLog(
            profile.folder / ATTEMPTS, Attempt, VERSION, writer, "puzzle attempts"
        )
        self._record, self._seed = PuzzleRecord(profile.progress), profile.id
        self._rating = PuzzleRating()

    # The player's own mistakes

    def unchecked(self) -> list[OwnMistake]:
        return [each for each in self.mistakes.records().values() if not each.is_checked]

    def keep_checked(self, mistake: OwnMistake) -> None:
        """If another window has made a puzzle of it already, that one stands."""

        def keep(known: dict[str, OwnMistake]) -> None:
            if not known.get(mistake.id, mistake).proof or mistake.id not in known:
                known[mistake.id] = mistake

        self.mistakes.change(keep)

    def scheduled(self) -> dict[MistakePuzzle, Schedule]:
        """In the order in which they were made."""
        found = schedules(self.attempts.records().values())
        return {
            MistakePuzzle.of(each, each.proof): found.get(each.id, Schedule())
            for each in self.mistakes.records().values()
            if each.proof
        }

    def due(self, today: date) -> list[MistakePuzzle]:
        return [puzzle for puzzle, when in self.scheduled().items() if when.is_due(today)]

    # The stream

    def rating(self) -> PuzzleRating:
        self._rating.follow(self.attempts.records().values())
        return self._rating

    def next_in_stream(self, rules: str, today: date) -> Puzzle:
        days = {each.puzzle: each.date for each in self.attempts.records().values()}

        def last_tried(puzzle: Puzzle) -> date | None:
            return days.get(puzzle.id, date.min if self._record.has_tried(puzzle.id) else None)

        return next_puzzle(rules, self.rating(), last_tried, today, self._seed)


_opened: WeakKeyDictionary[Profile, Practice] = WeakKeyDictionary()


def practice_of(profile: Profile, writer: BackgroundWriter) -> Practice:
    """There is one for each, since it holds what has not been saved yet."""
    if profile not in _opened:
        _opened[profile] = Practice(profile, writer)
    return _opened[profile]
