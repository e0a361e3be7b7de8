"""Modifiers alone and combined, and orthodox chess with them against python-chess."""

import io
import math
import pickle
import random
from itertools import product
from typing import ClassVar

import chess.pgn
import pytest
from chess.variant import KingOfTheHillBoard, ThreeCheckBoard

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.search import MATE, Search
from game.library.game_files import records_in
from rules import Game, Move, Outcome, RulesError, read_pgn, write_pgn, write_tree
from rules.modifier import ON_OFF, Ending, Modifier
from rules.options import Option
from rules.orthodox.cells import BLACK
from rules.position import SHIFT
from rules.two_boards.fen import parse_position
from rules.worlds.curvature import EVEN_MAP
from tests.vectors import DATA, explain

COMBINATIONS = [
    {name: value for name, value in chosen if value}
    for chosen in product(
        *(
            [(name, ""), (name, on)]
            for name, on in (("fall", "on"), ("checks", "3"), ("hill", "on"))
        )
    )
][1:]
ORTHODOX = [({"checks": "3"}, ThreeCheckBoard), ({"hill": "on"}, KingOfTheHillBoard)]


def random_games(start, seed, plies=120):
    """Kings and shifts are favoured, so that the hill and both boards come into it."""
    rng, game = random.Random(seed), start
    yield game
    while (moves := sorted(game.legal_moves(), key=str)) and len(game.moves) < plies:
        pieces = game.position.pieces()
        weights = [
            6 if move == SHIFT or pieces[move.origin].kind == "king" else 1 for move in moves
        ]
        yield (game := game.play(*rng.choices(moves, weights)))


@pytest.mark.parametrize(("options", "kind"), ORTHODOX)
def test_standard_agrees_with_python_chess(options, kind):
    wins = 0
    for seed in range(25):
        board = kind()
        for game in random_games(Game.start("standard", options=options), seed, 200):
            if game.moves:
                board.push_uci(str(game.moves[-1]))
            theirs, position = sorted(move.uci() for move in board.legal_moves), game.position
            assert sorted(map(str, position.legal_moves())) == theirs, game.fen()
            assert sorted(map(str, position.quick_moves())) == theirs
            winner = {True: "white", False: "black"}.get(board.outcome() and board.outcome().winner)
            assert (game.outcome() and game.outcome().winner) == winner
        wins += board.is_variant_end()
        assert Game.start("standard", board.fen(en_passant="fen"), options).position == position
        assert kind(game.fen()).fen() == board.fen()

        exported = chess.pgn.read_game(io.StringIO(write_pgn(game)))
        assert (exported.errors, exported.end().board()) == ([], board)
        assert type(exported.board()) is kind
        (record,) = read_pgn(str(chess.pgn.Game.from_board(board)))
        assert (record.problem, record.game.positions) == (None, game.positions)
    assert wins >= 5


@pytest.mark.parametrize(("options", "kind"), ORTHODOX)
@pytest.mark.parametrize("pieces", ["8", "N7", "B7", "B6b"])
def test_too_few_pieces_draw_only_where_python_chess_says_so(options, kind, pieces):
    fen = f"1k6/8/8/8/8/8/{pieces}/4K3 w - - 0 1"
    game, board = Game.start("standard", fen, options), kind(fen)
    assert bool(game.outcome()) == board.is_insufficient_material()
    for side, colour in (("white", chess.WHITE), ("black", chess.BLACK)):
        assert game.position.can_win(side) != board.has_insufficient_material(colour)


@pytest.mark.parametrize(
    ("name", "last", "outcome"),
    [
        ("mate", "Qh4#", Outcome("black", "checkmate")),
        ("chesscom-name", "Qxg6#", Outcome("white", "third-check")),
        ("remaining", "Ra8#", Outcome("white", "third-check")),
    ],
)
def test_other_programs_three_check_opens_as_orthodox_and_stays_so(name, last, outcome):
    (record,) = read_pgn((DATA / "faults" / f"three-check-{name}.pgn").read_text())
    game = record.game
    assert (record.problem, game.rules, game.options) == (None, "standard", {"checks": "3"})
    assert (game.undo().san(game.moves[-1]), game.outcome()) == (last, outcome)
    for saved in (write_tree(record.tree()), write_pgn(game)):
        assert next(read_pgn(saved)).game == game
        assert (
            chess.pgn.read_game(io.StringIO(saved)).end().board().result() == record.tags["Result"]
        )


@pytest.mark.parametrize(
    ("text", "rules", "options"),
    [
        ('[Variant "three-check"]\n1. e4', "three-check", {}),
        ('[Variant "Three-check"]\n[CWBVersion "1"]\n1. e4', "three-check", {}),
        ('[Variant "Three-Check"]\n1. e4 Shift', "three-check", {}),
        ('[Variant "Three-Check"]\n1. e4 {A shift of plan.}', "standard", {"checks": "3"}),
        ('[Variant "threeCheck"]\n1. e4', "standard", {"checks": "3"}),
        ('[Variant "3check"]\n1. e4', "standard", {"checks": "3"}),
        ('[Variant "kingofthehill"]\n1. e4', "standard", {"hill": "on"}),
    ],
)
def test_what_a_variant_tag_means(text, rules, options):
    (record,) = read_pgn(text)
    assert (record.problem, record.game.rules, record.game.options) == (None, rules, options)
    assert next(read_pgn(write_tree(record.tree()))).game == record.game


@pytest.mark.parametrize("options", COMBINATIONS, ids=lambda each: "+".join(each))
@pytest.mark.parametrize("rules", ["curvature", "curvature-classic"])
def test_every_combination_is_played_written_and_explained(rules, options):
    fen = "8/2nkq3/1pp2rp1/8/8/1PP2RP1/2NKQ3/8 w - - 0 14"
    for game in random_games(Game.start(rules, fen, options), len(options), 60):
        position = game.position
        assert game.options == options
        assert Game.start(rules, game.fen(), options).position == position
        assert set(position.quick_moves()) == set(position.legal_moves())
        assert game.legal_moves() or game.outcome()
        explain(game).alert()
        for move in game.legal_moves()[-2:]:
            assert game.parse_move(game.san(move)) == move
            assert explain(game).describe_move(move).sentences
    assert next(read_pgn(write_pgn(game))).game == game == pickle.loads(pickle.dumps(game))


@pytest.mark.parametrize(
    ("preset", "options"), [("collapse", {"fall": True}), ("three-check", {"checks": 3})]
)
def test_a_preset_is_curvature_with_an_option(preset, options):
    games = Game.start(preset), Game.start(options=options)
    for one, other in zip(*(random_games(each, 1) for each in games), strict=True):
        assert (one.fen(), one.outcome(), one.options) == (other.fen(), other.outcome(), {})
    assert Game.start(preset, options=options) == games[0]
    with pytest.raises(RulesError, match="not 'off'"):
        Game.start(preset, options=dict.fromkeys(options, "off"))


def test_the_fall_needs_two_boards():
    with pytest.raises(RulesError, match=r"no option 'fall': choose checks(,| or) hill"):
        Game.start("standard", options={"fall": "on"})


@pytest.mark.parametrize(
    ("fen", "move", "outcome"),
    [
        ("8/3k4/8/8/8/8/4K3/R7 w - - 0 16 +2+0", "Rd1", None),  # the checking piece falls
        ("8/3k4/8/8/8/8/1R2K3/8 w - - 0 16 +2+0", "Rd2", Outcome("white", "third-check")),
        ("8/3k4/8/8/8/8/1R6/4K3 w - - 0 16 +2+0", "Rd2", Outcome("black", "king-fell")),
        ("8/3k4/8/8/8/4K3/8/8 w - - 0 16", "Ke4", Outcome("white", "king-of-the-hill")),
        ("8/3k4/8/8/8/4K3/8/8 w - - 0 18 curved", "Ke4", Outcome("white", "king-of-the-hill")),
    ],
)
def test_the_fall_is_judged_before_checks_and_the_hill(fen, move, outcome):
    game = Game.start("collapse", fen, {"checks": 3, "hill": "on"}).play(move)
    assert game.outcome() == outcome


def test_the_hill_is_explained():
    game = Game.start("standard", "7k/8/8/8/8/4K3/8/8 b - - 0 1", {"hill": "on"})
    assert "threatens to win on" in explain(game).alert().sentences[0]
    assert "lets White win" in explain(game).describe_move(Move("h8", "h7")).sentences[0]
    game = game.play("Kh7")
    assert "reaches the hill" in explain(game).describe_move(Move("e3", "e4")).sentences[0]
    assert set(Game.start(options={"hill": "on"}).position.goals()) == {
        "d4",
        "e4",
        "d5",
        "e5",
        "z0",
    }


def test_the_set_up_board_has_each_modifiers_switches():
    game = Game.start("curvature", "8/3k4/8/8/8/8/4K3/R7 w - - 0 1", COMBINATIONS[-1])
    draft = game.rule_set.draft(game.position).switched("Checks by Black", "2")
    draft = draft.switched("Next ring to fall", "3")
    assert (draft.fen(), draft.options) == ("8/3k4/8/8/8/8/4K3/8 w - - 0 17 +0+2", game.options)


class Timid(Modifier):
    """Only pawns move, and nothing captures."""

    option = Option("timid", "Timid", ON_OFF, "")

    def forbids(self, position, move):
        is_pawn = move.origin and position.pieces()[move.origin].kind == "pawn"
        return "" if is_pawn and not position.captured_tile(move) else "It is too timid."


class Corner(Modifier):
    """A white piece on a8 wins."""

    option = Option("corner", "Corner", ON_OFF, "")
    endings: ClassVar = {"corner": Ending("{loser} let a piece into the corner.")}

    def outcome(self, position):
        return Outcome("white", "corner") if 0 < position.cell("a8") < BLACK else None


def with_modifier(kind, fen):
    position = parse_position(EVEN_MAP, fen, (kind("on"),))
    return Game.from_positions("curvature", [position], [])


def best(game, depth):
    return Search(evaluator_for(game.position)).best(game.positions, math.inf, depth)


def test_a_forbidden_move_is_refused_with_its_reason_and_the_search_never_tries_it():
    game = with_modifier(Timid, "4k3/p7/8/3q4/4P3/8/8/4K2R w K - 0 1")
    for move in ("exd5", "h1h2", "O-O", "shift"):
        with pytest.raises(RulesError, match="too timid"):
            game.play(move)
    assert (game.position.captures_and_promotions(), game.position.can_shift()) == ([], False)
    assert [str(move)[0] for move in best(game, 3).moves[:3]] == ["e", "a", "e"]
    stuck = with_modifier(Timid, "4k3/p7/8/8/8/8/8/4K2R w - - 0 1")
    assert stuck.outcome() == Outcome(None, "stalemate")


def test_the_computer_plays_for_and_against_an_ending_that_it_has_no_term_for():
    fen = "6k1/5ppp/8/3N4/8/8/5PPP/6K1 w - - 0 1 flat 2"
    assert best(with_modifier(Corner, fen), 3).score == MATE - 3
    game = with_modifier(Corner, "6k1/5ppp/1N6/7r/8/7q/5PPP/6K1 b - - 0 1 flat 2")
    after = game.play(best(game, 2).moves[0])
    assert not any(after.play(move).outcome() for move in after.legal_moves())


@pytest.mark.parametrize("rules", ["standard", "curvature"])
def test_the_computer_walks_to_a_hill_that_is_beyond_its_depth(rules):
    game = Game.start(rules, "7k/p7/8/8/8/8/P7/2K5 w - - 0 1", {"hill": "on"})
    while not game.outcome() and len(game.moves) < 7:
        game = game.play(best(game, 1).moves[0])
    assert game.outcome() == Outcome("white", "king-of-the-hill")


def test_a_position_with_the_checks_still_needed_opens_as_orthodox_three_check():
    (record,) = records_in("4k3/8/8/8/8/8/R7/4K3 w - - 1+3 0 20")
    game = record.game
    assert game.rule_set.name_with(game.options) == "Standard + Three checks"
    assert game.play("Ra8").outcome() == Outcome("white", "third-check")
