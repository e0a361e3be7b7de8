"""A game against one of the ladder's opponents, for up to three stars."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.interaction.scene import Scene
from game.library.saved_games import Autosave, SavedFile, unfinished
from game.match.events import MatchEvent, Resign
from game.match.fair_play import help_used
from game.match.local_match import LocalMatch
from game.match.player_types import player_tags
from game.modes.drill import DrillStart, WaysOn
from game.modes.local import LocalGame
from game.modes.mode import Services
from game.modes.prompts import Choice, Prompt, Text, heading
from game.modes.result import GameResult, Star, result_kind
from game.profiles.profile import Profile
from game.profiles.seats import BEGUN_BY, is_theirs
from game.training.coach import Tip, rule_in_force, tip_for
from game.training.drills import TRIED, Drill, drill_before
from game.training.ladder import LADDER, STARS, LadderOpponent, is_unlocked
from rules.position import SHIFT, Side
from rules.words import counted

# Tags, so that a game which is continued is still the ladder's.
OPPONENT_TAG = "Ladder"
_RESTARTED = "LadderRestarted"  # the player began again, so Play does not go back to this one
_GOALS = {
    "pocket": "Win by taking every piece but the king, or by checkmate.",
    "three-check": "Give check three times to win.",
    "collapse": "Win if their king falls or is mated, or on material after the last fall.",
    "curvature": "Give checkmate to win.",
}
_TIPS = {  # before a piece is selected, and after
    "capture": (
        "A piece on a star can capture. Click it, or press {CONFIRM} on it.",
        "It captures on the star. Click there, or press {CONFIRM} on it.",
    ),
    "aim": (
        "A piece on a star can move to attack. Click it, or press {CONFIRM} on it.",
        "It attacks from a star. Click there, or press {CONFIRM} on it.",
    ),
    "approach": (
        "A piece on a star can come closer. Click it, or press {CONFIRM} on it.",
        "From a star it could attack next. Click there, or press {CONFIRM} on it.",
    ),
    "shift": ("A shift attacks now. Click Shift, or press {BACK} and {CONFIRM}.", ""),
    "none": ("There is no safe attack yet. Press {HINT} for a hint.", ""),
}


class LadderWays(NamedTuple):
    """The ways to other screens."""

    show: Callable[[], None]
    play: Callable[[LadderOpponent], None]  # which goes back to a game that has been begun


def ladder_match(rival: LadderOpponent) -> LocalMatch:
    tags = player_tags("black", str(rival.level))
    tags |= {"White": "You", "Black": f"{rival.name} (CPU)", OPPONENT_TAG: rival.id}
    return LocalMatch(rival.game(), tags=tags)


def opponent_in(match: LocalMatch) -> LadderOpponent | None:
    rungs = (each for each in LADDER if each.id == match.tags.get(OPPONENT_TAG))
    versions = (version for each in rungs for version in each.versions())
    rival = next((each for each in versions if each.game() == match.game.rewound(0)), None)
    return rival if match.local_sides == ("white",) else None


def drill_start(services: Services, drill: Drill, ways: LadderWays) -> DrillStart:
    rival = next(each for each in LADDER if each.id == drill.before)
    onward = Choice(f"Play {rival.name}", partial(ways.play, rival))
    is_open = is_unlocked(rival, services.progress)
    return DrillStart(services, drill, WaysOn(onward if is_open else None, ways.show))


def is_begun(player: Profile, rival: LadderOpponent, tags: Mapping[str, str]) -> bool:
    """Whether an unfinished game is one that Play goes back to."""
    is_against = tags.get(OPPONENT_TAG) == rival.id and _RESTARTED not in tags
    is_borrowed = BEGUN_BY in tags  # played on from another's, so it can earn no stars
    return is_against and is_theirs(player, tags) and not is_borrowed


def begun_game(folder: Path, player: Profile, rival: LadderOpponent) -> SavedFile | None:
    """The latest unfinished game against an opponent, whatever has been played since."""
    return next(unfinished(folder, partial(is_begun, player, rival)), None)


class LadderGame(LocalGame):
    def __init__(
        self,
        services: Services,
        match: LocalMatch,
        ways: LadderWays,
        source: SavedFile | Autosave | None = None,
    ) -> None:
        rival = opponent_in(match)
        assert rival, "it is not a ladder game"
        self.rival, self.style, self._ways = rival, rival.engine_style, ways
        match.tags.pop(_RESTARTED, None)
        super().__init__(services, match, source)

    def _on_event(self, event: MatchEvent) -> None:
        if event.kind == "ended" and self.seated():
            earned = sum(star.earned for star in self._stars())
            self.services.progress.improve(STARS, self.rival.id, earned)
        super()._on_event(event)

    def poll(self, seconds: float) -> bool:
        game = self.match.game
        may_resign = self.services.settings.computer_resigns and not game.outcome()
        if may_resign and self.rival.resigns(game.position):
            self.match.act(Resign("black"))
        return super().poll(seconds)

    def _moves_made(self) -> int:
        return len(self.match.game.moves[::2])

    def _stars(self) -> list[Star]:
        won, par = result_kind(self.match) == "won", self.rival.par
        return [
            Star("Win", won),
            Star(f"Within {par} moves", won and self._moves_made() <= par),
            Star("No hint or undo", won and not help_used(self.match.tags)),
        ]

    def _begin(self, rival: LadderOpponent) -> None:
        self.next_mode = LadderGame(self.services, ladder_match(rival), self._ways)

    def _begin_drill(self, drill: Drill) -> None:
        self.next_mode = drill_start(self.services, drill, self._ways)

    def rematch(self) -> None:
        if not (self.seated() or is_unlocked(self.rival, self.services.progress)):
            self.services.notify(f"You have not reached {self.rival.name} on the ladder yet.")
            return
        if self.match.game.moves and not self.match.game.outcome():
            self.match.tags[_RESTARTED] = "1"
            self.autosave.save()
        self._begin(LADDER[self.rival.number - 1])  # as the rung is today

    def reopened(self, match: LocalMatch) -> LocalGame:
        return LadderGame(self.services, match, self._ways, self.autosave)

    def emblem(self, side: Side) -> str:
        return self.rival.id if side == "black" else super().emblem(side)

    def prompts(self) -> list[Prompt]:
        rival, made = self.rival, self._moves_made()
        if self.match.game.outcome() or self.selection.reviewing:
            return super().prompts()
        texts = [heading(f"{rival.name}  ·  par {rival.par}  ·  {counted(made, 'move')}")]
        goal = _GOALS["three-check" if "checks" in rival.options else rival.rules]
        texts.append(Text(goal, bold=True))
        rule = rule_in_force(self.selection.position, rival.number) if made else ""
        if rival.coached or rule:
            texts.append(Text(rule or rival.idea, "muted" if rival.coached else "accent", 13))
        elif rival.idea and not made:
            texts.append(Text(rival.idea, "accent", bold=True))
        if rival.coached and not self.selection.waiting:
            coaching = self.services.settings.keymap.with_keys(self._coaching())
            texts.append(Text(coaching, "accent", bold=True))
        return [Prompt(texts), *super().prompts()]

    def _tip(self) -> Tip:
        selection = self.selection
        return tip_for(
            selection.rules, selection.position, shifts=self.rival.unused_rule != "shift"
        )

    def _coaching(self) -> str:
        tip, selection = self._tip(), self.selection
        if selection.previewing:
            may_shift = SHIFT in selection.position.legal_moves()
            return (
                "Choose Shift again to make it, or press {BACK} to stay."
                if may_shift
                else "Press {BACK} to go back."
            )
        return _TIPS[tip.kind][any(move.origin == selection.selected for move in tip.moves)]

    def decorate(self, scene: Scene) -> Scene:
        """Stars on the pieces that the tip is for or, with one selected, where it should go."""
        selection, scene = self.selection, super().decorate(scene)
        if (
            not (self.rival.coached and selection.can_act)
            or selection.waiting
            or selection.previewing
            or selection.branching
        ):
            return scene
        moves = [move for move in self._tip().moves if move.origin]
        targets = tuple(move.target for move in moves if move.origin == selection.selected)
        return replace(scene, goals=targets or tuple(move.origin for move in moves))

    def menu(self) -> list[Choice]:
        again = [] if self.match.game.outcome() else [Choice("Start again", self.rematch)]
        return [*again, Choice("The ladder", self._ways.show), *super().menu()]

    def _drill_due(self, following: LadderOpponent) -> Drill | None:
        """It is offered until it has been tried, or that opponent has been beaten."""
        progress, drill = self.services.progress, drill_before(following.id)
        is_past = progress.get(STARS, following.id) or (drill and progress.get(TRIED, drill.id))
        return None if is_past else drill

    def result(self) -> GameResult:
        result, following = super().result(), LADDER[self.rival.number :]
        ladder = Choice("The ladder", self._ways.show)
        if not self.seated():
            why = "This game began as another player's, so it earns no stars."
            return replace(result, choices=[ladder, *self.review_choices()], suggestion=why)
        rematch = Choice("Rematch", self.rematch)
        choices, suggestion = [rematch], self.rival.idea
        if result.kind == "won" and following:
            onward = Choice(f"Play {following[0].name}", partial(self._begin, following[0]))
            choices = [onward, rematch]
            suggestion = f"Next: {following[0].name}. {following[0].habit}"
            if drill := self._drill_due(following[0]):
                practise = Choice(f"Drill: {drill.name.lower()}", partial(self._begin_drill, drill))
                choices = [practise, onward]
                suggestion = f"Next: a one-minute drill, and then {following[0].name}."
        elif result.kind == "won":
            choices = [ladder, rematch]
            suggestion = "You have reached the top. Next: win every star."
        choices += self.review_choices()
        return replace(result, choices=choices, suggestion=suggestion, stars=self._stars())
