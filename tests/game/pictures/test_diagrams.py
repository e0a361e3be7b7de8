"""Diagrams, worksheets and animations, as `cwb render` writes them."""

import itertools
import re
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from game.cli import main
from game.pictures.animation import MOST_PLIES
from game.training.puzzles import IDEAS, puzzles
from game.ui import system_fonts
from rules import Game, write_pgn
from rules.catalogue import RULE_SETS
from tests.pdfs import pages_of

SVG = "{http://www.w3.org/2000/svg}"
NAME = 'Zoe\u0308 <b>&amp; "(\\)'
COMMENT = "Ход <script>alert(1)</script> ]]> **not bold**"


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "out").mkdir()
    return folder


@pytest.fixture
def render(out):
    def run(name, *arguments):
        assert main(["render", str(out / name), *map(str, arguments)]) == 0
        return out / name

    return run


@pytest.fixture
def game_file(tmp_path):
    def write(moves, rules="curvature", tags=None, comments=()):
        game = Game.start(rules)
        for move in moves.split():
            game = game.play(move)
        (path := tmp_path / "game.pgn").write_text(write_pgn(game, tags, comments), "utf-8")
        return path

    return write


def texts_of(svg):
    return [each.text for each in ElementTree.parse(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_diagram_says_whose_move_it_is_and_names_every_tile(render, rules):
    game = Game.start(rules)
    svg = render("start.svg", "--rules", rules)
    texts, other = texts_of(svg), game.position.in_other_geometry()
    assert "White to move" in texts
    assert (
        ("Flat board, in play" in texts) == ("Curved board, after a shift" in texts) == bool(other)
    )
    for board in filter(None, (game.position, other)):
        for tile in board.geometry.shades.keys() - board.holes:
            assert tile in texts or {*re.match(r"(\D+)(\d+)", tile).groups()} <= {*texts}
    assert "Burnett" in texts[-1]
    assert "<image" not in svg.read_text("utf-8")


def test_a_diagram_shows_the_live_board_the_lock_and_the_shadows(render, game_file):
    texts = texts_of(render("a.svg", "--game", game_file("e4 e5 shift Bz43")))
    assert texts[1:3] == ["White to move after 2... Bz43", "Curved board, in play"]
    assert "The shift is locked for 1 more move." in texts
    assert texts[texts.index("Shadows, off this board:") + 1] == "z43"


def test_a_double_step_is_told_if_it_can_be_taken(render, game_file):
    game = game_file("e4 a6 e5 d5", "standard")
    note = "The pawn on d5 has just made a double step."
    assert note in texts_of(render("a.svg", "--game", game))
    assert "double step" not in str(texts_of(render("a.svg", "--game", game, "--ply", 1)))


def test_a_draw_that_nobody_claimed_is_not_the_result(render, tmp_path):
    fen = "4k3/8/8/8/8/8/1r6/R3K3 w - - 99 80"
    (game := tmp_path / "a.pgn").write_text(f'[FEN "{fen}"]\n\n80. Ra2 Rxa2 0-1')
    assert "Black to move after 80. Ra2" in texts_of(render("a.svg", "--game", game, "--ply", 1))


def test_a_hole_is_dark_and_the_board_can_be_turned(render):
    def corners(*more):
        options = "--rules", "cylinder", "--option", "holes=a1", "--empty", *more
        page = ElementTree.parse(render("a.svg", *options))
        pit = next(each for each in page.iter(f"{SVG}polygon") if each.get("fill") == "#464468")
        return np.array([at.split(",") for at in pit.get("points").split()], float).mean(axis=0)

    (left, low), (right, high) = corners(), corners("--flip")
    assert (right - left > 300, low - high > 300) == (True, True)


def test_names_and_comments_stay_text(render, game_file, capsys):
    tags = {"White": NAME, "Black": "Łukasz \U00010300"}
    game = game_file("e4", "standard", tags, ["", COMMENT])
    title = 'Zoë <b>&amp; "(\\) vs Łukasz '
    texts = texts_of(svg := render("a.svg", "--game", game))
    assert (texts[0], texts[-2]) == (title + "\U00010300", COMMENT)
    assert not [*ElementTree.parse(svg).iter(f"{SVG}script")]
    assert capsys.readouterr().err == ""
    (page,) = pages_of(pdf := render("a.pdf", "--game", game))
    assert (page[:2], page[-2]) == ([title, "□"], COMMENT)
    assert b"/Subtype /Image" not in pdf.read_bytes()
    assert "No font here has" in capsys.readouterr().err


def test_an_animation_tells_of_letters_that_it_lacks(render, game_file, capsys):
    render("a.gif", "--game", game_file("", "standard", {"White": "\U00010300"}))
    assert "No font here has" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="it runs a shell script as fc-list")
def test_a_picture_waits_for_a_slow_list_of_fonts(render, game_file, tmp_path, monkeypatch, capsys):
    font = Path(pygame.__file__).with_name(pygame.font.get_default_font())
    listing = f"{font}: Droid Sans Fallback:style=Regular"
    (tmp_path / "fc-list").write_text(f"#!/bin/sh\nsleep 1.5\necho '{listing}'\n")
    (tmp_path / "fc-list").chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(system_fonts, "installed", system_fonts.InstalledFonts())
    game = game_file("", "standard", {"White": "\u049e"})  # which that font has, and Inter lacks
    render("a.png", "--game", game, "--diagram", "--size", "240x240")
    assert capsys.readouterr().err == ""


def test_a_long_name_leaves_room_for_the_other(render, game_file):
    game = game_file("e4", "standard", {"White": "Wolfgang " * 99, "Black": "Bob"})
    assert "… vs Bob" in " ".join(texts_of(render("a.svg", "--game", game)))


def test_a_long_comment_is_wrapped_and_cut(render, game_file):
    texts = texts_of(render("a.svg", "--game", game_file("e4", comments=["", "word " * 9000])))
    lines = [each for each in texts if each.startswith("word")]
    assert (len(lines), lines[-1][-1]) == (12, "…")


def test_a_narrow_board_still_fits_a_page(render):
    svg = render("a.svg", "--rules", "chess-3d", "--fen", "k1/2/2/2/2/2/2/K1 w - - 0 1")
    page = ElementTree.parse(svg).getroot()
    assert int(page.get("height")) < 1.7 * int(page.get("width"))


def test_black_and_white_has_no_colour(render):
    for rules in ("collapse", "klein", "toad-fool"):
        svg = render("a.svg", "--rules", rules, "--black-and-white").read_text("utf-8")
        assert {len({*bytes.fromhex(each)}) for each in re.findall(r"#(\w{6})\b", svg)} == {1}


def test_the_ending_decides_the_format(render):
    small = "--rules", "standard", "--size", "300x400"
    with Image.open(render("a.PNG", "--diagram", *small)) as picture:
        assert (picture.format, picture.size) == ("PNG", (300, 400))
        assert (picture.getpixel((0, 0)), picture.getpixel((150, 200)) != (255,) * 3) == (
            (255,) * 3,
            True,
        )
        assert "Burnett" in picture.info["Copyright"]
    assert ElementTree.parse(render("a.Svg", *small)).getroot().get("width") == "300"


def test_each_empty_board_has_a_page(render):
    flat, curved = pages_of(render("a.PDF", "--rules", "pocket", "--empty"))
    assert ("z0" in flat, "z0" in curved, "move" in str(flat + curved)) == (False, True, False)


def test_a_puzzle_gives_nothing_away(render):
    puzzle = puzzles("pocket")[0]
    texts = texts_of(render("a.svg", "--rules", "pocket", "--puzzles", 1))
    assert texts[:2] == ["Pocket puzzle 1", f"White to move. {puzzle.goal}."]
    assert not {IDEAS[each].name for each in puzzle.ideas} & {*texts}


def test_a_worksheet_has_its_answers_on_a_page_of_their_own(render):
    *sheets, answers = pages_of(render("a.pdf", "--rules", "pocket", "--puzzles", "3-5"))
    assert [each for page in sheets for each in page if re.fullmatch(r"\d\.", each)] == [
        "3.",
        "4.",
        "5.",
    ]
    solutions = ["Shift#", "Qe3#", "Rd5#"]
    assert [each for each in answers if "#" in each] == solutions
    assert "#" not in str(sheets)


def test_an_animation_flows_through_a_shift_and_ends_as_the_board_stands(render, game_file):
    def frames(name, game):
        with Image.open(render(name, "--game", game, "--size", "240x280")) as gif:
            assert (gif.info["loop"], b"Burnett" in gif.info["comment"]) == (0, True)
            return [
                (np.asarray(each.convert("RGB"), int)[20:240], each.info["duration"])
                for each in ImageSequence.Iterator(gif)
            ]

    film = frames("a.GIF", game_file("shift", "pocket"))
    changed = [(a != b).any(axis=2).mean() for (a, _), (b, _) in itertools.pairwise(film)]
    assert sum(each > 0.1 for each in changed) >= 8
    assert film[-1][1] >= 3000
    (fen := game_file("")).write_text(f"{Game.start('pocket').play('shift').fen()} variant pocket;")
    ((still, _),) = frames("b.gif", fen)
    assert np.abs(film[-1][0] - still).mean() < 2


def test_a_piece_in_an_animation_leaves_no_smear(render, game_file):
    with Image.open(render("a.gif", "--game", game_file("e4 e5 Qh5 a6", "standard"))) as gif:
        first = np.asarray(gif.convert("RGB"))
        gif.seek(gif.n_frames - 1)
        g4 = np.s_[300:336, 390:430]
        assert (np.asarray(gif.convert("RGB"))[g4] == first[g4]).all()


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("a.jpg", "give .png, .svg, .pdf or .gif, not 'a.jpg'"),
        ("a", "ending decides the format"),
        ("a.gif", "give --game FILE"),
        ("a.gif --game GAME --diagram", "--diagram is not for an animation"),
        ("a.gif --game GAME --size 2000x2000", "at most 1280 pixels"),
        ("a.svg --game GAME --ply 3", "ends at ply 2"),
        ("a.svg --game GAME --number 2", "has only 1 game"),
        ("a.svg --ply 0", "--ply needs --game"),
        ("a.svg --select e2", "--select is not for a diagram"),
        ("a.png --puzzles 1-2", "A worksheet is a PDF"),
        ("a.pdf --puzzles 1-121", "from 1 to 120 puzzles"),
        ("a.pdf --puzzles 1-9999", "Curvature has"),
        ("a.pdf --puzzles 1 --rules torus", "have puzzles"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_no_file(out, game_file, capsys, arguments, problem):
    name, *rest = (
        str(game_file("e4 e5")) if each == "GAME" else each for each in arguments.split()
    )
    assert main(["render", str(out / name), *rest]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert (problem in line, [*out.iterdir()]) == (True, [])


def test_a_damaged_or_overlong_game_is_not_animated(out, tmp_path, capsys):
    for moves, problem in (
        ("1. e4 Ke3", "Ke3"),
        ("Nf3 Nf6 Ng1 Ng8 " * (MOST_PLIES // 4 + 1), f"at most {MOST_PLIES} plies"),
    ):
        (game := tmp_path / "game.pgn").write_text(f'[Event "?"]\n\n{moves} *')
        assert main(["render", str(out / "a.gif"), "--game", str(game)]) == 1
        assert (problem in capsys.readouterr().err, [*out.iterdir()]) == (True, [])
