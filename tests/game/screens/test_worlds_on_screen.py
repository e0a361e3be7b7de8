"""What a newcomer to each world is shown and told is true there."""

import math
import threading

import pygame
import pytest

from game.board.copies import copies_of
from game.board.render.lines import line_strength
from game.interaction.position_editor import playable
from game.screens.dialogs.progress import run_in_background
from game.screens.play.header import Header
from game.training.lessons import LESSONS
from rules import Game, RulesError
from rules.position import Move

ARMIES = "8/4k3/4p3/8/2B5/4P3/4K3/8"


@pytest.fixture
def enter(launch):
    def start(world, pieces=ARMIES):
        player = launch((640, 480), reduced_motion=True)
        return player.start(rules=world, fen=f"{pieces} w - - 0 1 curved")

    return start


def explainer(game):
    return game.rule_set.explainer(game.position)


def colour_at(player, point):
    return player.picture().get_at((round(point.real), round(point.imag)))[:3]


@pytest.mark.parametrize(
    ("rules", "pawn", "has_double_step"),
    [("pocket", "d3", False), ("torus", "d3", False), ("cylinder", "d2", True)],
)
def test_a_double_step_is_named_only_where_there_is_one(rules, pawn, has_double_step):
    explain = explainer(Game.start(rules))
    said = explain.describe_piece(pawn).sentences[0], explain.why_illegal(Move(pawn, "d5"))
    assert ["two" in each for each in said] == [has_double_step] * 2


def test_a_piece_that_is_pinned_across_a_seam_says_so_first():
    game = Game.start("mobius").play("e3").play("e5").play("shift").play("Nd6")
    first, *rest = explainer(game).describe_piece("f1").sentences
    assert first == "It is pinned to its king by the black queen on d8."
    assert "attacked" not in " ".join(rest)
    assert "pinned" not in " ".join(explainer(game).describe_piece("d1").sentences)


def test_a_promotion_at_the_side_of_the_curved_board_is_warned_of(launch, voice):
    player = launch((640, 480), speech=True, reduced_motion=True)
    player.start(rules="pocket", fen="8/8/3k4/2p5/8/4P3/4K3/8 b - - 0 1 curved").play("c4")
    player.settle()
    warning = "The black pawn on c4 can promote on z6."
    assert warning in player.words()
    assert warning in " ".join(voice.lines)


def test_the_bishop_of_the_torus_lesson_can_go_only_through_the_corner():
    (lesson,) = (each for each in LESSONS if each.rules == "torus")
    explain = explainer(Game.start("torus", lesson.fen))
    routes = explain.open_routes(explain.route(Move("c3", "g7")))
    assert [route.landed for route in routes] == [("b2", "a1", "h8", "g7")]


def test_the_help_keeps_the_bare_king_when_rings_fall():
    game = Game.start("torus", None, {"fall": "on"})
    pages = game.rule_set.help_with(game.position.options)
    assert "A bare king loses" in [page.title for page in pages]
    assert not any(" rim" in page.title + page.text for page in pages)


def test_armies_that_are_kept_apart_may_race_to_the_hill():
    def wall(rank):
        return "+".join(f"{file}{rank}" for file in "abcdefgh")

    fen = "4k3/4p3/8/8/8/8/4P3/4K3 w"
    assert not playable("cylinder", fen, {"holes": wall(5), "hill": "on"}).outcome()
    with pytest.raises(RulesError, match="can never meet"):
        playable("cylinder", fen, {"holes": f"{wall(3)}+{wall(6)}", "hill": "on"})


@pytest.mark.parametrize(
    ("world", "title"),
    [("klein", "Klein bottle"), ("sphere", "Sphere"), ("pocket", "curved board")],
)
def test_the_header_names_the_world(enter, world, title):
    player = enter(world, "8/4k3/4p3/8/8/4P3/4K3/8")
    assert Header(player.selection, player.shell.keymap).title == title
    player.press("g")
    assert Header(player.selection, player.shell.keymap).title == "flat board"


def test_rays_are_drawn_whether_or_not_they_cross_a_seam(enter):
    player = enter("cylinder")
    player.click("c4")
    spots, ray = player.board.shape.spots, player.shell.style.theme.ray
    for one, other in (("d5", "e6"), ("b5", "a6")):  # the first ends at the pawn
        between = (spots[one].centre + spots[other].centre) / 2
        assert math.dist(colour_at(player, between), ray) < 90


def test_a_route_does_not_strike_out_the_name_of_a_copy(enter):
    player = enter("torus", "8/4k3/4p3/8/7N/4P3/4K3/8")
    copies = copies_of(player.board.shape)
    (centre,) = (each.spots["a4"].centre for each in copies if "a4" in each.index)
    name = [centre + right for right in range(-4, 5)]
    before = [colour_at(player, point) for point in name]
    player.click("h4")
    assert [colour_at(player, point) for point in name] == before


def test_the_sphere_has_faint_lines_and_pieces_that_fill_its_tiles(enter):
    board = enter("sphere").board
    assert 0 < line_strength(board.shape, board.scene) <= 0.5
    tile = abs(board.shape.spots["d4"].centre - board.shape.spots["e4"].centre)
    assert board.shape.piece_size(board.shape.spots["d4"].size) > 0.95 * tile


def test_a_king_that_leaves_a_check_at_once_is_not_drawn_twice(launch):
    player = launch((640, 480)).start(rules="standard", fen="4k3/8/8/8/8/8/8/R3K3 w")
    player.play("Ra8")
    assert "e8" in [each.hides for each in player.board.effects]
    player.play("Ke7")
    assert "e8" not in [each.hides for each in player.board.effects]


def test_the_progress_of_a_long_task_is_spoken(launch, voice):
    player, heard = launch((640, 480), speech=True), threading.Event()

    def job(progress):
        progress(0.6)
        heard.wait(30)

    run_in_background(player.shell, "Playing 40 quick games", job, lambda _: None)
    player.until(lambda: "done" in " ".join(voice.lines))
    player.wait(0.2)
    heard.set()
    player.settle()
    assert [line for line in voice.lines if "done" in line] == ["50% done."]


@pytest.mark.parametrize("rules", ["klein", "pocket"])
def test_a_knocked_out_tile_does_not_outline_the_board_as_a_fall_does(launch, rules):
    player = launch((640, 480), reduced_motion=True).start(rules=rules, holes="d4")
    board = player.picture().subsurface(player.board.rect)
    pink = pygame.mask.from_threshold(board, player.shell.style.theme.wall, (40, 40, 40))
    first, *others = pink.get_bounding_rects()
    assert max(first.unionall(others).size) < 1.2 * player.board.spot("d4").size
    assert colour_at(player, player.board.spot("d4").centre) == player.shell.style.theme.pit


@pytest.mark.parametrize(("world", "is_lettered"), [("cylinder", True), ("torus", False)])
def test_file_letters_keep_off_the_squares(enter, world, is_lettered):
    player = enter(world)
    centre, size = player.board.shape.spots["d1"]

    def colours(middle, half):
        steps = range(-half, half + 1)
        return {colour_at(player, middle + complex(x, y)) for x in steps for y in steps}

    assert len(colours(centre + size * (0.28 - 0.28j), 3)) == 1
    assert (len(colours(centre + size * 0.66j, 2)) > 1) == is_lettered
