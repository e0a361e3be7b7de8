"""One game of an event, enlarged. Here the organiser sets its result, or decides a dispute."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import takewhile

import pygame

from game.errors import UserError
from game.event import words
from game.event.exports import DECIDED, final_game
from game.event.records import POINTS, Log, Pairing, Result
from game.modes.event_session import LiveGame, Organising
from game.screens.dialogs.dialog import Dialog
from game.screens.event.screen import SessionScreen
from game.screens.event.wall import WallBoard
from game.screens.shell import Shell
from game.ui.controls import Button, Label, heading
from game.ui.text import BOLD
from game.ui.widget import Column, Row, Scroll, Widget
from rules import Game
from rules.pgn.syntax import move_label
from rules.position import SIDES, Side

_MOST_MOVES = 12  # plies of a log that are written out


def _written(game: Game, first: int, most: int = _MOST_MOVES) -> str:
    """Some of a game's moves, from a ply onward."""
    written = []
    for ply in range(first, min(first + most, len(game.moves))):
        before = game.positions[ply]
        is_numbered = ply == first or before.move_number != game.positions[ply - 1].move_number
        written += [move_label(before)] * is_numbered + [game.rule_set.san(before, game.moves[ply])]
    return " ".join(written)


def _shared_plies(one: Log, other: Log) -> int:
    pairs = zip(one.moves, other.moves, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


class ResultPicker(Dialog):
    width = 520

    def __init__(self, shell: Shell, session: Organising, pairing: Pairing) -> None:
        super().__init__(shell)
        self.title, self._session, self._pairing = "Set the result", session, pairing
        self.form.focus = pairing.result or "Back"

    def _button(self, result: Result) -> Widget:
        session, pairing = self._session, self._pairing
        decide = partial(session.change, lambda event: event.decided(pairing.id, result))
        label = words.result(session.event, pairing, result)
        return Button(label, self.closing(decide), key=result, on=result == pairing.result)

    def content(self) -> Sequence[Widget]:
        played, forfeits = (map(self._button, [*POINTS][half : half + 3]) for half in (0, 3))
        note = Label("If somebody did not play", self.shell.style.theme.muted)
        return [*played, note, *forfeits]

    def footnote(self) -> Widget | None:
        warning = Label("Setting a result ends this game.", self.shell.style.theme.warning)
        return warning if self._pairing.is_live else None


class GameView(SessionScreen):
    session: Organising

    def __init__(
        self,
        shell: Shell,
        session: Organising,
        pairing: Pairing,
        play: Callable[[Pairing], object] | None,
    ) -> None:
        """`play` starts the game on this screen, in an event that is all on one computer."""
        super().__init__(shell, session)
        self._pairing, self._play = pairing, play
        self._games: dict[Side | None, Game] = {}  # one, or in a dispute each player's
        self._boards: dict[Side | None, WallBoard] = {}
        self._scroll = Scroll()

    def update(self) -> None:
        super().update()
        event, before = self.event, self._pairing
        with suppress(UserError):  # it has been dropped, and `advance` closes this screen
            self._pairing = event.pairing(before.id)
        pairing = self._pairing
        if pairing != before or not self._games:
            logs = pairing.reports if pairing.is_disputed else {}
            self._games = {side: logs[side].game(event.plan) for side in SIDES if side in logs}
            self._games = self._games or {None: final_game(event, pairing)}
            self._boards = {side: WallBoard(game) for side, game in self._games.items()}
        self._follow()

    def _follow(self) -> None:
        pairing = self._pairing
        live = self.session.live_games().get(pairing.id) if pairing.is_live else None
        for side, board in self._boards.items():
            shown = live or LiveGame(self._games[side])
            board.show(self.event, pairing, shown, self.session.room)

    def watched(self) -> object:
        live = self.session.live_games().get(self._pairing.id)
        return super().watched(), live and live.game.moves

    def advance(self, seconds: float) -> bool:
        super().advance(seconds)
        if self._pairing not in self.event.pairings:
            self.shell.close(self)
        self._follow()
        return any(board.is_changed for board in self._boards.values())

    def _log(self, side: Side) -> Widget:
        event, pairing, theme = self.event, self._pairing, self.shell.style.theme
        log, shared = pairing.reports[side], _shared_plies(*pairing.reports.values())
        name = event.player(getattr(pairing, side)).name
        own = _written(self._games[side], shared) + "…" * (len(log.moves) > shared + _MOST_MOVES)
        return Column(
            Label(f"{name}'s log", theme.accent, 17, BOLD, 0.5),
            Label(words.account(event, pairing, log), size=16, weight=BOLD, align=0.5),
            Label(f"It goes on: {own}" if own else "It has no more moves.", theme.muted, align=0.5),
            gap=2,
        )

    def _dispute(self) -> list[Widget]:
        shared = _shared_plies(*self._pairing.reports.values())
        last = _written(self._games["white"], shared - 1, 1) if shared else ""
        lead = f"The players' logs differ {f'after {last}' if last else 'from the first move'}."
        return [
            Label(lead, self.shell.style.theme.warning, 18, BOLD, 0.5),
            Row(*self._boards.values(), gap=16),
            Row(*map(self._log, SIDES), gap=16),
        ]

    def _about(self) -> list[Widget | None]:
        event, pairing, theme = self.event, self._pairing, self.shell.style.theme
        game, log = self._boards[None].game, pairing.log
        state = words.state(event, pairing)
        if pairing.is_decided:
            note = "By the organiser's decision."
            if log and log.reason != DECIDED:
                note += f" On the board: {words.account(event, pairing, log)}."
        elif not pairing.result and pairing.reports:
            ((side, report),) = pairing.reports.items()
            name = event.player(getattr(pairing, side)).name
            note = f"{name}'s log says: {words.account(event, pairing, report)}."
        else:
            note = f"By {log.reason}." if log else ""
        moves = _written(game, max(0, len(game.moves) - _MOST_MOVES))
        return [
            Label(f"Round {pairing.round}, board {pairing.board}", theme.muted, 16),
            heading(words.versus(event, pairing), 26).quiet(),
            Label(state, theme.accent, 20, BOLD).quiet(),
            Label(note, theme.muted, 15) if note else None,
            Label(moves, size=16).quiet() if moves else None,
        ]

    def _buttons(self) -> list[Widget | None]:
        pairing = self._pairing
        picker = partial(self.shell.open, ResultPicker(self.shell, self.session, pairing))
        label = "Correct the result" if pairing.result else "Set the result"
        play = partial(self._play, pairing) if self._play and not pairing.result else None
        return [
            Button("Play", play, primary=True, size=44) if play else None,
            Button(label, picker, key="result", primary=pairing.is_disputed, size=44),
            Button("Back", self.back, hint="Esc", size=44),
        ]

    def build(self) -> list[Widget]:
        style, page = self.shell.style, self.page()
        if None not in self._boards:
            column = Column(*self._dispute(), Row(*self._buttons()), gap=10)
            column.place(style, page)
            return [column]
        board, panel = page.copy(), page.copy()
        if page.width >= page.height:
            panel.width = max(style.px(260), min(style.px(420), page.width - page.height))
            board.width -= panel.width + style.px(16)
        else:
            panel.height = style.px(380)
            board.height -= panel.height + style.px(16)
        column = Column(self._scroll.holding(Column(*self._about())), *self._buttons())
        column.place(style, panel.move_to(bottomright=page.bottomright))
        self._boards[None].place(style, board)
        return [self._boards[None], column]

    def draw(self, surface: pygame.Surface) -> None:
        for board in self._boards.values():
            board.catch_up(self.shell.style)
        super().draw(surface)
