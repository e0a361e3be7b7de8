"""Which relics go to whom, and what each costs. The rules say what they do."""

from collections.abc import Collection

from game.expedition.armies import KINDS
from rules.catalogue import RELICS

BOSSES = [name for name, relic in RELICS.items() if relic.is_boss]
# The strongest relics give every enemy these pieces. Any other gives them one of the mildest.
PRICES = {"steed": "N", "double_vision": "P", "ricochet": "P", "switchback": "P", "bodyguard": "P"}
MILD = "latch", "master_key", "sidestep", "seam"
# An enemy on a deadly path has one of these, which are plain to see and suit any army.
ENEMY_RELICS = "spears", "march", "free_shift", "latch"


def of_use_to(army: str, worlds: Collection[str]) -> list[str]:
    """Those that the army can use in at least one of the worlds."""
    kinds = {"king", *map(KINDS.get, army)}
    return [
        name
        for name, relic in RELICS.items()
        if not relic.is_boss
        and (not relic.pieces or kinds.intersection(relic.pieces))
        and any(world in relic.worlds for world in worlds)
    ]


def options_for(white: Collection[str], black: Collection[str]) -> dict[str, str]:
    return {
        name: "black" if name not in white else "both" if name in black else "white"
        for name in (*white, *black)
    }
