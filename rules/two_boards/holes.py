"""The option `holes`: tiles that are knocked out of both boards before the game begins."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from rules.board import Board
from rules.geometry import Tile
from rules.options import HOLES, NO_HOLES, Option
from rules.position import RulesError
from rules.words import quoted

MAX_HOLES_TEXT = 1000  # characters; every tile of the largest board takes about 400
_holed: WeakValueDictionary[tuple[Board, frozenset[Tile]], Board] = WeakValueDictionary()


def holes_option(world: Board) -> Option:
    about = "Tiles that are knocked out of both boards, such as c3+d4."
    read = partial(_canonical, world)
    return Option(HOLES, "Holes", {}, about, NO_HOLES, is_modifier=True, read=read)


def _canonical(world: Board, text: str) -> str:
    return format_holes(parse_holes(world, text))


def parse_holes(world: Board, text: str) -> frozenset[Tile]:
    """In any case and order, with pluses, commas or spaces. Less those that the world lacks."""
    if len(text) > MAX_HOLES_TEXT:
        raise RulesError(f"A list of holes has at most {MAX_HOLES_TEXT:,} characters.")
    tiles = re.findall(r"[^\s,+]+", text.lower())
    if len(tiles) == 1 and tiles[0] in (NO_HOLES, "off", "no", "false", "-"):
        return frozenset()
    if unknown := [tile for tile in tiles if tile not in world.crossings]:
        raise RulesError(f"The option holes lists tiles, such as c3+d4, not {quoted(unknown[0])}.")
    return frozenset(tiles) - world.holes


def in_order(tiles: Iterable[Tile]) -> list[Tile]:
    """By letter and then by number, so z2 comes before z10."""
    return sorted(tiles, key=lambda tile: (tile[0], len(tile), tile))


def format_holes(tiles: Iterable[Tile]) -> str:
    return "+".join(in_order(tiles)) or NO_HOLES


def with_holes(world: Board, tiles: frozenset[Tile]) -> Board:
    """Boards are compared by identity, so the same holes give the same one while it is in use."""
    if not tiles:
        return world
    return _holed.setdefault((world, tiles), replace(world.without(tiles), whole=world))


def holes_of(board: Board) -> dict[str, str]:
    """The option that makes this board from its world, if it needs one."""
    return {HOLES: format_holes(board.holes - board.whole.holes)} if board.whole else {}
