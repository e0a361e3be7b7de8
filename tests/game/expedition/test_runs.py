"""The rules of a run, with no window."""

import os
import subprocess
import sys
from dataclasses import replace
from datetime import date
from random import Random

import pytest

from game.computer.solver import Solver
from game.expedition import armies
from game.expedition.fights import lay_out, quick_winner, reply
from game.expedition.offers import offers_for
from game.expedition.relics import BOSSES
from game.expedition.run import MOVE_LIMIT, Run, judged, moves_made, points_to_take
from game.expedition.sites import GOALS, OPPONENTS, STAGES, sites_after
from game.match.threats import hanging
from rules import Game
from rules.catalogue import RELICS
from rules.position import SIDES
from tests.expeditions import in_a_fight, stored_run
from tests.vectors import ROOT


def random_route(seed):
    route, rng = (), Random(seed)
    while sites := sites_after(seed, route):
        route += (rng.choice(sites),)
    return route


def test_every_fork_offers_a_choice_and_no_route_repeats_itself():
    routes = [random_route(seed) for seed in range(60)]
    for seed, route in enumerate(routes):
        assert len({site.opponent for site in route}) == len(STAGES)
        assert sorted(site.boss for site in route if site.boss) == sorted(BOSSES)
        assert (route[0].world, route[0].holes) == ("pocket", ())
        for step in range(len(route)):
            fork = sites_after(seed, route[:step])
            assert len(fork) in (2, 3)
            assert len({(site.world, site.holes, site.goal, site.boss) for site in fork}) > 1
    sites = [site for route in routes for site in route]
    assert {site.goal for site in sites} == set(GOALS)
    assert len({site.world for site in sites}) == 6


def wins_by_force(position, side, moves):
    """With none of the solver's short cuts."""
    if outcome := position.outcome(1):
        return outcome.winner == side
    if not moves:
        return False
    ends = (
        wins_by_force(after, side, moves - (position.turn == side != after.turn))
        for after in map(position.after, position.legal_moves())
    )
    return any(ends) if position.turn == side else all(ends)


@pytest.mark.parametrize("stage", [0, 2, 3, 6])
def test_a_fight_has_the_runs_pieces_and_relics_and_no_quick_win(stage):
    rng = Random(stage)
    site = random_route(stage)[stage]
    relics = rng.sample([name for name in RELICS if name not in BOSSES], stage // 2)
    run = replace(Run.start(stage), relics=tuple(relics), enemy_recruits="P")
    game = lay_out(run, site)
    assert game == lay_out(run, site)
    assert armies.white_army(game.position.pieces().values()) == run.army
    assert all(game.options[name] in ("white", "both") for name in relics)
    for side in SIDES:
        assert 3 <= sum(piece.side == side for piece in game.position.pieces().values()) <= 8
        assert not wins_by_force(game.position, side, 2)


@pytest.mark.parametrize(
    ("world", "goal", "relic"), [("mobius", "hill", "steed"), ("pocket", "home", "march")]
)
def test_a_relic_that_brings_the_goal_near_still_gets_a_fair_fight(world, goal, relic):
    run = replace(Run.start(1), army="NPPPPP", relics=(relic,))
    site = replace(run.paths[0], world=world, goal=goal, army="PP", starts_curved=True)
    game = lay_out(run, site)
    assert not wins_by_force(game.position, "white", 2)
    assert goal in game.options


def test_a_start_that_is_won_or_lost_in_two_moves_is_not_fair():
    hill = {"hill": "on"}
    assert quick_winner(Game.start("cylinder", "k7/p7/8/8/8/8/P3K3/8 w - - 0 1", hill)) == "white"
    assert quick_winner(Game.start("cylinder", "8/p3k3/8/8/8/8/P7/K7 w - - 0 1", hill)) == "black"
    assert not quick_winner(Game.start("cylinder", "k7/p7/8/8/8/8/P7/K7 w - - 0 1", hill))


def test_even_the_weakest_enemy_stops_a_win_in_one():
    game = Game.start("cylinder", "r6k/1P6/8/8/8/8/8/4K3 b - - 0 1", {"home": "white"})
    for seed in range(10):
        after = game.play(reply(game, seed, 1, "king").move)
        assert not wins_by_force(after.position, "white", 1)


def test_a_seed_plays_alike_in_every_process():
    program = (
        "from itertools import islice; from tests.expeditions import *;"
        "run = replace(Run.start(5), relics=('vault', 'afterlife'));"
        "print(list(islice(steps(run, 2), 2))[-1])"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": order}
        )
        for order in "12"
    }
    assert len(printed) == 1
    assert b"Fight(" in printed.pop()


def test_a_win_brings_the_reward_and_three_offers_and_lost_pieces_stay_lost():
    run = in_a_fight("8/1k6/8/8/1p6/2N5/2R2PK1/8 b - - 0 1", army="RNP", reward="B")
    won = run.following(run.fight.game().play("bxc3").play("Rxc3"))
    assert (won.army, won.lives, won.paths) == ("RBP", 3, ())
    assert won.score == 100 * (1 + run.fight.site.danger) + 10 * (MOVE_LIMIT - 1)
    first, second, recruit = won.offers
    assert all(each.relic and (each.enemy_relic or each.enemy_recruits) for each in (first, second))
    assert won.taking(recruit).army == armies.joined("RBP", recruit.recruits)
    taken = won.taking(first)
    options = lay_out(taken, taken.paths[0]).options
    assert options[first.relic] in ("white", "both")
    assert options.get(first.enemy_relic) == "black" or taken.enemy_recruits


def test_a_promoted_pawn_only_replaces_a_lost_piece():
    game = Game.start("cylinder", "7k/P6p/8/8/8/8/7P/1R2K3 w - - 0 1").play("a8=Q")
    assert armies.survivors("RPP", game) == "RPP"
    game = Game.start("cylinder", "6k1/P6p/8/8/8/r7/7P/R3K3 b - - 0 1").play("Rxa1").play("Ke2")
    assert armies.survivors("RPP", game.play("h6").play("a8=R")) == "RP"


def test_an_army_that_could_win_at_once_still_fights_whole():
    run = replace(Run.start(1), army="QQP")
    site = replace(run.paths[0], world="klein", goal="mate", army="PP", reward="")
    game = lay_out(run, site)
    assert not wins_by_force(game.position, "white", 2)
    assert sorted(filter(str.isalpha, game.fen().split()[0])) == sorted("KQQPkpp")


def test_armies_that_have_no_calm_start_begin_with_a_truce():
    run = replace(Run.start(1), army="RRBBBBP", relics=("vault", "ricochet", "seam"))
    game = lay_out(run, replace(run.paths[0], world="sphere", goal="outlast", army="RRNNNPP"))
    assert (game.options["truce"], len(game.position.pieces())) == ("on", 16)
    assert not game.position.captures_and_promotions()


@pytest.mark.parametrize("world", ["pocket", "torus", "klein"])
def test_no_fight_begins_with_a_check_or_a_free_piece(world):
    for seed in range(2):
        run = replace(Run.start(seed), army="RRBP")
        site = replace(run.paths[0], world=world, goal="mate", army="QRBPP", starts_curved=True)
        game = lay_out(run, site)
        for side in SIDES:
            assert not game.position.with_turn(side).in_check()
            assert not hanging(game.rule_set, game.position, side)


def test_the_fall_that_ends_a_fight_takes_nobody():
    game = Game.start("pocket", "8/1r6/4k3/8/8/4K3/1N4R1/8 b - - 0 9", {"outlast": "on"})
    assert armies.survivors("RN", game.play("Rxb2").play("Rg3")) == "R"
    assert armies.survivors("RN", game.play("Rb6").play("Rg3")) == "RN"


def test_the_last_pawn_keeps_its_place_and_helpers_vary():
    assert armies.joined("RRBBNNP", "R") == "RRRBBNP"
    assert [armies.helper_for(army) for army in ("RBP", "RNP", "RRBBNNP")] == ["N", "B", ""]


def test_an_offer_has_nothing_of_the_one_before_it():
    for seed in range(20):
        site, rng, earlier = Run.start(seed).paths[0], Random(seed), ()
        for _ in range(7):
            offers = offers_for(site, "RBNP", {"pocket"}, ("seam",), (), earlier, rng)
            names = [each.relic or each.recruits for each in (*earlier[-3:], *offers)]
            assert len(set(names)) == len(names)
            earlier += offers


def test_a_loss_costs_a_life_and_only_a_boss_must_be_fought_again():
    for boss in ("", "tide"):
        run = in_a_fight("8/1k6/8/8/1p6/8/1R3PK1/8 w - - 0 1", boss=boss)
        lost = run.following(run.fight.game().resign("white"))
        assert (lost.lives, lost.army, lost.offers, lost.score) == (2, "RNP", (), 0)
        assert {site.stage for site in lost.paths} == {0 if boss else 1}
    assert replace(run, lives=1).following(run.fight.game().resign("white")).is_over


def test_a_fight_is_lost_when_the_moves_run_out():
    game, rng = Game.start("cylinder", "k7/p7/8/8/8/8/P7/K7 w - - 0 1"), Random(1)
    while not game.outcome():
        steps = (
            m
            for m in game.legal_moves()
            if m.origin and m.origin[1] in "18" and m.target[1] in "18"
        )
        game = judged(game.play(rng.choice(list(steps))).without_repetitions())
    assert (len(game.moves), game.outcome().winner) == (2 * MOVE_LIMIT, "black")


def after(fen, moves):
    game = Game.start("cylinder", fen)
    for move in moves.split():
        game = judged(game.play(move))
    return game


def test_the_enemy_gives_up_at_half_of_its_army_and_half_the_players():
    fen, moves = "7k/n6p/8/8/8/8/8/R3K3 w - - 0 1", "Ke2 h6 Ke3 h5"
    assert (points_to_take(after(fen, moves)), after(fen, moves).outcome()) == (2, None)
    assert not after(fen, moves + " Rxa7").outcome()
    outcome = after(fen, moves + " Rxa7 h4").outcome()
    assert (outcome.winner, outcome.reason) == ("white", "resignation")
    still_close = after("7k/q6p/4n3/8/8/8/8/R3K3 w - - 0 1", "Kf1 h6 Kg2 h5 Rxa7 h4")
    assert (points_to_take(still_close), still_close.outcome()) == (2, None)


def test_the_enemy_never_gives_up_before_the_third_move():
    fen = "7k/n7/7p/8/8/8/8/R3K3 w - - 0 1"
    game = after(fen, "Rxa7 h5 Ke2 h4")
    assert (points_to_take(game), game.outcome()) == (0, None)
    assert judged(game.play("Ke3").play("h3")).outcome().winner == "white"


def test_the_enemy_has_its_reply_and_plays_on_while_it_gives_check_or_could_win():
    recaptured = after("1k6/n7/7p/8/8/8/4P3/R3K3 w - - 0 5", "Rxa7 Kxa7")
    assert not recaptured.outcome()
    checking = after("7k/r7/8/8/8/3p4/8/R3K3 w - - 0 5", "Rxa7 d2")
    assert (points_to_take(checking), checking.outcome()) == (0, None)
    threatening = after("8/q7/2r3k1/8/8/R7/R4PPP/6K1 w - - 0 5", "Rxa7 Rb6")
    assert (points_to_take(threatening), threatening.outcome()) == (0, None)


@pytest.mark.parametrize("goal", [name for name in GOALS if name != "mate"])
def test_the_enemy_never_gives_up_in_a_fight_that_has_a_goal(goal):
    game = Game.start("cylinder", "8/n7/4k2p/8/8/8/8/R3K3 w - - 0 5", GOALS[goal].options)
    assert points_to_take(game) is None
    assert not judged(game.play("Rxa7").play("h5")).outcome()


def test_the_later_worlds_begin_curved_and_only_the_last_four_opponents_are_bosses():
    for seed in range(30):
        route, rng = (), Random(seed)
        while sites := sites_after(seed, route):
            assert all(site.starts_curved for site in sites if site.world != "pocket")
            assert all(bool(it.boss) == (it.opponent in list(OPPONENTS)[-4:]) for it in sites)
            route += (rng.choice(sites),)


def test_no_recruits_are_offered_who_would_mostly_have_to_leave():
    site = Run.start(1).paths[0]
    for seed in range(30):
        *_, recruit = offers_for(site, "RBNNPP", {"pocket"}, (), (), (), Random(seed))
        assert recruit.recruits in ("N", "B")


def test_every_relic_is_offered_but_only_where_a_next_path_can_use_it():
    def offered(worlds):
        site = Run.start(1).paths[0]
        offers = (offers_for(site, "RBNP", worlds, (), (), (), Random(seed)) for seed in range(200))
        return {offer.relic for three in offers for offer in three if offer.relic}

    everywhere = offered({"torus", "sphere"})
    assert everywhere == RELICS.keys() - BOSSES
    assert everywhere - offered({"torus", "klein"}) == {"solid_shadows", "afterlife", "chrysalis"}


def test_the_daily_run_changes_each_day_and_has_a_line_to_share():
    today, tomorrow = Run.daily(date(2027, 1, 1)), Run.daily(date(2027, 1, 2))
    assert today == Run.daily(date(2027, 1, 1))
    assert today.paths != tomorrow.paths
    assert replace(stored_run("won"), day=today.day).line_to_share() == (
        "Chess Without Borders, Expedition of 2027-01-01, Scouts: ✓✓✗✓ ✓✓✓ ✓✓ won, 4,950 points"
    )


def test_a_free_shift_is_not_one_of_the_fight_s_moves():
    game = Game.start("pocket", None, {"free_shift": "white"}).play("shift")
    assert (game.turn, moves_made(game)) == ("white", 0)
    assert moves_made(game.play("d3d4")) == 1


def test_the_weakest_enemy_does_not_let_the_king_walk_to_the_hill():
    fen = "r6k/1pp1pp2/8/8/8/8/PP4PP/R3K3 w - - 0 1"
    game = Game.start("cylinder", fen, GOALS["hill"].options).play("Ke2")
    for seed in range(8):
        answered = game.play(reply(game, seed, 1, "").move)
        assert not Solver("white").is_forced(answered.position, 2)
    assert Solver("white").is_forced(game.play("Rb8").position, 2)
