"""What every mode provides, and what it may use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from game.interaction.scene import Scene
from game.interaction.selection import Selection
from game.interaction.viewpoint import Policy
from game.library.saved_games import Autosave
from game.match import fair_play
from game.match.events import MatchEvent, Resign
from game.match.match import Match
from game.modes.adviser import Adviser
from game.modes.coaching import ReviewCoach
from game.modes.prompts import Chat, Choice, Prompt, Question
from game.modes.record import rating_text, record_text
from game.modes.recorder import GAME_ID, Recorder
from game.modes.result import GameResult, result_kind
from game.modes.reviewer import Reviewer
from game.profiles.profile import Profile
from game.profiles.roster import Profiles
from game.profiles.seats import claim, seated
from game.storage.files import BackgroundWriter
from game.storage.progress import PlayerProgress
from game.ui.commands import Command
from game.ui.settings import Settings
from game.ui.sound_names import Cue
from rules.position import Side, opponent


class BackgroundTask(Protocol):
    """It goes on after its mode has been left."""

    def poll(self) -> bool:
        """Once a frame. True when it is done."""

    def close(self) -> None: ...


class Services(Protocol):
    """The parts of the program that a mode may use. The shell has them."""

    settings: Settings
    profiles: Profiles
    profile: Profile  # whoever is at the computer
    progress: PlayerProgress  # theirs
    games: Path  # the folder of saved games
    writer: BackgroundWriter
    background: list[BackgroundTask]

    def change(self, **settings: Any) -> None: ...

    def notify(self, notice: str) -> None: ...

    def sound(self, cue: Cue) -> None: ...


class Mode:
    """A way of playing one match. A new one overrides only what it needs."""

    is_exercise = False  # with no players' names, no move list and no card for the result
    has_undo = True
    view = ""  # a layout to use in place of the player's setting
    way_back: Choice | None = None  # in place of "Main menu", if leaving leads elsewhere

    def __init__(self, services: Services, match: Match) -> None:
        self.services, self.match = services, match
        self.selection = Selection(match, self.policy)
        self.commands: dict[Command, Callable[[], object]] = {}  # these come before the screen's
        self.autosave: Autosave | None = None
        self.next_mode: Mode | None = None  # once set, the screen goes on to it

    def policy(self) -> Policy:
        """What the player may do now. It is asked often, so it must be quick."""
        return Policy()

    def poll(self, seconds: float) -> bool:
        """Let time pass, once a frame. True if anything but the match itself has changed."""
        return False

    def close(self) -> None:
        """The player has left."""

    def pause(self) -> bool:
        """The player wants the game menu. True if the mode shows a pause of its own instead."""
        return False

    # What to show

    def prompts(self) -> list[Prompt]:
        """At the top of the panel."""
        return []

    def menu(self) -> list[Choice]:
        """In the game menu."""
        return []

    def tools(self) -> list[Choice]:
        """Beside Undo and Menu. There is room for one."""
        return []

    def result(self) -> GameResult:
        """For the card that is shown when the game has ended."""
        return GameResult(result_kind(self.match), [])

    def emblem(self, side: Side) -> str:
        """A person's emblem, or the id of a named opponent, which has a portrait and remarks."""
        return ""

    def decorate(self, scene: Scene) -> Scene:
        return scene

    def awaited_side(self) -> Side | None:
        """The side that is being waited for."""
        return None

    def analysis(self) -> Adviser | None:
        """The computer, while its analysis is on."""
        return None

    def review(self) -> Reviewer | None:
        """The review of the finished game, while that is shown."""
        return None

    def chat(self) -> Chat | None:
        return None


class GameMode(Mode):
    """What whole games share, local or not: variations, the review, resigning and a rematch."""

    def __init__(self, services: Services, match: Match) -> None:
        super().__init__(services, match)
        self.is_counted = bool(match.game.outcome())  # or its result is recorded elsewhere
        recorder = Recorder(match, self.seated)
        match.listeners.append(lambda event: recorder.note(event, is_counted=self.is_counted))
        self._game_before, self.tags_before = match.game, dict(match.tags)  # its latest change
        match.listeners.insert(0, self._update_tags)  # before any listener saves the game
        if "Date" not in match.tags:  # a game from a file is claimed only once it is played on
            claim(self.match, self.services.profile, self.services.profiles)
        for profile in self.seated().values():
            profile.results.prepare()
        self.reviewer = Reviewer(self.selection, services.notify)
        self.coach = ReviewCoach(services, match, self.reviewer, self.seated)
        self.commands[Command.STEP_BEST_LINE] = self.step_along

    def _update_tags(self, event: MatchEvent) -> None:
        if event.changes_game:
            before, self._game_before = self._game_before, self.match.game
            self.tags_before = dict(self.match.tags)
            claim(self.match, self.services.profile, self.services.profiles)
            if fair_play.takes_back(before, self.match.game):
                fair_play.note_help(self.match.tags, "take-backs")

    def seated(self) -> dict[Side, Profile]:
        """Whom the game counts for. Nobody plays alone on behalf of somebody else."""
        sides = self.match.local_sides
        return {
            side: profile
            for side, profile in seated(self.match.tags, self.services.profiles).items()
            if side in sides and (len(sides) > 1 or profile is self.services.profile)
        }

    def emblem(self, side: Side) -> str:
        profiles = self.services.profiles
        player = seated(self.match.tags, profiles).get(side)
        return player.emblem if player and len(profiles) > 1 else ""

    def policy(self) -> Policy:
        tags = self.match.tags
        no_help = fair_play.why_no_help(tags, self.match.game)
        unaided = bool(no_help) and not fair_play.has_aids(tags)
        return Policy(unaided, makes_variations=True, no_help=no_help)

    def rematch(self) -> None:
        raise NotImplementedError

    def poll(self, seconds: float) -> bool:
        return self.reviewer.poll() | self.coach.poll()

    def close(self) -> None:
        self.reviewer.close()
        self.coach.check()

    # The review

    def open_review(self) -> None:
        self.reviewer.open()

    def review(self) -> Reviewer | None:
        return self.reviewer if self.reviewer.is_open and not self.analysis() else None

    def review_choices(self) -> list[Choice]:
        game = self.match.game
        return [Choice("Review", self.open_review)] if game.outcome() and game.moves else []

    def step_along(self) -> None:
        if reviewer := self.review():
            reviewer.step_along()

    def leaving_question(self) -> Question | None:
        """Asked before another game takes this one's place, if something would be lost."""
        return None

    def decorate(self, scene: Scene) -> Scene:
        return reviewer.decorate(scene) if (reviewer := self.review()) else scene

    # Choices

    def prompts(self) -> list[Prompt]:
        if self.match.game.outcome() and not self.selection.reviewing and not self.review():
            rematch = Choice("Rematch", self.rematch, primary=True)
            return [Prompt((), [rematch, *self.review_choices()])]
        return []

    def result(self) -> GameResult:
        match = self.match
        record = record_text(self.services.profile) if len(match.local_sides) == 1 else ""
        rating = rating_text(match.tags.get(GAME_ID, ""), self.seated(), match.game.outcome())
        choices = [Choice("Rematch", self.rematch), *self.review_choices()]
        return GameResult(result_kind(match), choices, "Next: swap colours.", record, rating)

    def menu(self) -> list[Choice]:
        ways = [Choice("Result", Command.RESULT), Choice("Rematch", self.rematch)]
        ways = ways if self.match.game.outcome() else self.ways_to_end()
        export = [] if self.policy().no_help else [Choice("Copy or export", Command.EXPORT)]
        return [*ways, *self.review_choices(), *export]

    def ways_to_end(self) -> list[Choice]:
        (side,) = self.match.local_sides
        winner = self.match.name(opponent(side))
        question = Question(f"Resign as {side.title()}?", f"{winner} will win the game.", "Resign")
        return [Choice("Resign", partial(self.selection.act, Resign(side)), question=question)]
