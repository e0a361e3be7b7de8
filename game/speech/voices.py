"""Where utterances go: to the player's screen reader or the system's voice, or to the terminal."""

import re
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol

_INSTALL = 'Speech is not installed. Install the game with its extra: pip install ".[speech]"'
_NO_VOICE = "No screen reader or voice was found, so the game goes on without speech."
_TILE = re.compile(r"\b([a-kz])(?=\d)")


class Voice(Protocol):
    problem: str  # why it cannot speak
    takes_time: bool  # so that one utterance could cut off another

    def speak(self, text: str, *, interrupt: bool) -> None: ...

    def close(self) -> None: ...


class PrintedVoice:
    """A line for each utterance, for braille terminals and tests."""

    problem = ""
    takes_time = False

    def speak(self, text: str, *, interrupt: bool) -> None:
        if not self.problem:
            try:
                print(text, flush=True)
            except OSError as error:
                self.problem = f"Speech cannot be printed: {error.strerror}."

    def close(self) -> None:
        pass


class SystemVoice:
    """It has a thread of its own, since finding a voice can take seconds."""

    takes_time = True

    def __init__(self) -> None:
        self.problem = ""
        self._context: Any = None  # the backend lasts only as long as this
        self._backend: Any = None
        self._thread = ThreadPoolExecutor(1)
        self._thread.submit(self._connect)

    def _connect(self) -> None:
        try:
            import prism  # an optional extra

            self._context = prism.Context()
            self._backend = self._context.create_best()
        except ImportError:
            self.problem = _INSTALL
        except Exception:  # its errors have no one base class
            self.problem = _NO_VOICE

    def speak(self, text: str, *, interrupt: bool) -> None:
        # A capital makes a voice spell a4, rather than read the word "a".
        self._thread.submit(self._output, _TILE.sub(lambda file: file[0].upper(), text), interrupt)

    def _output(self, text: str, interrupt: bool) -> None:
        try:
            if self._backend:
                self._backend.output(text, interrupt)  # to a braille display too, if there is one
        except Exception:  # the screen reader may have been closed, leaving another voice
            self._backend = None
            self._connect()

    def close(self) -> None:
        self._thread.shutdown(wait=False)
