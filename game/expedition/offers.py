"""What is offered after a win: a recruit, or a relic that has a price."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random

from game.expedition.armies import joined, points
from game.expedition.relics import MILD, PRICES, of_use_to
from game.expedition.sites import Site
from rules.catalogue import RELICS

_RECRUITS = {1: ("N", "B", "PP"), 2: ("N", "B", "PP"), 3: ("R", "NP", "BP")}  # by act
_FOR_A_FULL_ARMY = "R"
_MOST_ENEMY_RELICS = 3  # any more would be too many to bear in mind


@dataclass(frozen=True)
class Offer:
    recruits: str = ""
    relic: str = ""
    enemy_recruits: str = ""  # for the rest of the run, as is the next
    enemy_relic: str = ""


def offers_for(
    site: Site,
    army: str,
    worlds: Collection[str],
    owned: Collection[str],
    theirs: Collection[str],
    rng: Random,
) -> tuple[Offer, ...]:
    """Two relics that the army can use in `worlds`, the first adding to a build, and a recruit."""
    usable = [name for name in of_use_to(army, worlds) if name not in owned]
    rng.shuffle(usable)
    builds = {RELICS[name].build for name in owned}
    kindred = [name for name in usable if RELICS[name].build in builds]
    offered = list(dict.fromkeys(kindred[:1] + usable))[:2]
    prices = [name for name in MILD if name not in (*theirs, *offered)]
    rng.shuffle(prices)
    offers = [
        Offer(relic=name, enemy_relic=prices.pop())
        if name not in PRICES and len(theirs) < _MOST_ENEMY_RELICS and prices
        else Offer(relic=name, enemy_recruits=PRICES.get(name, "P"))
        for name in offered
    ]
    recruits = [each for each in _RECRUITS[site.act] if points(joined(army, each)) > points(army)]
    return (*offers, Offer(recruits=rng.choice(recruits or [_FOR_A_FULL_ARMY])))
