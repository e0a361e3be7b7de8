"""A fight of the Expedition, in which there is no undo and no hint."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.computer.opponent import Opponent
from game.expedition import words
from game.expedition.armies import strength, white_army
from game.expedition.fights import reply
from game.expedition.run import MOVE_LIMIT, Run, judged, moves_made, points_to_take
from game.expedition.run_files import RunFile
from game.expedition.sites import OPPONENTS, Site
from game.library.saved_games import Autosave
from game.match.events import MatchAction, MatchEvent, Redo, Resign, Undo
from game.match.local_match import LocalMatch
from game.match.pgn import PgnWriter
from game.match.player_types import player_tags
from game.modes.local import LocalGame
from game.modes.mode import GameMode, Services
from game.modes.prompts import Choice, Gauge, Prompt, Question, Text
from game.modes.result import GameResult, result_kind
from game.ui.commands import Command
from rules import RulesError
from rules.position import SIDES, Side, indicators

_FEW_MOVES = 5


def fight_tags(run: Run, number: int) -> dict[str, str]:
    site = run.fights[number].site
    return player_tags("black", str(run.level_at(site))) | {
        "White": "You",
        "Black": f"{words.opponent(site)} (CPU)",
        "Event": f"Expedition {run.day or run.seed}",
        "Round": str(number + 1),
    }


class FightMatch(LocalMatch):
    @property
    def is_own(self) -> bool:
        return False  # so there are no variations until it is over

    def act(self, action: MatchAction) -> None:
        if isinstance(action, Undo | Redo):
            raise RulesError("On an expedition, no move is taken back.")
        super().act(action)
        if (ended := judged(self.game)) is not self.game:
            self._declare(ended)


class ExpeditionFight(GameMode):
    """Until it ends it is kept only in the run's file, so nothing can open it as a plain game."""

    has_undo = False

    def __init__(
        self,
        services: Services,
        file: RunFile,
        show_map: Callable[[], None],
        show_relics: Callable[[], None],
    ) -> None:
        run = self._before = file.run
        assert run.fight, "the run is between fights"
        self._file, self._site, self._show_map = file, run.fight.site, show_map
        self._relics = Choice("Relics", show_relics)
        match = FightMatch(run.annotated_fight(), tags=fight_tags(run, len(run.fights) - 1))
        super().__init__(services, match)
        level, style = run.level_at(self._site), OPPONENTS[self._site.opponent].style
        self.opponent = Opponent(match, {})
        self.opponent.job = lambda game, _: partial(reply, game, run.seed, level, style)
        self._shown: object = None
        match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        if (run := self._file.run).fight and event.kind != "browsed":
            if run.notes or event.kind == "annotated":
                run = replace(run, notes=PgnWriter(self.match).snapshot()())
            self._file.step_to(run.following(judged(self.match.game)))
        if event.kind == "ended":
            self.autosave = Autosave(self.services.games, self.services.writer, self.match)
        if self.autosave and event.kind != "browsed":
            self.autosave.save()

    def poll(self, seconds: float) -> bool:
        self.opponent.poll()
        before, self._shown = self._shown, (self.opponent.thinking, self.opponent.error)
        return super().poll(seconds) or before != self._shown

    def close(self) -> None:
        super().close()
        self.opponent.close()

    def emblem(self, side: Side) -> str:
        return self._site.opponent if side == "black" else super().emblem(side)

    def awaited_side(self) -> Side | None:
        return "black" if self.opponent.thinking else None

    def prompts(self) -> list[Prompt]:
        if self.review():
            return []
        if self.match.game.outcome():
            onward = Choice("Go on", self._show_map, primary=True)
            return [Prompt((), [onward, *self.review_choices()])]
        if error := self.opponent.error:
            again = Choice("Try again", partial(setattr, self.opponent, "error", ""), primary=True)
            return [Prompt([Text(f"The run is safe. {error}", "warning", bold=True)], [again])]
        goal = words.goal(self._site, white_army(self.match.game.position.pieces().values()))
        texts = [Text(goal, "accent", bold=True), *self._other_endings()]
        if (position := self.match.game.position).doomed:
            ours, theirs = (strength(position, side, but=position.doomed) for side in SIDES)
            standing = f"Off the rim: yours {ours}, theirs {theirs}"
            texts.insert(1, Text(standing, "text" if ours > theirs else "warning", bold=True))
        gauges = [self._moves_left(), Gauge("LIVES", str(self._before.lives))]
        return [Prompt([*texts, *self._rules_in_force()], gauges=gauges)]

    def _other_endings(self) -> Iterator[Text]:
        """Each way to lose is told only when it is near."""
        game = self.match.game
        if left := points_to_take(game):
            worth = "any piece" if left == 1 else f"{left} pawns' worth"
            yield Text(f"They give up if you win {worth} and lose nothing.", "text", 13)
        elif left == 0:
            yield Text("They are about to give up.", "text", 13)
        if len(white_army(game.position.pieces().values())) == 1:
            yield Text("If your last piece is taken, you lose.", "warning", 13)
        elif MOVE_LIMIT - moves_made(game) <= _FEW_MOVES:
            yield Text("If your moves run out, you lose.", "warning", 13)

    def _moves_left(self) -> Gauge:
        game = self.match.game
        left = MOVE_LIMIT - moves_made(game)
        for fall in indicators(game.position, "fall"):  # it counts the moves of both sides
            left = (fall.value + (game.turn == "white")) // 2
        return Gauge("MOVES LEFT", str(left), "warning" if left <= _FEW_MOVES else "text")

    def _rules_in_force(self) -> list[Text]:
        own = filter(None, (self._site.boss, self._site.relic))
        notes = indicators(self.match.game.position, "note")
        truce = (each.words for each in notes if each.label.startswith("Truce"))
        return [Text(each, "warning", 13) for each in (*map(words.enemy_relic, own), *truce)]

    def tools(self) -> list[Choice]:
        return [self._relics] * bool(self._before.relics)

    def menu(self) -> list[Choice]:
        if self.match.game.outcome():
            ways = [Choice("Result", Command.RESULT), *self.review_choices()]
            ways.append(Choice("Copy or export", Command.EXPORT))
        else:
            is_last = self._before.lives == 1
            cost = "your last life, and ends the run" if is_last else "a life, but no pieces"
            question = Question("Retreat?", f"It costs {cost}.", "Retreat")
            retreat = partial(self.selection.act, Resign("white"))
            ways = [Choice("Retreat", retreat, question=question)]
        return [*ways, Choice("The map", self._show_map)]

    def result(self) -> GameResult:
        run = self._file.run
        return GameResult(
            result_kind(self.match),
            [Choice("Go on", self._show_map), *self.review_choices()],
            words.aftermath(self._before, run, self.match.game),
            score=words.points_won(self._before, run),
            reason=words.ending(self.match.game),
        )


class FightReview(LocalGame):
    """A fight of a run that is over, as any finished game."""

    def __init__(
        self, services: Services, match: LocalMatch, site: Site, show_map: Callable[[], None]
    ) -> None:
        super().__init__(services, match)
        self._site, self._back = site, Choice("The map", show_map)
        if match.game.moves:
            self.open_review()

    def emblem(self, side: Side) -> str:
        return self._site.opponent if side == "black" else super().emblem(side)

    def prompts(self) -> list[Prompt]:
        return [Prompt((), [self._back]), *super().prompts()]

    def menu(self) -> list[Choice]:
        return [self._back, *super().menu()]
