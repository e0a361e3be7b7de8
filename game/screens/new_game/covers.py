"""The pictures on New game's cards: a rule set's board, the players and a clock."""

import cmath
import math
from functools import cache, lru_cache

import pygame

import sprites
from game.match.clock import TimeControl
from game.screens.position_diagram import PositionDiagram
from game.ui import paint
from game.ui.picture_card import Painter
from game.ui.theme import Colour, Style, mix
from rules import Game
from rules.position import Side
from rules.rule_set import RuleSet

_FINER = 3  # a dial is drawn at this many times its size, for smooth edges


@cache
def board_cover(rule_set: RuleSet) -> Painter:
    position = Game.start(rule_set.id, rule_set.cover or None).position
    if not rule_set.cover:  # every world starts on the same flat board
        position = position.in_other_geometry() or position
    return PositionDiagram(rule_set, position, cover=True).picture


@lru_cache(maxsize=8)
def faces(
    computers: tuple[Side, ...],
    side: int,
    style: Style,
    backdrop: Colour,
    emblems: tuple[str, str] = ("", ""),
) -> pygame.Surface:
    """A robot for each side that the computer has, and an emblem or a king for each person."""
    theme, size = style.theme, side * 0.62
    picture = pygame.Surface((side, side), 0, 32)
    picture.fill(backdrop)
    for colour, plate, robot, corner in (
        ("black", theme.light, theme.dark, 1 - 1j),
        ("white", theme.dark, theme.light, -1 + 1j),
    ):
        at = (1 + 1j) * side / 2 + corner * side * 0.18
        paint.stamp(picture, sprites.mark("disc", size, theme.outline), at)
        paint.stamp(picture, sprites.mark("disc", size * 0.94, plate), at)
        if colour in computers:
            paint.stamp(picture, sprites.mark("computer", size * 0.66, robot), at)
        elif emblem := emblems[colour == "black"]:
            paint.stamp(picture, sprites.player(emblem, size), at)
        else:
            paint.stamp(picture, sprites.piece(colour, "king", size * 0.72), at)
    return picture


@lru_cache(maxsize=32)
def dial(control: TimeControl | None, side: int, style: Style, backdrop: Colour) -> pygame.Surface:
    """A clock's face, with each player's minutes shaded. With no clock, it is faint and bare."""
    theme, size = style.theme, side * _FINER
    picture = pygame.Surface((size, size), pygame.SRCALPHA, 32)
    picture.fill((*backdrop, 0))
    centre, radius = (1 + 1j) * size / 2, size * 0.45

    def at(minutes: float, reach: float) -> tuple[float, float]:
        return paint.xy(centre - 1j * cmath.rect(radius * reach, minutes * math.tau / 60))

    face, ink = theme.light, theme.edge
    if not control:
        face, ink = backdrop, mix(backdrop, theme.muted, 0.7)
    pygame.draw.circle(picture, theme.horizon if control else ink, paint.xy(centre), radius)
    pygame.draw.circle(picture, face, paint.xy(centre), radius * 0.9)
    if control:
        minutes = min(60, control.seconds / 60)
        arc = [at(minutes * step / 90, 0.9) for step in range(91)]
        pygame.draw.polygon(picture, theme.wall, [paint.xy(centre), *arc])
        hand = at(minutes, 0.8), at(minutes + 15, 0.06), at(minutes - 15, 0.06)
        pygame.draw.polygon(picture, ink, hand)
    for hour in range(12):
        pygame.draw.circle(picture, ink, at(5 * hour, 0.76), radius * (0.035 if hour % 3 else 0.06))
    pygame.draw.circle(picture, ink, paint.xy(centre), radius * 0.1)
    return pygame.transform.smoothscale(picture, (side, side))
