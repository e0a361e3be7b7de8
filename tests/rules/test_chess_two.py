"""What the vectors do not cover: text as people type it, options, and explanations."""

import random

import pytest

from rules import Game, Move, RulesError, read_pgn, write_pgn
from rules.chess_two.board import NAMES
from tests.vectors import explain, played, records

START = Game.start("chess-two").fen()


def game(ranks, fields="", **options):
    """Ranks 6 to 3, between two kings."""
    return Game.start("toad-fool-classic", f"k9/91/91/91/{ranks}/91/9K w - - 0 1 {fields}", options)


@pytest.mark.parametrize(
    "given", [{"wrap": True, "pawn_step": 2}, {" Wrap": "ON ", "pawn-step": "2"}]
)
def test_options_as_people_give_them(given):
    assert Game.start("chess-two", options=given).options == {"pawn_step": "2", "wrap": "true"}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"warp": True}, "no option 'warp': choose pattern"),
        ({"pawn_step": 4}, "is 2 or 3, not '4'"),
    ],
)
def test_a_bad_option(given, cause):
    with pytest.raises(RulesError, match=cause):
        Game.start("chess-two", options=given)


def test_options_and_double_actions_round_trip_through_pgn():
    before = played("b2b4 a1b2 j9j8 pass c2c3", "chess-two", wrap=True, knights="orthodox")
    text = write_pgn(before)
    assert '[Options "knights=orthodox wrap=true"]' in text
    assert text.endswith("1. b2b4 a1b2 j9j8 pass 2. c2c3 *\n")
    assert next(read_pgn(text)).game == before != played("b2b4 a1b2 j9j8 pass c2c3", "chess-two")


def test_a_position_as_people_type_it():
    clean = played("b2b5", "chess-two").fen()
    placement = clean.split()[0].replace("/91", "/10").replace("L", "l")
    typed = f"\ufeff {placement}  W KQkq -\r\n EP = B3, B4, B5  Moved=b5\tused=S"
    assert Game.start("chess-two", typed).fen() == clean


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        (Game.start().fen(), "needs 10 ranks"),
        (START.replace("K", "Q"), "White needs one king"),
        (START.replace("91", "4DL4", 1), "would have annihilated"),
        (START.replace("drn", "dPn"), "would have promoted"),
        (START + " bare=e1", "bare= names e1"),
        (START + " bare=i2", "not a square"),
        (START + " immune=a2,b2", "At most one"),
        (START + " fool=NN", "a letter a side"),
        (START + " ep=b3,b2", "that a pawn crossed"),
        (START + " used=x", "s, l or sl"),
        (START + " curved", "not with 'curved'"),
        ("k9/91/91/91/91/91/91/91/91/R8K w", "Black is in check from the white rook on a1"),
    ],
)
def test_a_bad_position_names_the_cause(fen, cause):
    with pytest.raises(RulesError, match=cause):
        Game.start("chess-two", fen)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("B3-B4", "b3b4"), ("b4", "b3b4"), ("Bg6", "j4g6"), ("Nxf6@F5!", "e4f6@f5")],
)
def test_a_move_as_people_type_it(typed, meant):
    assert str(game("5b4/91/4N3B1/1PP7").parse_move(typed)) == meant


@pytest.mark.parametrize(
    ("ranks", "fields", "options", "move", "cause"),
    [
        ("5b4/91/4N5/91", "", {}, "e4f6", "could be e4f6@e6 or e4f6@f5"),
        ("5b4/91/4N5/91", "immune=f6", {}, "e4f6@e6", "is immune"),
        ("91/91/R3b5/91", "", {"frame": True}, "a4e4", "cannot attack from the frame"),
        ("91/91/1R1Lb5/91", "", {}, "b4e4", "no open square to halt on"),
        ("91/91/1R1Lb5/91", "", {}, "b4d4", "cannot stop on Life on d4"),
        ("91/91/1R2b5/91", "", {}, "b4g4", "blocked by the black bishop on e4"),
        ("91/91/1F8/91", "", {}, "b4b5", "nothing to imitate"),
        ("9f/91/1R8/91", "", {}, "b4b5", "black fool on k6, imitating a rook"),
        ("91/91/1R1L6/91", "used=s", {}, "b4b5", "already acted"),
        ("91/91/1R1L6/91", "", {}, "d4d5", "one square diagonally"),
        ("91/91/1R2L5/91", "", {}, "e4f5", "wrong colour"),
        ("91/5np3/4D5/91", "", {}, "e4f5", "protected by the black pawn on g5"),
        ("91/4N5/3L6/91", "", {}, "d4e5", "already owns a shield"),
        ("91/91/1R8/91", "", {}, "shift", "not a move"),
    ],
)
def test_a_refusal_names_its_cause(ranks, fields, options, move, cause):
    with pytest.raises(RulesError, match=cause):
        game(ranks, fields, **options).play(move)


def test_the_description_says_what_crossing_will_do():
    sentences = (
        explain(game("91/91/1R1L1D4/91", "bare=b4")).describe_move(Move("b4", "h4")).sentences
    )
    assert sentences == (
        "Crossing Life on d4 gives it a shield.",
        "Crossing Death on f4 costs it its shield.",
    )


def test_everything_can_be_explained_and_the_effects_are_what_happens():
    rng = random.Random(1)
    for record in records(family="chess-two"):
        fen = rng.choice([record["fen"], *(step["fen"] for step in record["steps"])])
        start = Game.start(record["rules"], fen, record["options"])
        position, explainer = start.position, explain(start)
        pieces, legal = position.pieces(), position.legal_moves()
        assert start.fen() == fen
        for move in legal:
            assert explainer.describe_move(move).sentences
            gone = sum(each.change in ("lost", "annihilated") for each in explainer.effects(move))
            assert len(position.after(move).pieces()) == len(pieces) - gone
            assert explainer.route(move).tiles[-1:] == ((move.target,) if move.target else ())
        for tile in pieces:
            assert explainer.describe_piece(tile).sentences
            for target in rng.sample(NAMES, 6) + rng.sample(list(pieces), min(len(pieces), 4)):
                if Move(tile, target) not in legal:
                    assert explainer.why_illegal(Move(tile, target)).endswith(".")


def test_only_rules_errors_come_out_of_the_readers():
    rng, accepted = random.Random(2), 0
    signs = [*"0123456789/=,@ KkFfLlDdPpsw-\0İß", "bare=", "ep=", "fool=", "immune=", "a10"]
    for record in records(family="chess-two") * 10:
        step = rng.choice(record["steps"] or [{"fen": record["fen"], "play": "pass"}])
        fen, move = (
            "".join(rng.choice(signs) if rng.random() < rate else sign for sign in text)
            for text, rate in ((step["fen"], 0.01), (step["play"], 0.2))
        )
        try:
            start = Game.start(record["rules"], fen, record["options"])
            accepted += 1
            assert Game.start(start.rules, start.fen(), start.options) == start
            start.play(move)
        except RulesError:
            pass
    assert accepted > 300
