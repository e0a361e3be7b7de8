"""Whatever the library is given, it answers or raises RulesError."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules import Game, GameTree, Move, RulesError, read_pgn, write_pgn, write_tree
from rules.catalogue import RULE_SETS
from tests.trees import random_tree
from tests.vectors import random_game

seeded = settings(
    max_examples=150,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)
SCRAPS = [*'[]{}()"\\;%$*.-+=/|,:@> \n019abkqzKQNPx\0²é\ud800', "1-0", "1. ", "...", "--", "=Q", ""]


@cache
def games(rules):
    return list(random_game(rules, 2, plies=60))[::6]


@cache
def written_tree(rules):
    return write_tree(random_tree(rules, 1, moves=12))


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        at, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 1, 1, 2, 12]))
        text = text[:at] + draw(st.sampled_from(SCRAPS)) + text[at + cut :]
    return text


@every_rule_set
@seeded
@given(data=st.data())
def test_a_move_is_played_or_refused(rules, data):
    game = data.draw(st.sampled_from(games(rules)))
    legal = sorted(game.legal_moves(), key=str) or [Move()]
    one, other = (data.draw(st.sampled_from(legal)) for _ in range(2))
    tile = data.draw(st.sampled_from(list(game.position.geometry.shades)))
    # Most faults lie close to a legal move, where an explanation has to find what is wrong.
    tries = [
        f"{one}q",
        f"{one}@{tile}",
        one.origin + tile,
        tile + one.target,
        one.origin + other.target,
    ]
    tries += [letter + tile for letter in "KQRBNP"] + [data.draw(damaged(str(one)))]
    for attempt in (*tries, Move(one.origin, one.target, "n", staging=tile)):
        with suppress(RulesError):
            assert game.play(attempt).moves[-1] in legal


@every_rule_set
@seeded
@given(data=st.data())
def test_a_position_is_refused_or_can_be_played_from(rules, data):
    fen = data.draw(damaged(data.draw(st.sampled_from(games(rules))).fen()))
    try:
        game = Game.start(rules, fen)
    except RulesError:
        return
    assert Game.start(rules, game.fen()) == game
    for move in game.legal_moves()[:3]:
        assert game.play(game.san(move)) == game.play(move)


@every_rule_set
@seeded
@given(data=st.data())
def test_damaged_pgn_is_reported_and_what_was_read_is_kept(rules, data):
    head, gap, moves = written_tree(rules).partition("\n\n")
    text = data.draw(damaged(head + gap + moves) | damaged(moves).map(lambda m: head + gap + m))
    for record in read_pgn(text):
        assert record.game or record.problem
        if tree := record.tree():
            (again,) = read_pgn(write_tree(tree))
            assert again.game.moves[: len(record.game.moves)] == record.game.moves


def test_a_promotion_on_a_step_of_life_or_death_is_refused():
    with pytest.raises(RulesError, match="written a1b2"):
        Game.start("frame-chess").play("a1b2q")


@pytest.mark.parametrize("wrong", [None, 5, 1.5, b"e4", ["e4"], object(), {1: 2}, Move(None, 3)])
def test_a_value_of_the_wrong_type_raises_nothing_else(wrong):
    game, tree = Game.start(), GameTree(Game.start().play("e4"))
    refusing = [Game.start, game.play, game.san, game.resign, game.time_out, read_pgn, write_pgn]
    refusing += [write_tree, GameTree, tree.follow, tree.game_at, lambda x: tree.play(x, "e5")]
    for call in (
        *refusing,
        lambda x: tree.play(tree.end, x),
        lambda x: setattr(tree.end, "comment", x),
    ):
        with pytest.raises(RulesError):
            call(wrong)
    for call in (
        lambda: Game.start(fen=wrong),
        lambda: Game.start("chess-two", options=wrong),
        lambda: Game.start("chess-two", options={"pawns": wrong}),
        lambda: write_pgn(game, wrong),
        lambda: write_pgn(game, {"Event": wrong}, [wrong]),
        lambda: write_pgn(game, None, wrong),
        *(
            lambda name=name: (setattr(tree.end, name, wrong), write_tree(tree))
            for name in ("arrows", "clock", "nags")
        ),
    ):
        with suppress(RulesError):
            call()
