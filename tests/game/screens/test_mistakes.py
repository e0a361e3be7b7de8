"""The review of a finished game's mistakes, and trying again from one."""

import pygame

from game.library.saved_games import load, saved_paths
from game.modes.lan import LanGame
from game.screens.play.screen import play
from tests.lan import Table

# The rook leaves the back rank, where it could have taken the other one, and is mated.
BACK_RANK = "r5k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 1"
PASTED = f'[Variant "Standard"]\n[FEN "{BACK_RANK}"]\n[Result "0-1"]\n\n1. Ra7 Rxa7 0-1'


def finished_games(player):
    player.shell.writer.flush()
    games = (load(path).records[0].game for path in saved_paths(player.shell.games))
    return [len(game.moves) for game in games if game.outcome()]


def test_by_keys_and_by_ear_from_the_result_card(launch, voice):
    player = launch(speech=True).start("Ra7", BACK_RANK, "standard", black="human")
    player.play("Rxa7")
    player.press("escape")
    player.choose("Resign")
    player.choose("White resigns")
    player.see("BLACK WINS")
    player.choose("Review")
    assert "Looking for mistakes: 0%" in player.words()
    player.press("return")  # before any has been found
    player.see("1. Ra7?? | 1 of 1")
    assert "The reply is Rxa7, which wins the rook." in player.words()
    assert "Better was Rxa8#, which gives checkmate." in player.words()
    route, pen, _ = player.board.scene.line[0]
    assert (player.selection.node.ply, route.tiles, pen) == (1, ("a8", "a7"), "red")
    assert any(
        "is taking the rook on a7 with the rook on a8, which" in each for each in voice.lines
    )
    player.see("White 0% | Black 100%")
    assert "The review is ready. White played with 0% accuracy, and made 1 blunder." in " ".join(
        voice.lines
    )
    player.choose("Better move")
    assert (player.selection.node.ply, player.board.scene.line[0].route.end) == (0, "a8")
    player.press("j")
    assert player.selection.node.san == "Rxa8#"
    player.choose("Close the review")
    assert [len(node.children) for node in player.screen.match.history.line] == [1, 1, 0]
    assert not player.board.scene.line


def test_trying_again_keeps_even_a_pasted_game_and_comes_back_to_its_review(player):
    pygame.scrap.put_text(PASTED)
    player.press("ctrl+v")
    player.see("Review")
    player.click("Review")
    player.until(lambda: player.screen.mode.reviewer.is_done)
    player.click("Next mistake", "Try again from here")
    assert (player.moves, player.screen.match.local_sides) == ("", ("white",))
    assert finished_games(player) == [2]
    player.play("Rxa8")
    player.see("YOU WIN")
    assert player.shell.profile.results.standing().record["won"] == 0
    player.click("Back to the review")
    assert player.moves == "a1a7 a8a7"
    assert "1. Ra7??" in player.words()
    player.play("h6")  # a variation, which goes into the same file
    assert sorted(finished_games(player)) == [1, 2]

    player.press("ctrl+z", "ctrl+z")  # the variation, and the ending
    assert not player.screen.mode.review()


def test_a_lan_game_is_reviewed_once_it_is_over_and_trying_again_closes_the_link(player, tmp_path):
    with Table(tmp_path) as table:
        table.call()
        table.play("e4 e5 Nf3 Qh4")
        play(player.shell, mode := LanGame(player.shell, table.guest))
        assert "Review" not in [choice.label for choice in mode.menu()]
        table.do("guest", "resign")
        player.see("YOU LOSE")
        player.choose("Review")
        player.press("return")
        player.see("The reply is Nxh4, which wins the queen.")
        player.choose("Try again from here")
        player.choose("Leave")
        player.see("Find a better move than Qh4.")
        player.until(lambda: table.host.link.left)
        assert (player.moves, finished_games(player)) == ("e2e4 e7e5 g1f3", [4])


def test_a_mistake_after_which_the_opponent_cannot_act(player):
    fen = "k9/91/1K8/4B5/91/91/91/91/91/8RD w - - 0 1 bare=j1"
    pygame.scrap.put_text(f'[Variant "chess-two"]\n[FEN "{fen}"]\n\n1. j1k1 0-1')
    player.press("ctrl+v")
    player.see("Review")
    player.click("Review")
    player.press("return")
    player.see("Black cannot move, and misses a turn.")
