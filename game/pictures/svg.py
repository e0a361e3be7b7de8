"""A drawing as SVG, in which the text stays text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from game.pictures import fonts
from game.pictures.credit import NOTICE
from game.pictures.drawing import Drawing, Path, Sprite, Text
from game.ui.theme import Colour

_FONTS = "Inter, Helvetica, Arial, sans-serif"
_ANCHORS = {0: "start", 0.5: "middle", 1: "end"}


def svg_of(drawing: Drawing, title: str) -> bytes:
    texts = [_text(item) for item in drawing.items if isinstance(item, Text)]
    parts = [
        f"<title>{escape(fonts.clean(title))}</title>",
        f"<metadata>{escape(NOTICE)}</metadata>",
        *_shapes(drawing),
        f'<g font-family="{_FONTS}">',
        *texts,
        "</g>",
    ]
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + _document(drawing, parts)


def shapes_of(drawing: Drawing) -> bytes:
    """All but the text."""
    return _document(drawing, _shapes(drawing))


def _document(drawing: Drawing, parts: Iterable[str]) -> bytes:
    width, height = round(drawing.size.real), round(drawing.size.imag)
    size = f'width="{width}" height="{height}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">'
    return "\n".join((opening, f'<rect {size} fill="#fff"/>', *parts, "</svg>\n")).encode()


def _shapes(drawing: Drawing) -> list[str]:
    return [
        _path(item) if isinstance(item, Path) else _sprite(item)
        for item in drawing.items
        if not isinstance(item, Text)
    ]


def _paint(colour: Colour | None) -> str:
    return f"#{bytes(colour).hex()}" if colour else "none"


def _path(path: Path) -> str:
    points = " ".join(f"{at.real:.2f},{at.imag:.2f}" for at in path.points.tolist())
    pen = f' stroke="{_paint(path.stroke)}" stroke-width="{path.width:.2f}" stroke-linejoin="round"'
    pen += f' stroke-dasharray="{path.dash:.2f} {path.dash:.2f}"' if path.dash else ""
    kind = "polygon" if path.is_closed else "polyline"
    return f'<{kind} points="{points}" fill="{_paint(path.fill)}"{pen if path.stroke else ""}/>'


@lru_cache(maxsize=256)
def _figure(svg: str) -> tuple[str, float]:
    """What is inside a sprite's file, less the names that may not be repeated, and its width."""
    opening, _, figure = svg.strip().removesuffix("</svg>").partition(">")
    side = re.findall(r'viewBox="0 0 (\d+)', opening)[0]
    return re.sub(r' (id|class)="[^"]*"', "", " ".join(figure.split())), float(side)


def _sprite(sprite: Sprite) -> str:
    (figure, side), (corner, _) = _figure(sprite.svg), sprite.bounds()
    place = f"translate({corner.real:.2f} {corner.imag:.2f}) scale({sprite.size / side:.4f})"
    return f'<g transform="{place}">{figure}</g>'


def _text(text: Text) -> str:
    place = f'x="{text.at.real:.2f}" y="{text.start.imag:.2f}" text-anchor="{_ANCHORS[text.align]}"'
    weight = ' font-weight="bold"' * text.is_bold
    look = f'font-size="{text.size:.2f}" fill="{_paint(text.colour)}"{weight}'
    return f"<text {place} {look}>{escape(text.words)}</text>"
