"""Searches go to a fixed depth, so the machine's load cannot change what they find."""

import math
import random
from dataclasses import dataclass
from functools import cache, partial

import pytest

from game.computer.built_in_players import player_for, seconds_for_move
from game.computer.engine import Engine
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.evaluation.evaluator import Evaluator, MaterialEvaluator
from game.computer.search import MATE, MATE_THRESHOLD, TABLE_SIZE, Search
from game.computer.selfplay import play_match, play_out
from game.computer.solver import Solver
from rules import Game, Move, Outcome
from rules.catalogue import RULE_SETS
from rules.position import SHIFT, SIDES, king_tile, opponent
from tests.shapes import position_on
from tests.vectors import explain

LONG = 1000


def best(fen, depth=4, moves="", rules="curvature"):
    game = Game.start(rules, fen)
    for move in moves.split():
        game = game.play(move)
    return Search(evaluator_for(game.position)).best(game.positions, math.inf, depth)


@cache
def curvature_evaluator():
    return evaluator_for(Game.start().position)


def score(fen):
    return curvature_evaluator().score(Game.start("curvature", fen).position)


def test_it_shifts_to_mate_and_to_escape():
    mate = best("6k1/8/5Q2/4R3/8/8/8/4K3 w - - 0 1")
    assert (mate.moves, mate.score) == ((SHIFT,), MATE - 1)
    assert best("4k3/8/8/8/8/8/5PPP/r5K1 w - - 0 1").moves[0] == SHIFT


def test_counting_pieces_is_enough_to_take_a_free_one_and_leave_a_guarded_one():
    game = Game.start("standard", "4k3/8/2p5/3r4/6n1/8/8/3QK3 w - - 0 1")
    line = Search(MaterialEvaluator()).best(game.positions, math.inf, 1)
    assert line.moves[0] == Move("d1", "g4")


def test_quiescence_sees_that_a_pawn_is_guarded():
    line = best("4k3/8/2p5/3p4/8/8/8/3QK3 w - - 0 1", 1, rules="standard")
    assert str(line.moves[0]) != "d1d5"


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("4k3/pp6/8/8/6q1/7P/PP6/K7 w - - 0 1", "h3g4"),
        ("4k3/8/2p5/3r4/6n1/8/8/3QK3 w - - 0 1", "d1g4"),  # and not the guarded rook
    ],
)
def test_with_no_time_it_plays_a_move_that_it_has_looked_at(fen, move):
    game = Game.start("curvature", fen)
    found = Engine(game).think(game, 0)
    assert (str(found.moves[0]), found.depth) == (move, 1)


def test_with_no_time_it_stops_even_amid_endless_captures():
    game = Game.start("chess-4d", position_on((4, 4, 4, 4), 4))
    engine = Engine(game)
    assert engine.think(game, 0).moves[0] in game.legal_moves()
    assert engine.search.nodes < 500


def test_it_repeats_when_behind_and_not_when_ahead():
    fen = "6k1/8/8/8/8/8/8/QN2K3 w - - 0 1"
    behind = best(fen, 3, "Nc3 Kf8 Nb1", "standard")
    assert (behind.moves, behind.score) == ((Move("f8", "g8"),), 0)
    assert best(fen, 3, "Nc3 Kf8 Nb1 Kg8", "standard").score > 900


def test_a_lone_rook_is_no_win_in_curvature_so_it_keeps_its_last_pawn():
    assert abs(score("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")) < 60
    # Taking the bishop would leave a rook against a bare king, since the king takes the pawn.
    fen = "8/8/8/1b5R/8/6k1/6P1/1K6 w - - 0 1"
    assert best(fen, 1, "Rxb5", rules="standard").score < -400
    assert best(fen, 1, "Rxb5").score > -100
    assert str(best(fen).moves[0]) != "h5b5"
    assert score("4k3/8/8/8/8/8/P7/R3K3 w - - 0 1") > 400


def test_a_knight_loses_worth_when_the_board_curves():
    armies = "3bk3/pppppppp/8/8/8/8/PPPPPPPP/3NK3 w - - 0 1"
    assert score(armies + " curved") < score(armies) < 0


def test_a_shadow_is_worth_less_than_a_piece_in_play_but_more_than_none():
    none, playing = (f"4k3/pppp4/8/8/{rank}/8/PPPP4/4K3 w - - 0 1" for rank in ("8", "5R2"))
    assert score(none) + 100 < score(none + " flat 0 Rz4") < score(playing) - 50


def test_a_pawn_is_worth_less_facing_a_dead_end():
    fen = "4k3/8/8/8/5P2/8/8/4K3 w - - 0 1 curved 0 - f4>"
    game = Game.start("curvature", fen[:-4])
    by_fate = {True: [], False: []}
    for ahead in filter(None, game.position.geometry.neighbours["f4"]):
        path = explain(Game.start("curvature", fen + ahead)).pawn_path("f4")
        by_fate[path.promotes].append(score(fen + ahead))
    assert min(by_fate[True]) > max(by_fate[False])


def test_the_default_map_is_judged_alike_for_both_colours():
    rng, game = random.Random(1), Game.start()
    for _ in range(30):
        game = game.play(rng.choice([move for move in game.legal_moves() if move != SHIFT]))
        mirrored = game.position.live.board.mirror().fen()
        assert abs(score(game.position.live.board.fen()) - score(mirrored)) <= 1


@pytest.mark.parametrize("rules", RULE_SETS)
def test_captures_and_check_agree_with_the_full_rules(rules):
    rng, game = random.Random(2), Game.start(rules)
    while not game.outcome() and len(game.moves) < 300:
        position = game.position
        forcing = [
            move for move in game.legal_moves() if move.promotion or position.captured_tile(move)
        ]
        blows = [move for move in forcing if explain(game).move_kind(move) == "capture"]
        assert set(blows) <= set(position.captures_and_promotions()) <= set(forcing)
        king = king_tile(position, game.turn)
        assert position.in_check() == bool(explain(game).attacks_on(king, opponent(game.turn)))
        game = game.play(rng.choice(game.legal_moves()))


def test_the_table_is_bounded():
    engine = Engine(game := Game.start(), 6)
    engine.search.table |= dict.fromkeys(range(TABLE_SIZE - 100), (0, 0, 0, None))
    engine.think(game, LONG)
    assert engine.search.nodes > 300
    assert len(engine.search.table) <= TABLE_SIZE


@dataclass(frozen=True)
class Heap:
    """Take one to three, and the last one wins. Taking two earns another action."""

    left: int
    turn: str
    move_number = 1
    stalemate_loses = False

    @property
    def key(self):
        return self.left, self.turn

    def legal_moves(self):
        return [Move(word=str(number)) for number in (1, 2, 3) if number <= self.left]

    quick_moves = legal_moves

    def captured_tile(self, move):
        return None

    def after(self, move):
        again = move.word == "2" or self.left == int(move.word)
        return Heap(self.left - int(move.word), self.turn if again else opponent(self.turn))

    def outcome(self, occurrences):
        return None if self.left else Outcome(self.turn, "last")

    def in_check(self):
        return False

    def outcome_by_rule(self, occurrences):
        return None

    def captures_and_promotions(self):
        return []


class Indifferent(Evaluator):
    def score(self, position):
        return 0

    def gains(self, position, moves):
        return [0] * len(moves)

    def is_endgame(self, position):
        return True

    def is_dead_draw(self, position):
        return False


@pytest.mark.parametrize("left", range(1, 10))
def test_a_side_that_acts_twice_running(left):
    @cache
    def winner(heap):
        winners = [winner(heap.after(move)) for move in heap.legal_moves()]
        return heap.turn if not winners or heap.turn in winners else opponent(heap.turn)

    heap = Heap(left, "white")
    line = Search(Indifferent()).best([heap], math.inf, 1)  # one turn, however many actions
    assert line.score > MATE_THRESHOLD
    assert winner(heap.after(line.moves[0])) == "white"
    assert Solver("white").is_forced(heap, 1)


def test_queen_and_king_finish_the_game():
    game = Game.start("curvature", "8/8/8/3k4/8/8/8/Q3K3 w - - 0 1")
    players = {side: player_for("6", game, random.Random(0)) for side in SIDES}
    assert play_out(game, players, LONG, 100).outcome() == Outcome("white", "checkmate")


def test_two_computers_agree_a_dead_draw():
    game = Game.start("curvature", "8/8/8/3k4/8/8/8/R3K3 w - - 0 1")
    players = {side: player_for("4", game, random.Random(0)) for side in SIDES}
    assert play_out(game, players, LONG, 4).outcome() == Outcome(None, "agreement")


@pytest.mark.parametrize(("stronger", "weaker"), [("1", "random"), ("3", "1")])
def test_a_higher_level_wins(stronger, weaker):
    entrants = [partial(player_for, who) for who in (stronger, weaker)]
    games = 2
    results = play_match(Game.start(), entrants, games, LONG, 0, 300)
    assert sum(each.points for each in results) >= 0.75 * games


def test_it_values_shields_and_finishes_its_turn_before_judging():
    fen = "k9/91/91/4p5/5b4/91/4N5/91/91/9K w - - 0 1"
    assert best(fen, 1, rules="toad-fool-classic").moves[0].target == "f6"
    # With Life's slot still to come, the queen must not snatch a guarded pawn.
    fen = "k9/91/91/4p5/5p4/91/91/5Q4/1L8/9K w - - 0 1 bare=f6"
    assert str(best(fen, 1, rules="toad-fool-classic").moves[0]) != "f3f6"


def test_its_openings_vary():
    """With no time it searches just one ply, so only the seed can make a difference."""
    game = Game.start()
    results = [Engine(game, 8, random.Random(seed)).think(game, 0) for seed in range(12)]
    assert {each.depth for each in results} == {1}
    assert len({each.moves[0] for each in results}) >= 3


@pytest.mark.parametrize(("left", "increment"), [(60, 0), (1, 2), (5400, 30)])
def test_its_time_lasts_a_long_game(left, increment):
    for _ in range(100):
        left -= seconds_for_move(left, increment) + 0.02
        assert left > 0
        left += increment
