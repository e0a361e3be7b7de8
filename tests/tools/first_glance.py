"""Tests whether the curved board can be read at a glance, by someone who has never seen it.

`python -m tests.tools.first_glance write FOLDER KEY --seed 1` writes six screenshots and
`questions.txt` to a folder for the reader, and the answers to a file that the reader must not see.
`python -m tests.tools.first_glance score KEY ANSWERS` marks the reader's lines.

The positions come from games between two level 3 players. Each has one question on a rook, a
knight, a bishop and a king, drawn by lot from all the pieces of that kind.
"""

import argparse
import json
import os
import re
import tempfile
from collections import Counter
from itertools import count, islice
from pathlib import Path
from random import Random

import pygame

from game.computer.built_in_players import player_for
from game.computer.selfplay import play_out
from rules import Game
from rules.catalogue import RULE_SETS
from rules.position import SIDES
from tests.player import Player

CURVATURE = RULE_SETS["curvature"]
KINDS = "rook", "knight", "bishop", "king"
PICTURES = 6
PLIES = range(24, 61)  # of a middlegame
SECONDS = 600  # for a move: so long that the level's depth ends the search, on any machine
RULES = """\
Each picture shows a game of chess on a curved board: the big one, in the middle. Every tile has
four sides and a name. The name of an empty tile is on a dark plate, and that of a tile with a piece
is on a white plate beside the piece. Five tiles meet at a corner, which is marked by a dot, and at
the rim some of the five are missing.

The coloured lines are the board's straight lines. Each keeps its colour from end to end, and joins
tiles that share a side. At most two cross on a tile. A line goes on under a piece or a name.

- A rook follows either line through its tile, in either direction, until a piece or the line's end.
- A knight goes two tiles along a line, and then one tile either way along the line that crosses
  there. It jumps over anything.
- A bishop goes one tile along a line, and then one tile left or right along the line that crosses
  there, and lands. From an empty tile it may go on in a zig-zag: if it first turned left, it now
  turns right, goes one tile, turns left, goes one tile and lands again, and the other way round.
  Only a piece on a tile where it lands can block it.
- A king steps to any tile that shares a side or a corner with its own.

A piece may take an enemy where it lands, but may not land on a piece of its own side. No move may
leave the mover's own king attacked. A queen moves as a rook or a bishop. A pawn attacks the tiles
that are one step the way of its small arrow and then one step across.

For each piece below, list every tile that it could move to if it were its side's turn. Answer at
first glance, with no working out. Write one line for each, such as `7: e4 z12 d3` or `8: none`.
"""


def middlegames(seed):
    """One position of each game: curved, with nobody in check and every kind of piece."""
    for number in count():
        rng, start = Random(f"{seed} {number}"), Game.start()
        players = {side: player_for("3", start, rng) for side in SIDES}
        fitting = [
            position
            for position in play_out(start, players, SECONDS, PLIES[-1]).positions[PLIES[0] :]
            if position.geometry.name == "curved"
            and not position.in_check()
            and {piece.kind for piece in position.pieces().values()}.issuperset(KINDS)
        ]
        if fitting:
            yield rng.choice(fitting)


def question_on(position, kind, rng):
    pieces = position.pieces()
    tile = rng.choice(sorted(each for each in pieces if pieces[each].kind == kind))
    side = pieces[tile].side
    own_turn = position.with_turn(side)
    moves = {move.target for move in own_turn.legal_moves() if move.origin == tile}
    attacks_on = CURVATURE.explainer(own_turn).attacks_on
    reached = {
        target
        for target in position.geometry.shades
        if (target not in pieces or pieces[target].side != side)
        and any(route.tiles[0] == tile for route in attacks_on(target, side))
    }
    piece = {"fen": CURVATURE.fen(position), "side": side, "kind": kind, "tile": tile}
    return piece | {"moves": sorted(moves), "barred by check": sorted(reached - moves)}


def write(folder, key, seed, size):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    folder.mkdir(parents=True, exist_ok=True)
    rng, questions, lines = Random(seed), [], [RULES]
    with tempfile.TemporaryDirectory() as os.environ["CWB_HOME"]:
        # With aids, the advice under the board would give some answers away.
        player = Player(size, theme="dark", tile_names="all", aids="none")
        for number, position in enumerate(islice(middlegames(seed), PICTURES), start=1):
            player.start(fen=CURVATURE.fen(position))
            pygame.image.save(player.picture(), folder / f"{number}.png")
            for kind in KINDS:
                questions.append(asked := question_on(position, kind, rng))
                piece = f"the {asked['side']} {kind} on {asked['tile']}"
                lines.append(f"{len(questions)}. In {number}.png, {piece}")
        player.close()
    (folder / "questions.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
    key.write_text(json.dumps(questions, indent=1), encoding="utf-8")


def score(questions, answers):
    """The report. A question with no line of its own is wrong."""
    lines = re.findall(r"^\W*(\d+)\W(.*)$", answers.lower(), re.MULTILINE)
    given = {int(n): set(re.findall(r"\b(?:[a-h][1-8]|z\d+)\b", rest)) for n, rest in lines}
    right, but_for_check, report = Counter(), 0, []
    for number, asked in enumerate(questions, start=1):
        title, moves = f"{number}. {asked['kind']} on {asked['tile']}", set(asked["moves"])
        if (tiles := given.get(number)) is None:
            report.append(f"{title}: no answer")
        elif tiles == moves:
            right[asked["kind"]] += 1
        else:
            but_for_check += tiles - set(asked["barred by check"]) == moves
            report.append(f"{title}: missed {sorted(moves - tiles)}, wrong {sorted(tiles - moves)}")
    kinds = ", ".join(f"{kind}s {right[kind]}" for kind in KINDS)
    report.append(f"{right.total()} of {len(questions)} exactly right: {kinds}.")
    report.append(f"{but_for_check} more would be right, but for moves that leave a king in check.")
    return "\n".join(report)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    writing, scoring = commands.add_parser("write"), commands.add_parser("score")
    writing.add_argument("folder", type=Path)
    writing.add_argument("key", type=Path)
    writing.add_argument("--seed", type=int, default=1)
    writing.add_argument("--size", type=int, nargs=2, default=(1280, 800), metavar=("X", "Y"))
    scoring.add_argument("key", type=Path)
    scoring.add_argument("answers", type=Path)
    asked = parser.parse_args()
    if asked.command == "write":
        write(asked.folder, asked.key, asked.seed, tuple(asked.size))
    else:
        print(score(json.loads(asked.key.read_bytes()), asked.answers.read_text("utf-8-sig")))


if __name__ == "__main__":
    main()
