"""A game against one of the ladder's opponents, for up to three stars."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.interaction.scene import Scene, is_curved
from game.library.saved_games import Autosave, SavedFile, unfinished
from game.match import threats
from game.match.events import MatchEvent
from game.match.local_match import LocalMatch
from game.match.player_types import player_tags
from game.modes.local import LocalGame
from game.modes.mode import Services
from game.modes.prompts import Choice, Prompt, Text, heading
from game.modes.result import GameResult, Star, result_kind
from game.training.ladder import LADDER, STARS, LadderOpponent
from rules.position import SHIFT, Move, Side
from rules.words import counted

# Tags, so that a game which is continued is still the ladder's, and remembers any help.
OPPONENT_TAG, _HELPED = "Ladder", "LadderHelp"
_RESTARTED = "LadderRestarted"  # the player began again, so Play does not go back to this one
_ABOUT_FLAT = "A shift takes the same pieces to a second board, where they attack along new lines."
_ABOUT_CURVED = (
    "Here pieces move along the coloured lines. The flat board has no purple tiles, so a piece on "
    "one cannot be seen there."
)
_GOALS = {
    "three-check": "Give check three times to win.",
    "collapse": "Win if their king falls or is mated, or on material after the last fall.",
    "curvature": "Give checkmate to win.",
}


def ladder_match(rival: LadderOpponent) -> LocalMatch:
    tags = player_tags("black", str(rival.level))
    tags |= {"White": "You", "Black": f"{rival.name} (CPU)", OPPONENT_TAG: rival.id}
    return LocalMatch(rival.game(), tags=tags)


def opponent_in(match: LocalMatch) -> LadderOpponent | None:
    rival = next((each for each in LADDER if each.id == match.tags.get(OPPONENT_TAG)), None)
    fits = rival and match.local_sides == ("white",) and match.game.rewound(0) == rival.game()
    return rival if fits else None


def begun_game(folder: Path, rival: LadderOpponent) -> SavedFile | None:
    """The latest unfinished game against an opponent, whatever has been played since."""

    def is_wanted(tags: Mapping[str, str]) -> bool:
        return tags.get(OPPONENT_TAG) == rival.id and _RESTARTED not in tags

    return next(unfinished(folder, is_wanted), None)


class LadderGame(LocalGame):
    def __init__(
        self,
        services: Services,
        match: LocalMatch,
        show_ladder: Callable[[], None],
        source: SavedFile | Autosave | None = None,
    ) -> None:
        rival = opponent_in(match)
        assert rival, "it is not a ladder game"
        self.rival, self.style, self._show_ladder = rival, rival.style, show_ladder
        match.tags.pop(_RESTARTED, None)
        super().__init__(services, match, source)

    def _on_event(self, event: MatchEvent) -> None:
        if event.kind == "jumped" and (event.reopened or not self.match.game.outcome()):
            self.match.tags[_HELPED] = "1"
        elif event.kind == "ended":
            earned = sum(star.earned for star in self._stars())
            self.services.progress.improve(STARS, self.rival.id, earned)
        super()._on_event(event)

    def poll(self, seconds: float) -> bool:
        advised = self.adviser.hinting or self.adviser.analysing
        if advised and not self.match.game.outcome() and _HELPED not in self.match.tags:
            self.match.tags[_HELPED] = "1"
            if self.match.game.moves:
                self.autosave.save()
        return super().poll(seconds)

    def _moves_made(self) -> int:
        return len(self.match.game.moves[::2])

    def _stars(self) -> list[Star]:
        won, par = result_kind(self.match) == "won", self.rival.par
        return [
            Star("Win", won),
            Star(f"Within {par} moves", won and self._moves_made() <= par),
            Star("No hint or undo", won and _HELPED not in self.match.tags),
        ]

    def _begin(self, rival: LadderOpponent) -> None:
        self.next_mode = LadderGame(self.services, ladder_match(rival), self._show_ladder)

    def rematch(self) -> None:
        if self.match.game.moves and not self.match.game.outcome():
            self.match.tags[_RESTARTED] = "1"
            self.autosave.save()
        self._begin(self.rival)

    def reopened(self, match: LocalMatch) -> LocalGame:
        return LadderGame(self.services, match, self._show_ladder, self.autosave)

    def emblem(self, side: Side) -> str:
        return self.rival.id if side == "black" else ""

    def prompts(self) -> list[Prompt]:
        rival, made = self.rival, self._moves_made()
        if self.match.game.outcome() or self.selection.reviewing:
            return super().prompts()
        texts = [heading(f"{rival.name}  ·  par {rival.par}  ·  {counted(made, 'move')}")]
        texts.append(Text(_GOALS[rival.rules], bold=True))
        texts += [] if made or rival.coached else [Text(rival.idea, "accent", bold=True)]
        if rival.coached:
            is_flat = not is_curved(self.selection.shown.geometry)
            texts.append(Text(_ABOUT_FLAT if is_flat else _ABOUT_CURVED, "muted", 13))
        if rival.coached and not self.selection.waiting:
            texts.append(
                Text(self.services.settings.keymap.with_keys(self._coaching()), "accent", bold=True)
            )
        return [Prompt(texts), *super().prompts()]

    def _safe_checks(self) -> list[Move]:
        position, rules = self.selection.position, self.selection.rules
        return [
            move
            for move in position.legal_moves()
            if position.after(move).in_check()
            and (move == SHIFT or not threats.loses_material(rules, position, move))
        ]

    def _coaching(self) -> str:
        checks, selection = self._safe_checks(), self.selection
        if selection.previewing:
            may_shift = SHIFT in selection.position.legal_moves()
            return (
                "Choose Shift again to make it, or press {BACK} to stay."
                if may_shift
                else "Press {BACK} to go back."
            )
        if selection.selected and any(move.origin == selection.selected for move in checks):
            return "It gives check from a star. Move the cursor there, and press {CONFIRM}."
        if SHIFT in checks:
            return "A shift gives check now. Click Shift, or press {BACK} and {CONFIRM}."
        if checks:
            return "A piece on a star can give check. Click it, or move to it and press {CONFIRM}."
        return "There is no safe check yet. Bring a piece closer, or press {HINT} for a hint."

    def decorate(self, scene: Scene) -> Scene:
        """Stars on the pieces that can safely give check or, with one selected, where it does."""
        selection, scene = self.selection, super().decorate(scene)
        if (
            not (self.rival.coached and selection.can_act)
            or selection.waiting
            or selection.previewing
            or selection.branching
        ):
            return scene
        checks = self._safe_checks()
        targets = tuple(move.target for move in checks if move.origin == selection.selected)
        origins = () if SHIFT in checks else tuple(move.origin for move in checks)
        return replace(scene, goals=targets or origins)

    def menu(self) -> list[Choice]:
        again = [] if self.match.game.outcome() else [Choice("Start again", self.rematch)]
        return [*again, Choice("The ladder", self._show_ladder), *super().menu()]

    def result(self) -> GameResult:
        result, following = super().result(), LADDER[self.rival.number :]
        ladder = Choice("The ladder", self._show_ladder)
        choices, suggestion = [Choice("Try again", self.rematch), ladder], self.rival.idea
        if result.kind == "won" and following:
            onward = Choice(f"Play {following[0].name}", partial(self._begin, following[0]))
            choices = [onward, Choice("Again", self.rematch), ladder]
            suggestion = f"Next: {following[0].name}. {following[0].habit}"
        elif result.kind == "won":
            choices = [ladder, Choice("Again", self.rematch)]
            suggestion = "You have reached the top. Next: win every star."
        choices += self.review_choices()
        return replace(result, choices=choices, suggestion=suggestion, stars=self._stars())
