"""A player's log of results."""

import threading
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.ratings.results import Result, Standing, Verdict
from game.storage.files import BackgroundWriter
from game.storage.record_log import RecordLog

VERSION = 1
FILE = "results.jsonl"
_Results = dict[str, Result]  # by the game's id, in the order of play


class ResultLog:
    """A result is never removed, only made void."""

    def __init__(self, folder: Path, writer: BackgroundWriter) -> None:
        self._log = RecordLog(folder / FILE, Result, VERSION, writer, "results")
        self._writer, self._standing = writer, Standing()
        self._replayed: object = None  # the records that the standing is of
        self._lock = threading.Lock()  # since `prepare` replays on the writer's thread

    def standing(self) -> Standing:
        """With whatever another window has added. It is quick when nothing has changed."""
        with self._lock:
            if (results := self._log.records()) is not self._replayed:
                self._standing = self._standing.with_results(list(results.values()))
                self._replayed = results
            return self._standing

    def prepare(self) -> None:
        """Replay a long log in the background, before it is needed."""
        self._writer.submit((self, "replay"), "read your results", self.standing)

    def record(self, result: Result) -> None:
        """If the game is there with another verdict, this corrects it."""
        self._log.change(partial(_record, result))

    def record_first(self, result: Result) -> None:
        """If the game is there already, that result stands."""
        self._log.add(result)

    def correct(self, game: str, verdict: Verdict) -> None:
        """The player's own word, which outlasts the same result being recorded again."""
        self._log.change(partial(_correct, game, verdict))


def _record(result: Result, results: _Results) -> None:
    """A correction keeps the game's place and date, and the opponent's rating at the time."""
    if not (known := results.get(result.id)):
        if result.verdict != "void":
            results[result.id] = result
    elif known.verdict != result.verdict:
        results[result.id] = replace(
            known, verdict=result.verdict, unrated=result.unrated, correction=None
        )


def _correct(game: str, verdict: Verdict, results: _Results) -> None:
    if known := results.get(game):
        results[game] = replace(known, correction=None if verdict == known.verdict else verdict)
