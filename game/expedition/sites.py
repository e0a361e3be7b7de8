"""The map: a tree of sites, in which the seed and the route so far decide what lies ahead."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from game.expedition.armies import enemy_army
from game.expedition.relics import BOSSES, ENEMY_RELICS
from game.training.ladder import LADDER

OPPONENTS = {each.id: each for each in LADDER}
_OTHERS, _LEADERS = list(OPPONENTS)[:-4], list(OPPONENTS)[-4:]  # only the last four are bosses
WAYS = range(-2, 3)  # from a hard right to a hard left
LIFE = "life"
INNER_WORLDS = "pocket", "torus", "klein"  # where the armies start on the inner 6x6
_REWARDS = (("P",), ("N", "B", "PP"), ("R", LIFE))  # by danger
_BOSS_REWARDS = "R", "BN", LIFE
_STRENGTH_PER_DANGER = 2
# By act. On the last act's open boards, three checks would often end a boss in three moves.
_BOSS_GOALS = {1: ("mate", "checks", "home"), 2: ("mate", "checks", "home"), 3: ("mate", "home")}
_CORES = {"scorched_earth": "QP", "hydra": "NPP"}  # what a boss needs for its rule
_HYDRA_PAWNS = 2  # each is one more piece to take, so with more the fight drags
_CARVINGS = ("c4 f5", "f4 c5", "b4 b5 g4 g5", "c4 c5 f4 f5", "d4 e5", "e4 d5", "b4 c4 f5 g5")


class Goal(NamedTuple):
    """Mate, or leaving a bare king, wins any fight."""

    name: str
    sentence: str
    options: Mapping[str, str]
    odds: float  # by which the enemy's strength is multiplied
    not_on: tuple[str, ...] = ()
    most_pawns: int = 5  # of the enemy's; hunting down many would be a chore


GOALS = {
    "mate": Goal("Mate", "Give mate, or make them give up.", {}, 0.8, most_pawns=3),
    "checks": Goal("Three checks", "Give three checks before they do.", {"checks": "3"}, 1.2),
    "hill": Goal(
        "The hill",
        "Bring your king to a star before they do.",
        {"hill": "on"},
        1.2,
        ("pocket", "carved", "torus", "klein"),  # their kings start two steps from it
    ),
    "home": Goal(
        "A pawn home",
        "Promote a pawn before they do: on the far rank, or where its line ends in their half.",
        {"home": "both"},
        1,
    ),
    "outlast": Goal(
        "Outlast",
        "Have your king and the stronger army off the rim when it falls.",
        {"outlast": "on"},
        1.3,
        ("torus", "klein"),  # their armies start clear of the rim
    ),
}


class Stage(NamedTuple):
    act: int
    strength: int  # of the enemy's army on the safest path, in pawns
    level: int
    worlds: tuple[str, ...]
    is_boss: bool = False


_POCKET, _CARVED = "pocket", "carved"
_NEAR, _FAR = (_CARVED, "cylinder", "mobius"), ("torus", "klein", "sphere")
STAGES = (
    Stage(1, 4, 1, (_POCKET,)),
    Stage(1, 5, 1, (_POCKET, _CARVED)),
    Stage(1, 6, 1, (_POCKET, _CARVED), is_boss=True),
    Stage(2, 9, 2, _NEAR),
    Stage(2, 11, 2, _NEAR),
    Stage(2, 13, 3, _NEAR, is_boss=True),
    Stage(3, 18, 3, _FAR),
    Stage(3, 24, 3, _FAR, is_boss=True),
)


@dataclass(frozen=True)
class Site:
    """A fight as the map shows it, before its pieces are placed."""

    stage: int  # from 0
    way: int  # from the site before it
    opponent: str
    level: int
    army: str
    world: str  # a rule set's id
    goal: str
    danger: int  # 0 to 2
    reward: str  # pieces or LIFE
    starts_curved: bool = False
    holes: tuple[str, ...] = ()
    relic: str = ""  # which the enemy has for this fight
    boss: str = ""  # the boss's rule

    @property
    def act(self) -> int:
        return STAGES[self.stage].act


def _spread(rng: Random, choices: Sequence[str], count: int) -> list[str]:
    """As unlike each other as they can be."""
    return (rng.sample(choices, len(choices)) * count)[:count]


@lru_cache(maxsize=1024)
def sites_after(seed: int, route: tuple[Site, ...]) -> tuple[Site, ...]:
    """From left to right. No opponent or boss is met twice."""
    if (number := len(route)) == len(STAGES):
        return ()
    stage, rng = STAGES[number], Random(f"{seed} sites {[site.way for site in route]}")
    ways = (1, -1) if stage.is_boss or (number and rng.random() < 0.2) else (2, 0, -2)
    met = {name for site in route for name in (site.opponent, site.boss)}
    unmet = [name for name in (_LEADERS if stage.is_boss else _OTHERS) if name not in met]
    opponents = rng.sample(unmet[:5], len(ways))
    worlds = _spread(rng, stage.worlds, len(ways))
    bosses = _spread(rng, [name for name in BOSSES if name not in met], len(ways))
    dangers = [1, 1] if stage.is_boss else rng.sample(range(len(_REWARDS)), len(ways))
    prizes = _spread(rng, _BOSS_REWARDS, len(ways))
    sites: list[Site] = []
    for way, opponent, world, boss, danger, prize in zip(
        ways, opponents, worlds, bosses, dangers, prizes, strict=True
    ):
        goal = _goal(stage, world, {site.goal for site in (*route[-1:], *sites)}, rng)
        boss = boss if stage.is_boss else ""
        strength = round((stage.strength + _STRENGTH_PER_DANGER * danger) * GOALS[goal].odds)
        style, core = OPPONENTS[opponent].style, _CORES.get(boss, "PP")
        most_pawns = _HYDRA_PAWNS if boss == "hydra" else GOALS[goal].most_pawns
        army = enemy_army(strength, style, core, most_pawns, rng)
        reward = prize if stage.is_boss else rng.choice(_REWARDS[danger])
        site = Site(
            stage=number,
            way=way,
            opponent=opponent,
            level=stage.level,
            army=army,
            world=_POCKET if world == _CARVED else world,
            goal=goal,
            danger=danger,
            reward="" if stage is STAGES[-1] else reward,
            # The other worlds look like any board until they are curved.
            starts_curved=world not in (_POCKET, _CARVED) or (bool(number) and rng.random() < 0.5),
            holes=tuple(rng.choice(_CARVINGS).split()) if world == _CARVED else (),
            relic=rng.choice(ENEMY_RELICS) if danger == 2 and number else "",
            boss=boss,
        )
        sites.append(site)
    return tuple(sites)


def _goal(stage: Stage, world: str, taken: Collection[str], rng: Random) -> str:
    """Unlike those of the last fight and of the paths beside it, if there is such a one."""
    suited = _BOSS_GOALS[stage.act] if stage.is_boss else GOALS
    fresh = [name for name in suited if name not in taken and world not in GOALS[name].not_on]
    return rng.choice(fresh or ["mate"])
