"""A run's sites, offers and fights in words, for the screen and for speech."""

from collections import Counter

from game.expedition.armies import (
    MOST,
    helper_for,
    in_words,
    is_stronger_with,
    joined,
    strength,
    survivors,
    white_army,
    without,
)
from game.expedition.offers import Offer
from game.expedition.run import MOVE_LIMIT, RANKS, Fight, Run
from game.expedition.sites import GOALS, LIFE, OPPONENTS, STAGES, Site
from rules import Game
from rules.catalogue import RELICS, RULE_SETS
from rules.words import counted, listed

DANGERS = "Safe", "Risky", "Deadly"
_FEW_WORLDS = 2


def lives(count: int) -> str:
    return "1 life" if count == 1 else f"{count} lives"


def stage(site: Site) -> str:
    return f"Act {site.act}  ·  Fight {site.stage + 1} of {len(STAGES)}"


def opponent(site: Site) -> str:
    return OPPONENTS[site.opponent].name


def world(site: Site) -> str:
    return "Carved " * bool(site.holes) + RULE_SETS[site.world].name


def danger(site: Site) -> str:
    return "Boss" if site.boss else DANGERS[site.danger]


def reward(site: Site) -> str:
    return "a life" if site.reward == LIFE else in_words(site.reward) if site.reward else "victory"


def enemy_relic(name: str) -> str:
    return f"{RELICS[name].name}: {RELICS[name].said_of('their')}"


def own_relic(name: str) -> str:
    """Its sentence, and where it works if that is not everywhere."""
    relic = RELICS[name]
    where = listed(RULE_SETS[each].name for each in relic.worlds)
    return relic.sentence + f" Only on {where}." * (len(relic.worlds) <= _FEW_WORLDS)


def build(run: Run) -> str:
    """The kind of relic that the player has most of, if there are several."""
    kinds = Counter(RELICS[name].build for name in run.relics).most_common(1)
    return next((f"{kind.title()} build" for kind, count in kinds if count > 1), "")


def goal(site: Site, army: str) -> str:
    """What the player must do with that army."""
    if site.goal == "home" and "P" not in army:
        return "You have no pawn to promote, so stop theirs and give mate."
    return GOALS[site.goal].sentence + " Pieces that fall come back." * (site.goal == "outlast")


def twist(run: Run, site: Site) -> str:
    """The goal, and any rule that only this enemy has."""
    rule = site.boss or site.relic
    return goal(site, run.army) + (f" {enemy_relic(rule)}" if rule else "")


def path(run: Run, site: Site) -> str:
    holes = f", with holes on {listed(site.holes)}" if site.holes else ""
    return (
        f"{danger(site)}. {world(site)}{holes}. {twist(run, site)} "
        f"They have {in_words(run.enemy_at(site))}. Reward: {reward(site)}."
    )


def price(offer: Offer) -> str:
    if offer.enemy_relic:
        return f"Every enemy gains {enemy_relic(offer.enemy_relic)}"
    return f"Every enemy gains {in_words(offer.enemy_recruits)}." if offer.enemy_recruits else ""


def no_room(army: str, recruits: str) -> str:
    """Who has no place once the recruits have joined."""
    left_out = without(army + recruits, joined(army, recruits))
    if not left_out:
        return ""
    return f"Your king leads {MOST} at most, so {in_words(left_out)} must leave."


def ending(game: Game) -> str:
    """Why a fight is over, if the rules of its world did not end it."""
    outcome, position = game.outcome(), game.position
    if not outcome or outcome.reason not in ("resignation", "timeout"):
        return ""
    if outcome.winner == "white":
        left, had = (strength(each, "black") for each in (position, game.positions[0]))
        return f"They gave up: their army fell from {had} pawns' worth to {left}."
    is_retreat = outcome.reason == "resignation"
    return "You retreated." if is_retreat else f"Your {MOVE_LIMIT} moves ran out."


def points_won(before: Run, after: Run) -> str:
    gained, speed = after.score - before.score, after.at_its_rank(after.fights[-1].speed_bonus)
    if not gained:
        return ""
    return f"+{gained:,} ({speed} for speed)" if speed else f"+{gained:,} points"


def aftermath(before: Run, after: Run, game: Game) -> str:
    """What a fight has cost and brought."""
    fight = after.fights[-1]
    if after.is_won:
        bonus = after.at_its_rank(after.finishing_bonus)
        return f"You have won the Expedition! {bonus:,} of the points are for your lives and army."
    if after.is_over:
        return "That was your last life."
    if fight.result != "won":
        onward = "The boss still bars the way" if fight.site.boss else "You go on with no relic"
        helper = helper_for(before.army)
        sentences = [
            f"{onward}, and you have {lives(after.lives)} left.",
            f"Your army is restored{helper and f', with {in_words(helper)} to help you recover'}.",
            no_room(before.army, helper),
        ]
    else:
        kept = survivors(before.army, game)
        lost, on_board = without(before.army, kept), white_army(game.position.pieces().values())
        recruits = fight.site.reward.replace(LIFE, "")
        has_room = not recruits or is_stronger_with(kept, recruits)
        gain = f"{'gain' if has_room else 'have no room for'} {reward(fight.site)}"
        sentences = [
            f"You lost {in_words(lost) if lost else 'nothing'}, and you {gain}.",
            "A promoted pawn is a pawn again." * bool(without(on_board, kept)),
            no_room(kept, recruits) * has_room,
        ]
    return " ".join(filter(None, sentences))


def standing(run: Run) -> str:
    return (
        f"{lives(run.lives)}, {counted(run.score, 'point')}. Your king has {in_words(run.army)}."
        if run.army
        else f"{lives(run.lives)}, {counted(run.score, 'point')}."
    )


def name(run: Run) -> str:
    return f"Daily run of {run.day}" if run.day else f"Seed {run.seed}, rank {run.rank}"


def progress(run: Run) -> str:
    if run.is_over:
        return f"{'Won' if run.is_won else 'Over'}, with {run.score:,} points"
    site = (run.next_sites or run.route)[-1]
    return (
        f"Fight {site.stage + 1} of {len(STAGES)}  ·  {lives(run.lives)}  ·  {run.score:,} points"
    )


def fought(fight: Fight) -> str:
    site, moves = fight.site, counted(fight.moves_made, "move")
    return f"{opponent(site)}, {world(site)}, {GOALS[site.goal].name}: {fight.result} in {moves}."


def next_step(run: Run) -> str:
    if not run.is_won:
        return f"You reached fight {len(run.route)} of {len(STAGES)}."
    harder = RANKS.get(run.rank + 1)
    return f"Rank {run.rank + 1} is open. {harder}" if harder else "There is no harder rank."
