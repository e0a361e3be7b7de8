"""The organiser's screen: who has joined, then the wall of boards, and last the podium."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import pygame

from game.event import arena, words
from game.event.exports import final_game
from game.event.records import MAX_PLAYERS, Pairing, Player
from game.event.rounds import Draw, draw_round
from game.modes.event_session import LiveGame, Organising
from game.screens.dialogs.progress import run_in_background
from game.screens.event.game_view import GameView
from game.screens.event.menu import EventMenu, export_buttons
from game.screens.event.players import AddPlayers, ManagedPlayer
from game.screens.event.screen import EventScreen
from game.screens.event.table import Podium, emblem_of
from game.screens.event.wall import Wall, WallBoard
from game.screens.shell import Shell
from game.speech.announcer import sentence
from game.ui.controls import Button, Label, toggle
from game.ui.text import BOLD
from game.ui.theme import Style
from game.ui.widget import Column, Scroll, Widget, Wrap
from rules import Game
from rules.words import counted

ONWARD = "onward"  # the key of the button that goes ahead, whatever it says
SIZE = 46  # of the buttons along the bottom
_MOST_NAMES = 5  # in one list under the wall


class _NameButton(Button):
    def width(self, style: Style) -> int:
        """It is only as wide as its name, which would otherwise touch the edge."""
        return super().width(style) + style.px(14)


def some_names(lead: str, players: Sequence[Player]) -> str:
    names = ", ".join(player.name for player in players[:_MOST_NAMES])
    more = f" and {len(players) - _MOST_NAMES} more" * (len(players) > _MOST_NAMES)
    return f"{lead}: {names}{more}" if players else ""


class OrganiserScreen(EventScreen):
    session: Organising
    play: Callable[[Pairing], object] | None = None  # starts a game on this screen

    def __init__(self, shell: Shell, session: Organising) -> None:
        super().__init__(shell, session)
        self._scroll = Scroll()
        self._start = self.event.plan.start()
        self._boards: dict[int, tuple[Pairing, WallBoard]] = {}
        self._endings: dict[int, Game] = {}  # of the boards that are no longer live
        self._stage: tuple[int, str] | None = None  # the round, and the button to offer
        self._told = self.event  # as far as speech has got

    # What differs between the LAN and one computer

    def invitation(self) -> Widget | None:
        """Over the names, while the players gather."""
        return None

    def menu_rows(self) -> Sequence[Widget | None]:
        return [self.switch("aids")]

    def switch(self, what: Literal["chat", "aids"]) -> Widget:
        def allow(is_allowed: bool) -> None:
            self.session.change(lambda event: event.allowing(what, is_allowed))

        return toggle(f"{what.title()} in new games", getattr(self.session.event.plan, what), allow)

    def own_button(self) -> Widget | None:
        """For whoever plays at this computer."""
        return None

    def reminder(self, width: int) -> Widget | None:
        """Under the wall: whom the room is waiting for."""
        return None

    # Actions

    def back(self) -> None:
        self.shell.open(EventMenu(self.shell, self.session, self.menu_rows))

    def add_players(self) -> None:
        self.shell.open(AddPlayers(self.shell, self.session))

    def open_player(self, player: int) -> None:
        self.shell.open(ManagedPlayer(self.shell, self.session, player, self._open_game))

    def _open_game(self, pairing: Pairing) -> None:
        self.shell.open(GameView(self.shell, self.session, pairing, self.play))

    def _open_board(self, pairing: int) -> None:
        self._open_game(self._boards[pairing][0])

    def _pair(self) -> None:
        event, change = self.session.event, self.session.change

        def use(draw: Draw) -> None:
            change(lambda latest: latest.with_round(*draw))

        if event.plan.format == "arena":
            change(lambda latest: arena.opened(latest, time.time()))
        else:
            run_in_background(self.shell, "Pairing the round", lambda _: draw_round(event), use)

    # The wall

    def _on_the_wall(self) -> list[Pairing]:
        event = self.event
        if event.is_over:
            return []
        if event.plan.format == "arena":
            return sorted(event.unfinished, key=lambda pairing: pairing.board)
        return [pairing for pairing in event.pairings if pairing.round == event.round]

    def update(self) -> None:
        super().update()
        event, before = self.event, self._boards
        self.table.show(event)
        self._boards = {}
        for pairing in self._on_the_wall():
            enlarge = partial(self._open_board, pairing.id)
            new = None, WallBoard(self._start, enlarge, f"board {pairing.board}")
            self._boards[pairing.id] = pairing, before.get(pairing.id, new)[1]
        self._endings = {id: game for id, game in self._endings.items() if id in self._boards}
        self._follow()
        self._offer_next_step()

    def _offer_next_step(self) -> None:
        """Within a round, the focus is not taken from a board or a name."""
        keys = [button.key for button in self.buttons() if button]
        before, self._stage = self._stage, (self.event.round, ONWARD if ONWARD in keys else "Menu")
        is_free = self.form.focus in (*keys, ONWARD) or not before or before[0] != self.event.round
        if before != self._stage and is_free:
            self.form.focus = self._stage[1]

    def comment(self) -> bool:
        before, self._told = self._told, self.event
        news = words.news(before, self.event) if before is not self.event else []
        self.shell.announcer.add(sentence(*news))
        return bool(news)

    def _follow(self) -> None:
        live, room = self.session.live_games(), self.session.room
        for id, (pairing, board) in self._boards.items():
            shown = live.get(id) or LiveGame(self._endings.get(id, board.game))
            board.show(self.event, pairing, shown, room)

    def _replay_an_ending(self) -> None:
        for id, (pairing, _) in self._boards.items():
            if (pairing.log or pairing.is_disputed) and id not in self._endings:
                self._endings[id] = final_game(self.event, pairing)
                return

    def advance(self, seconds: float) -> bool:
        """One picture a frame, and the stalest first, so that no frame waits for a whole wall."""
        super().advance(seconds)
        self._replay_an_ending()
        self._follow()
        boards = sorted((board for _, board in self._boards.values()), key=lambda b: b.drawn_at)
        any(board.catch_up(self.shell.style) for board in boards)
        return any(board.is_changed for board in boards)

    def draw(self, surface: pygame.Surface) -> None:
        if self.stale:
            super().draw(surface)
        clip = surface.get_clip()
        surface.set_clip(self._scroll.rect.clip(clip))
        for _, board in self._boards.values():
            if board.is_changed:
                board.draw_inside(surface, self.shell.style)
        surface.set_clip(clip)

    # The widgets

    def table_points(self) -> float:
        return 290 if len(self._boards) > 6 else super().table_points()

    def has_table(self) -> bool:
        return bool(self.event.round)

    def _name(self, player: Player, size: float) -> Widget:
        return _NameButton(
            player.name + " (away)" * (player.id in self.room.away),
            partial(self.open_player, player.id),
            key=f"player {player.id}",
            group="players",
            size=size,
            icon=emblem_of(player),
        )

    def _gathering(self, area: pygame.Rect) -> Widget:
        """The names are as large as will fit."""
        players, style = self.event.entrants, self.shell.style
        count = counted(len(players), "player") + ", and full" * (len(players) == MAX_PLAYERS)
        count = count if players else "Nobody has joined yet"
        top = Column(self.invitation(), Label(count, style.theme.muted, 16, BOLD, 0.5))
        room = area.height - top.height(style, area.width) - style.px(8)
        for size in (52, 38, 30):
            self._scroll.holding(Wrap(*(self._name(p, size) for p in players), centred=True))
            if self._scroll.content_height(style, area.width) <= room:
                break
        return Column(top, self._scroll)

    def _resting(self) -> str:
        event = self.event
        busy = {player for pairing, _ in self._boards.values() for player in pairing.players}
        idle = [player for player in event.active if player.id not in busy]
        if event.plan.format == "arena":
            return some_names("Waiting for an opponent", idle) if event.has_more_rounds else ""
        byes = {bye.player for bye in event.byes if bye.round == event.round}
        lists = (
            some_names("Bye, worth a point", [player for player in idle if player.id in byes]),
            some_names("Not in this round", [player for player in idle if player.id not in byes]),
        )
        return " · ".join(filter(None, lists))

    def main(self, area: pygame.Rect) -> Widget:
        style = self.shell.style
        if not self.event.round:
            return self._gathering(area)
        if self.event.is_over:
            return Podium(self.table.rows)
        resting = Label(who, style.theme.muted, 16, align=0.5) if (who := self._resting()) else None
        notes = Column(self.reminder(area.width), resting, gap=0)
        room = area.height - 3 * style.px(4) - notes.height(style, area.width)
        wall = Wall([board for _, board in self._boards.values()], room)
        return Column(self._scroll.holding(wall), notes, gap=4)

    def _onward(self) -> Widget | None:
        event = self.event
        if event.unfinished or not event.has_more_rounds:
            return None
        if event.round and event.plan.format == "arena":
            return None
        label = f"Pair round {event.round + 1}" if event.round else "Start"
        pair = self._pair if event.round or len(event.active) > 1 else None
        return Button(label, pair, key=ONWARD, primary=True, size=SIZE)

    def buttons(self) -> Sequence[Widget | None]:
        event = self.event
        menu = Button("Menu", self.back, hint="Esc", size=SIZE)
        if event.is_over:
            return [*export_buttons(self.shell, event, SIZE), menu]
        add = Button("Add players", self.add_players, size=SIZE)
        return [self._onward(), self.own_button(), add if event.has_more_rounds else None, menu]
