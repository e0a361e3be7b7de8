"""A drawing as PNG. pygame draws its shapes from their SVG, and Pillow writes the text."""

from functools import cache
from io import BytesIO

import pygame
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from game.pictures import fonts
from game.pictures.credit import NOTICE
from game.pictures.drawing import Drawing, Text
from game.pictures.svg import shapes_of

_INCHES = 7  # the width at which a word processor places it


def png_of(drawing: Drawing, title: str, *, is_grey: bool) -> bytes:
    """A unit of the drawing is a pixel."""
    shapes = pygame.image.load(BytesIO(shapes_of(drawing)), "svg")
    picture = Image.frombytes("RGB", shapes.size, pygame.image.tobytes(shapes, "RGB"))
    pen = ImageDraw.Draw(picture)
    font_of = cache(_font)
    for text in (item for item in drawing.items if isinstance(item, Text)):
        size = max(1, round(text.size, 1))
        runs = [
            (run if path else fonts.MISSING * len(run), font_of(path, size, text.is_bold))
            for run, path in fonts.runs(text.words)
        ]
        left = text.at.real - text.align * sum(font.getlength(run) for run, font in runs)
        for run, font in runs:
            pen.text((left, text.start.imag), run, text.colour, font, "ls")
            left += font.getlength(run)
    about, file = PngInfo(), BytesIO()
    about.add_text("Title", fonts.clean(title))
    about.add_text("Copyright", NOTICE)
    dots = picture.width / _INCHES
    picture.convert("L" if is_grey else "RGB").save(file, "png", pnginfo=about, dpi=(dots, dots))
    return file.getvalue()


def _font(path: str | None, size: float, is_bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path or fonts.INTER, size, layout_engine=ImageFont.Layout.BASIC)
    if is_bold and path == fonts.INTER:
        font.set_variation_by_name("SemiBold")
    return font
