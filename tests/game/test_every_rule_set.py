"""A rule set that is in the catalogue must work everywhere, with nothing done for it by name."""

import random

import pytest

from game.cli import main
from game.modes.lan import LanGame
from game.screens.play.screen import play
from rules import Game, read_pgn
from rules.catalogue import RULE_SETS
from rules.options import format_options
from tests.lan import Table


def unusual_options(rule_set):
    """Every other option off its default."""
    return {
        option.name: next(value for value in option.values if value != option.default)
        for option in rule_set.choices[1::2]
    }


def start_from_the_menu(player, rule_set):
    player.choose("New game")
    family = [each.name for each in RULE_SETS.values() if each.family == rule_set.family]
    cards = dict.fromkeys(each.family for each in RULE_SETS.values())
    place = list(cards).index(rule_set.family)
    player.tab_to("Pocket")
    player.press(*["right"] * place)
    assert player.top.form.focus == family[0]
    if place:
        player.press("return")
    if len(family) > 1:
        player.choose("Variants")
        player.choose(rule_set.name)
    if wanted := unusual_options(rule_set):
        player.choose("Options")
        for option in (each for each in rule_set.options if each.name in wanted):
            player.tab_to(option.label)
            while player.top.form.find(option.label).value != wanted[option.name]:
                player.press("right")
        player.press("escape")
    player.choose("Clock")
    player.choose("30+0")
    player.choose("Start")
    player.skip_introduction()


@pytest.mark.parametrize("rule_set", RULE_SETS.values(), ids=RULE_SETS)
def test_it_works_in_every_part_of_the_program(launch, home, tmp_path, capsys, rule_set):
    rng, player = random.Random(1), launch((640, 480), reduced_motion=True)
    start_from_the_menu(player, rule_set)
    assert player.game == Game.start(rule_set.id, options=unusual_options(rule_set))

    while len(player.game.moves) < 3:  # by keys alone
        before = len(player.game.moves)
        player.press("]", "return", "]", "return")
        if player.selection.choice.pending:
            player.press("return")
        assert len(player.game.moves) == before + 1
    for _ in range(12):
        move = rng.choice(player.game.legal_moves())
        expected = player.game.play(move)
        player.play(player.game.san(move))
        if player.selection.choice.pending:
            player.press("return")
        assert player.game == expected

    game = player.game
    player.press("ctrl+z")
    assert player.game == game.undo()
    player.press("ctrl+y", "home", ".")
    assert (player.game, player.selection.shown) == (game, game.positions[1])
    player.press("end", "a", "f1", "escape", "c")
    times = player.screen.match.clock.times()
    assert all(0 < left < 1800 for left in times.values())

    player.shell.go_to(None)
    player.open("Continue")
    player.settle()
    assert player.game == game
    assert player.screen.match.clock.times() == pytest.approx(times, abs=0.001)
    (path,) = home.glob("games/*.pgn")
    assert next(read_pgn(path.read_text())).game == game

    def cwb(*arguments):
        assert main([*map(str, arguments)]) == 0
        return capsys.readouterr().out.splitlines()

    here = ["--rules", rule_set.id, "--fen", game.fen()]
    here += [f"--option={each}" for each in format_options(game.options).split()]
    legal = sorted(map(str, game.legal_moves()))
    assert cwb("replay", path) == [game.fen()]
    assert cwb("moves", *here) == legal
    assert cwb("perft", 1, *here) == [str(len(legal))]
    assert cwb("best", "--seconds", 0.05, *here)[-1] in legal
    assert "/1 " in cwb("selfplay", 1, "random", "--games", 1, "--max-plies", 4, *here)[-1]
    cwb("render", tmp_path / "board.png", "--size", "320x240", *here)
    assert (tmp_path / "board.png").stat().st_size

    player.start(rules=rule_set.id, white="2", clock="1+0", **game.options)
    player.until(lambda: player.game.turn == "black")
    player.press("n")
    player.until(lambda: player.top.form.find("best 1"))

    with Table(tmp_path, rule_set.id, options=game.options) as table:
        table.call()
        table.play(" ".join(map(str, game.moves)))
        play(
            player.shell,
            LanGame(player.shell, table.peers["host" if game.turn == "white" else "guest"]),
        )
        move = next(
            each
            for each in game.legal_moves()
            if not rule_set.explainer(game.position).warning(each)
        )
        player.play(str(move))
        player.until(lambda: table.settled().game == player.game == game.play(move))
