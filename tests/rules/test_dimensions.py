import random
import sys

import chess
import pytest

from rules import Game, RulesError
from rules.orthodox.explainer import ChessExplainer
from tests.shapes import position_on
from tests.vectors import explain, played, records

EMPTY = "8/8/8/8/8/8/8/8"


@pytest.mark.parametrize("seed", range(6))
def test_in_two_dimensions_it_agrees_with_python_chess(seed):
    rng, board = random.Random(seed), chess.Board()
    start = Game.start("chess-3d", board.fen())
    position, rule_set = start.position, start.rule_set
    while board.ply() < 300:
        moves = sorted(map(str, board.legal_moves))
        assert rule_set.fen(position) == board.fen()
        assert sorted(map(str, position.legal_moves())) == moves
        assert position.in_check() == board.is_check()
        if not moves:
            break
        rare = [str(m) for m in board.legal_moves if board.is_castling(m) or board.is_en_passant(m)]
        board.push_uci(move := rng.choice(rare or moves))
        position = position.after(rule_set.parse_move(position, move))


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("k8/K8", "9x2 is past the limits"),
        ("k1K", "3x1 is past the limits"),
        ("k1/2||K1/2", "2x2x1x2 is past the limits"),
        ("||".join(["|".join([EMPTY] * 6)] * 3), "8x8x6x3 has 1,152 cells"),
        ("k1/2|||||K1/2", "2 to 6 axes; this has 7"),
        ("k2/3|K1/2", "slices must all be one size"),
        ("k2/2|K2/3", "ranks must all be one size"),
        ("4/K3|k2P/4", "d2:2 would have promoted"),
        ("4/4|k3/4", "White needs one king"),
        ("4/K3|k3/4", "Black is in check"),
    ],
)
def test_a_bad_position_names_the_cause(fen, cause):
    with pytest.raises(RulesError, match=cause):
        Game.start("chess-3d", f"{fen} w - - 0 1")


def test_six_axes():
    placement = "{}/{}"
    for bars in range(1, 5):
        placement = ("|" * bars).join([placement] * 2)
    fen = placement.format("3", "K2", *["3"] * 28, "2k", "3") + " w - - 0 1"
    game = Game.start("chess-4d", fen)
    assert game.fen() == fen
    assert (
        len(game.position.legal_moves()) == 2**5 - 1
    )  # the rest of its 63 steps are next to the other king


def test_a_board_of_many_axes_shares_its_rays():
    placement = "{}/{}/{}"
    for bars in range(1, 5):
        placement = ("|" * bars).join([placement] * 3)
    before = sys.getallocatedblocks()
    game = Game.start("chess-4d", placement.format("K2", *["3"] * 241, "2k") + " w")
    assert game.position.legal_moves()
    assert sys.getallocatedblocks() - before < 250_000  # over a million if each ray is its own


def test_text_as_people_type_it():
    start = Game.start("chess-3d")
    typed = "\ufeff" + start.fen().replace("|", " |\r\n").replace(" - 0 1", "")
    assert Game.start("chess-3d", typed) == start
    assert played("E2:1-E4:1 nf6:3 e4:2", "chess-3d") == played(
        "e2:1e4:1 g8:3f6:3 e4:1e4:2", "chess-3d"
    )
    with pytest.raises(RulesError, match="no cell 'e4': one is like a1:1"):
        start.play("e4")


def test_a_move_names_its_axes():
    game = Game.start("chess-4d")
    sentences = explain(game).describe_move(game.parse_move("c1:11d1:22")).sentences
    assert (
        sentences[0]
        == "It goes one along the files, one along the levels and one along the fourth axis."
    )


def test_only_rules_errors_come_out_of_the_readers():
    rng, accepted = random.Random(3), 0
    for record in records(family="dimensions") * 80:
        step = rng.choice(record["steps"])
        fen, move = (
            "".join(
                rng.choice("|/:0189KkPp -e\0İ") if rng.random() < rate else sign for sign in text
            )
            for text, rate in ((step["fen"], 0.01), (rng.choice([step["play"], "0-0"]), 0.1))
        )
        try:
            game = Game.start("chess-3d", fen)
            accepted += 1
            assert Game.start("chess-3d", game.fen()) == game
            game.play(move)
        except RulesError:
            pass
    assert accepted > 100


@pytest.mark.parametrize("shape", [(4, 2, 2), (8, 8, 3), (4, 3, 2, 2, 2)])
def test_direct_captures_agree_with_the_tables(shape):
    rng, army = random.Random(2), "QRBNP" if shape == (4, 2, 2) else "QQRRBBNNPPPPPPPPPP"
    game = Game.start("chess-4d", position_on(shape, army=army))
    for _ in range(6):
        position, direct, moves = game.position, explain(game), game.position.legal_moves()
        by_tables = ChessExplainer(position)
        for tile, piece in position.pieces().items():
            if piece.side != game.turn and piece.kind != "king":
                captures = (set(each.captures_of(tile, len)) for each in (direct, by_tables))
                assert next(captures) == next(captures)
        if game.outcome():
            break
        game = game.play(rng.choice(moves))
