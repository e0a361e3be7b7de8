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
    font_of = cache(
        lambda path, size: ImageFont.truetype(path, size, 0, "", ImageFont.Layout.BASIC)
    )
    for text in (item for item in drawing.items if isinstance(item, Text)):
        at, stroke = text.start, text.size * fonts.BOLD_STROKE / 2 * text.is_bold
        for run, path in fonts.runs(text.words):
            font = font_of(path or fonts.INTER, max(1, round(text.size, 1)))
            shown = run if path else fonts.MISSING * len(run)
            pen.text((at.real, at.imag), shown, text.colour, font, "ls", stroke_width=stroke)
            at += font.getlength(shown)
    about, file = PngInfo(), BytesIO()
    about.add_text("Title", fonts.clean(title))
    about.add_text("Copyright", NOTICE)
    dots = picture.width / _INCHES
    picture.convert("L" if is_grey else "RGB").save(file, "png", pnginfo=about, dpi=(dots, dots))
    return file.getvalue()
