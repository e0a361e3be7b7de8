"""How the play screen divides the window."""

from typing import NamedTuple

import pygame

from game.board.layout.grid import MARGIN
from game.board.shape import Viewport
from game.ui.theme import Style

CORNER_TITLE = (128, 56)  # points kept for the title in each top corner, beside the big board
BADGE = 36
COUNTDOWN = 36  # points for its strip, at the top of the status area
_LINE, _TOOLS = 38, 88  # points for a player's line, and for the column of tools
_SMALLEST = 120  # points for a grid whose pieces can still be told apart
_STUDY_HEIGHT = 500  # points that a narrow panel needs for study, besides its small boards
_WIDE_PANEL = 470, 700  # the least width and height of a panel in two columns


class Areas(NamedTuple):
    board_area: pygame.Rect  # the big board and the titles in its corners
    status: pygame.Rect
    panel: pygame.Rect
    players: tuple[pygame.Rect, pygame.Rect]  # of the far side, and of the near one
    small_boards: list[pygame.Rect]
    controls: pygame.Rect
    viewport: Viewport
    # Only a wide panel has these. Otherwise they are part of the controls.
    tools: pygame.Rect | None = None
    lists: pygame.Rect | None = None


def divide(
    window: pygame.Rect,
    style: Style,
    small_boards: int,
    *,
    countdown: bool = False,
    study: bool = False,
) -> Areas:
    """With `study`, the small boards give up room to the move list."""
    px = style.px
    margin, line = px(10), px(_LINE)
    if landscape := window.width > window.height:
        # Small boards take all that a square big board leaves.
        wanted = window.width - window.height + px(24) if small_boards else window.width * 0.3
        width = round(
            max(px(272 if small_boards else 296), min(wanted, px(530 if small_boards else 420)))
        )
        panel = pygame.Rect(
            window.right - width - margin, margin, width, window.height - 2 * margin
        )
        board_area = pygame.Rect(0, 0, panel.left - px(4), window.height)
    else:
        board_area = window.move_to(height=min(window.width + px(40), window.height - px(290)))
        panel = pygame.Rect(margin, board_area.bottom, window.width - 2 * margin, 0)
        panel.height = window.bottom - margin - panel.top
    board_area, status = _cut_top(board_area, board_area.height - px(30 + COUNTDOWN * countdown))
    inner, tools, lists = panel.inflate(-px(16), -px(16)), None, None

    if not small_boards:
        top, controls = _cut_top(inner, 2 * line - px(2) if landscape else line)
        far, near = (
            _cut_top(top, top.height // 2) if landscape else _cut_left(top, top.width // 2)[::-1]
        )
        boards = []
    elif landscape and panel.width >= px(_WIDE_PANEL[0]) and panel.height >= px(_WIDE_PANEL[1]):
        top, rest = _cut_top(inner, line)
        near, far = _cut_left(top, top.width // 2)
        upper, lower = _cut_top(rest, min(rest.width - px(_TOOLS), rest.height * 11 // 20))
        medium, tools = _cut_left(upper, upper.width - px(_TOOLS))
        left, controls = _cut_left(lower, px(186))
        smallest, lists = _cut_top(left, left.width)
        boards = [medium, *_side_by_side(smallest, small_boards - 1)]
        if study:  # the tools, the cards and the foot of the list stay where they were
            lists, column = rest.move_to(width=left.width), _cut_left(medium, left.width)[1]
            height = column.height // small_boards
            boards = [
                column.move_to(height=height).move(0, height * n) for n in range(small_boards)
            ]
    else:
        if landscape:
            room = min(inner.width * 3 // 5, inner.height // 4, inner.width - px(_SMALLEST))
            if study and inner.height - room < px(_STUDY_HEIGHT):
                room = 0
            pictures, controls = _cut_top(inner, room + 2 * line)
        else:
            pictures, controls = _cut_left(inner, inner.width * 12 // 25)
        far, rest = _cut_top(pictures, line)
        between, near = _cut_top(rest, rest.height - line)
        medium, rest = _cut_left(between, min(between.height, between.width * 3 // 5))
        boards = [medium, *_side_by_side(rest, small_boards - 1)]
    players, viewport = (far, near), _viewport(board_area, style)
    return Areas(board_area, status, panel, players, boards, controls, viewport, tools, lists)


def _cut_top(rect: pygame.Rect, height: int) -> tuple[pygame.Rect, pygame.Rect]:
    rest = pygame.Rect(rect.left, rect.top + height, rect.width, rect.height - height)
    return rect.move_to(height=height), rest


def _cut_left(rect: pygame.Rect, width: int) -> tuple[pygame.Rect, pygame.Rect]:
    rest = pygame.Rect(rect.left + width, rect.top, rect.width - width, rect.height)
    return rect.move_to(width=width), rest


def _side_by_side(rect: pygame.Rect, count: int) -> list[pygame.Rect]:
    width = rect.width // max(1, count)
    return [rect.move_to(width=width).move(width * place, 0) for place in range(count)]


def _viewport(board_area: pygame.Rect, style: Style) -> Viewport:
    """The largest disk and grid that keep clear of the corner titles."""
    title_width, title_height = map(style.px, CORNER_TITLE)
    across, down, gap = board_area.width / 2, board_area.height / 2, style.px(6)
    to_title = abs(complex(across - title_width, down - title_height))
    badge = style.px(BADGE)
    outer = max(4, min(across - gap, down - gap, to_title))
    radius = max(4, outer - badge * 1.28)

    between = min(across - title_width, down - gap)
    below = min(across - 2 * gap, down - title_height / 2 - gap / 2)
    drop = 0 if between >= below else max(0, round(title_height + below - down))
    half_side = max(8, max(between, below) / (1 + MARGIN))
    room = complex(
        max(16, board_area.width - 3 * gap), max(16, board_area.height - title_height - gap)
    )
    sizes = radius, half_side, badge, radius + badge * 0.72, outer
    return Viewport(complex(*board_area.center), *sizes, drop, room, title_height // 2)
