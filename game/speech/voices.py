"""Where utterances go: to the player's screen reader or the system's voice, or to the terminal."""

import re
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

_INSTALL = "Speech needs the library prismatoid. Add it with the pip that installed the game."
_NO_VOICE = "No screen reader or voice was found, so the game goes on without speech."
_NO_ANSWER = "The screen reader or voice does not answer."
_TILE = re.compile(r"\b([a-kz])(?=\d)")
# These of Prism's backends have a queue of their own. OneCore and VoiceOver cut off what they
# were saying, even when told not to interrupt.
_QUEUEING = ("NVDA", "JAWS", "Orca", "Speech Dispatcher")
_CHARACTERS_A_SECOND, _CHARACTERS_A_DIGIT = 13, 4
_POLL = 0.03  # seconds
_SECONDS_TO_START = 0.4  # OneCore says that it is not speaking while it opens the sound
_SLOWEST = 4  # times the reckoned length; a backend that claims to speak for longer is stuck
_SECONDS_TO_END = 1


def seconds_to_say(text: str) -> float:
    """Few screen readers say when they have finished, so that is reckoned for a slow voice."""
    return (len(text) + _CHARACTERS_A_DIGIT * sum(map(str.isdigit, text))) / _CHARACTERS_A_SECOND


class Voice(Protocol):
    problem: str  # why it cannot speak
    takes_time: bool  # so that one utterance could cut off another

    @property
    def unfinished(self) -> int:
        """How many of the latest utterances are known to be waiting, or still being said."""

    def speak(self, text: str, *, interrupt: bool) -> None: ...

    def close(self) -> None: ...


class PrintedVoice:
    """A line for each utterance, for braille terminals and tests."""

    problem = ""
    takes_time = False
    unfinished = 0

    def speak(self, text: str, *, interrupt: bool) -> None:
        if not self.problem:
            try:
                print(text, flush=True)
            except OSError as error:
                self.problem = f"Speech cannot be printed: {error.strerror}."

    def close(self) -> None:
        pass


@dataclass(eq=False)
class _Utterance:
    text: str
    interrupt: bool
    has_failed: bool = False


class SystemVoice(threading.Thread):
    """Prism's objects are made, used and freed on this thread, since a call can take seconds.

    On macOS each call waits for the main thread, so Python must not wait for this one as it exits.
    """

    takes_time = True

    def __init__(self) -> None:
        super().__init__(name="voice", daemon=True)
        self.problem = ""
        self._queue: deque[_Utterance] = deque()  # the first stays until it has been said
        self._changed = threading.Condition()
        self._closed = False
        self.start()

    @property
    def unfinished(self) -> int:
        return 0 if self.problem else len(self._queue)

    def speak(self, text: str, *, interrupt: bool) -> None:
        # A capital makes a voice spell a4, rather than read the word "a".
        utterance = _Utterance(_TILE.sub(lambda file: file[0].upper(), text), interrupt)
        with self._changed:
            if interrupt:
                self._queue.clear()
            self._queue.append(utterance)
            self._changed.notify()

    def close(self, *, at_once: bool = False) -> None:
        with self._changed:
            if at_once:
                self._queue.clear()
            self._closed = True
            self._changed.notify()

    def run(self) -> None:
        try:
            import prism  # an optional extra

            context = prism.Context()
        except Exception as error:  # its errors have no one base class
            self.problem = _INSTALL if isinstance(error, ImportError) else _NO_VOICE
            return
        # Each backend is a local of `_connect`, and so is freed before the context.
        while self._connect(context):
            pass

    def _connect(self, context: Any) -> bool:
        """Speak through the best backend until it fails. True if another is then wanted."""
        try:
            backend = context.create_best()
        except Exception:
            with self._changed:  # the next utterance tries again: a reader may be restarting
                self.problem = _NO_VOICE
                if not self._closed:
                    self._changed.wait()
                return not self._closed
        while utterance := self._next():
            try:
                backend.output(utterance.text, utterance.interrupt)  # to a braille display too
            except Exception:  # the screen reader may have been closed, leaving another voice
                if utterance.has_failed:
                    self.problem = _NO_ANSWER
                    self._drop(utterance)
                utterance.has_failed = True
                return True
            self.problem = ""
            if backend.name not in _QUEUEING:
                self._wait_for_end(backend, utterance)
            self._drop(utterance)
        return False

    def _next(self) -> _Utterance | None:
        with self._changed:
            self._changed.wait_for(lambda: self._queue or self._closed)
            return self._queue[0] if self._queue else None

    def _drop(self, utterance: _Utterance) -> None:
        with self._changed:
            if utterance in self._queue:
                self._queue.popleft()

    def _wait_for_end(self, backend: Any, utterance: _Utterance) -> None:
        """Or until it is interrupted."""
        began, length = time.monotonic(), seconds_to_say(utterance.text)
        while (passed := time.monotonic() - began) < _SECONDS_TO_START + _SLOWEST * length:
            try:
                is_speaking = backend.speaking or passed < _SECONDS_TO_START
            except Exception:  # it cannot tell
                is_speaking = passed < length
            with self._changed:
                if not is_speaking or utterance not in self._queue:
                    return
                self._changed.wait(_POLL)


def end_system_voices(pump_events: Callable[[], object]) -> None:
    """As the program ends. macOS frees a backend only while the main thread takes events."""
    deadline = time.monotonic() + _SECONDS_TO_END
    for voice in threading.enumerate():
        if isinstance(voice, SystemVoice):
            voice.close(at_once=True)
            while voice.is_alive() and time.monotonic() < deadline:
                pump_events()
                voice.join(_POLL)
