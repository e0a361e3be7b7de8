"""A named opponent's portrait and words, in any mode that names one."""

from typing import get_args

import pytest

from game.match.events import Resign, Undo
from game.match.local_match import LocalMatch
from game.modes.local import LocalGame
from game.modes.remarks import remarks_in
from game.screens.play.portrait import Portrait
from game.screens.play.screen import play
from game.training.ladder import LADDER
from game.training.opponent_lines import LINES, Occasion
from rules import Game

FANG = LINES["fang"]


class AgainstFang(LocalGame):
    """Both sides are moved by the test."""

    def emblem(self, side):
        return "fang" if side == "black" else ""


def heard(services, moves, fen=None, rules="curvature"):
    """The occasion of the remark that stands after each move."""
    mode = AgainstFang(services, LocalMatch(Game.start(rules, fen)))
    remarks, occasions = remarks_in(mode), []
    for move in moves.split():
        mode.match.act(Undo() if move == "undo" else mode.match.game.play(move).moves[-1])
        occasions.append(next((key for key in FANG if remarks.words in FANG[key]), ""))
    mode.close()
    return occasions


def test_every_opponent_has_a_few_words_of_its_own_for_every_occasion():
    assert set(LINES) == {rival.id for rival in LADDER}
    assert all(tuple(each) == get_args(Occasion) for each in LINES.values())
    lines = [line for each in LINES.values() for some in each.values() for line in some]
    assert len(set(lines)) == len(lines)
    assert max(map(len, lines)) <= 30


@pytest.mark.parametrize(
    ("moves", "occasion"),
    [
        ("e4", ""),
        ("e4 d5 exd5", ""),
        ("e4 f6 Qh5", "is_checked"),
        ("d4 e6 a3 Bb4", "checks"),
        ("e4 Nf6 e5 a6 exf6", "loses"),
        ("Nf3 e5 Nd4 exd4", "takes"),
        ("e4 shift", "shift"),
        ("e4 shift undo", ""),
    ],
)
def test_a_remark_fits_what_has_happened(services, moves, occasion):
    assert heard(services, moves)[-1] == occasion


def test_remarks_outlast_the_reply_keep_their_distance_and_are_not_repeated(services):
    checks = "Ra8 Ke7 Ra7 Ke6 Ra6 Ke5 Ra5 Ke6 Rb5 Ke7 Rb7 Ke8 Rb8 Ke7 Rb7 Kf6 Rb6"
    occasions = heard(services, checks, "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "standard")
    assert [ply for ply, each in enumerate(occasions) if each] == [0, 1, 6, 7]


def portraits(player):
    return [each for each in player.top.form.widgets() if isinstance(each, Portrait)]


@pytest.mark.parametrize("size", [(640, 480), (1280, 800)])
def test_the_opponent_is_seen_and_heard_from_the_greeting_to_the_result(launch, voice, size):
    player = launch(size, reduced_motion=True, speech=True)
    play(player.shell, AgainstFang(player.shell, LocalMatch(Game.start())))
    player.settle()
    (greeting,) = portraits(player)
    assert greeting.words in FANG["start"]
    assert greeting.rect.height > 100
    assert voice.lines[-1] == f"Fang says: {greeting.words}"

    player.play("e4 f6")
    assert not portraits(player)
    voice.lines.clear()
    player.play("Qh5")
    (remark,) = portraits(player)
    assert not remark.rect.colliderect(player.screen.areas.board)
    assert voice.lines.count(f"Fang says: {remark.words}") == 1
    assert "h5" in " ".join(voice.lines[:-1]).lower()
    assert (voice.lines[-1], voice.interruptions[-1]) == (f"Fang says: {remark.words}", False)

    player.selection.act(Resign("black"))
    player.until(lambda: player.top is not player.screen)
    (last,) = portraits(player)
    assert last.words in FANG["lost"]
    assert f"Fang says: {last.words}" in " ".join(voice.lines)
