"""How the play screen divides the window.

There are three parts: the big board, the game (players, cards and moves), and the small boards with
the Shift button. A wide window has a column for each. In any other, two of them share a panel.
"""

from typing import NamedTuple

import pygame

from game.board.layout.grid import MARGIN
from game.board.shape import Viewport
from game.ui.theme import Style

BADGE = 36  # points across
CAPTION = 20  # points above a small board, where there is room to name it
_MARGIN, _PAD = 8, 4  # points outside a panel, and inside it
_HEADER, _ADVICE = 38, 66  # points above and below the big board
_SHIFT, _SMALL_SHIFT = 104, 62
_GAME_COLUMN, _WIDEST_GAME_COLUMN = 244, 330
_LARGEST_SMALL_BOARD = 420
_LEAST_SHARE = 0.9  # of the size that the big board could have, for there to be three columns
_STUDY_HEIGHT = 470  # points that study needs; the small boards make way if they would take more


class Areas(NamedTuple):
    header: pygame.Rect
    board: pygame.Rect
    advice: pygame.Rect
    game: pygame.Rect
    panels: list[pygame.Rect]  # the last is the one that a dialog may cover
    small_boards: list[pygame.Rect]
    shift: pygame.Rect | None = None
    has_captions: bool = False

    @property
    def panel(self) -> pygame.Rect:
        return self.panels[-1]


def divide(window: pygame.Rect, style: Style, small_boards: int, *, study: bool = False) -> Areas:
    """With `study`, the boards of a cramped window give room to the move list."""
    px = style.px
    room = window.inflate(-2 * px(_MARGIN), -2 * px(_MARGIN))
    tallest = window.height - px(_HEADER + _ADVICE)
    if small_boards and (areas := _three_columns(window, style, small_boards)):
        return areas
    if is_landscape := window.width > window.height:
        wanted = room.width - tallest - px(_MARGIN) if small_boards else window.width * 0.3
        width = round(max(px(280), min(wanted, px(480 if small_boards else 400))))
        panel = room.move_to(width=width, right=room.right)
        middle = window.move_to(width=panel.left)
    else:
        below = min(px(_STUDY_HEIGHT), window.height // 2) if study else 0
        height = min(window.width + px(_HEADER + _ADVICE), window.height - max(below, px(290)))
        middle = window.move_to(height=height)
        panel = room.move_to(height=room.bottom - height, bottom=room.bottom)
    inner = panel.inflate(-2 * px(_PAD), -2 * px(_PAD))
    if not small_boards:
        return Areas(*_stage(middle, style), inner, [panel], [])
    if is_landscape:
        side = min(inner.width // small_boards, inner.height // 3)
        if study and inner.height - side - px(_SMALL_SHIFT) < px(_STUDY_HEIGHT):
            side = 0
        pictures, game = _cut_top(inner, side + px(_SMALL_SHIFT))
        row, shift = _cut_top(pictures, side)
    else:
        game, pictures = _cut_left(inner, inner.width // 2 if study else inner.width * 2 // 5)
        side = min(pictures.width // small_boards, pictures.height - px(_SMALL_SHIFT))
        row, shift = _cut_top(pictures, max(side, pictures.height - px(_SHIFT)))
    width = row.width // small_boards
    boards = [row.move_to(width=width).move(width * place, 0) for place in range(small_boards)]
    return Areas(*_stage(middle, style), game, [panel], boards, shift)


def _three_columns(window: pygame.Rect, style: Style, small_boards: int) -> Areas | None:
    """None if the big board would suffer."""
    px = style.px
    room = window.inflate(-2 * px(_MARGIN), -2 * px(_MARGIN))
    tallest, pad = window.height - px(_HEADER + _ADVICE), px(_PAD)
    side = (room.height - 2 * pad - px(_SHIFT) - px(_PAD)) // small_boards - px(CAPTION)
    right = min(side, px(_LARGEST_SMALL_BOARD)) + 2 * pad
    spare = room.width - right - 2 * pad
    if spare - px(_GAME_COLUMN) < tallest * _LEAST_SHARE:
        return None
    left = max(px(_GAME_COLUMN), min(spare - tallest - 6 * pad, px(_WIDEST_GAME_COLUMN)))
    game, pictures = room.move_to(width=left), room.move_to(width=right, right=room.right)
    middle = window.move_to(left=game.right, width=pictures.left - game.right)
    inner = pictures.inflate(-2 * pad, -2 * pad)
    column, shift = _cut_top(inner, inner.height - px(_SHIFT))
    step = (column.height - pad) // small_boards
    first = column.move_to(height=step - px(CAPTION), top=column.top + px(CAPTION))
    boards = [first.move(0, step * place) for place in range(small_boards)]
    stage = _stage(middle, style)
    return Areas(*stage, game.inflate(-2 * pad, -2 * pad), [game, pictures], boards, shift, True)


def _stage(column: pygame.Rect, style: Style) -> tuple[pygame.Rect, pygame.Rect, pygame.Rect]:
    """The big board, between its header and its advice."""
    header, rest = _cut_top(column.inflate(-2 * style.px(_PAD), 0), style.px(_HEADER))
    return header, *_cut_top(rest, rest.height - style.px(_ADVICE))


def _cut_top(rect: pygame.Rect, height: int) -> tuple[pygame.Rect, pygame.Rect]:
    rest = pygame.Rect(rect.left, rect.top + height, rect.width, rect.height - height)
    return rect.move_to(height=height), rest


def _cut_left(rect: pygame.Rect, width: int) -> tuple[pygame.Rect, pygame.Rect]:
    rest = pygame.Rect(rect.left + width, rect.top, rect.width - width, rect.height)
    return rect.move_to(width=width), rest


def viewport_of(board: pygame.Rect, style: Style) -> Viewport:
    """The largest disk and grid that the big board's area holds."""
    gap, badge = style.px(4), style.px(BADGE)
    outer = max(4, min(board.size) / 2 - gap)
    radius, half_side = max(4, outer - badge * 1.28), max(8, (outer - gap) / (1 + MARGIN))
    room = complex(max(16, board.width - 3 * gap), max(16, board.height - gap))
    sizes = radius, half_side, badge, radius + badge * 0.72, outer
    return Viewport(complex(*board.center), *sizes, room=room)
