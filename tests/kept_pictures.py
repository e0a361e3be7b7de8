"""Hundreds of tests open the same curved board, which is slow to draw finely. They share it."""

from collections import OrderedDict

from game.board.background_cache import _draw_at_rest

_MOST = 64
_pictures = OrderedDict()


def draw_at_rest(surface, shape, now):
    if not shape.bend:
        _draw_at_rest(surface, shape, now)
        return
    key = surface.size, shape.camera, shape.viewport, now._replace(rect=tuple(now.rect))
    if key in _pictures:
        _pictures.move_to_end(key)
        surface.blit(_pictures[key])
        return
    _draw_at_rest(surface, shape, now)
    _pictures[key] = surface.copy()
    if len(_pictures) > _MOST:
        _pictures.popitem(last=False)
