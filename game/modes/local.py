"""A game on this computer, which may take a seat and will give advice."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.computer.engine import LEVELS
from game.computer.opponent import Opponent
from game.interaction.scene import Scene
from game.library.saved_games import Autosave, SavedFile
from game.match import fair_play
from game.match.clock import TimeControl
from game.match.events import AgreeDraw, MatchEvent, Pause, Redo, Undo
from game.match.local_match import LocalMatch
from game.match.pgn import LINK_TAGS
from game.match.player_types import computer_sides, player_tags
from game.match.score import SCORE
from game.modes.adviser import Adviser
from game.modes.hot_seat import HotSeat
from game.modes.mode import GameMode, Services
from game.modes.prompts import Choice, Prompt, Question, Text
from game.modes.rematch import rematch_of
from game.modes.result import GameResult
from game.profiles.seats import BEGUN_BY, OWNER_TAGS, is_guests_game, keep_with_owner
from game.ui.commands import Command
from rules import Game, RulesError
from rules.position import SIDES, Side, opponent

_WATCHED_TAGS = ("White", "Black", "Site", "Date")  # which are no longer true of a copy
# A copy may differ in these from the finished game that it goes on from.
_KEPT_TAGS = (*_WATCHED_TAGS, *LINK_TAGS, *OWNER_TAGS, *fair_play.TERMS, fair_play.HELP_USED)


class _KeptGame(NamedTuple):
    game: Game
    autosave: Autosave
    tags: dict[str, str]  # those of _KEPT_TAGS that it has


class LocalGame(GameMode):
    match: LocalMatch
    style = ""  # the computer's

    def __init__(
        self,
        services: Services,
        match: LocalMatch,
        source: SavedFile | Autosave | None = None,
        engines: Mapping[Side, str] | None = None,
    ) -> None:
        """`source` is the match's file or what already saves it. `engines` are UCI programs."""
        keep_with_owner(match, services.profiles, is_saved=isinstance(source, SavedFile))
        super().__init__(services, match)
        self._latest_game = match.game
        self._kept: _KeptGame | None = None
        if isinstance(source, Autosave):
            source.follow(match)
        else:
            source = Autosave(services.games, services.writer, match, *filter(None, [source]))
        self.autosave: Autosave = source
        match.listeners.append(self._on_event)
        self._engines = dict.fromkeys(SIDES, services.settings.engine) | dict(engines or {})
        self.opponent = Opponent(match, self._engines, self.style)
        self.adviser = Adviser(self.selection, services.notify)
        self._hot_seat = HotSeat(self.selection)
        self.file_prompt: Prompt | None = None  # what there is to say of the file that it came from
        self._shown: object = None
        self.commands |= {
            Command.HINT: self.adviser.hint,
            Command.ANALYSE: self.adviser.toggle_analysis,
            Command.ADD_BEST_LINE: self.adviser.add_best_line,
            Command.PAUSE: self._pause,
            Command.UNDO: partial(self._step, Undo()),
            Command.REDO: partial(self._step, Redo()),
        }

    @property
    def _is_hot_seat(self) -> bool:
        return len(self.match.local_sides) == len(SIDES)

    def _on_event(self, event: MatchEvent) -> None:
        if event.changes_game:
            self._choose_file(event)
        self.autosave.note(event)

    def _choose_file(self, event: MatchEvent) -> None:
        """A finished or watched game's file stays as it is, and play goes on in another."""
        before, self._latest_game = self._latest_game, self.match.game
        if self._kept and self.match.game == self._kept.game:
            self._return_to(self._kept, drops_copy=not event.reopened)
        elif event.reopened or self.autosave.is_watched:
            self._go_on_in_a_copy(before)

    def _go_on_in_a_copy(self, kept: Game) -> None:
        services, tags, earlier = self.services, self.match.tags, self.autosave
        earlier.ensure_saved()
        was = self.tags_before
        self._kept = _KeptGame(kept, earlier, {n: was[n] for n in _KEPT_TAGS if n in was})
        not_ours = (*LINK_TAGS, *fair_play.TERMS, *(_WATCHED_TAGS if earlier.is_watched else ()))
        is_theirs = bool(self.seated())
        for name in (*not_ours, *(() if is_theirs else OWNER_TAGS)):
            tags.pop(name, None)
        if not is_theirs:
            tags[BEGUN_BY] = services.profile.id
        self.autosave = Autosave(services.games, services.writer, self.match)
        self.autosave.save()
        which = "watched" if earlier.is_watched else "finished"
        services.notify(f"The {which} game is kept. From here it is saved as a new one.")

    def _return_to(self, kept: _KeptGame, *, drops_copy: bool) -> None:
        """One file is enough, unless the copy has come to an end of its own."""
        if drops_copy:
            self.autosave.discard()
        self.autosave, self._kept = kept.autosave, None
        for name in set(_KEPT_TAGS) - set(kept.tags):
            self.match.tags.pop(name, None)
        self.match.tags |= kept.tags

    def poll(self, seconds: float) -> bool:
        computer = self.opponent
        computer.may_resign = self.services.settings.computer_resigns
        computer.poll()
        if computer.error:
            self._stop_clock()
        self._note_help()
        before, self._shown = self._shown, (computer.thinking, computer.error, computer.offering)
        return super().poll(seconds) | self.adviser.poll() or before != self._shown

    def _note_help(self) -> None:
        match, adviser = self.match, self.adviser
        in_use: dict[fair_play.Help, bool] = {
            "hints": adviser.hinting,
            "analysis": adviser.analysing,
        }
        for kind in (each for each in in_use if in_use[each] and not match.game.outcome()):
            if fair_play.note_help(match.tags, kind) and match.game.moves:
                self.autosave.save()

    def close(self) -> None:
        super().close()
        self.opponent.close()
        self.adviser.close()
        if self.match.game.moves:
            self._stop_clock()  # which saves the times as they stand

    def open_review(self) -> None:
        if self.adviser.analysing:
            self.adviser.toggle_analysis()
        super().open_review()

    def step_along(self) -> None:
        (self.review() or self.adviser).step_along()

    def reopened(self, match: LocalMatch) -> "LocalGame":
        """The same game in the same file, after the player has been away from it."""
        return LocalGame(self.services, match, self.autosave, self._engines)

    def _stop_clock(self) -> None:
        if self.match.clock and self.match.clock.running:
            self.selection.act(Pause(paused=True))

    def _pause(self) -> None:
        match, computer = self.match, self.opponent
        stopping = not (match.paused or computer.stopped or computer.error)
        computer.stopped, computer.error = stopping and not match.local_sides, ""
        if match.clock and not match.game.outcome():
            self.selection.act(Pause(stopping))

    def _step(self, action: Undo | Redo) -> None:
        """Past the computer's turns, or it would only move again."""
        match, before = self.match, None
        if self.policy().no_help:
            self._step_by_agreement(action)
            return
        if not match.local_sides and self.opponent.thinking:
            self._pause()
        self.selection.act(action)
        while match.local_sides and self.selection.waiting and match.game is not before:
            before = match.game
            if not match.game.outcome():
                with suppress(RulesError):
                    match.act(action)
        self.opponent.stopped = not match.local_sides

    def _step_by_agreement(self, action: Undo | Redo) -> None:
        if isinstance(action, Undo) and self._is_hot_seat:
            self._hot_seat.ask_to_take_back()
        else:
            self.selection.refuse(self.policy().no_help)

    def rematch(self) -> None:
        engines = {opponent(side): engine for side, engine in self._engines.items()}
        match = rematch_of(self.services, self.match, self.seated())
        self.next_mode = LocalGame(self.services, match, engines=engines)

    def prompts(self) -> list[Prompt]:
        thinking = [Prompt([Text("Looking for a hint…", "accent")])] * self.adviser.hinting
        terms = self._hot_seat.prompts(len(self.seated())) if self._is_hot_seat else []
        return [*terms, *self._game_prompts(), *thinking, *filter(None, [self.file_prompt])]

    def _game_prompts(self) -> list[Prompt]:
        match, computer, prompts = self.match, self.opponent, super().prompts()
        if match.paused and not prompts and not self.selection.reviewing:
            prompts = [Prompt((), [Choice("Resume the clock", Command.PAUSE, primary=True)])]
        if computer.error:
            words = Text(f"The game is safe. {computer.error}", "warning", bold=True)
            return [Prompt([words], [Choice("Try again", self._pause, primary=True)]), *prompts]
        if computer.offering and match.local_sides:
            words = Text(
                f"{match.name(opponent(self.selection.side))} offers a draw.", "accent", bold=True
            )
            accept = Choice("Accept", partial(self.selection.act, AgreeDraw()), primary=True)
            return [Prompt([words], [accept, Choice("Decline", computer.offering.clear)]), *prompts]
        if computer.stopped and not match.paused and not match.game.outcome():
            return [Prompt((), [Choice("Go on playing", Command.PAUSE, primary=True)]), *prompts]
        return prompts

    def ways_to_end(self) -> list[Choice]:
        match, side = self.match, self.selection.side
        running = (match.clock and match.clock.running) or not match.local_sides
        pause = Choice("Pause the clock" if match.clock else "Pause", Command.PAUSE)
        ways = [pause] if running else []
        if not match.local_sides:
            return ways
        if self._is_hot_seat:
            return [*ways, *self._hot_seat.endings()]
        offer = Choice("Offer a draw", partial(self.adviser.offer_draw, opponent(side)))
        return [*ways, *super().ways_to_end(), offer]

    def menu(self) -> list[Choice]:
        tags = self.match.tags
        if not (self.policy().no_help and fair_play.is_rated(tags) and fair_play.has_aids(tags)):
            return super().menu()
        detail = "Do both players agree? Hints and undo come back, and no rating changes."
        question = Question("Make this game casual?", detail, "Both agree")
        return [*super().menu(), Choice("Make it casual", self._make_casual, question=question)]

    def _make_casual(self) -> None:
        if not self.match.game.outcome():  # the clock may have run out behind the question
            del self.match.tags[fair_play.RATED]
            self.match.annotated()

    def tools(self) -> list[Choice]:
        hint = Choice("Hint", Command.HINT, on=self.adviser.hinting)
        return [] if self.policy().no_help else [hint]

    def result(self) -> GameResult:
        result, levels = super().result(), list(computer_sides(self.match.tags).values())
        choices, suggestion = list(result.choices), result.suggestion
        if result.kind in ("won", "lost") and levels[0].isdigit():
            step, which = (1, "a stronger") if result.kind == "won" else (-1, "an easier")
            if (level := int(levels[0]) + step) in LEVELS:
                choices.insert(0, Choice(f"Play level {level}", partial(self._play_level, level)))
                suggestion = f"Next: {which} opponent."
        is_match = self._is_hot_seat and (SCORE in self.match.tags or self.seated())
        score = self._hot_seat.score() if is_match else ""
        return replace(result, choices=choices, suggestion=suggestion, score=score)

    def _play_level(self, level: int) -> None:
        match, (side,) = self.match, self.match.local_sides
        players = {opponent(side): str(level)}
        is_theirs = self.seated() or is_guests_game(match.tags)
        names = {side.title(): match.tags.get(side.title(), "?")} if is_theirs else {}
        if is_guests_game(match.tags):
            names[BEGUN_BY] = self.services.profile.id
        start, control = match.game.rewound(0), match.clock.control if match.clock else None
        self.next_mode = new_local_game(self.services, start, control, players, names)

    def decorate(self, scene: Scene) -> Scene:
        scene = super().decorate(scene)
        return replace(scene, arrows=scene.arrows + self.adviser.best_arrows())

    def awaited_side(self) -> Side | None:
        return self.match.game.turn if self.opponent.thinking else None

    def analysis(self) -> Adviser | None:
        return self.adviser if self.adviser.analysing else None


def new_local_game(
    services: Services,
    game: Game,
    control: TimeControl | None,
    players: Mapping[Side, str],
    names: Mapping[str, str] | None = None,
) -> LocalGame:
    """`players` are as `parse_player` gives them. The settings remember the level or engine."""
    tags, engines = dict(names or {}), {}
    for side, who in players.items():
        tags |= player_tags(side, who)
        if engine := who.partition(":")[2]:
            engines[side] = engine
            services.change(
                engine=str(Path(engine).absolute()) if Path(engine).is_file() else engine
            )
        elif who.isdigit():
            services.change(level=int(who))
    return LocalGame(services, LocalMatch(game, control, tags), engines=engines)
