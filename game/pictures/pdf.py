"""Drawings as the pages of a PDF, in which the text stays text."""

from collections.abc import Iterable
from functools import cache
from xml.etree import ElementTree

from fpdf import FPDF
from fpdf.drawing import GraphicsContext
from fpdf.drawing_primitives import Transform
from fpdf.enums import StrokeCapStyle, StrokeJoinStyle, TextMode
from fpdf.svg import SVGObject

from game.pictures import fonts
from game.pictures.credit import NOTICE, PROGRAM
from game.pictures.drawing import Drawing, Path, Sprite, Text

# Of the text's size. An outline makes it bold, since cutting a weight out of Inter takes seconds.
_BOLD_STROKE = 0.035


def pdf_of(pages: Iterable[Drawing], title: str) -> bytes:
    """A unit of each drawing is a point."""
    document = _Document()
    document.set_title(fonts.clean(title))
    document.set_subject(NOTICE)
    document.set_creator(PROGRAM)
    for page in pages:
        document.add_drawing(page)
    return bytes(document.output())


def _hand_down_width(element: ElementTree.Element, width: str = "") -> None:
    """fpdf2 gives a width of 1 to a shape that names its stroke's colour but inherits its width."""
    if width := element.get("stroke-width", width):
        element.set("stroke-width", width)
    for child in element:
        _hand_down_width(child, width)


class _Document(FPDF):
    def __init__(self) -> None:
        super().__init__(unit="pt")
        self._families: dict[str, str] = {}  # by the font's file
        self._figure = cache(self._parse)

    def add_drawing(self, page: Drawing) -> None:
        self.add_page(format=(page.size.real, page.size.imag))
        with self.local_context(
            stroke_join_style=StrokeJoinStyle.ROUND, stroke_cap_style=StrokeCapStyle.BUTT
        ):
            for item in page.items:
                if isinstance(item, Path):
                    self._add_path(item)
                elif isinstance(item, Sprite):
                    self._add_sprite(item)
        for item in page.items:
            if isinstance(item, Text):
                with self.local_context():  # or the mode that makes one text bold would stay on
                    self._add_text(item)

    def _add_path(self, path: Path) -> None:
        if path.fill:
            self.set_fill_color(*path.fill)
        if path.stroke:
            self.set_draw_color(*path.stroke)
            self.set_line_width(path.width)
            self.set_dash_pattern(path.dash, path.dash)
        points = [(at.real, at.imag) for at in path.points.tolist()]
        style = "D" * bool(path.stroke) + "F" * bool(path.fill)
        self.polyline(points, polygon=path.is_closed, style=style)
        self.set_dash_pattern()

    @staticmethod
    def _parse(svg: str) -> GraphicsContext:
        """One point wide."""
        _hand_down_width(root := ElementTree.fromstring(svg))
        figure = SVGObject(ElementTree.tostring(root))
        return figure.transform_to_rect_viewport(1, 1, 1, ignore_svg_top_attrs=True)[2]

    def _add_sprite(self, sprite: Sprite) -> None:
        (corner, _), placed = sprite.bounds(), GraphicsContext()
        placed.transform = Transform.scaling(sprite.size).translate(corner.real, corner.imag)
        placed.add_item(self._figure(sprite.svg), clone=False)
        self.draw_path(placed, copy=False)

    def _add_text(self, text: Text) -> None:
        self.set_text_color(*text.colour)
        self.set_draw_color(*text.colour)
        self.set_line_width(text.size * _BOLD_STROKE)
        self.text_mode = TextMode.FILL_STROKE if text.is_bold else TextMode.FILL
        at = text.start
        for run, path in fonts.runs(text.words):
            self.set_font(self._family(path or fonts.INTER), size=text.size)
            if path:
                self.text(at.real, at.imag, run)
            else:  # it shows as boxes, but can still be searched for and copied
                self._out(f"/Span <</ActualText <feff{run.encode('utf-16-be').hex()}>>> BDC")
                self.text(at.real, at.imag, fonts.MISSING * len(run))
                self._out("EMC")
            at += fonts.width(run, text.size)

    def _family(self, path: str) -> str:
        if path not in self._families:
            self._families[path] = f"font{len(self._families)}"
            self.add_font(self._families[path], fname=path)
        return self._families[path]
