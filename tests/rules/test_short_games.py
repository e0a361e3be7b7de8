"""Collapse and Three-check."""

import random

import pytest

from rules import Game, Move, Outcome, RulesError, read_pgn, write_pgn
from rules.options import parse_options
from rules.position import SHIFT, indicators, king_tile
from tests.rules import collapse_oracle as oracle
from tests.vectors import explain, played, random_game


def collapse(fen, moves=""):
    return played(moves, "collapse", fen)


def kinds(game):
    return {tile: str(piece) for tile, piece in game.position.pieces().items()}


def refusal(game, move):
    with pytest.raises(RulesError) as refused:
        game.play(move)
    return str(refused.value)


def inward_game(seed):
    """Random, but with pieces drawn to the middle and kings first, so that it sees the falls."""
    rng, game = random.Random(seed), Game.start("collapse")
    while moves := game.legal_moves():
        yield game
        king = king_tile(game.position, game.turn)

        def pull(move, king=king, game=game):
            inward = oracle.RING[move.origin] - oracle.RING[move.target] if move.origin else 0.7
            takes = bool(game.position.captured_tile(move))
            return inward * (3 if move.origin == king else 0.4) - takes + rng.gauss(0, 1)

        game = game.play(max(sorted(moves, key=str), key=pull))
    yield game


def test_collapse_agrees_with_an_oracle_through_every_fall():
    seen = set()
    for seed in range(4):
        for game in inward_game(seed):
            position, tiles = game.position, oracle.standing(len(game.moves))
            assert position.holes == oracle.RING.keys() - tiles
            assert position.pieces().keys() <= tiles
            assert Game.start("collapse", game.fen()).position == position
            if position.outcome_by_rule(1):
                continue
            if position.is_flat:
                expected = oracle.flat_moves(game.fen(), game.turn, tiles)
            else:
                expected = oracle.curved_moves(position.pieces(), game.turn, tiles)
            moves = [move for move in position.legal_moves() if move != SHIFT]
            assert sorted(map(str, moves)) == sorted(set(expected)), game.fen()
            loud = {move for move in moves if move.promotion or position.captured_tile(move)}
            assert set(position.captures_and_promotions()) == loud
            seen.add((len(tiles), position.geometry.name))
        assert game.outcome().winner
        assert len(game.moves) <= 70
        assert next(read_pgn(write_pgn(game))).game == game
    assert seen == {(count, board) for count in (109, 45, 17) for board in ("flat", "curved")}


def test_a_ring_takes_its_pieces_and_shadows_and_the_right_to_take_en_passant():
    game = collapse("r7/3k4/8/8/1p6/8/2P1K3/7R w - - 0 16 flat 0 Nz0,qz9")
    assert indicators(game.position, "fall")[0].value == 1
    fallen = [each.tile for each in explain(game).effects(Move("c2", "c4"))]
    assert sorted(fallen) == ["a8", "h1", "z9"]
    game = game.play("c4")
    assert set(kinds(game)) == {"c4", "d7", "b4", "e2", "z0"}
    assert indicators(game.position, "fall")[0].value == 19
    assert "nothing to take" in refusal(game, "b4c3")


def test_double_steps_and_en_passant_go_on_between_the_first_two_falls():
    game = collapse("8/4k3/8/8/2p5/8/1P2K3/8 w - - 0 17", "b4 cxb3")
    assert set(kinds(game)) == {"e7", "b3", "e2"}
    assert "no castling" in refusal(game, "O-O")


def test_nothing_lands_on_a_hole_or_crosses_one():
    flat = collapse("8/4k3/8/8/8/8/1R2K3/8 w - - 0 17")
    assert refusal(flat, "Rb1") == "b1 has fallen, so no piece can stand there."
    fen = "8/4k3/8/8/8/4K3/3B4/8 w - - 0 17 curved"
    lost = {move for move in Game.start("curvature", fen).legal_moves() if move.origin == "d2"}
    lost -= set(collapse(fen).legal_moves())
    refusals = [refusal(collapse(fen), move) for move in lost]
    assert all("has fallen" in each for each in refusals)
    assert any("crosses" in each for each in refusals)


def test_a_pawn_promotes_at_the_new_edge():
    game = collapse("8/8/2P2k2/8/8/8/4K3/8 w - - 0 17")
    assert "must promote" in refusal(game, "c6c7")
    assert game.san("c6c7n") == "c7=N"
    assert kinds(game.play("c7=N"))["c7"] == "white knight"


def test_a_pawn_left_on_the_far_rank_is_a_queen_once_its_side_has_moved():
    game = collapse("8/1P6/4k3/8/8/4K3/6p1/8 w - - 0 16", "Kd3")
    assert (kinds(game)["g2"], kinds(game)["b7"]) == ("black pawn", "white queen")
    assert Game.start("collapse", game.fen()).position == game.position
    assert kinds(game.play("Kf6"))["g2"] == "black queen"


def test_a_check_from_the_doomed_ring_falls_with_it_but_one_that_stands_must_be_answered():
    game = collapse("8/3k4/8/8/8/8/4K3/R7 w - - 0 16")
    assert game.san("a1d1") == "Rd1"
    assert not game.play("Rd1").position.in_check()
    assert "in check" in refusal(collapse("8/3k4/8/8/8/8/4K1P1/4r3 w - - 0 16"), "g3")


@pytest.mark.parametrize(
    ("fen", "move", "outcome"),
    [
        ("3rk3/4pp2/8/8/8/8/8/4K3 w - - 0 16", "Ke2", Outcome("white", "king-fell")),
        ("8/4k3/8/8/8/8/Q7/4K3 w - - 0 16", "Qb2", Outcome("black", "king-fell")),
        ("4k3/3n4/8/8/8/2P5/Q7/4K3 w - - 0 16", "c4", Outcome("black", "more-material")),
        ("4k3/3n4/8/8/8/2P5/Q7/4K3 w - - 0 16", "Qb2", Outcome("white", "more-material")),
        ("4k3/3p4/8/8/8/2P5/8/4K3 w - - 0 16", "c4", Outcome("black", "tie-break")),
        ("8/8/4k3/8/3K4/8/8/8 b - - 0 35 curved", "Ke5", Outcome("white", "tie-break")),
        ("8/8/4k3/8/3Kp3/8/8/8 b - - 0 35 curved", "Ke5", Outcome("black", "more-material")),
        ("8/8/2k5/8/3K4/8/8/8 b - - 0 35", "Kd6", Outcome("white", "king-fell")),
        ("8/1k6/8/3K4/2Q5/8/8/8 w - - 0 17 flat 2", "Qc5", Outcome("white", "trapped")),
    ],
)
def test_how_collapse_ends(fen, move, outcome):
    game = collapse(fen, move)
    assert (game.outcome(), game.position.legal_moves()) == (outcome, [])
    assert Game.start("collapse", game.fen()).outcome() == outcome


def test_no_position_repeats_in_collapse():
    assert played("Nf3 Nf6 Ng1 Ng8 " * 3, "collapse").outcome() is None


def test_only_a_last_move_that_leaves_the_king_to_fall_is_warned_of():
    fen = "8/4k3/8/8/8/8/8/R3K3 w - - 0 {}"
    warning = explain(collapse(fen.format(16))).warning
    assert warning(Move("a1", "a2")) == (
        "Your king on e1 falls with the ring after this move. You would also lose the rook on a2."
    )
    assert warning(SHIFT)
    assert not warning(Move("e1", "e2"))
    assert not explain(collapse(fen.format(15))).warning(Move("a1", "a2"))
    winning = collapse("4k3/8/8/8/8/8/Q7/4K3 w - - 0 16")
    assert not explain(winning).warning(Move("a2", "b2"))
    black = explain(collapse("4k3/2p5/8/8/8/8/4K3/8 b - - 0 15"))
    assert black.warning(Move("c7", "c6")) == "Your king on e8 falls with the ring after the reply."


@pytest.mark.parametrize(
    ("rules", "fen", "cause"),
    [
        ("collapse", "8/4k3/8/8/8/8/8/4K3 w - - 0 17", "under the white king on e1 has fallen"),
        ("collapse", "8/8/8/3k4/8/8/8/8 w - - 0 37", "ends with move 35"),
        ("collapse", "8/8/8/3k4/8/8/8/8 w - - 0 17", "White needs one king"),
        ("collapse", "8/1P2k3/8/8/8/8/4K3/8 b - - 0 17", "b7 would have promoted"),
        ("three-check", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 +4+0", r"as in \+2\+0"),
        ("three-check", "4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", "come last"),
        ("three-check", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 +3+0", "White cannot be to move"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(rules, fen, cause):
    with pytest.raises(RulesError, match=cause):
        Game.start(rules, fen)


def test_the_set_up_board_moves_through_the_schedule():
    game = collapse("8/3k4/8/8/8/8/4K3/R7 w - - 0 1")
    draft = game.rule_set.draft(game.position).switched("Next ring to fall", "3")
    assert draft.fen() == "8/3k4/8/8/8/8/4K3/8 w - - 0 17"
    assert draft.put("a1", game.position.pieces()["a1"]) == draft
    draft = draft.switched("Moves until it falls", "2").switched("Side to move", "Black")
    assert indicators(collapse(draft.fen()).position, "fall")[0].value == 1


@pytest.mark.parametrize("seed", range(2))
def test_three_check_is_curvature_with_a_count(seed):
    twin, counts = Game.start("curvature"), {"white": 0, "black": 0}
    for game in random_game("three-check", seed, plies=200):
        if game.moves:
            counts[twin.turn] += twin.san(game.moves[-1])[-1] in "+#"
            twin = twin.play(game.moves[-1])
        assert {each.label: each.value for each in indicators(game.position, "checks")} == counts
        assert game.legal_moves() == ([] if 3 in counts.values() else twin.legal_moves())
    assert game.outcome() == Outcome(max(counts, key=counts.get), "third-check")


def test_a_shift_can_give_the_third_check():
    game = Game.start("three-check", "6k1/5ppp/8/5Q2/8/8/5PPP/6K1 w - - 0 1  +2 +1")
    assert "third check" in explain(game).describe_move(SHIFT).sentences[0]
    assert game.san(SHIFT) == "Shift#"
    game = game.play(SHIFT)
    assert game.fen().endswith(" curved 2 - - +3+1")
    assert Game.start("three-check", game.fen()).outcome() == Outcome("white", "third-check")


def test_a_double_check_counts_once_and_the_count_tells_positions_apart():
    double = played("Nf6", "three-check", "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1")
    assert double.fen().endswith("+1+0")
    game = played("Ra8 Ke7 Ra1 Ke8 " * 2, "three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    assert game.outcome() is None


def test_a_move_that_allows_the_third_check_says_so():
    game = Game.start("three-check", "r3k3/8/8/8/8/8/3PPP1P/4K3 w - - 0 1 flat 2 +0+2")
    sentences = explain(game).describe_move(Move("h2", "h3")).sentences
    assert sentences[0] == "It lets Black win with a third check, by the black rook on a8."


@pytest.mark.parametrize("rules", ["collapse", "three-check"])
def test_the_help_diagrams_are_games_under_way(rules):
    for topic in (each for each in Game.start(rules).rule_set.help if each.fen):
        game = Game.start(topic.rules or rules, topic.fen, parse_options(topic.options))
        assert not game.outcome(), topic.title
