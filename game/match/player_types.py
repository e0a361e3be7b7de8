"""Who has each side of a local game, as `cwb play` names them and as a saved game keeps them."""

import os
from collections.abc import Mapping
from pathlib import PurePath

from game.errors import UserError
from rules import Game
from rules.position import SIDES, Side
from rules.words import quoted

HUMAN, RANDOM, UCI = "human", "random", "uci"
NAMES = {
    HUMAN: "Person",
    **{str(level): f"Computer {level}" for level in range(1, 9)},
    RANDOM: "Random moves",
    UCI: "UCI engine",
}


def plain_program(typed: str) -> str:
    """A program's name or path, as a file manager copies it or a shell would take it."""
    program = typed.strip().strip("\"'\u201c\u201d\u2018\u2019").strip()
    if os.sep == "/":
        program = program.replace("\\ ", " ")
    return os.path.expanduser(program)  # noqa: PTH111  (a Path would drop a leading "./")


def uci_can_play(game: Game) -> bool:
    return game.rules == "standard" and not game.options


def parse_player(text: str, game: Game) -> str:
    """One of NAMES, where `uci` goes on with a colon and the program."""
    kind, colon, program = text.strip().partition(":")
    kind, program = kind.strip().lower(), plain_program(program)
    if kind == UCI and not program:
        raise UserError("A UCI engine needs its program, like uci:stockfish.")
    if kind not in NAMES or (colon and kind != UCI):
        raise UserError(
            f"A player is human, a level from 1 to 8, random or uci:PROGRAM, not {quoted(text)}."
        )
    if kind == UCI and not uci_can_play(game):
        plain = ", with no options" * (game.rules == "standard")
        raise UserError(f"A UCI engine can play only the standard rule set{plain}.")
    return kind + colon + program


def player_name(who: str) -> str:
    kind, _, program = who.partition(":")
    return PurePath(program).stem or NAMES[kind]


def player_tags(side: Side, who: str) -> dict[str, str]:
    """They never name a program: opening somebody's file must not run what it says."""
    if who == HUMAN:
        return {}
    return {side.title(): player_name(who), f"{side.title()}Seat": who.partition(":")[0]}


def computer_sides(tags: Mapping[str, str]) -> dict[Side, str]:
    said = {side: tags.get(f"{side.title()}Seat", HUMAN).strip().lower() for side in SIDES}
    return {side: kind for side, kind in said.items() if kind in NAMES and kind != HUMAN}
