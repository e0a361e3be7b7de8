"""The screen of an event that is all on one computer."""

from collections.abc import Callable
from functools import partial

from game.event import words
from game.event.event import Event
from game.event.hot_seat_file import HOT_SEAT_FOLDER, EventFile
from game.event.records import Pairing
from game.library.saved_games import SavedFile
from game.match.local_match import LocalMatch
from game.modes.event_game import EventGame
from game.modes.event_hot_seat import HotSeatEvent
from game.screens.dialogs.introduction import when_introduced
from game.screens.dialogs.progress import Progress, prepare, run_in_background
from game.screens.event.organiser import ONWARD, SIZE, OrganiserScreen
from game.screens.event.visit import Visit, end_visit
from game.screens.play.screen import play
from game.screens.shell import Shell
from game.ui.controls import Button
from game.ui.widget import Widget


class HotSeatScreen(OrganiserScreen):
    session: HotSeatEvent

    def __init__(self, shell: Shell, session: HotSeatEvent, go_home: Callable[[], object]) -> None:
        super().__init__(shell, session)
        self.play, self._go_home = self.play_game, go_home

    def play_game(self, pairing: Pairing) -> None:
        shell, session = self.shell, self.session

        def read(progress: Progress) -> tuple[LocalMatch, list[SavedFile]]:
            opened = session.open_match(pairing)
            prepare(opened[0].game, progress)
            return opened

        def begin(opened: tuple[LocalMatch, list[SavedFile]]) -> None:
            if any(each.id == pairing.id for each in session.event.unfinished):  # time may be up
                play(shell, EventGame(session, pairing, opened, self._go_home))

        then = partial(run_in_background, shell, "Preparing the board", read, begin)
        when_introduced(shell, self.event.plan.start().rule_set, then)

    def own_button(self) -> Widget | None:
        if not (games := self.event.unfinished):
            return None
        pairing = max(games, key=lambda each: each.has_begun)
        label = f"{'Go on' if pairing.has_begun else 'Play'}: {words.versus(self.event, pairing)}"
        return Button(label, partial(self.play_game, pairing), key=ONWARD, primary=True, size=SIZE)


def open_hot_seat(shell: Shell, event: Event | str, pairing: int = 0) -> None:
    """A new event, or a saved one by its id. A `pairing` that is unfinished is played on."""

    def read(_: Progress) -> HotSeatEvent:
        shell.writer.flush()  # this window may be just closing it
        return HotSeatEvent(shell, EventFile(shell.home / HOT_SEAT_FOLDER, shell.writer, event))

    def show(session: HotSeatEvent) -> None:
        def home() -> HotSeatScreen:
            return HotSeatScreen(shell, session, visit.go_home)

        visit = Visit(shell, session, home)
        shell.go_to(screen := home())
        if not session.event.players:
            screen.add_players()
        for game in session.event.unfinished:
            if game.id == pairing:
                screen.play_game(game)

    end_visit(shell)
    run_in_background(shell, "Opening the event", read, show)
