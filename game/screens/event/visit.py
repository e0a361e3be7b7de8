"""Staying in an event while its games come and go."""

from collections.abc import Callable

from game.modes.event_session import EventSession
from game.screens.event.screen import SessionScreen
from game.screens.play.screen import PlayScreen, play
from game.screens.shell import Screen, Shell


class Visit:
    """Until the player leaves the event, its screen takes the place of the title's."""

    def __init__(self, shell: Shell, session: EventSession, home: Callable[[], Screen]) -> None:
        self._shell, self._session, self._home = shell, session, home
        self._was_playing = False
        shell.background.append(self)

    def go_home(self) -> None:
        self._was_playing = False
        self._shell.go_to(self._home())

    def poll(self) -> bool:
        shell = self._shell
        if not (self._was_playing or self._has(SessionScreen) or self._has(PlayScreen)):
            return True
        self._session.poll()
        if mode := self._session.due_game(self.go_home):
            play(shell, mode)
        if self._was_playing and len(shell.stack) == 1:
            self.go_home()
        if self._has(PlayScreen):
            self._was_playing = True
        else:
            self._session.between_games()
        return False

    def _has(self, kind: type[Screen]) -> bool:
        return any(isinstance(screen, kind) for screen in self._shell.stack)

    def close(self) -> None:
        self._session.poll()  # a result may have come since the last frame
        self._session.close()


def end_visit(shell: Shell) -> None:
    for visit in [task for task in shell.background if isinstance(task, Visit)]:
        shell.background.remove(visit)
        visit.close()


def leave(shell: Shell) -> None:
    end_visit(shell)
    shell.go_to(None)
