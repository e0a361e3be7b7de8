"""Finding out whether there is a game to continue, without holding up the title screen."""

from threading import Thread, current_thread
from typing import NamedTuple

from game.match import saved_games
from game.match.ladder import next_opponent
from game.modes.ladder import begun_game
from game.screens.library.open_games import entry_of
from game.screens.shell import Shell

_WAIT_SECONDS = 0.2  # most searches end sooner, so that the menu is whole when it first shows


class Unfinished(NamedTuple):
    title: str = ""  # of the newest such game, if there is one
    has_begun_ladder: bool | None = None  # a game against the next opponent; None until known


class GameToContinue:
    def __init__(self, shell: Shell) -> None:
        self.found = Unfinished()
        self._shell = shell
        self._search: Thread | None = None

    def look(self) -> None:
        self.found = self.found._replace(has_begun_ladder=None)
        self._search = Thread(target=self._find, daemon=True)
        self._search.start()
        self._search.join(_WAIT_SECONDS)

    def _find(self) -> None:
        shell = self._shell
        shell.writer.flush()
        saved = next(saved_games.unfinished(shell.games), None)
        self._report(Unfinished(title := entry_of(saved.records[0]).title if saved else ""))
        begun = saved and begun_game(shell.games, next_opponent(shell.progress))
        self._report(Unfinished(title, bool(begun)))

    def _report(self, found: Unfinished) -> None:
        if current_thread() is self._search:  # otherwise a later search has begun
            self.found = found
