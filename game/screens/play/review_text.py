"""The words of a review, for its card and for speech."""

from collections import Counter
from collections.abc import Callable

from game.computer.chances import MISTAKE_SIGNS
from game.match.move_rows import move_number
from game.modes.reviewer import Reviewer
from game.speech.announcer import sentence
from game.speech.moves import short_move_words
from rules import Node
from rules.position import SHIFT, SIDES, Side
from rules.words import capitalised, counted, listed

Naming = Callable[[Node], str]


def _san(node: Node) -> str:
    return "a shift" if node.move == SHIFT else node.san


def accuracy(reviewer: Reviewer, side: Side) -> str:
    """Empty until the whole game has been judged, or if the side had no choice that mattered."""
    share = reviewer.accuracy(side) if reviewer.is_done else None
    return "" if share is None else f"{share:.0%}"


def progress(reviewer: Reviewer) -> str:
    work = "Looking for the next mistake" if reviewer.is_waiting else "Looking for mistakes"
    return f"{work}: {reviewer.judged / len(reviewer.game.moves):.0%}"


def summary(reviewer: Reviewer, side: Side) -> str:
    counts = Counter(each.name for each in reviewer.mistakes(side))
    found = [counted(counts[name], name) for name in MISTAKE_SIGNS if counts[name]]
    errors = (listed(found) if found else "no mistakes") + " so far" * (not reviewer.is_done)
    share = accuracy(reviewer, side)
    return f"{side.title()} {f'played with {share} accuracy, and ' * bool(share)}made {errors}."


def title(reviewer: Reviewer) -> str:
    assert reviewer.mistake
    played = reviewer.played
    return f"{move_number(played)} {played.san}{MISTAKE_SIGNS[reviewer.mistake.name]}"


def place(reviewer: Reviewer) -> str:
    assert reviewer.mistake
    own = reviewer.mistakes(reviewer.mistake.side)
    return f"{own.index(reviewer.mistake) + 1} of {len(own)}"


def cost(reviewer: Reviewer, subject: str = "That") -> str:
    assert reviewer.mistake
    mistake = reviewer.mistake
    verdict = reviewer.verdicts[mistake.ply - 1]
    chances = f"from {verdict.best:.0%} to {verdict.played:.0%}"
    return f"{subject} was a {mistake.name}. {mistake.side.title()}'s chances fell {chances}."


def refutation(reviewer: Reviewer, name: Naming = _san) -> str:
    assert reviewer.mistake
    mistake, advice = reviewer.mistake, reviewer.mistake.refutation
    falls = f"It leaves the {mistake.left_to_fall} to fall. " * bool(mistake.left_to_fall)
    if not advice:
        return f"{falls}It ends the game."
    reply = name(reviewer.line_of("refutation")[len(mistake.rest_of_turn)])
    if advice.is_modest:
        return falls.strip() or f"The best reply is {reply}."
    return f"{falls}The reply is {reply}, which {advice.words}."


def better(reviewer: Reviewer, name: Naming = _san) -> str:
    assert reviewer.mistake
    advice = reviewer.mistake.better
    why = "" if advice.is_modest else f", which {advice.words}"
    return f"Better was {name(reviewer.line_of('better')[0])}{why}."


def spoken(reviewer: Reviewer) -> str:
    """What is said when the card turns to something new."""
    if not reviewer.mistake:
        lines = (summary(reviewer, side) for side in SIDES)
        return sentence("Review", *(lines if reviewer.is_done else [progress(reviewer)]))
    if reviewer.view == "better":
        return better(reviewer, short_move_words)
    return sentence(
        f"Mistake {place(reviewer)} for {reviewer.side.title()}",
        cost(reviewer, capitalised(short_move_words(reviewer.played))),
        refutation(reviewer, short_move_words),
        better(reviewer, short_move_words),
    )
