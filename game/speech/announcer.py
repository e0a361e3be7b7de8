"""The order of utterances: which cut off the last, which wait, and which must be heard whole."""

import re
from collections.abc import Callable

from game.speech.voices import SystemVoice, Voice, seconds_to_say
from rules.words import one_line

_SYMBOL_WORDS = {
    "↑": "Up",
    "↓": "Down",
    "←": "Left",
    "→": "Right",
    "\u2212": "minus",
    "\u00d7": "times",
} | dict.fromkeys("✓✗●○", "")
_SYMBOLS = re.compile(rf"(?<=(\w))?([{''.join(_SYMBOL_WORDS)}]+)(?=(\w))?")
_BY = re.compile(r"(?<=\d) ?\u00d7 ?(?=\d)")  # as in a size
_STARS = re.compile("[★☆]+")
_SEPARATOR = re.compile(r"\s*·\s*")


def sentence(*parts: str) -> str:
    """Joined so that a voice pauses after each."""
    said = (part.strip() for part in parts if part.strip())
    return " ".join(each if each[-1] in ".!?:…" else f"{each}." for each in said)


def _star_words(stars: re.Match[str]) -> str:
    return f"{stars[0].count('★')} of {len(stars[0])} stars" if len(stars[0]) > 1 else "Stars:"


def _symbol_words(symbols: re.Match[str]) -> str:
    """Set apart from any word that they touch."""
    words = " ".join(_SYMBOL_WORDS[each] for each in symbols[2])
    return " " * bool(symbols[1]) + words + " " * bool(symbols[3])


class Announcer:
    def __init__(self) -> None:
        self.make_voice: Callable[[], Voice] = SystemVoice
        self._voice: Voice | None = None
        self._problem_told = False
        self._protected_for = 0.0  # seconds until all that must be heard has been
        self._behind = 0.0  # seconds of other speech that wait in the voice behind that
        self._since_news = 0  # how many utterances that is
        self._held: list[str] = []  # not yet given to the voice, so that they can still be dropped

    @property
    def is_on(self) -> bool:
        return self._voice is not None

    def switch(self, *, on: bool) -> None:
        if on and not self._voice:
            self._voice, self._problem_told = self.make_voice(), False
        elif self._voice and not on:
            self._speak("Speech off.", interrupt=not self._protected_for)
            self.close()

    def close(self) -> None:
        if self._voice:
            self._voice.close()
        self._voice, self._held, self._protected_for, self._behind = None, [], 0, 0

    def say(self, text: str) -> None:
        """What the player has just asked for, such as the cursor's tile. It cuts off the last."""
        if text and self._behind:
            self._held = [text]
        else:
            self._queue(text, interrupt=not self._protected_for)

    def add(self, text: str) -> None:
        """After whatever is being said. It may be cut off."""
        if text and self._held:
            self._held.append(text)
        else:
            self._queue(text, interrupt=False)

    def announce(self, text: str) -> None:
        """A move, or other news that nothing may cut off."""
        if text and self._voice:
            self._speak(text, interrupt=not self._protected_for)
            self._since_news = 0
            if self._voice.takes_time:
                self._protected_for, self._behind = (
                    self._protected_for + self._behind + seconds_to_say(text),
                    0,
                )

    def _queue(self, text: str, *, interrupt: bool) -> None:
        self._speak(text, interrupt=interrupt)
        if self._protected_for:
            self._behind += seconds_to_say(text)

    def advance(self, seconds: float) -> str:
        """Once a frame. Gives the reason why there is no speech, the first time that is known."""
        if self._protected_for > seconds:
            self._protected_for -= seconds
        elif self._protected_for and self._voice and self._voice.unfinished <= self._since_news:
            self._protected_for = 0  # no sooner, since a voice may be slow, or slow to connect
        if not self._protected_for:
            for place, text in enumerate(self._held):
                self._speak(text, interrupt=not place)
            self._held, self._behind = [], 0
        if self._voice and self._voice.problem and not self._problem_told:
            self._problem_told = True
            return self._voice.problem
        return ""

    def _speak(self, text: str, *, interrupt: bool) -> None:
        text = _BY.sub(" by ", _STARS.sub(_star_words, one_line(text)))
        words = " ".join(_SEPARATOR.sub(", ", _SYMBOLS.sub(_symbol_words, text)).split())
        if words and self._voice:
            self._since_news += 1
            self._voice.speak(words, interrupt=interrupt)
