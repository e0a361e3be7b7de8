"""Finding out whether there is a game to continue, without holding up the title screen."""

from threading import Thread

from game.match import saved_games
from game.modes.ladder import OPPONENT_TAG
from game.screens.library.open_games import entry_of
from game.screens.shell import Shell

_WAIT_SECONDS = 0.2  # most searches end sooner, so that the menu is whole when it first shows


class GameToContinue:
    def __init__(self, shell: Shell) -> None:
        self.title = ""  # none if there is no such game
        self.ladder_opponent = ""  # its id, if it is a ladder game
        self._shell = shell
        self._search: Thread | None = None

    def look(self) -> None:
        if not (self._search and self._search.is_alive()):
            self._search = Thread(target=self._find, daemon=True)
            self._search.start()
            self._search.join(_WAIT_SECONDS)

    def _find(self) -> None:
        self._shell.writer.flush()
        saved = next(saved_games.unfinished(self._shell.games), None)
        self.ladder_opponent = saved.records[0].tags.get(OPPONENT_TAG, "") if saved else ""
        self.title = entry_of(saved.records[0]).title if saved else ""
