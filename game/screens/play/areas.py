"""How the play screen divides the window."""

from typing import NamedTuple

import pygame

from game.board.layouts import MARGIN
from game.board.shape import Frame
from game.ui.theme import Style

SIGN = (128, 56)  # points kept for the sign in each top corner of the stage
BADGE = 36


class Areas(NamedTuple):
    stage: pygame.Rect  # the big board and the signs
    status: pygame.Rect
    panel: pygame.Rect
    players: pygame.Rect  # with the small board between them
    controls: pygame.Rect
    frame: Frame


def divide(window: pygame.Rect, style: Style, *, two_boards: bool = True) -> Areas:
    px = style.px
    margin, pad = px(10), px(8)
    if window.width > window.height:
        width = round(max(px(296), min(window.width * 0.3, px(420))))
        panel = pygame.Rect(
            window.right - width - margin, margin, width, window.height - 2 * margin
        )
        stage = pygame.Rect(0, 0, panel.left - px(4), window.height)
        inner = panel.inflate(-2 * pad, -2 * pad)
        room = min(inner.width + px(64), round(inner.height * 0.44)) if two_boards else px(74)
        players, controls = _cut_top(inner, room)
    else:
        stage = window.move_to(height=min(window.width + px(40), window.height - px(290)))
        panel = pygame.Rect(margin, stage.bottom, window.width - 2 * margin, 0)
        panel.height = window.bottom - margin - panel.top
        inner = panel.inflate(-2 * pad, -2 * pad)
        if two_boards:
            players = inner.move_to(width=min(inner.height - px(40), round(inner.width * 0.44)))
            controls = pygame.Rect(players.right + pad, inner.top, 0, inner.height)
            controls.width = inner.right - controls.left
        else:
            players, controls = _cut_top(inner, px(38))  # the two side by side
    stage.height -= px(30)
    status = pygame.Rect(stage.bottomleft, (stage.width, px(30)))
    return Areas(stage, status, panel, players, controls, _frame(stage, style))


def _cut_top(rect: pygame.Rect, height: int) -> tuple[pygame.Rect, pygame.Rect]:
    rest = pygame.Rect(rect.left, rect.top + height, rect.width, rect.height - height)
    return rect.move_to(height=height), rest


def _frame(stage: pygame.Rect, style: Style) -> Frame:
    """The largest disk and grid that keep clear of the signs."""
    sign_width, sign_height = map(style.px, SIGN)
    across, down, gap = stage.width / 2, stage.height / 2, style.px(6)
    to_sign = abs(complex(across - sign_width, down - sign_height))
    badge = style.px(BADGE)
    radius = min(across - gap, down - gap, to_sign) - badge * 1.28

    between_signs = min(across - sign_width, down - gap)
    below_signs = min(across - 2 * gap, down - sign_height / 2 - gap / 2)
    drop = 0 if between_signs >= below_signs else max(0, round(sign_height + below_signs - down))
    half_side = max(between_signs, below_signs) / (1 + MARGIN)
    room = complex(max(16, stage.width - 3 * gap), max(16, stage.height - sign_height - gap))
    sizes = max(radius, 4), max(half_side, 8), badge
    return Frame(complex(*stage.center), *sizes, drop, room, sign_height // 2)
