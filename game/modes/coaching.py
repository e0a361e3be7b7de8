"""Making puzzles of the mistakes that a review finds. The work goes on after it is closed."""

from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import partial
from typing import Any, Protocol

from game.computer.worker import Worker
from game.errors import UserError
from game.match.match import Match
from game.modes.reviewer import Reviewer
from game.profiles.profile import Profile, clean_name
from game.storage.files import BackgroundWriter
from game.training.mistakes import OwnMistake, checked, own_mistake
from game.training.practice import Practice, practice_of
from rules.position import Side, opponent
from rules.words import counted, listed


class _Services(Protocol):
    """What this needs of a mode's services."""

    profile: Profile
    writer: BackgroundWriter
    background: list[Any]

    def notify(self, notice: str) -> None: ...


class MistakeChecker:
    """A background task. What it has not reached at quitting waits in the player's file."""

    def __init__(self, practice: Practice, notify: Callable[[str], None]) -> None:
        self.practice, self._notify = practice, notify
        self._worker = Worker()
        self._begun: set[str] = set()  # so that one which fails does not hold up the rest

    def poll(self) -> bool:
        try:
            self._worker.poll()
        except UserError as error:
            self._notify(f"A mistake could not be made into a puzzle. {error}")
        if not self._worker.busy:
            for mistake in self.practice.unchecked():
                if mistake.id not in self._begun:
                    self._begun.add(mistake.id)
                    self._worker.ask(self.practice.keep_checked, partial(checked, mistake))
                    break
        return not self._worker.busy

    def close(self) -> None:
        self._worker.close()


def is_checking(services: _Services, practice: Practice) -> bool:
    tasks = services.background
    return any(isinstance(each, MistakeChecker) and each.practice is practice for each in tasks)


def check_mistakes(services: _Services, practice: Practice) -> None:
    if practice.unchecked() and not is_checking(services, practice):
        services.background.append(MistakeChecker(practice, services.notify))


def _day_played(match: Match) -> date:
    try:
        return datetime.strptime(match.tags.get("Date", "").strip(), "%Y.%m.%d").date()
    except ValueError:
        return date.today()


class ReviewCoach:
    """Follows one match's review. Each mistake is saved as soon as it has been found."""

    def __init__(
        self,
        services: _Services,
        match: Match,
        reviewer: Reviewer,
        players: Callable[[], Mapping[Side, Profile]],
    ) -> None:
        self._services, self._match, self._reviewer = services, match, reviewer
        self._players = players
        self._game = reviewer.game
        self._found: dict[Profile, dict[int, OwnMistake | None]] = {}  # by ply
        self._followed: object = None  # the state of the review when it was last looked at
        self._is_checking = False

    def _practice(self, profile: Profile) -> Practice:
        return practice_of(profile, self._services.writer)

    def poll(self) -> bool:
        """Once a frame, after the review's. True if the news has changed."""
        reviewer, was_checking = self._reviewer, self._is_checking
        if self._followed != (state := (reviewer.is_open, len(reviewer.verdicts))):
            self._followed = state
            self._collect()
            if reviewer.is_done or not reviewer.is_open:  # until then it has both cores
                self.check()
        practices = map(self._practice, self._found)
        self._is_checking = any(is_checking(self._services, each) for each in practices)
        if was_checking > self._is_checking and reviewer.is_open and (made := self._made()):
            self._services.notify(made)
        return was_checking != self._is_checking

    def check(self) -> None:
        for profile in self._found:
            check_mistakes(self._services, self._practice(profile))

    def _collect(self) -> None:
        game, match = self._reviewer.game, self._match
        if game is not self._game:
            self._game, self._found = game, {}
        for side, profile in self._players().items():
            for ply in (each.ply for each in self._reviewer.mistakes(side)):
                if ply in (found := self._found.setdefault(profile, {})):
                    continue
                name = clean_name(match.name(opponent(side)))
                found[ply] = mistake = own_mistake(game, ply, name, _day_played(match))
                if mistake:
                    self._practice(profile).mistakes.add(mistake)

    def _made(self) -> str:
        shares = []
        for profile, found in self._found.items():
            known = self._practice(profile).mistakes.records()
            ids = {each.id for each in found.values() if each}
            if count := sum(bool(known[id].proof) for id in ids if id in known):
                is_alone = [*self._players().values()] == [self._services.profile]
                shares.append(
                    f"{counted(count, 'puzzle')} for {'you' if is_alone else profile.name}"
                )
        return f"This review made {listed(shares)}. Look under Puzzles." if shares else ""

    def news(self) -> str:
        """For the review's summary."""
        if not (self._found and self._reviewer.is_done):
            return ""
        if self._is_checking:
            return "Making puzzles from the mistakes…"
        is_cut_short = any(self._practice(each).unchecked() for each in self._found)
        none = "No mistake had just one answer, so none became a puzzle."
        return self._made() or none * (not is_cut_short)
