"""What is said of a move. Each case gives its line and score, so no search decides it."""

from contextlib import suppress
from random import Random

import pytest

from game.computer import jobs
from game.computer.analysis import format_score
from game.computer.evaluation.catalogue import evaluator_for
from game.computer.reasons.advice import advice_from, advice_instead
from game.computer.reasons.line import Line, settled_line
from game.computer.reasons.merits import merits
from game.computer.search import MATE, SearchResult
from game.computer.solver import Solver
from rules import Game
from rules.position import PASS, SHIFT, opponent
from tests.tools.merit_claims import MeritClaims


def played(game, moves):
    for move in moves.split():
        game = game.play(move)
    return game


def advice(fen, moves, gain=0, rules="standard", earlier=""):
    """`gain` is what the search adds to the position's own score, unless it is a mate."""
    game = played(Game.start(rules, fen), earlier)
    end, first = played(game, moves), len(game.moves)
    score = gain + (abs(gain) < MATE / 2) * evaluator_for(game.position).score(game.position)
    return advice_from(Line(game, end.positions[first:], end.moves[first:], score))


FORK = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1"
GUARDED_KNIGHT = "4k3/7p/4p3/3n4/8/2N5/7P/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "moves", "gain", "words"),
    [
        (FORK, "Nc7 Kd7 Nxa8 h6 h3", 450, "forks the king and the rook, and wins the rook"),
        (
            "q7/7p/8/k7/8/8/7P/1R2K3 w - - 0 1",
            "Ra1 Kb6 Rxa8 h6 h3",
            900,
            "skewers the king, and wins the queen",
        ),
        (
            "3q2k1/6p1/8/8/8/3B4/6PP/3R2K1 w - - 0 1",
            "Bh7 Kxh7 Rxd8 g6 h3",
            600,
            "uncovers an attack on the queen on d8, and wins it for a bishop",
        ),
        (
            "4k3/7p/4p3/3r4/8/2N5/7P/4K3 w - - 0 1",
            "Nxd5 exd5 h3 h6",
            200,
            "wins the rook for a knight",
        ),
        (GUARDED_KNIGHT, "Nxd5 exd5 h3 h6", 0, "trades knights"),
        ("4k3/7p/8/8/3p4/2N5/7P/4K3 w - - 0 1", "Ne4 h6 h3", 0, "saves the attacked knight"),
        (
            "2r1k3/7p/8/8/8/2N5/7P/4K3 w - - 0 1",
            "Kd2 h6 h3",
            0,
            "defends the attacked knight on c3",
        ),
        ("4k3/7p/8/3q4/8/8/7P/1N2K3 w - - 0 1", "Nc3 Qd6 h3", 0, "attacks the queen on d5"),
        ("r5k1/5pp1/7p/8/8/8/5PPP/6K1 w - - 0 1", "h3 h5", 0, "stops the threat of mate"),
        (
            "6k1/5ppp/8/8/8/8/7P/5K1R w - - 0 1",
            "Rg1 h6",
            0,
            "gives the rook more room, with seven moves instead of one",
        ),
        ("6k1/5ppp/8/8/8/7R/7P/6K1 w - - 0 1", "Ra3 h6", 0, "threatens mate"),
        ("k7/8/2K5/8/8/8/8/7R w - - 0 1", "Kb6 Kb8 Rh8", MATE - 3, "mates in two"),
        ("k7/8/1K6/8/8/8/8/7R w - - 0 1", "Rh8", MATE - 1, "gives checkmate"),
        ("8/P6p/7k/8/8/8/8/4K3 w - - 0 1", "a8=Q Kg6 Ke2", 800, "promotes to a queen"),
        (None, "e3 e5", 0, "opens the way for the bishop on f1, giving it five moves"),
        (None, "e4 e5", 0, "puts the pawn in the centre"),
        (None, "Nf3 e5", 0, "develops the knight"),
        (
            "4k3/8/8/8/8/8/8/3QK3 b - - 0 1",
            "Kf8 Ke2",
            0,
            "cuts the attacks around the king from two tiles to none",
        ),
        (
            "r3kbnr/pp1npppp/8/8/8/8/PP1NPPPP/R3KBNR w - - 0 1",
            "Rc1 a6",
            0,
            "puts the rook on the open c-file",
        ),
        ("4r1k1/7p/8/8/8/8/3P3P/4KB2 w - - 0 1", "Be2 h6", 0, "blocks the check with the bishop"),
        (
            "r3k3/pp5p/8/8/8/2N5/PP5P/4K3 w - - 0 1",
            "Nd5 Kd7 h3 h6",
            0,
            "threatens a fork on c7 that wins the rook",
        ),
        (
            "r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1",
            "Kf7 h3 h6 h4",
            0,
            "guards against a fork on c7 that would win the rook",
        ),
    ],
)
def test_what_a_move_is_said_to_do(fen, moves, gain, words):
    assert advice(fen, moves, gain).words == words


@pytest.mark.parametrize(
    ("fen", "moves", "gain", "words"),
    [
        (GUARDED_KNIGHT, "Nxd5", 300, "takes the knight on d5"),  # it ends amid the exchange
        (
            GUARDED_KNIGHT,
            "Nxd5 h6 h3",
            300,
            "takes the knight on d5",
        ),  # the defence is not the best
        (FORK, "Nc7 Kd7 Nxa8 h6 h3", 40, "gives check"),  # the score does not show it
    ],
)
def test_no_gain_is_claimed_that_has_not_been_shown(fen, moves, gain, words):
    assert advice(fen, moves, gain).words == words


def test_what_the_line_later_gives_back_is_not_claimed():
    said = advice(FORK, "Nc7 Kd7 Nxa8 Kc6 h3 Kb7 h4 Kxa8 h5 h6", 450)
    assert not said.words.endswith("wins the rook")


def test_a_recapture_counts_what_was_taken_first():
    even = advice(GUARDED_KNIGHT, "exd5 h3 h6", 300, earlier="Nxd5")
    assert even.words == "takes back on d5"
    blunder = advice(None, "Nxe5 d3 d6", 900, earlier="e4 e5 Qh5 Nc6 Qxe5")
    assert blunder.words == "wins the queen for a pawn"


def test_a_line_that_stops_amid_an_exchange_is_played_on():
    game = Game.start("standard", GUARDED_KNIGHT)
    line = settled_line(game, SearchResult((game.parse_move("Nxd5"),), 0, 1))
    assert (str(line.moves[1]), line.quiet_points[0]) == ("e6d5", 2)


@pytest.mark.parametrize(
    ("fen", "mistake", "better", "words"),
    [
        (GUARDED_KNIGHT.replace("3n4", "8"), "Nd5", "Ne4", "keeps the knight"),
        ("r5k1/5ppp/8/8/8/8/5PPP/1R4K1 w - - 0 1", "Rb7", "Rd1", "avoids the mate"),
    ],
)
def test_a_quiet_better_move_is_told_by_what_the_mistake_allowed(fen, mistake, better, words):
    game = Game.start("standard", fen)
    refutation = jobs.advise(game.play(mistake), 0.05)
    score = evaluator_for(game.position).score(game.position)
    line = settled_line(game, SearchResult((game.parse_move(better),), score, 1))
    said = advice_instead(line, refutation)
    assert said.words.startswith(words)
    move, other = game.parse_move(better), game.parse_move(mistake)
    assert MeritClaims(game, move, other).verdict(said.reasons[0].words)
    assert MeritClaims(game, other, other).verdict(said.reasons[0].words) is False


@pytest.mark.parametrize(
    ("rules", "plies"), [("curvature", 40), ("pocket", 20), ("standard", 30), ("chess-two", 8)]
)
def test_every_merit_of_a_move_is_true_and_few_are_true_of_another_move(rules, plies):
    game, rng, of_others = Game.start(rules), Random(1), []
    while len(game.moves) < plies and len(moves := sorted(game.legal_moves(), key=str)) > 1:
        move = SHIFT if SHIFT in moves and rng.random() < 0.2 else rng.choice(moves)
        after, other = game.play(move), next(each for each in moves if each != move)
        for reason in merits(Line(game, after.positions[-2:], [move], 0)):
            assert MeritClaims(game, move).verdict(reason.words), (game, move, reason)
            with suppress(KeyError):  # the words name a piece that the other move leaves elsewhere
                of_others.append(MeritClaims(game, other).verdict(reason.words))
        game = after
    assert sum(of_others) < len(of_others) / 4


def test_a_move_gets_no_credit_for_a_shift_that_the_tide_makes():
    game = Game.start("pocket", options={"tide": "white"})
    while True:
        after = game.play(move := min(game.legal_moves(), key=str))
        if after.position.geometry.name != game.position.geometry.name:
            break
        game = after
    assert move != SHIFT
    assert merits(Line(game, after.positions[-2:], [move], 0)) == []


def test_every_merit_is_true_of_a_king_that_changes_slice():
    empty = "/".join("8" * 8)
    fen = "|".join(["k7/7p/8/8/8/4K3/7P/8", empty, empty]) + " w - - 0 1"
    game = Game.start("chess-3d", fen)
    for move in game.legal_moves():
        for reason in merits(Line(game, game.play(move).positions, [move], 0)):
            assert MeritClaims(game, move).verdict(reason.words), (move, reason)


def test_a_lost_position_is_called_lost():
    said = advice("k7/8/1K6/8/8/8/8/7R b - - 0 1", "Kb8 Rh8", 2 - MATE)
    assert (said.words, said.is_lost) == ("is the only legal move", True)


@pytest.mark.parametrize(
    ("rules", "fen", "moves", "words"),
    [
        ("three-check", FORK + " +1+0", "Nc7 Kd7", "gives the second of three checks"),
        (
            "curvature",
            "r3k3/pp5p/8/8/8/2N5/PP5P/4K3 w - - 0 1",
            "h3 h6",
            "puts the pawn on a line that leads to promotion on the curved board",
        ),
        ("three-check", FORK + " +2+0", "Nc7", "gives the third check, and wins"),
        (
            "collapse",
            "8/8/3k4/8/8/3K4/8/N7 w - - 0 14",
            "Nc2 Ke6",
            "gets the knight off the ring that falls next",
        ),
    ],
)
def test_reasons_of_a_rule_sets_own(rules, fen, moves, words):
    assert advice(fen, moves, rules=rules).words == words


def test_what_falls_with_a_ring_is_not_won_by_a_move():
    said = advice("r7/8/3k4/8/8/3K4/8/8 w - - 0 16", "Kd4 Ke6 Ke4 Kd6", 500, "collapse")
    assert "win" not in said.words


@pytest.mark.parametrize("rules", ["chess-two", "chess-3d"])
def test_the_search_gives_advice_on_other_boards(rules):
    game = Game.start(rules)
    said = jobs.advise(game, 0.02)
    assert said.moves[0] in game.legal_moves()
    assert "win" not in said.words


def test_a_turns_second_action_gets_no_credit_for_the_first():
    game = played(Game.start("chess-two"), "j2j5 pass e9e7 c2c4 pass h9h6 j5h6")
    for move in game.legal_moves():
        after = game.play(move)
        said = advice_from(Line(game, after.positions[-2:], [move], 0)).words
        assert "attacks" not in said
        assert "check" not in said


@pytest.mark.parametrize("side", ["w", "b"])
def test_a_hint_comes_where_a_side_can_be_left_with_no_action(side):
    ranks = "k9/91/1K8/91/3B6/91/91/91/91/91"
    ranks = ranks if side == "w" else "/".join(reversed(ranks.swapcase().split("/")))
    game = Game.start("chess-two", f"{ranks} {side} - - 0 1")
    assert not any(Solver(game.turn).winning_moves(game.position, 2))
    assert not Solver(opponent(game.turn)).is_forced(game.position, 1)
    assert "mate" not in jobs.advise(game, 0.02).words


def test_a_mate_after_a_missed_turn_is_not_said_to_come_in_this_one():
    fen = "k9/91/91/4Q5/91/91/91/91/91/1R7K w - - 0 1"
    assert advice(fen, "e7e9 e9b9", MATE - 2, "chess-two").words == "threatens mate"


def test_a_hint_passes_where_a_step_is_no_better():
    game = Game.start("chess-two").play("j2j4")
    said = jobs.advise(game, 0.02)
    assert (said.moves[0], said.reasons[0].kind) == (PASS, "waits")


@pytest.mark.parametrize(
    ("pawn", "kind"), [("91/91/91/91/4p5", "pass"), ("91/4p5/91/91/91", "waits")]
)
def test_a_pass_is_said_to_miss_nothing_only_if_no_step_attacks(pawn, kind):
    game = Game.start("chess-two", f"k9/91/{pawn}/91/2D7/8K1 w - - 0 1 used=s")
    (reason,) = advice_from(Line(game, game.play(PASS).positions, [PASS], 0)).reasons
    assert reason.kind == kind
    assert MeritClaims(game, PASS).says_waits() == (kind == "waits")


def test_no_shift_is_prepared_for_a_piece_that_falls_first():
    fen = (
        "rn2k2r/p1p1p1pp/2p5/8/PP6/4P2b/2PP2PP/2BK2NR w - - 1 15 "
        "flat 1 qz0,bz11,Bz25,Qz26 e3>d3,g7>z14"
    )
    game = Game.start("three-check", fen, {"fall": "on", "holes": "a6+h6+z9"})
    after = game.play("g3")
    assert "prepares" not in advice_from(Line(game, after.positions, after.moves, 0)).words


@pytest.mark.parametrize(("rules", "verb"), [("standard", "mates"), ("three-check", "wins")])
def test_the_analysis_calls_a_win_a_mate_only_if_no_other_wins(rules, verb):
    assert format_score(MATE - 3, Game.start(rules).position) == f"White {verb} in 2"
