"""How each puzzle went. The first result stands, since a second time the answer is known."""

from datetime import date, timedelta

from game.storage.progress import PlayerProgress

SHOWN, SECOND_TRY, CLEAN = 1, 2, 3
RESULT_NAMES = {CLEAN: "Clean solve", SECOND_TRY: "Second try", SHOWN: "Answer shown"}
_RESULTS, _DAYS, _SLIPS = "puzzles", "daily", "puzzle-slips"


class PuzzleRecord:
    def __init__(self, progress: PlayerProgress) -> None:
        self._progress = progress

    def result(self, puzzle_id: str) -> int:
        """0 if it has not been finished."""
        return min(max(self._progress.get(_RESULTS, puzzle_id), 0), CLEAN)

    def result_on(self, day: date) -> int:
        return min(max(self._progress.get(_DAYS, day.isoformat()), 0), CLEAN)

    def slip(self, puzzle_id: str) -> None:
        """A wrong move or a hint. It is saved, so that starting again does not wipe it out."""
        self._progress.improve(_SLIPS, puzzle_id, 1)

    def finish(self, puzzle_id: str, *, shown: bool = False, day: date | None = None) -> int:
        """Record that it was solved or shown, perhaps as a day's puzzle. Gives what that earns."""
        earned = SHOWN if shown else SECOND_TRY if self._progress.get(_SLIPS, puzzle_id) else CLEAN
        if earlier := self.result(puzzle_id):
            earned = min(earned, earlier)
        else:
            self._progress.improve(_RESULTS, puzzle_id, earned)
        if day and not self.result_on(day):
            self._progress.improve(_DAYS, day.isoformat(), earned)
        return earned

    def streak(self, today: date) -> int:
        """Days in a row whose puzzle was solved. Today's may be still to come."""
        last, days = today if self.result_on(today) else today - timedelta(1), 0
        while self.result_on(last - timedelta(days)) > SHOWN:
            days += 1
        return days
