"""The colours of a diagram on white paper: in colour, or for a black-and-white printer."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from game.ui.theme import LINE_LOOKS, PAPER, THEMES, Colour, Shades, Theme, mix

BLACK: Colour = (0, 0, 0)
_HEX_COLOUR = re.compile(r"#([0-9a-fA-F]{6}|[0-9a-fA-F]{3})\b")


@dataclass(frozen=True, eq=False)
class Ink:
    theme: Theme
    seams: tuple[Colour, Colour]
    is_grey: bool = False

    def of(self, colour: Colour) -> Colour:
        """One of the screen's colours, as this ink prints it."""
        red, green, blue = colour
        grey = round(0.3 * red + 0.59 * green + 0.11 * blue)
        return (grey, grey, grey) if self.is_grey else colour

    def sprite(self, svg: str, strength: float = 1) -> str:
        return _recoloured(svg, lambda colour: mix(PAPER, self.of(colour), strength))


def _recoloured(svg: str, change: Callable[[Colour], Colour]) -> str:
    def changed(found: re.Match[str]) -> str:
        digits = found[1] if len(found[1]) == 6 else "".join(2 * each for each in found[1])
        red, green, blue = bytes.fromhex(digits)
        return "#" + bytes(change((red, green, blue))).hex()

    return _HEX_COLOUR.sub(changed, svg)


def _grey(level: int) -> Colour:
    return level, level, level


COLOUR = Ink(
    replace(
        THEMES["light"],
        light=(240, 244, 251),
        dark=(150, 180, 218),
        extra=(196, 178, 238),
        curved_tiles=Shades((240, 244, 251), (200, 216, 237), (214, 200, 243), (231, 222, 250)),
        pit=(70, 68, 104),
        lines=(
            (240, 186, 40),
            (52, 140, 226),
            (246, 156, 186),
            (30, 160, 104),
            (240, 128, 44),
            (72, 200, 214),
            (216, 70, 120),
            (140, 116, 214),
        ),
    ),
    seams=((132, 80, 226), (240, 128, 44)),
)
BLACK_AND_WHITE = Ink(
    replace(
        THEMES["light"],
        text=BLACK,
        muted=_grey(70),
        accent=BLACK,
        curved=BLACK,
        edge=BLACK,
        wall=BLACK,
        horizon=BLACK,
        outline=_grey(170),
        light=PAPER,
        dark=_grey(196),
        extra=_grey(214),
        curved_tiles=Shades(PAPER, _grey(240), _grey(212), _grey(222)),
        pit=_grey(70),
        lines=tuple(_grey({"pale": 140, "deep": 85, "double": 85}[look]) for look in LINE_LOOKS),
        gold=PAPER,
        cursor=PAPER,
        red=_grey(70),
    ),
    seams=(BLACK, _grey(110)),
    is_grey=True,
)
