"""Playing one game of an event on the LAN."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial

from game.event import words
from game.link.agreed_state import DRAW, AgreedState
from game.link.event.own_game import OwnGame
from game.link.event.paired_match import PairedMatch
from game.match import fair_play
from game.match.events import AgreeDraw, Resign
from game.modes.event_session import BACK_TO_EVENT
from game.modes.lan import LanGame
from game.modes.linked import finish_saved_rounds
from game.modes.mode import Services
from game.modes.prompts import Chat, Choice, Prompt, Question, Text
from game.modes.recorder import GAME_ID
from game.modes.result import GameResult
from game.profiles.seats import BEGUN_BY, PROFILE_TAGS
from game.ratings.odds import usual_start
from game.ui.commands import Command
from rules import GameTree
from rules.position import Side


def _match_of(services: Services, game: OwnGame, saved: GameTree | None) -> PairedMatch:
    match, event = PairedMatch(game, saved), game.event
    match.tags |= {GAME_ID: event.game_id(game.pairing_id), fair_play.RATED: "1"}
    if not game.pairing.aids:
        match.tags[fair_play.AIDS] = "off"
    for player in game.players:
        profile = game.profiles.get(player)
        tag = PROFILE_TAGS[game.pairing.side(player)] if profile else BEGUN_BY
        match.tags[tag] = profile or services.profile.id
    return match


def finish_saved_game(services: Services, game: OwnGame) -> None:
    """For a game that has ended behind other screens, or while the program was closed."""
    finish_saved_rounds(services, game.first_peer, 1, partial(_match_of, services, game))


class PairedGame(LanGame):
    """The link belongs to the participant, so the game goes on when this has been left."""

    has_undo = False

    def __init__(self, services: Services, game: OwnGame, back: Callable[[], object]) -> None:
        self._game, self._is_shared = game, len(game.peers) == 2
        self._back = self.way_back = Choice(BACK_TO_EVENT, back, primary=True)
        start, players = game.event.plan.start(), map(game.event.player, game.pairing.players)
        # The tag only keeps help away. A guest has no rating to move.
        self._is_rated = all(each.rating for each in players) and start == usual_start(start)
        super().__init__(services, game.first_peer, partial(_match_of, services, game))

    def _shown(self) -> Hashable:
        return super()._shown(), self._game.pairing.result, self._next_games()

    def _terms(self) -> list[str]:
        return ["Rated" * self._is_rated]

    def _next_games(self) -> str:
        """The room would otherwise wait for a player who is still looking at this game."""
        game, event = self._game, self._game.event
        if not game.pairing.result:
            return ""
        waiting = [(player, due) for player in game.profiles if (due := event.pairing_of(player))]
        if len(game.profiles) == 1:
            return " ".join(f"Next game: {words.fixture(event, due, p)}." for p, due in waiting)
        games = dict.fromkeys(words.versus(event, due) for _, due in waiting)
        return f"Next: {', '.join(games)}." if games else ""

    def _leave_link(self) -> None:
        if self.match.agreed.claims:
            self._game.accept_claim()

    def leaving_question(self) -> Question | None:
        return None

    def _announce(self, before: AgreedState, now: AgreedState) -> None:
        if not self._is_shared and not now.game.outcome():
            super()._announce(before, now)

    def _dispute(self) -> str:
        return "You both claimed this game, so the organiser decides."

    def ways_to_end(self) -> list[Choice]:
        if self._is_shared:
            both = Question("Agree a draw?", "Do both players agree?", "Both agree")
            draw = Choice("Agree a draw", partial(self.selection.act, AgreeDraw()), question=both)
            return [*map(self._resigning, self.match.local_sides), draw]
        return [
            *(self._claims() if self._seconds_to_claim() == 0 else ()),
            *self._ways_to_resign(),
            Choice("Offer a draw", partial(self.match.send, "offer", DRAW)),
        ]

    def _resigning(self, side: Side) -> Choice:
        name = self.match.name(side)
        question = Question(f"Resign as {side.title()}?", f"{name} will lose the game.", "Resign")
        resign = partial(self.selection.act, Resign(side))
        return Choice(f"{side.title()} resigns", resign, question=question)

    def menu(self) -> list[Choice]:
        if not self.match.game.outcome():
            return self.ways_to_end()
        result = Choice("Result", Command.RESULT)
        return [result, *self.review_choices(), Choice("Copy or export", Command.EXPORT)]

    def prompts(self) -> list[Prompt]:
        if not self.match.game.outcome():
            return [] if self._is_shared else [self._link_state(), *self._claim(), *self._offer()]
        review = [] if self.review() else self.review_choices()
        news = [Text(due, "accent", 13, bold=True)] if (due := self._next_games()) else []
        return [
            Prompt(news, [self._back]),
            *self._claim(),
            *([Prompt((), review)] if review else ()),
        ]

    def result(self) -> GameResult:
        choices = [self._back, *self._answers_to_claim(), *self.review_choices()]
        game, result = self._game, super().result()
        if counted := game.pairing.result:
            news = (
                f"The organiser has the result: {words.result(game.event, game.pairing, counted)}."
            )
            news = f"{news} {self._next_games()}".strip()
        else:
            news = self._about_claims() or "The organiser does not have the result yet."
        record = result.record if self.seated() else ""  # somebody else may share the computer
        return replace(result, choices=choices, suggestion=news, score="", record=record)

    def chat(self) -> Chat | None:
        terms = self.match.agreed.terms.event
        return super().chat() if terms and terms.chat and not self._is_shared else None
