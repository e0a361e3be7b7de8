"""Relics through the real window: the play screen has no control or code for any one of them."""

from random import Random

import pygame
import pytest

from game.modes.local import new_local_game
from game.screens.play.screen import play
from game.speech.moves import move_words
from tests.rules.test_relic_properties import SEEDS, WORLDS, random_fight
from tests.rules.test_relics import fight

FEN = "8/2k1r1b1/2pp1p2/8/8/2P1PP2/1RB1K1N1/8 w - - 0 1"


def test_a_tile_is_dropped_by_choosing_it_for_the_king_and_confirming(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start(fen=FEN, rules="pocket", sinkhole="white")
    player.click("e2", "d6")
    assert "d6" in player.board.scene.drops
    assert "d6" not in player.board.scene.destinations
    assert player.board.scene.destinations["d2"] == "anchor"
    assert not player.game.moves
    player.click("d6")
    assert "d6" in player.board.scene.damage.holes
    assert move_words(player.selection.node) == (
        "White makes a tile fall. The tile d6 falls. Black loses the pawn on d6."
    )


def test_each_side_has_its_own_stars_and_one_where_its_pawn_is_heading(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start("shift", rules="pocket", home="both")
    owners = player.board.scene.goal_owners
    assert (owners["b7"], owners["b2"]) == ("white", "black")
    assert "b5" not in owners
    player.play("d6d5 d3d4 d5c5 d4c5")  # the capture aims White's pawn at the side of the board
    assert player.board.scene.goal_owners["b5"] == "white"


def test_no_note_above_the_board_is_left_out_of_a_small_window(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start(rules="pocket", home="both", tide="black", vault="white", sinkhole="black")
    header = player.screen.header
    title, labels = header.fitted(player.shell.style)
    assert not title
    assert [each[:6] for each in labels] == [note.label[:6] for note in header.notes]


def test_help_says_who_holds_each_relic_and_what_it_does(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start(fen=FEN, rules="pocket", steed="black", spears="both")
    player.press("f1")
    player.see("Spears: Both. Steed: Black.")
    player.see("Its holder's king may also leap like a knight.")


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_random_fight_can_be_played_by_pointing(launch, seed):
    rng, player = Random(seed), launch((640, 480), reduced_motion=seed % 2 == 0)
    game = random_fight(WORLDS[seed % len(WORLDS)], rng)
    play(
        player.shell,
        new_local_game(player.shell, game, None, dict.fromkeys(("white", "black"), "human")),
    )
    while (moves := player.game.legal_moves()) and len(player.game.moves) < 14:
        move = rng.choice(rng.choice([moves, moves[-1:]]))
        if move.origin:
            player.selection.select(move.origin)
            player.selection.move_cursor(move.target)
            player.wait(0.05)
        player.selection.act(move)
        player.wait(0.05)
        assert player.game.moves[-1] == move
        assert move_words(player.selection.node)


def test_a_blocked_square_shows_whose_shadow_blocks_it(launch):
    pictures = []
    for side, shadow in (("white", "Nz0"), ("black", "nz0")):
        player = launch((640, 480), reduced_motion=True)
        game = fight(f"Rc2 Kg2 kd7 rb6 {shadow}", solid_shadows=side)
        player.start(fen=game.fen(), rules="pocket", solid_shadows=side)
        at, size = player.board.shape.spots["e4"]
        square = at.real - size / 2, at.imag - size / 2, size, size
        pictures.append(pygame.image.tobytes(player.picture().subsurface(square), "RGB"))
    assert pictures[0] != pictures[1]


def test_the_last_move_tells_of_a_shift_by_the_tide(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start(fen="8/2k5/1pp5/8/8/5PP1/6K1/8 b - - 0 3", rules="pocket", tide="black")
    player.play("Kd7")
    assert "Play then shifted to the curved board." in player.words()


def test_a_threat_to_win_comes_before_a_threat_to_a_piece(launch):
    player = launch((640, 480), reduced_motion=True)
    player.start(fen="8/1k6/8/8/1p4N1/2Pp2K1/8/8 w - - 0 1", rules="pocket", home="both")
    assert "Black threatens to get a pawn home on d2" in player.words().split("can be won")[0]
