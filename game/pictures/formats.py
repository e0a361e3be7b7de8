"""A diagram as a file of each format. The libraries are slow to load, so each waits until used."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from game.pictures import fonts
from game.pictures.diagram import diagram
from game.pictures.drawing import Drawing, Text
from game.pictures.inks import Ink
from game.pictures.subject import Subject
from game.pictures.svg import svg_of

FORMATS = "png", "svg", "pdf"
A4 = 595.28 + 841.89j  # in points
PAGE_MARGIN = 40
_MARGIN = 24  # round a PNG or an SVG
_PIXELS = 2  # for each unit of a drawing


class Export(NamedTuple):
    data: bytes
    warning: str = ""


def diagram_file(
    subject: Subject, kind: str, ink: Ink, view: str = "atlas", size: tuple[int, int] | None = None
) -> Export:
    """`kind` is one of FORMATS. A PNG or an SVG is fitted into `size`, if that is given."""
    if kind == "pdf":
        from game.pictures.pdf import pdf_of

        # An empty board is for playing on, so each has a page to itself.
        apart = [replace(subject, boards=(each,)) for each in subject.boards]
        pages = [
            _page(diagram(each, ink, view)) for each in (apart if subject.is_empty else [subject])
        ]
        return Export(pdf_of(pages, subject.title), _warning(pages))
    drawing = diagram(subject, ink, view).with_margin(_MARGIN)
    if size:
        paper = Drawing(complex(*size))
        _centre(drawing, paper, 0)
        drawing = paper
    elif kind == "png":
        drawing = drawing.scaled(_PIXELS)
    if kind == "svg":
        return Export(svg_of(drawing, subject.title))
    from game.pictures.png import png_of

    return Export(png_of(drawing, subject.title, is_grey=ink.is_grey), _warning([drawing]))


def _centre(drawing: Drawing, paper: Drawing, margin: float) -> None:
    scale = drawing.scale_to_fit(paper.size - margin * (2 + 2j))
    paper.add(drawing, (paper.size - drawing.size * scale) / 2, scale)


def _page(drawing: Drawing) -> Drawing:
    """Upright or on its side, whichever makes it larger."""
    is_wide = drawing.size.real > drawing.size.imag
    page = Drawing(complex(A4.imag, A4.real) if is_wide else A4)
    _centre(drawing, page, PAGE_MARGIN)
    return page


def _warning(drawings: Iterable[Drawing]) -> str:
    texts = (item.words for each in drawings for item in each.items if isinstance(item, Text))
    return (warning := fonts.warning(texts)) and f"{warning} An SVG keeps every letter."
