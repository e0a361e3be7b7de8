import re

import pytest

from rules import Game, Move, RulesError
from rules.position import SHIFT, SIDES
from rules.words import spelled
from tests.vectors import explain, played, random_game

KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "moves", "attempt", "cause"),
    [
        (None, "", "Bc4", "bishop on f1 is blocked by the white pawn on e2"),
        (None, "", "e7e5", "it is White's turn"),
        (None, "", "exd3", "only to capture"),
        (None, "e4 e5", "e5", "pawn on e4 is blocked by the black pawn on e5"),
        (None, "e4 e5 Bb5", "d6", "pinned to its king by the white bishop on b5"),
        (None, "e4 f5 Qh5", "a6", "leaves the king in check from the white queen on h5"),
        (None, "", "O-O", "blocked by the white bishop on f1"),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "", "O-O", "through check: f1 is attacked by"),
        ("4k3/8/8/8/8/8/8/4K2R w - - 0 1", "", "e1g1", "lost the right to castle kingside"),
        ("4kr2/8/8/8/8/8/8/4K3 w - - 0 1", "", "Kf2", "attacked on f2 by the black rook on f8"),
        (None, "shift", "O-O", "no castling on the curved board"),
        (None, "shift", "shift", "locked for 2 more moves"),
        (None, "shift e6", "shift", "locked for 1 more move."),
        (KINGS + " flat 0 Rz4 -", "", "z4e3", "is a shadow"),
        (KINGS + " flat 0 rz0,qz27 -", "", "shift", "attacked by the black queen on z27"),
        ("4k3/8/8/8/8/8/8/8 w - - 0 1 curved 0 Kz4 -", "", "shift", "the white king on z4"),
        ("4k3/8/8/8/8/8/8/P3K3 w - - 0 1 curved 0 - a1>b2", "", "shift", "the white pawn on a1"),
        (KINGS + " curved 0 Pz27 z27>rim", "", "z27e2", "has no tile ahead of it"),
        ("4k3/8/8/8/8/4r3/4N3/4K3 w - - 0 1 curved", "", "Nz27", "cannot reach z27"),
        ("4k3/8/8/8/8/4r3/4R3/4K3 w - - 0 1 curved", "", "Rz27", "pinned .* black rook on e3"),
    ],
)
def test_a_refusal_names_its_cause(fen, moves, attempt, cause):
    with pytest.raises(RulesError, match=cause):
        played(moves, fen=fen).play(attempt)


def test_a_bishop_lands_on_every_second_tile():
    route = explain(Game.start(fen="4k3/8/8/8/8/8/8/4KB2 w - - 0 1 curved")).route(Move("f1", "g2"))
    assert (route.crossed, route.landed) == (("z4", "f3"), ("f2", "g2"))


def test_castling_takes_the_rook_along():
    route = explain(Game.start(fen="4k3/8/8/8/8/8/8/R3K3 w Q - 0 1")).route(Move("e1", "c1"))
    assert (route.tiles, route.escort.tiles) == (("e1", "d1", "c1"), ("a1", "b1", "c1", "d1"))


def test_only_the_b_and_g_pawns_promote_by_going_straight():
    pawn_path = explain(played("shift")).pawn_path
    assert [file for file in "abcdefgh" if pawn_path(file + "2").promotes] == ["b", "g"]


@pytest.mark.parametrize(
    ("fen", "move", "told"),
    [
        (KINGS + " curved", "Kz27", "Nobody can shift to the flat board while the king stays"),
        ("4k3/8/8/8/8/8/8/4KB2 w - - 0 1 curved", "Bz25", "would be a shadow"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "exd6", "It takes en passant, and ends on d6."),
        ("k7/4P3/8/8/8/8/8/4K3 w - - 0 1", "e8=Q", "It promotes"),
        ("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 curved", "e3", "dead end"),
        (
            "4k3/8/8/8/8/8/8/r1N1K3 w - - 0 1 curved",
            "Nd4",
            "where the king would be attacked by the black rook on a1",
        ),
        (
            "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1 flat 0 qz27 -",
            "shift",
            "in check from the black queen",
        ),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "shift", "Black would get out of check"),
        (KINGS + " curved 0 Rz4 -", "shift", "The white rook on z4 would become a shadow."),
        (KINGS + " flat 0 Rz4 -", "shift", "rook on z4 would no longer be a shadow."),
        (KINGS, "shift", "Black moves next"),
    ],
)
def test_a_move_is_described(fen, move, told):
    game = Game.start(fen=fen)
    assert told in " ".join(explain(game).describe_move(game.parse_move(move)).sentences)


def test_the_shift_tells_both_sides_captures():
    told = explain(played("e4 d5")).describe_move(SHIFT).sentences
    assert "White could no longer take the pawn on d5." in told
    assert "Black could no longer take the pawn on e4." in told


@pytest.mark.parametrize("rules", ["curvature", "curvature-classic"])
def test_what_is_said_of_a_shifts_captures_is_true_and_complete(rules):
    def victims(position, side):
        position = position.with_turn(side)
        taken = set(map(position.captured_tile, position.legal_moves())) - {None}
        return {tile for tile in taken if position.pieces()[tile].kind != "king"}

    counts = {spelled(number): number for number in range(16)}
    checked = 0
    for game in (each for seed in range(4) for each in random_game(rules, seed, plies=80)):
        if SHIFT not in game.legal_moves():
            continue
        told = " ".join(explain(game).describe_move(SHIFT).sentences)
        for side in SIDES:
            now, then = victims(game.position, side), victims(game.position.after(SHIFT), side)
            for words, tiles in (("then", then - now), ("no longer", now - then)):
                said = "".join(re.findall(rf"{side.title()} could {words} take ([^.]*)", told))
                named = set(re.findall(r"[a-hz]\d+", said))
                others = sum(counts[each] for each in re.findall(r"(\w+) other", said))
                assert (named <= tiles, len(named) + others) == (True, len(tiles))
                checked += len(tiles)
    assert checked > 20


@pytest.mark.parametrize(
    ("placement", "move", "told"),
    [
        ("8/8/8/3R4", "Ra4", "It follows a line for three tiles."),
        ("8/8/8/3Q4", "Qz0", "It follows a line for one tile."),
        ("8/8/8/3Q4", "Qz3", "It goes one along and one across, twice, and is blocked only where"),
        ("8/8/8/3B4", "Be4", "It goes one along and one across, over whatever stands between."),
        ("8/8/8/3N4", "Nf5", "A knight leaps two tiles along a line and then one across"),
        ("8/8/8/3P4", "d4z0", "It follows its line for one tile."),
    ],
)
def test_a_curved_move_is_told_by_the_lines(placement, move, told):
    game = Game.start(fen=f"4k3/{placement}/8/8/4K3 w - - 0 1 curved")
    assert explain(game).describe_move(game.parse_move(move)).sentences[-1].startswith(told)


def test_each_curved_piece_is_told_in_one_short_sentence_or_two():
    game = played("shift")
    for tile in ("a1", "b1", "c1", "d1", "e1", "e2"):
        how = explain(game).describe_piece(tile).sentences[0]
        assert len(how) <= 110
        assert ("touches" if tile == "e1" else " line") in how
