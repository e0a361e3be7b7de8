"""A run: its state, and the steps that change it."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from random import Random
from typing import Literal, Self

from game.computer.solver import Solver
from game.expedition import armies
from game.expedition.armies import STARTING_ARMIES, StartingArmy
from game.expedition.offers import Offer, offers_for
from game.expedition.sites import GOALS, LIFE, STAGES, Site, sites_after
from rules import Game, GameTree, read_pgn
from rules.position import SIDES

SEEDS = range(10**9)  # a daily run's is beyond these, so that it cannot be rehearsed
MOVE_LIMIT = 24  # of the player's, in a fight
QUICK_WIN = 2  # moves; neither side may be able to force a win in so few
MOST_LIVES = 5
RANKS = {  # each has the hardships of those before it too
    1: "No hardship.",
    2: "Every enemy army has another pawn.",
    3: "Bosses play a level better.",
    4: "You set out with two lives.",
    5: "Every opponent plays a level better.",
}


@dataclass(frozen=True)
class Fight:
    site: Site
    fen: str
    options: dict[str, str]
    moves: tuple[str, ...] = ()
    moves_made: int = 0  # by the player
    result: Literal["", "won", "lost", "drawn", "resigned"] = ""

    @property
    def speed_bonus(self) -> int:
        return 10 * (MOVE_LIMIT - self.moves_made) * (self.result == "won")

    @property
    def score(self) -> int:
        return 100 * (self.site.act + self.site.danger) * (self.result == "won") + self.speed_bonus

    def game(self) -> Game:
        game = Game.start(self.site.world, self.fen, self.options)
        for move in self.moves:
            game = game.play(move)
        if game.outcome() or not self.result:
            return game
        # By the stored result, so that a file still opens if the rule for giving up changes.
        if self.result == "lost":
            return game.time_out("white")
        return game.resign("black" if self.result == "won" else "white")


def moves_made(game: Game) -> int:
    """By the player. A free shift, which does not end the turn, is not one."""
    return sum((one.turn, then.turn) == SIDES for one, then in pairwise(game.positions))


def points_to_take(game: Game) -> int | None:
    """Until the enemy gives up: it must be down to half of its army and half of the player's.

    It never does in a fight that has a goal besides mate, or nobody would play for the goal.
    """
    if any(name in game.options for goal in GOALS.values() for name in goal.options):
        return None
    start, now = game.positions[0], game.position
    most = min(armies.strength(start, "black"), armies.strength(now, "white")) // 2
    return max(0, armies.strength(now, "black") - most)


def _gives_up(game: Game) -> bool:
    """Only after its reply, and not while it gives check or threatens to win."""
    position = game.position
    if position.move_number <= QUICK_WIN + 1 or points_to_take(game) != 0 or position.in_check():
        return False
    return not Solver("black").is_forced(position.with_turn("black"), 1)


def judged(game: Game) -> Game:
    """Won if the enemy gives up, or lost on time if the player's last move has not won it."""
    if game.outcome() or game.turn == "black":
        return game
    if game.moves and game.positions[-2].turn == "black" and _gives_up(game):
        return game.resign("black")
    return game.time_out("white") if moves_made(game) >= MOVE_LIMIT else game


@dataclass(frozen=True)
class Run:
    """Immutable. It waits for a move while there is a `fight`, then for one of any `offers`, and
    otherwise for one of its `paths`.
    """

    seed: int
    rank: int
    starting_army: str
    lives: int
    army: str
    day: date | None = None  # if it is the daily run
    relics: tuple[str, ...] = ()
    enemy_relics: tuple[str, ...] = ()
    enemy_recruits: str = ""  # who join every enemy army
    fights: tuple[Fight, ...] = ()
    offers: tuple[Offer, ...] = ()
    earlier_offers: tuple[Offer, ...] = ()
    notes: str = ""  # the latest fight as PGN, if the player has annotated it

    @classmethod
    def start(cls, seed: int, rank: int = 1, army: StartingArmy = STARTING_ARMIES[0]) -> Self:
        return cls(seed, rank, army.name, 3 if rank < 4 else 2, army.pieces)

    @classmethod
    def daily(cls, day: date) -> Self:
        """Everybody has the same army, which may be one that they have not yet unlocked."""
        number = day.toordinal()
        army = STARTING_ARMIES[number % len(STARTING_ARMIES)]
        return replace(cls.start(len(SEEDS) + number, 1, army), day=day)

    # Where it stands

    @property
    def fight(self) -> Fight | None:
        return self.fights[-1] if self.fights and not self.fights[-1].result else None

    @property
    def route(self) -> tuple[Site, ...]:
        """A boss who has been fought twice is in it once."""
        return tuple({fight.site.stage: fight.site for fight in self.fights}.values())

    @property
    def is_won(self) -> bool:
        return len(self.route) == len(STAGES) and self.fights[-1].result == "won"

    @property
    def is_over(self) -> bool:
        return self.is_won or not self.lives

    @property
    def paths(self) -> tuple[Site, ...]:
        if self.is_over or self.fight or self.offers:
            return ()
        if self.fights and (last := self.fights[-1]).site.boss and last.result != "won":
            return (last.site,)
        return sites_after(self.seed, self.route)

    @property
    def next_sites(self) -> tuple[Site, ...]:
        """They are shown while the offers wait too, as they bear on that choice."""
        return sites_after(self.seed, self.route) if self.offers else self.paths

    @property
    def finishing_bonus(self) -> int:
        return (300 * self.lives + 20 * armies.points(self.army)) * self.is_won

    @property
    def score(self) -> int:
        return self.at_its_rank(sum(fight.score for fight in self.fights) + self.finishing_bonus)

    def at_its_rank(self, points: int) -> int:
        return points * (self.rank + 1) // 2

    def annotated_fight(self) -> GameTree:
        """The latest one. Raises ValueError if the notes are about another game."""
        game = self.fights[-1].game()
        if not self.notes:
            return GameTree(game)
        tree = next((record.tree() for record in read_pgn(self.notes)), None)
        if not tree or tree.game.positions != game.positions:
            raise ValueError("it has bad notes")
        return tree

    def enemy_at(self, site: Site) -> str:
        return armies.joined(site.army, self.enemy_recruits + "P" * (self.rank >= 2))

    def relics_at(self, site: Site) -> tuple[str, ...]:
        """The enemy's, with any boss's rule first."""
        return tuple(dict.fromkeys(filter(None, (site.boss, site.relic, *self.enemy_relics))))

    def level_at(self, site: Site) -> int:
        return site.level + (self.rank >= (3 if site.boss else 5))

    def line_to_share(self) -> str:
        acts: dict[int, str] = {}
        for fight in self.fights:
            acts[fight.site.act] = acts.get(fight.site.act, "") + "✗✓"[fight.result == "won"]
        which = f"of {self.day}" if self.day else f"{self.seed}, rank {self.rank}"
        end = "won" if self.is_won else f"lost at fight {len(self.route)} of {len(STAGES)}"
        return (
            f"Chess Without Borders, Expedition {which}, {self.starting_army}: "
            f"{' '.join(acts.values())} {end}, {self.score:,} points"
        )

    # Steps

    def entering(self, site: Site, start: Game) -> Self:
        fight = Fight(site, start.fen(), start.options)
        return replace(self, fights=(*self.fights, fight), notes="")

    def following(self, game: Game) -> Self:
        """With its fight as that game stands. Anything but a win costs a life, and no pieces."""
        moves = tuple(map(str, game.moves))
        fight = replace(self.fights[-1], moves=moves, moves_made=moves_made(game))
        if not (outcome := game.outcome()):
            return self._with(fight)
        if outcome.winner == "white":
            won = self._with(replace(fight, result="won"))
            return won._rewarded(armies.survivors(self.army, game))
        if outcome.reason == "resignation":
            fight = replace(fight, result="resigned")
        else:
            fight = replace(fight, result="lost" if outcome.winner else "drawn")
        return replace(
            self._with(fight),
            lives=self.lives - 1,
            army=armies.joined(self.army, armies.helper_for(self.army) * (self.lives > 1)),
        )

    def _with(self, fight: Fight) -> Self:
        return replace(self, fights=(*self.fights[:-1], fight))

    def _rewarded(self, survivors: str) -> Self:
        if self.is_won:
            return replace(self, army=survivors)
        site = self.fights[-1].site
        lives = min(MOST_LIVES, self.lives + (site.reward == LIFE))
        army = armies.joined(survivors, site.reward.replace(LIFE, ""))
        rng = Random(f"{self.seed} offers {[each.way for each in self.route]}")
        worlds = {path.world for path in sites_after(self.seed, self.route)}
        offers = offers_for(
            site, army, worlds, self.relics, self.enemy_relics, self.earlier_offers, rng
        )
        return replace(self, lives=lives, army=army, offers=offers)

    def taking(self, offer: Offer) -> Self:
        return replace(
            self,
            offers=(),
            earlier_offers=self.earlier_offers + self.offers,
            army=armies.joined(self.army, offer.recruits),
            relics=(*self.relics, *filter(None, [offer.relic])),
            enemy_relics=(*self.enemy_relics, *filter(None, [offer.enemy_relic])),
            enemy_recruits=self.enemy_recruits + offer.enemy_recruits,
        )
