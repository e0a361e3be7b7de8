"""Which relics go to whom, and what each costs. The rules say what they do."""

from collections.abc import Collection

from game.expedition.armies import KINDS
from rules.catalogue import RELICS

BOSSES = [name for name, relic in RELICS.items() if relic.is_boss]
# A relic in this table costs so many pieces for every enemy. Any other costs them a relic.
PRICES = {"steed": "P", "double_vision": "P"}
# Those that an enemy may have: they are plain to see, and suit any army on any world.
ENEMY_RELICS = "latch", "master_key", "sidestep", "spears", "march", "bodyguard"


def of_use_to(army: str) -> list[str]:
    kinds = {"king", *map(KINDS.get, army)}
    return [
        name
        for name, relic in RELICS.items()
        if not relic.is_boss and (not relic.pieces or kinds.intersection(relic.pieces))
    ]


def options_for(white: Collection[str], black: Collection[str]) -> dict[str, str]:
    return {
        name: "black" if name not in white else "both" if name in black else "white"
        for name in (*white, *black)
    }
