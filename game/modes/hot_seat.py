"""What two people at one screen need. Either may be at the keys, whoever is to move."""

from functools import partial

from game.interaction.selection import Selection
from game.match import fair_play
from game.match.events import AgreeDraw, MatchEvent, Resign, Undo
from game.match.score import SCORE, points, score_of
from game.modes.prompts import Alternatives, Choice, Prompt, Question, Text
from rules.position import SIDES, Side, opponent

_LONGEST_NAME = 30


class HotSeat:
    def __init__(self, selection: Selection) -> None:
        self._selection, self._match = selection, selection.match
        self._is_asking = False  # to take back the last move
        self._match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        self._is_asking &= not event.changes_game

    def _name(self, side: Side) -> str:
        return self._match.name(side)[:_LONGEST_NAME]

    def score(self) -> str:
        score = score_of(self._match.tags, self._match.game)
        both = " \u2013 ".join(points(score[side]) for side in SIDES)
        return f"{self._name('white')} {both} {self._name('black')}"

    def ask_to_take_back(self) -> None:
        if self._match.game.moves:
            self._is_asking = True
            self._selection.select(None)
        else:
            self._selection.refuse("There is no move to take back.")

    def prompts(self, profiles: int) -> list[Prompt]:
        """`profiles` counts the sides that have one. Two guests hear nothing of rating."""
        match = self._match
        if match.game.outcome():
            return []
        if self._is_asking:
            return [self._request()]
        is_rated = fair_play.is_rated(match.tags)  # in an event, a guest's game has those terms too
        kind = "Rated" * (profiles == len(SIDES)) if is_rated else "Casual" * (profiles > 0)
        facts = " · ".join(filter(None, (kind, self.score() * (SCORE in match.tags))))
        words = f"{kind} game" if facts == kind else facts
        return [Prompt([Text(words, "muted", 13, bold=True)])] if facts else []

    def _request(self) -> Prompt:
        game, move = self._match.game, self._match.history.latest.san
        mover = game.positions[-2].turn
        words = f"{self._name(opponent(mover))}, may {self._name(mover)} take back {move}?"
        answers = (
            Choice("Refuse", partial(setattr, self, "_is_asking", False), takes_focus=True),
            Choice("Allow", partial(self._selection.act, Undo())),
        )
        return Prompt([Text(words, "accent", bold=True)], answers, alert=words)

    def endings(self) -> list[Choice]:
        act, name = self._selection.act, {side: self._name(side) for side in SIDES}
        resignations, offers = [], []
        for side in SIDES:
            resignations.append(Choice(f"{side.title()} resigns", partial(act, Resign(side))))
            asked = f"Does {name[opponent(side)]} accept?"
            question = Question(f"{side.title()} offers a draw", asked, "Accept", "Decline")
            offers.append(
                Choice(f"{side.title()} offers", partial(act, AgreeDraw()), question=question)
            )
        named = (side for side in SIDES if name[side] != side.title())
        who = "".join(f"{name[side]} is playing {side.title()}. " for side in named)
        return [
            Choice(
                "Resign",
                Alternatives("Who resigns?", f"{who}Whoever resigns loses the game.", resignations),
            ),
            Choice(
                "Offer a draw",
                Alternatives("Who offers a draw?", f"{who}An offer can be declined.", offers),
            ),
        ]
