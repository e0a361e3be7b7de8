"""A player who hears the spoken lines, presses keys, and knows nothing else."""

import re
import subprocess
import sys

import pytest

from game.modes.rush import RushBreak
from game.screens.play.screen import play
from tests.lan import Table
from tests.vectors import ONE_OF_EACH_FAMILY, ROOT


class Listener:
    def __init__(self, player, voice):
        self._player, self._lines, self._read = player, voice.lines, 0

    def heard(self):
        """Since the last time of asking."""
        text, self._read = " ".join(self._lines[self._read :]), len(self._lines)
        return text

    def press(self, *keys):
        self.heard()
        self._player.press(*keys)
        return self.heard()

    def find(self, words, key="tab"):
        for _ in range(40):
            if words in (said := self.press(key)):
                return said
        raise AssertionError(f"{key} never reached {words!r}")

    def choose(self, words, key="tab"):
        self.find(words, key)
        return self.press("return")

    def type(self, text, opener="/"):
        self.press(opener)
        self._player.type(text)
        return self.press("return")

    def wait_for(self, pattern, so_far=""):
        said = [so_far]
        self._player.until(lambda: said.append(self.heard()) or re.search(pattern, " ".join(said)))
        return " ".join(said)


@pytest.fixture
def listener(player, voice):
    listener = Listener(player, voice)
    assert "Chess Without Borders" in listener.press("f2")
    return listener


def test_a_lesson_from_the_title(listener):
    assert "Lessons, button" in listener.choose("More")
    listener.press("return")
    shift = re.search(r"The Shift button \((.)\)", listener.press("return"))[1]
    assert "Shift to the curved board" in listener.press(shift.lower())
    assert "Solved" in listener.press(shift.lower())
    said = listener.press("return")
    assert "rook on z0" in said
    stars = set(re.findall(r"[a-hz]\d+", re.search(r"Stars on ([^.]*)", said)[1]))
    here = "z0"
    while stars:  # to a neighbouring star, and home last
        listener.type(here)
        beside = set(re.findall(r"([a-hz]\d+): [ew]", listener.press("6")))
        stars.remove(here := min(beside & stars, key=lambda tile: tile == "z0"))
        said = listener.type(here)
        said = listener.wait_for("Solved|Black's king", said)
    assert "Solved" in said


def test_a_game_against_level_1_with_a_shift(listener):
    listener.choose("New game")
    listener.choose("Players")
    listener.choose("Play the computer")
    listener.find("Black:")
    listener.find("1", "left")
    assert "You vs Computer 1" in listener.press("escape")
    assert "You play White" in listener.choose("Start")
    assert "e3: white pawn" in listener.press("up")
    assert "It can go to e4" in listener.press("return")
    listener.press("up")
    assert listener.press("return") == "White's pawn goes from e3 to e4."
    reply = listener.wait_for("Black")
    assert listener.press("1") in reply
    if "shifts" not in reply:
        assert "Shift to the curved board" in listener.press("s")
        assert "White shifts to the curved board" in listener.press("s")
        listener.wait_for("Black")
    assert "The board is curved" in listener.press("0")
    listener.press("]", "return", "]")
    assert re.match(r"White's \w+ (goes|on)", listener.press("return"))
    assert "Game menu" in listener.find("Game menu", "escape")
    listener.choose("Resign", "down")
    assert "Black wins. White resigned." in listener.choose("Resign", "left")
    assert "Rematch" in listener.wait_for("YOU LOSE")


def test_a_lan_game(listener, player, tmp_path):
    with Table(tmp_path) as table:
        listener.choose("More")
        assert "Join a LAN game" in listener.press("f3")
        listener.choose("Join a LAN game", "down")
        listener.find("Address")
        player.type(str(table.host.invites[0]))
        listener.wait_for("You play Black, against Host", listener.press("return"))
        table.do("host", "move", "e4")
        listener.wait_for("White's pawn goes from e2 to e4")
        listener.wait_for("Black's pawn goes from e7 to e5", listener.type("e5"))
        table.do("host", "chat", "Good luck")
        listener.wait_for("Host: Good luck")
        assert "You: sss thanks" in listener.type("sss thanks", opener="y")
        player.until(lambda: table.host.link.agreed.chat[-1][1] == "sss thanks")
        listener.press("y")
        table.do("host", "offer", "draw")
        assert "Accept and Decline" in listener.wait_for("offers a draw")
        assert player.top.form.focus == "chat"
        listener.wait_for("Draw. Both players agreed", listener.choose("Accept"))


def test_the_host_hears_its_code_spelled(listener, player):
    listener.choose("More")
    listener.choose("Host a LAN game")
    code = re.search(r"Code: ([^.]*)", listener.choose("Start, button"))[1].replace(", ", "")
    assert code == player.top.host.seat.code


@pytest.mark.parametrize("rules", ONE_OF_EACH_FAMILY)
def test_every_rule_set_answers_every_question(listener, player, rules):
    player.start(rules=rules, clock="5+0")
    listener.press("]", "return", "]")
    said = listener.press("return")
    assert re.match(
        r"White's \w+ (goes|on)", listener.press("return") if "Confirm" in said else said
    )
    assert all(listener.press(key) for key in "1234567890")


def test_refusals_low_time_and_a_falling_ring(listener, player, clock_time):
    player.start(rules="collapse", fen="4k3/8/8/8/8/4K3/8/R7 b - - 0 15", clock="1+0")
    assert "cannot reach" in listener.type("Ke5")
    listener.press("escape")
    clock_time.now += 52
    listener.wait_for("Low time: Black has 8 seconds")
    assert "king goes from e8 to e7. The outer ring falls in 1 move." in listener.type("Ke7")
    assert "The ring falls. White loses the rook on a1" in listener.type("Kd3") + listener.press(
        "return"
    )


@pytest.mark.parametrize("aids", ["all", "moves"])
def test_a_threat_is_not_spoken_once_the_menu_has_undone_it(listener, player, aids):
    """The menu changes the game a frame before the boards follow it."""
    player.shell.change(aids=aids)
    player.start("e4 e5 Qh5 Nc6", rules="standard").press("a")
    assert "Black could win the queen on f7" in listener.type("Qxf7")
    listener.press("escape")
    said = listener.choose("Undo", "down")
    assert "Taken back" in said
    assert "could win" not in said


def test_a_rush_that_is_not_running_has_no_position_to_read_out(listener, player):
    def all_that_is_said(reason):
        player.settle()
        said = listener.heard() + listener.press("f3")
        assert all(listener.press(key) == reason for key in "1234567890")
        assert listener.type("my knights") == reason
        player.screen.form.focus = "board"
        return said + listener.press("up") + listener.press("]") + listener.press("f3")

    play(player.shell, RushBreak(player.shell, lambda: None, "pocket"))
    said = all_that_is_said("The rush has not begun.")
    listener.wait_for("to play", listener.press("c"))
    player.press("c")
    said += all_that_is_said("The rush is paused.")
    assert "Combo times 0" in said
    assert not re.search("(?i)white|black|king|pawn", said)


def test_a_folder_is_not_spoken_until_it_has_been_read(listener, player):
    player.open("Open a file")
    said = listener.wait_for("Up one folder")
    assert ("Open a PGN" in said, "Empty list" in said) == (True, False)


def test_with_no_voice_it_says_so_once_and_plays_on(player, voice):
    voice.problem = "No screen reader or voice was found."
    player.press("f2")
    assert player.shell.notice == voice.problem
    player.shell.notify("")
    player.start().play("e4")
    assert (player.moves, player.shell.notice) == ("e2e4", "")


@pytest.mark.parametrize("words", ["--speak print", "--speak=print play"])
def test_printed_speech_is_flushed(words):
    command = [sys.executable, "-m", "game", *words.split()]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        process.kill()
    assert first.startswith("Curvature" if "play" in words else "Chess Without Borders")
