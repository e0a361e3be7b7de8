"""The system's voice, on a stand-in for Prism that does as its backends' source does."""

import subprocess
import sys
import threading
from queue import Empty, Queue

import pytest

from game.speech.announcer import Announcer
from game.speech.voices import SystemVoice, end_system_voices, seconds_to_say
from tests.vectors import ROOT
from tests.waiting import until


class Prism:
    """Its time passes only in `wait`, and its sound ends only in `finish`."""

    def __init__(self):
        self.name, self.can_tell = "OneCore", True
        self.now, self.asked = 0.0, 0
        self.playing, self.given, self.cut_off, self.lifetimes = None, [], [], []
        self.failures, self.is_there, self.is_opening = 0, True, False
        self.on_main_thread = lambda: None

    def note(self, what):
        self.lifetimes.append((what, threading.current_thread()))

    def monotonic(self):
        self.asked += 1
        return self.now

    def wait(self, seconds):
        """Until the voice has looked at the clock, and acted on it."""
        self.now += seconds
        asked = self.asked
        until(lambda: self.asked > asked + 1)

    def finish(self):
        self.playing = None
        self.now += 0.5

    def Context(self):  # noqa: N802
        return Context(self)


class Context:
    def __init__(self, prism):
        self._prism = prism
        prism.note("context made")

    def create_best(self):
        self._prism.on_main_thread()
        if not self._prism.is_there:
            raise ValueError("Invalid or unsupported backend")
        return Backend(self._prism)

    def __del__(self):
        self._prism.note("context freed")


class Backend:
    def __init__(self, prism):
        self._prism, self.name = prism, prism.name
        prism.note("backend made")

    def output(self, text, interrupt):
        prism = self._prism
        prism.on_main_thread()
        if prism.failures:
            prism.failures -= 1
            raise OSError("speak failure")
        if prism.playing and (interrupt or self.name in ("OneCore", "VoiceOver")):
            prism.cut_off.append(prism.playing)
        prism.playing = text
        prism.given.append(text)

    @property
    def speaking(self):
        if not self._prism.can_tell:
            raise NotImplementedError
        return bool(self._prism.playing) and not self._prism.is_opening

    def __del__(self):
        self._prism.on_main_thread()
        self._prism.note("backend freed")


@pytest.fixture
def prism(monkeypatch):
    monkeypatch.setitem(sys.modules, "prism", prism := Prism())
    monkeypatch.setattr("game.speech.voices.time", prism)
    yield prism
    end_system_voices(lambda: None)


@pytest.fixture
def announcer(prism):
    announcer = Announcer()
    announcer.make_voice = SystemVoice
    return announcer


def test_a_reply_waits_for_the_move_before_it(prism, announcer):
    announcer.switch(on=True)
    prism.is_opening = True
    announcer.announce("White moves")
    announcer.announce("Black replies")
    prism.wait(0)
    prism.wait(0.1)
    prism.is_opening = False
    prism.wait(2)
    assert prism.given == ["White moves"]
    prism.finish()
    until(lambda: prism.playing == "Black replies")
    assert prism.cut_off == []


def test_a_voice_slower_than_reckoned_is_still_not_cut_off(prism, announcer):
    announcer.switch(on=True)
    announcer.announce("White moves")
    prism.wait(0)
    announcer.advance(60)
    announcer.announce("Black replies")
    announcer.say("Help")
    for said in ("White moves", "Black replies", "Help"):
        until(lambda said=said: announcer.advance(60) or prism.playing == said)
        prism.wait(0)
        prism.finish()
    assert prism.cut_off == []


def test_a_voice_that_cannot_tell_is_given_the_time_that_a_slow_one_needs(prism):
    prism.name, prism.can_tell = "VoiceOver", False
    voice = SystemVoice()
    for text in ("White moves", "Black replies"):
        voice.speak(text, interrupt=False)
    prism.wait(0)
    prism.wait(0.9 * seconds_to_say("White moves"))
    assert prism.given == ["White moves"]
    prism.finish()
    until(lambda: prism.playing == "Black replies")


def test_a_voice_that_never_finishes_does_not_hold_up_the_rest(prism):
    voice = SystemVoice()
    for text in ("One", "Two"):
        voice.speak(text, interrupt=False)
    prism.wait(0)
    prism.now += 10
    until(lambda: prism.given == ["One", "Two"])


def test_a_screen_reader_with_its_own_queue_gets_everything_at_once(prism):
    prism.name = "NVDA"
    voice = SystemVoice()
    for text in ("pawn to e4", "pawn to e5"):
        voice.speak(text, interrupt=False)
    until(lambda: prism.given == ["pawn to E4", "pawn to E5"])


def test_an_interruption_drops_what_was_waiting(prism):
    voice = SystemVoice()
    for text in ("One", "Two"):
        voice.speak(text, interrupt=False)
    prism.wait(0)
    voice.speak("Three", interrupt=True)
    until(lambda: prism.given == ["One", "Three"])


def test_what_failed_is_said_after_reconnecting(prism):
    prism.name, prism.failures = "NVDA", 1
    voice = SystemVoice()
    for text in ("One", "Two"):
        voice.speak(text, interrupt=False)
    until(lambda: prism.given == ["One", "Two"])
    assert voice.problem == ""


def test_it_is_said_when_a_screen_reader_that_had_gone_comes_back(prism):
    prism.name = "Orca"
    voice = SystemVoice()
    until(lambda: len(prism.lifetimes) == 2)
    prism.failures, prism.is_there = 1, False
    voice.speak("One", interrupt=True)
    until(lambda: "No screen reader" in voice.problem)
    prism.is_there = True
    voice.speak("Two", interrupt=False)
    until(lambda: prism.given == ["One", "Two"] and not voice.problem)


def test_what_fails_twice_is_given_up_and_reported(prism):
    prism.name, prism.failures = "NVDA", 2
    voice = SystemVoice()
    voice.speak("One", interrupt=True)
    until(lambda: "does not answer" in voice.problem)
    voice.speak("Two", interrupt=False)
    until(lambda: prism.given == ["Two"])


def test_speech_off_is_heard_before_the_backend_goes(prism, announcer):
    announcer.switch(on=True)
    announcer.switch(on=False)
    prism.wait(0)
    prism.wait(1)
    assert (prism.playing, len(prism.lifetimes)) == ("Speech off.", 2)
    prism.finish()
    until(lambda: len(prism.lifetimes) == 4)


def test_each_backend_is_freed_before_the_context_on_the_thread_that_made_them(prism):
    """As on macOS, where each call waits for the main thread to take its events."""
    calls = Queue()

    def on_main_thread():
        calls.put(done := threading.Event())
        done.wait()

    def pump():
        try:
            calls.get_nowait().set()
        except Empty:
            return

    prism.on_main_thread, prism.failures = on_main_thread, 1
    voice = SystemVoice()
    voice.speak("One", interrupt=True)
    until(lambda: prism.playing, meanwhile=pump)
    end_system_voices(pump)
    backends = ["backend made", "backend freed"] * 2
    assert prism.lifetimes == [
        (each, voice) for each in ("context made", *backends, "context freed")
    ]


QUIT_WHILE_PRISM_WAITS = """
import sys, threading, types
import pygame
from game.cli import main

def create_best():
    pygame.event.post(pygame.Event(pygame.QUIT))
    threading.Event().wait()

context = types.SimpleNamespace(create_best=create_best)
sys.modules["prism"] = types.SimpleNamespace(Context=lambda: context)
sys.exit(main(["--speak"]))
"""


def test_quitting_does_not_wait_for_a_call_that_never_returns():
    run = subprocess.run([sys.executable, "-c", QUIT_WHILE_PRISM_WAITS], cwd=ROOT, timeout=60)
    assert run.returncode == 0
