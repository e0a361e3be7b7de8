"""What is offered after a win: a recruit, or a relic that has a price."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import astuple, dataclass
from random import Random

from game.expedition.armies import joined, points
from game.expedition.relics import MILD, PRICES, of_use_to
from game.expedition.sites import Site
from rules.catalogue import RELICS

_RECRUITS = {  # by act
    1: ("N", "B", "PP", "PPP"),
    2: ("N", "B", "NP", "BP", "PPP"),
    3: ("R", "NP", "BP"),
}
_FOR_A_FULL_ARMY = "R", "Q"
_OFFERS = 3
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
    earlier: Sequence[Offer],
    rng: Random,
) -> tuple[Offer, ...]:
    """Two relics that the army can use in `worlds`, the first adding to a build, and a recruit."""
    # Of a relic on either side, or of recruits.
    last_seen = {name: number for number, offer in enumerate(earlier) for name in astuple(offer)}

    def freshest_first(names: Iterable[str]) -> list[str]:
        return sorted(names, key=lambda name: (last_seen.get(name, -1), rng.random()))

    usable = freshest_first(name for name in of_use_to(army, worlds) if name not in owned)
    builds = {RELICS[name].build for name in owned}
    just_declined = {offer.relic for offer in earlier[-_OFFERS:]}
    kindred = [it for it in usable if RELICS[it].build in builds and it not in just_declined]
    offered = list(dict.fromkeys(kindred[:1] + usable))[: _OFFERS - 1]
    prices = freshest_first(name for name in MILD if name not in (*theirs, *offered))
    offers = [
        Offer(relic=name, enemy_relic=prices.pop(0))
        if name not in PRICES and len(theirs) < _MOST_ENEMY_RELICS and prices
        else Offer(relic=name, enemy_recruits=PRICES.get(name, "P"))
        for name in offered
    ]
    recruits = (*freshest_first(_RECRUITS[site.act]), *_FOR_A_FULL_ARMY)
    recruit = next((each for each in recruits if _is_worth_taking(army, each)), recruits[-1])
    return (*offers, Offer(recruits=recruit))


def _is_worth_taking(army: str, recruits: str) -> bool:
    """It is not if so many must make room that little is gained."""
    return points(joined(army, recruits)) - points(army) >= min(points(recruits), points("N"))
