"""Random fights with random relics, held to a plain definition of a legal move."""

import os
import pickle
from random import Random

import pytest
from chess import KING, PAWN

from rules import Game, Move, RulesError, read_pgn, write_pgn
from rules.catalogue import RELICS, RULE_SETS
from rules.orthodox.cells import BLACK, KIND
from rules.position import SHIFT, opponent

WORLDS = RELICS["vault"].worlds
SEEDS = int(os.environ.get("CWB_SEEDS", "1"))
GOALS = {}, {"checks": "3"}, {"hill": "on"}, {"home": "both"}, {"fall": "on"}
GOALS += {"outlast": "on"}, {"truce": "on"}


def random_fight(world, rng):
    while True:
        options = {id_: rng.choice(("white", "black", "both")) for id_ in RELICS}
        options = dict(rng.sample(sorted(options.items()), rng.choice((1, 4, 8, 14))))
        options |= rng.choice(GOALS)
        if rng.random() < 0.3:
            options["holes"] = "+".join(rng.sample(["b4", "c5", "d4", "f5", "g4"], 2))
        rows = [["1"] * 8 for _ in range(8)]
        for rank, army in ((1, "k" + "rbnq"), (2, "pppp"), (5, "PPPP"), (6, "K" + "RBNQ")):
            for file, letter in zip(rng.sample(range(1, 7), 6), army, strict=False):
                rows[rank][file] = letter if letter in "Kk" or rng.random() < 0.8 else "1"
        placement = "/".join(map("".join, rows))
        for run in range(8, 1, -1):
            placement = placement.replace("1" * run, str(run))
        number = (21 if world == "pocket" else 12) if "fall" in options else 1
        try:
            return Game.start(world, f"{placement} w - - 0 {number}", options)
        except RulesError:
            continue


def play_out(game, rng, plies=36):
    for _ in range(plies):
        if not (moves := game.legal_moves()):
            break
        position = game.position
        steps = [move for move in moves if move.word or not position.is_drop(move)]
        captures = [move for move in steps if position.captured_tile(move)]
        game = game.play(
            rng.choice(rng.choice([steps, steps, captures, moves[-1:], moves]) or moves)
        )
    return game


def reached(rays, cells, walls):
    for ray in rays:
        for stop in ray:
            if cells[stop.tile] or stop.tile not in walls:
                yield stop.tile
            if cells[stop.tile] or stop.tile in walls:
                break


def walls_against(position, side):
    return {position.numbers[tile] for tile in position.with_turn(side).walls()}


def can_take_king(position, cells, side):
    colour, walls = BLACK * (side == "black"), walls_against(position, side)
    return any(
        cells[target] == KING | colour ^ BLACK
        for origin, cell in enumerate(cells[: len(position.movement.names)])
        if cell and cell & BLACK == colour
        for target in reached(position.movement.attacks[cell][origin], cells, walls)
    )


def plain_steps(position):
    """Each piece's every ray is walked, and each move is tried."""
    cells, movement, walls = (
        position.cells,
        position.movement,
        walls_against(position, position.turn),
    )
    for origin, cell in enumerate(cells[: len(movement.names)]):
        if not cell or cell & BLACK != position.colour:
            continue
        targets = {
            at for at in reached(movement.pushes[cell][origin], cells, walls) if not cells[at]
        }
        for at in reached(movement.attacks[cell][origin], cells, walls):
            if cells[at] & BLACK != position.colour if cells[at] else cell & KIND != PAWN:
                targets.add(at)
        for target in targets:
            moved = bytearray(cells)
            moved[origin], moved[target] = 0, cell
            if not can_take_king(position, moved, opponent(position.turn)):
                yield movement.names[origin], movement.names[target]


@pytest.fixture(
    scope="module", params=[(w, seed) for w in WORLDS for seed in range(SEEDS)], ids=str
)
def fight(request):
    rng = Random(str(request.param))
    return play_out(random_fight(request.param[0], rng), rng)


def test_the_moves_are_those_that_leave_the_king_safe(fight):
    for position in fight.positions[:-1]:
        listed = position.live.legal_moves()
        assert len(set(listed)) == len(listed)
        assert {(move.origin, move.target) for move in listed} == set(plain_steps(position))
        assert position.in_check() == can_take_king(
            position, position.cells, opponent(position.turn)
        )
        forcing = {move for move in listed if move.promotion or position.captured_tile(move)}
        assert set(position.live.captures_and_promotions()) == forcing


def test_no_legal_move_lets_a_king_be_taken(fight):
    for position in fight.positions[:-1:2]:
        for move in position.legal_moves():
            after = position.after(move)
            assert not can_take_king(after, after.cells, after.turn), (position.options, move)
            assert after.holes.isdisjoint(after.pieces())


def test_a_fight_is_saved_and_read_back(fight):
    (record,) = read_pgn(write_pgn(fight))
    assert record.game.positions == fight.positions
    assert pickle.loads(pickle.dumps(fight)).position == fight.position
    for position in fight.positions:
        fen = fight.rule_set.fen(position)
        assert Game.start(fight.rules, fen, fight.options).position == position, fen


def test_every_move_can_be_written_typed_and_explained(fight):
    rules, rng = RULE_SETS[fight.rules], Random(0)
    for position in fight.positions[:-1:5]:
        explainer, legal = rules.explainer(position), position.legal_moves()
        for move in rng.sample(legal, min(12, len(legal))):
            assert rules.parse_move(position, rules.san(position, move)) == move
            assert rules.parse_move(position, str(move)) == move
            assert explainer.describe_move(move).sentences
            route = explainer.route(move)
            assert route.tiles[:1] + route.tiles[-1:] == (move.origin, move.target) * (
                move != SHIFT
            )
            assert not any(map(position.cell, route.landed[:-1]))
        own = [tile for tile, piece in position.pieces().items() if piece.side == position.turn]
        tried = [Move(rng.choice(own), target) for target in position.geometry.shades]
        for move in {*tried, SHIFT} - {*legal}:
            assert explainer.why_illegal(move), (rules.fen(position), position.options, move)
