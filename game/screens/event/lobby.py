"""A player's screen between games: the next opponent, their place, and Ready."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.event import words
from game.event.records import Pairing, Player
from game.link.event.participant import Participant
from game.modes.event_lan import Attending
from game.screens.dialogs.dialog import Confirmation
from game.screens.dialogs.introduction import when_introduced
from game.screens.dialogs.progress import when_prepared
from game.screens.event.players import AddPlayers, PlayerPage
from game.screens.event.screen import EventScreen
from game.screens.event.table import Podium
from game.screens.event.visit import Visit, end_visit, leave
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text import BLACK, BOLD
from game.ui.widget import Column, Row, Scroll, Widget

_SIZE = 46


class Lobby(EventScreen):
    session: Attending

    def __init__(self, shell: Shell, session: Attending, *, is_organisers: bool = False) -> None:
        super().__init__(shell, session)
        self._is_organisers, self._scroll = is_organisers, Scroll()
        self._due: set[int] = set()  # the pairings that have been announced

    def watched(self) -> object:
        view = self.session.participant.view
        return super().watched(), view.status, view.problem, self.session.live_game

    def update(self) -> None:
        super().update()
        here = self.room.here
        self.table.show(self.event, here)
        for player in reversed([*here]):
            if (pairing := self.event.pairing_of(player)) and pairing.id not in self._due:
                self._due.add(pairing.id)
                self.form.focus = f"ready {player}"
                self.shell.sound("star")

    def open_player(self, player: int) -> None:
        self.shell.open(PlayerPage(self.shell, self.session, player))

    def back(self) -> None:
        if self._is_organisers:
            super().back()
        elif self.event.is_over or self.session.participant.view.status == "failed":
            leave(self.shell)
        else:
            detail = "You keep your place. Come back under More, then Events."
            go = partial(leave, self.shell)
            self.shell.open(Confirmation(self.shell, "Leave the event?", detail, "Main menu", go))

    def _ask_to_withdraw(self, player: Player) -> None:
        detail = "A game that has not begun is forfeited. You can come back for a later one."
        withdraw = partial(self.session.participant.withdraw, player.id, True)
        title = f"Withdraw {player.name}?"
        self.shell.open(Confirmation(self.shell, title, detail, "Withdraw", withdraw))

    def _idle_words(self, player: Player) -> tuple[str, str]:
        """The headline and the detail, for a player who has no game."""
        event = self.event
        if not player.is_in:
            return "Withdrawn" if player.status == "withdrawn" else "Removed by the organiser", ""
        if not event.round:
            if player.id in self.room.ready:
                return "You are in", "The organiser will start the event."
            return "You are in", "Press Ready, and your first game will start by itself."
        if not event.has_more_rounds:
            return "You have finished", "The last games are still being played."
        if event.plan.format == "arena":
            return "Waiting for an opponent", "You are paired as soon as somebody new is free."
        if any((bye.round, bye.player) == (event.round, player.id) for bye in event.byes):
            return "You have the bye", "It is worth a point. You play again in the next round."
        left = len(event.unfinished)
        detail = f"Games still going: {left}" if left else "The organiser will pair it."
        return f"Waiting for round {event.round + 1}", detail

    def _game_words(self, player: Player, pairing: Pairing) -> tuple[str, str]:
        opponent, room = self.event.player(pairing.opponent(player.id)), self.room
        if pairing.is_disputed:
            detail = "Your two logs differ, so the organiser will decide."
        elif pairing.has_begun:
            detail = "The game is on." if self.session.live_game else "Waiting for the organiser."
        elif opponent.id in room.away:
            detail = f"{opponent.name} is not connected."
        elif opponent.id in room.ready:
            detail = f"{opponent.name} is ready."
        elif player.id in room.ready:
            detail = f"Waiting for {opponent.name} to press Ready."
        else:
            detail = "The game starts when you are both ready."
        return words.fixture(self.event, pairing, player.id), detail

    def _last_game(self, player: Player) -> str:
        """A forfeit or a correction would otherwise show only as a change of points."""
        own = (each for each in reversed(self.event.pairings) if player.id in each.players)
        if not (last := next((each for each in own if each.result), None)):
            return ""
        verdict = words.verdict(last, player.id).lower()
        by = ", by the organiser's decision" * (last.is_decided and last.was_played)
        return f"Last game: you {verdict}{by}."

    def _actions(self, player: Player) -> Widget | None:
        participant, game, key = (
            self.session.participant,
            self.session.live_game,
            f"ready {player.id}",
        )
        pairing, onward = self.event.pairing_of(player.id), partial(Button, key=key, size=56)
        if game and player.id in game.players:
            return onward("Return to your game", self.session.return_to_game, primary=True)
        if player.status == "removed" or not (pairing or self.event.has_more_rounds):
            return None
        if not player.is_in:
            return onward("Come back", partial(participant.withdraw, player.id, False))
        is_ready = player.id in self.room.ready
        switch = partial(participant.set_ready, player.id, not is_ready)
        ready = onward(
            "✓ Ready" if is_ready else "Ready", switch, primary=not is_ready, on=is_ready
        )
        withdraw = partial(self._ask_to_withdraw, player)
        return Row(
            ready.captioned("Ready"),
            Button("Withdraw", withdraw, key=f"withdraw {player.id}", size=56),
        )

    def _place(self, player: Player) -> str:
        rows = self.table.rows
        row = next((each for each in rows if each.player.id == player.id), None)
        has_results = any(pairing.result for pairing in self.event.pairings)
        return f"{player.name}: {words.place(row, rows)}" if row and has_results else player.name

    def _card(self, player: Player, *, is_large: bool) -> Widget:
        theme, pairing = self.shell.style.theme, self.event.pairing_of(player.id)
        headline, detail = (
            self._game_words(player, pairing) if pairing else self._idle_words(player)
        )
        last = self._last_game(player)
        return Column(
            Label(self._place(player), theme.accent, 22 if is_large else 17, BOLD, 0.5),
            Label(last, theme.muted, 15 if is_large else 13, align=0.5) if last else None,
            Label(headline, size=44 if is_large else 26, weight=BLACK, align=0.5),
            Label(detail, theme.muted, 17 if is_large else 15, align=0.5) if detail else None,
            self._actions(player),
            gap=16 if is_large else 4,
            pad=28 if is_large else 14,
            fill=theme.panel,
        )

    def _trouble(self) -> Widget | None:
        view = self.session.participant.view
        if view.status == "up" or self.event.is_over:
            return None
        calling = "Calling the organiser… You keep your place. Join again only if this lasts."
        words = view.problem if view.status == "failed" else calling
        return Label(words, self.shell.style.theme.warning, 16, BOLD, 0.5)

    def main(self, area: pygame.Rect) -> Widget:
        style, here = self.shell.style, [*map(self.event.player, self.room.here)]
        if self.event.is_over:
            ranked = [row.player for row in self.table.rows if row.player in here]
            places = (Label(self._place(p), style.theme.accent, 18, BOLD, 0.5) for p in ranked[:3])
            return Column(Podium(self.table.rows), *places, gap=2)
        for is_large in (len(here) == 1, False):
            cards = Column(self._trouble(), *(self._card(p, is_large=is_large) for p in here))
            if (
                tall := self._scroll.holding(cards).content_height(style, area.width)
            ) <= area.height:
                break
        area.inflate_ip(0, min(0, tall - area.height))
        return self._scroll

    def buttons(self) -> Sequence[Widget | None]:
        add = partial(self.shell.open, AddPlayers(self.shell, self.session))
        return [
            Button("Share this computer", add, size=_SIZE) if self.event.has_more_rounds else None,
            Button("Back" if self._is_organisers else "Leave", self.back, hint="Esc", size=_SIZE),
        ]


def open_lobby(shell: Shell, participant: Participant) -> None:
    """It has been started, and has heard from the organiser now or earlier."""
    end_visit(shell)
    session = Attending(shell, participant)
    Visit(shell, session, partial(Lobby, shell, session)).go_home()
    game = session.event.plan.start()
    if not session.live_game:
        when_introduced(shell, game.rule_set, partial(when_prepared, shell, game, lambda: None))
