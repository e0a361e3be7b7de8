"""The rungs' games: what each asks of the player, and that none is won at once."""

from random import Random

import pytest

from game.computer.built_in_players import player_for
from game.match.local_match import LocalMatch
from game.modes.ladder import LadderGame, LadderWays, ladder_match, opponent_in
from game.training.coach import rule_in_force, tip_for
from game.training.ladder import LADDER
from rules import Game, Outcome
from rules.position import SHIFT
from tests.tools.short_cuts import ShortCuts

PIP, HOPPER, SHELLY, WISP, DART, BASTION, SPINDLE = LADDER[:7]
BASTION_IS_BARED = "Ra8 d5 Rxc8 Kd7 Rc5 e5 Rxd5 Ke6 Rd3 f5 Rh5 e4 Rxf5 Kxf5 Rd4 Kf6 Rxe4"
each_rung = pytest.mark.parametrize("rival", LADDER, ids=lambda rival: rival.id)


@each_rung
def test_a_rung_starts_at_move_one_and_cannot_be_forced_in_two(rival):
    position = rival.game().position
    assert position.move_number == 1
    assert not ShortCuts(rival).forced(position, 2)


@pytest.mark.parametrize("rival", [PIP, HOPPER, WISP], ids=lambda rival: rival.id)
def test_no_likely_reply_loses_in_two(rival):
    assert ShortCuts(rival, samples=4).likeliest(rival.game(), 2) == (0, [])


def test_the_search_finds_the_mate_that_a_plain_engine_allows():
    former = WISP.versions()[1]
    chance, line = ShortCuts(former, "2:hoarder", samples=4).likeliest(former.game(), 2)
    assert (chance >= 0.5, list(map(str, line))) == (True, ["a1h8", "c8z43", "shift"])
    game = former.game().play("Rh8")
    wisp = player_for(former.seat, game, Random(0))
    assert "c8z43" not in {str(wisp.choose(game, 3).move) for _ in range(10)}


def test_each_rule_is_brought_in_by_the_first_rung_that_has_it():
    def first(has):
        return next(rival.brings_in for rival in LADDER if has(rival.game().position))

    assert first(lambda at: at.pieces().keys() - at.geometry.shades.keys()) == "Shadows"
    assert first(lambda at: at.options.get("checks") == "3") == "Three checks"
    assert first(lambda at: not at.kings_keep_to_anchors) == "The full board"
    assert first(lambda at: at.doomed) == "The fall"


def wandering(rival, seed):
    """Black's moves, each with the position after it, against a player who keeps to anchors."""
    game, rng = rival.game(), Random(seed)
    black = player_for(rival.seat, game, rng)
    while len(game.moves) < 16 and not (game.outcome() or rival.resigns(game.position)):
        if game.turn == "white":
            game = game.play(rng.choice([move for move in game.legal_moves() if move.origin]))
        else:
            game = game.play(black.choose(game, 3).move)
            yield game.moves[-1], game.position


def test_pip_never_shifts_first_and_hopper_makes_no_shadows():
    assert SHIFT not in [move for seed in range(3) for move, _ in wandering(PIP, seed)]
    turns = [turn for seed in range(3) for turn in wandering(HOPPER, seed)]
    assert SHIFT in [move for move, _ in turns]
    assert all(at.pieces().keys() <= at.geometry.shades.keys() for _, at in turns)


def test_the_coach_begins_with_what_the_rung_teaches():
    kinds = [
        tip_for(game.rule_set, game.position, shifts=rival is not PIP).kind
        for rival in (PIP, HOPPER, WISP)
        for game in [rival.game()]
    ]
    assert kinds == ["capture", "shift", "shift"]


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 flat 0 Rz2", "is a shadow"),
        ("4k3/8/8/8/8/8/8/R3K3 w - - 0 1 flat 2", "locks the shift"),
        ("8/8/8/8/8/8/8/R3K3 w - - 0 1 curved 0 kz2", "nobody can shift"),
    ],
)
def test_a_rule_is_explained_while_it_applies(fen, words):
    position = Game.start("curvature", fen).position
    assert words in rule_in_force(position, HOPPER.number)
    assert not rule_in_force(position, len(LADDER))


@pytest.mark.parametrize(
    ("rules", "resigns"), [("curvature", True), ("three-check", True), ("collapse", False)]
)
def test_a_bare_king_resigns_unless_it_could_still_win(rules, resigns):
    position = Game.start(rules, "8/8/4k3/8/8/8/8/R3K3 b - - 0 1").position
    assert BASTION.resigns(position) == resigns


def test_bastion_resigns_as_its_last_piece_is_taken_and_the_win_counts(services):
    mode = LadderGame(services, ladder_match(BASTION), LadderWays(None, None))
    match = mode.match
    for move in BASTION_IS_BARED.split():
        match.act(match.game.play(move).moves[-1])
    mode.poll(0)
    mode.close()
    assert mode.match.game.outcome() == Outcome("white", "resignation")
    assert services.progress.get("ladder", "bastion") == 3


@each_rung
def test_a_saved_game_is_the_ladders_only_from_a_start_that_the_rung_has_had(rival):
    tags = ladder_match(rival).tags
    for version in rival.versions():
        assert opponent_in(LocalMatch(version.game(), tags=tags)) == version
    assert not opponent_in(LocalMatch(Game.start("standard"), tags=tags))
