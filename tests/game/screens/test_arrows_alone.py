"""Everything can be done with the arrows, Enter and Escape.

That the arrows reach every control is checked on the tour, in `test_every_screen.py`.
"""

import pytest

from game.ui.commands import DIRECTIONS, KEYS, Command
from game.ui.controls import Button
from tests import screens
from tests.six_keys import choose, hold, reach, spell, unreachable

# The six keys stand in for these: they move the focus, or edit in the letter picker.
NEED_NO_BUTTON = {
    *DIRECTIONS,
    *(Command.CONFIRM, Command.BACK, Command.NEXT_CONTROL, Command.PREVIOUS_CONTROL),
    *(Command.ERASE, Command.SELECT_ALL),
}
IN_SETTINGS = {Command.SPEECH: "Speech", Command.FULL_SCREEN: "Full screen"}


def keys_in_menu(player):
    """The key that each of the menu's buttons stands for, with the way to that button."""
    found = {}
    for way in ((), ("Board",), ("Study",), ("Board", "Move the camera")):
        choose(player, "Menu", *way)
        buttons = (each for each in player.top.form.controls() if isinstance(each, Button))
        found = {each.hint: (*way, each.key) for each in buttons} | found
        while player.top is not player.screen:
            player.press("escape")
    return found


def test_every_command_that_has_a_key_is_in_the_games_menu(launch):
    player, found = launch((640, 480), reduced_motion=True, view="disk"), {}
    player.start("shift", clock="5+3")
    found |= keys_in_menu(player)
    choose(player, "Menu", "Board", "Table view")
    found |= keys_in_menu(player)
    player.press("ctrl+z")  # so that there is something to redo
    found |= keys_in_menu(player)
    found |= keys_in_menu(player.start(rules="chess-3d"))
    found |= keys_in_menu(player.start("b2b5", rules="chess-two"))
    screens.lan.lan_game(player)
    found |= keys_in_menu(player)
    choose(player, "Menu")
    assert not player.top.form.find("Read aloud")  # it is for those who play by ear
    player.press("escape", "f2", "escape")
    choose(player, "Read aloud")
    found |= {each.hint: each.key for each in player.top.form.controls()}
    player.press("escape", "escape", "f2")
    wanted = set(KEYS.values()) - NEED_NO_BUTTON - IN_SETTINGS.keys()
    assert {each for each in wanted if player.shell.keymap.key_for(each) not in found} == set()
    choose(player, "Menu", "Settings")
    assert unreachable(player, IN_SETTINGS.values()) == set()


@pytest.mark.parametrize(
    ("way", "key"),
    [
        (("Undo",), "ctrl+z"),
        (("Threats",), "a"),
        (("Board", "Flip the board"), "x"),
        (("Board", "Next piece"), "]"),
        (("Study", "Step back"), ","),
        (("Study", "Study tools"), "i"),
        (("Read aloud", "Say my pieces"), "3"),
    ],
)
def test_a_button_in_the_menu_does_what_its_key_does(launch, way, key):
    def after(act):
        player = launch((640, 480), reduced_motion=True, speech="Read aloud" in way)
        player.start("e4 d5 Qg4")
        act(player)
        player.settle()
        return player.pixels()

    by_key = after(lambda player: player.press(key))
    assert after(lambda player: (player.press("escape"), choose(player, *way))) == by_key
    assert after(lambda player: None) != by_key


def test_escape_and_enter_twice_shift_out_of_a_check(player):
    player.start("f3 e5 g4 Qh4").press("escape")
    assert player.top.form.controls()[0].key == player.top.form.focus == "Shift"
    player.press("return")
    assert player.selection.previewing
    player.press("return")
    assert (player.moves.split()[-1], player.top.form.focus) == ("shift", "board")


def test_the_arrows_lead_from_the_board_to_the_shift_and_back(player):
    player.start()
    assert hold(player, "right") == "Shift"
    player.press("return", "escape")
    assert (player.selection.previewing, player.top.form.focus) == (False, "board")
    player.press("right", "left")
    assert (player.top.form.focus, player.selection.cursor) == ("board", "h1")


def test_passing_over_the_move_list_does_not_step_through_the_game(player):
    player.start("e4 e5 Nf3")
    reach(player, "move list")
    player.press("down")
    assert not player.selection.reviewing
    reach(player, "move list")
    player.press("return", "left")
    assert player.selection.node.ply == 2


def test_an_arrow_is_drawn_from_the_menu_and_ended_with_enter(player):
    player.start().press("escape")
    choose(player, "Study", "Draw an arrow")
    player.press("up", "up", "return")
    assert [each[:2] for each in player.selection.node.arrows] == [("e1", "e3")]


def test_a_position_is_set_up(player):
    screens.setting_up.set_up(player)
    choose(player, "Clear", "white queen")
    player.press("escape", "left", "return")
    assert str(player.top.editor.draft.pieces()[player.top.editor.cursor]) == "white queen"
    choose(player, "More", "Undo")
    assert player.top.editor.draft.pieces() == {}


def test_an_offer_is_answered_after_a_word_in_the_chat(player):
    screens.lan.lan_game(player)
    choose(player, "chat")
    spell(player, "Ok, 1")
    player.see("Guest: Ok, 1")
    choose(player, "Accept")
    assert player.until(lambda: player.game.outcome()).reason == "agreement"


def test_a_code_is_picked_from_its_own_letters_and_down_leads_on_to_join(player):
    screens.lan.join_game(player)
    choose(player, "code")
    assert not player.top.form.find("letter O")
    player.press(*["right", "return"] * 6, "return")
    form = player.top.form
    assert (form.find("code").value, form.focus) == ("4679A3", "name")
    player.press("down")
    assert form.focus == "Join"


def test_a_hint_from_the_menu_shows_its_move_at_the_next_enter(player):
    player.start(fen="6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", rules="standard").press("escape")
    choose(player, "Hint")
    player.see("Ask again")
    player.press("return")
    player.see("Hint: Ra8#")


def test_typing_works_in_the_picker_and_escape_keeps_what_was_written(player):
    screens.playing.commenting(player)
    player.press("return", "return", "return")
    player.type("h")
    player.press("escape")
    assert player.top.form.find("comment").value == "Aah"
    player.type("!")
    player.press("return")
    assert player.selection.node.comment == "Aah!"
