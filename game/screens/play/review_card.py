"""The review's card: each side's accuracy, and one mistake at a time."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from game.modes.mode import GameMode
from game.modes.prompts import Choice
from game.modes.reviewer import Reviewer, View
from game.modes.second_try import try_again
from game.screens.play import review_text
from game.speech.moves import short_move_words
from game.ui import paint
from game.ui.controls import Button, Label
from game.ui.text import BOLD
from game.ui.theme import Theme
from game.ui.widget import Column, Picture, Row, Widget, Wrap
from rules.position import SIDES, Side

NEXT = "Next mistake"  # the key of the button that takes the focus
_VIEWS: dict[View, str] = {"refutation": "Refutation", "better": "Better move"}
_MOVES_SHOWN = 7
_BUTTON = 26  # points


def _draw_progress(share: float, theme: Theme, surface: pygame.Surface, rect: pygame.Rect) -> None:
    paint.box(surface, rect, rect.height // 2, theme.button)
    paint.box(surface, rect.move_to(width=round(rect.width * share)), rect.height // 2, theme.focus)


def _side_button(reviewer: Reviewer, side: Side) -> Widget:
    label = f"{side.title()} {review_text.accuracy(reviewer, side)}".strip()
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
    words = Label(review_text.progress(reviewer), theme.muted, 12)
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
            Label(
                review_text.title(reviewer), theme.warning if is_blunder else theme.accent, 16, BOLD
            ),
            Label(review_text.place(reviewer), theme.muted, 12, align=1, wide=52),
            tight=True,
        ),
        Label(review_text.cost(reviewer), theme.muted, 12),
        Label(review_text.refutation(reviewer), size=13),
        Label(review_text.better(reviewer), size=13),
        Row(*views, gap=4),
        _line(mode),
        replace(button(again), size=_BUTTON),
    ]


def review_card(mode: GameMode, theme: Theme, button: Callable[[Choice], Button]) -> Widget:
    reviewer = mode.reviewer
    summary = (Label(review_text.summary(reviewer, side)) for side in SIDES)
    return Column(
        *_controls(reviewer),
        *(_mistake(mode, theme, button) if reviewer.mistake else summary),
        *_progress(reviewer, theme),
        gap=5,
        pad=8,
        fill=theme.card,
    ).quiet()
