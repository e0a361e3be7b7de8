"""The review's card and its words: each side's accuracy, and one mistake at a time."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.computer.chances import MISTAKE_SIGNS
from game.match.move_rows import move_number
from game.modes.mode import GameMode
from game.modes.prompts import Choice
from game.modes.reviewer import Reviewer, View
from game.modes.second_try import try_again
from game.speech.announcer import sentence
from game.speech.moves import short_move_words
from game.ui import paint
from game.ui.controls import Button, Label
from game.ui.text import BOLD
from game.ui.theme import Theme
from game.ui.widget import Column, Picture, Row, Widget, Wrap
from rules import Node
from rules.position import SHIFT, SIDES, Side, opponent
from rules.words import capitalised, counted, listed

Naming = Callable[[Node], str]
NEXT = "Next mistake"  # the key of the button that takes the focus
_VIEWS: dict[View, str] = {"refutation": "Refutation", "better": "Better move"}
_MOVES_SHOWN = 7
_BUTTON = 26  # points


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
        end = [reviewer.played, *reviewer.line_of("refutation")][-1].position
        if end.turn == mistake.side and not end.outcome(1):
            return f"{opponent(mistake.side).title()} cannot move, and misses a turn."
        return f"{falls}It ends the game."
    reply = name(reviewer.line_of("refutation")[len(mistake.rest_of_turn)])
    if advice.is_modest:
        return falls.strip() or f"The best reply is {reply}."
    return f"{falls}The reply is {reply}, which {advice.words}."


def better(reviewer: Reviewer, name: Naming = _san) -> str:
    assert reviewer.mistake
    advice = reviewer.mistake.better
    why = f", which {advice.words}" if advice.reasons else ""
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


def _draw_progress(share: float, theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    paint.box(surface, rect, rect.height // 2, theme.button)
    paint.box(surface, rect.move_to(width=round(rect.width * share)), rect.height // 2, theme.focus)


def _side_button(reviewer: Reviewer, side: Side) -> Widget:
    label = f"{side.title()} {accuracy(reviewer, side)}".strip()
    begin, is_on = partial(reviewer.begin_with, side), side == reviewer.side
    button = Button(label, begin, key=f"{side.title()}'s mistakes", on=is_on, size=_BUTTON)
    return button.captioned(button.key)


def _controls(reviewer: Reviewer) -> list[Widget]:
    """They come first, and so never move."""
    return [
        Row(*(_side_button(reviewer, side) for side in SIDES), gap=4),
        Row(
            Button("←", reviewer.previous, key="Previous mistake", size=_BUTTON),
            Button(NEXT, reviewer.next, primary=True, size=_BUTTON),
            Button("Close", reviewer.leave, key="Close the review", size=_BUTTON).captioned(
                "Close the review"
            ),
            gap=4,
            tight=True,
        ),
    ]


def _progress(reviewer: Reviewer, theme: Theme) -> list[Widget]:
    if reviewer.is_done:
        return []
    bar = Picture(5, partial(_draw_progress, reviewer.judged / len(reviewer.game.moves), theme))
    words = Label(progress(reviewer), theme.muted, 12)
    return [bar, words] if reviewer.is_waiting or not reviewer.mistake else [bar]


def _line(mode: GameMode) -> Widget | None:
    reviewer = mode.reviewer
    buttons = [
        Button(
            node.san,
            partial(mode.selection.show, node),
            key=f"line {step}",
            on=step == reviewer.steps_taken,
            size=24,
            group="line",
        ).captioned(short_move_words(node))
        for step, node in enumerate(reviewer.line[:_MOVES_SHOWN], start=1)
    ]
    return Wrap(*buttons) if buttons else None


def _mistake(
    mode: GameMode, theme: Theme, button: Callable[[Choice], Button]
) -> list[Widget | None]:
    reviewer = mode.reviewer
    is_blunder = reviewer.mistake and reviewer.mistake.name == "blunder"
    views = (
        Button(label, partial(reviewer.show, view), on=view == reviewer.view, size=_BUTTON)
        for view, label in _VIEWS.items()
    )
    again = Choice(
        "Try again from here", partial(try_again, mode), question=mode.leaving_question()
    )
    return [
        Row(
            Label(title(reviewer), theme.warning if is_blunder else theme.accent, 16, BOLD),
            Label(place(reviewer), theme.muted, 12, align=1, wide=52),
            tight=True,
        ),
        Label(cost(reviewer), theme.muted, 12),
        Label(refutation(reviewer), size=13),
        Label(better(reviewer), size=13),
        Row(*views, gap=4),
        _line(mode),
        replace(button(again), size=_BUTTON),
    ]


def review_card(mode: GameMode, theme: Theme, button: Callable[[Choice], Button]) -> Widget:
    reviewer = mode.reviewer
    summaries = [Label(summary(reviewer, side)) for side in SIDES]
    summaries += [Label(news, theme.accent, 13)] if (news := mode.coach.news()) else []
    return Column(
        *_controls(reviewer),
        *(_mistake(mode, theme, button) if reviewer.mistake else summaries),
        *_progress(reviewer, theme),
        gap=5,
        pad=8,
        fill=theme.card,
    ).quiet()
