"""Each change to a game's tree is spoken as what it is."""

import pytest

from game.ui.commands import Dropped
from tests.vectors import DATA


@pytest.fixture
def heard(player, voice):
    player.shell.handle(Dropped(DATA / "faults" / "promote-spoken.pgn"))
    player.settle()
    player.press("f2")

    def after(*keys, move=""):
        """What the last of the keys, or the move, makes the game say."""
        player.press(*keys[:-1])
        voice.lines.clear()
        player.press(*keys[-1:])
        if move:
            player.press("/")
            player.type(move)
            voice.lines.clear()
            player.press("return")
        return " ".join(voice.lines)

    return after


TO_THE_VARIATION = "home", ".", "alt+down"


@pytest.mark.parametrize(("more", "moves"), [("", "g1f3 d7d5"), ("g3", "g1f3 d7d5 g2g3")])
def test_promoting_a_line_of_any_length(player, heard, more, moves):
    player.press(*TO_THE_VARIATION, ".")
    player.play(more)
    said = heard("u")
    assert said.startswith("Line promoted to the main line.")
    assert player.moves == moves
    assert heard("ctrl+z").startswith("Undid the promotion of the line.")
    assert player.moves == "c2c4 e7e5"
    said += heard("ctrl+y")
    assert "Redid the promotion of the line." in said
    assert "Taken back" not in said
    assert "pawn" not in said


def test_promoting_within_a_variation(player, heard):
    player.press(*TO_THE_VARIATION)
    assert heard(move="c5").startswith("1, Black's pawn goes from c7 to c5. In a variation.")
    assert heard("u").startswith("Line promoted.")
    assert heard("ctrl+z").startswith("Undid the promotion of the line.")
    assert heard("ctrl+z").startswith(
        "Undid the new variation. 1, White's knight goes from g1 to f3."
    )


def test_playing_on_is_not_taking_back(player, heard):
    assert heard("end", ",", "o").startswith("Playing on from here. Black to move.")
    assert heard("ctrl+z").startswith("Undid playing on from there.")
    assert heard("ctrl+z").startswith("Taken back. Black to move.")


def test_deleting(heard):
    assert "Deleted 2 moves." in heard(*TO_THE_VARIATION, "delete")
    assert heard("ctrl+z").startswith("Undid the deletion. 1, White's knight goes from g1 to f3.")


def test_arrows_and_comments(player, heard):
    assert heard("d", "up", "d").startswith("Arrow drawn.")
    assert heard("down", "d", "up", "d").startswith("Arrow rubbed out.")
    assert heard("ctrl+z").startswith("Undid the rubbing out of the arrow.")
    player.press("m")
    player.type("Good")
    assert heard("return").startswith("Comment changed.")
    assert heard("ctrl+z").startswith("Undid the change to the comment.")
