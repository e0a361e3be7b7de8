"""The palettes. A theme added to THEMES appears in the settings and in the contrast test."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

Colour = tuple[int, int, int]
INK: Colour = (8, 9, 24)
PAPER: Colour = (255, 255, 255)
# How each style of straight line is told apart without its colour. Lines which meet differ in this.
LINE_LOOKS = "pale", "deep", "pale", "deep", "double", "pale", "deep", "double"


class Shades(NamedTuple):
    light: Colour
    dark: Colour
    extra: Colour
    other_extra: Colour  # for an extra tile beside one of the first shade


@dataclass(frozen=True, eq=False)
class Theme:
    # Backgrounds
    background: Colour
    panel: Colour
    card: Colour
    button: Colour
    outline: Colour
    primary: Colour  # the button that goes ahead
    # Text, on any background but `primary`
    text: Colour
    muted: Colour
    accent: Colour
    curved: Colour
    warning: Colour
    focus: Colour
    # The board
    light: Colour
    dark: Colour
    extra: Colour
    curved_tiles: Shades  # muted, so that the lines on them stand out
    void: Colour  # the plane beyond the rim
    outer_tiling: Colour
    wall: Colour
    horizon: Colour
    edge: Colour = (18, 19, 42)
    stud: Colour = (214, 219, 238)  # on a corner that tiles share
    lines: tuple[Colour, ...] = (  # one for each of LINE_LOOKS
        (255, 220, 96),
        (56, 168, 255),
        (255, 205, 222),
        (30, 190, 118),
        (255, 160, 72),
        (150, 240, 248),
        (255, 104, 150),
        (232, 226, 255),
    )
    pit: Colour = (22, 21, 50)  # a hole among squares, which must not pass for a light one
    # Marks, which all have a dark border
    selection: Colour = (104, 200, 255)
    ray: Colour = (255, 255, 255)  # a route of the selected piece
    leap: Colour = (120, 255, 150)  # and one that passes over tiles: a zig-zag, or a knight's
    gold: Colour = (255, 196, 48)
    trail: Colour = (255, 226, 130)  # the last move
    lavender: Colour = (240, 230, 255)
    red: Colour = (255, 72, 88)
    green: Colour = (60, 214, 96)
    cursor: Colour = (84, 255, 200)


# For the arrows and rings that a player draws. All have a dark border.
PENS: dict[str, Colour] = {
    "green": (60, 214, 96),
    "red": (255, 72, 88),
    "blue": (64, 150, 255),
    "yellow": (255, 214, 40),
}
# Of the seam that joins a grid's files, and of the one that joins its ranks.
SEAM_COLOURS: tuple[Colour, Colour] = (190, 150, 255), (255, 160, 72)
THEMES = {
    "dark": Theme(
        background=(12, 12, 28),
        panel=(23, 24, 48),
        card=(34, 36, 70),
        button=(50, 53, 102),
        outline=(70, 73, 128),
        primary=(255, 196, 48),
        text=(240, 242, 255),
        muted=(176, 181, 216),
        accent=(255, 204, 77),
        curved=(208, 184, 255),
        warning=(255, 150, 158),
        focus=(84, 255, 200),
        light=(210, 221, 238),
        dark=(100, 135, 178),
        extra=(118, 92, 190),
        curved_tiles=Shades((116, 131, 158), (90, 104, 132), (108, 90, 150), (132, 114, 172)),
        void=(22, 21, 50),
        outer_tiling=(116, 100, 206),
        wall=(255, 110, 199),
        horizon=(143, 120, 255),
    ),
    "light": Theme(
        background=(233, 230, 247),
        panel=(252, 251, 255),
        card=(240, 237, 251),
        button=(222, 217, 245),
        outline=(176, 168, 216),
        primary=(255, 196, 48),
        text=(26, 22, 58),
        muted=(82, 77, 120),
        accent=(146, 58, 0),
        curved=(92, 48, 190),
        warning=(172, 18, 48),
        focus=(0, 100, 92),
        light=(238, 242, 250),
        dark=(122, 156, 200),
        extra=(160, 134, 226),
        curved_tiles=Shades((186, 198, 218), (156, 172, 200), (172, 154, 212), (200, 186, 230)),
        void=(246, 244, 253),
        outer_tiling=(128, 110, 200),
        wall=(200, 30, 132),
        horizon=(112, 84, 226),
        edge=(44, 40, 88),
    ),
    "high-contrast": Theme(
        background=(0, 0, 0),
        panel=(0, 0, 0),
        card=(18, 18, 18),
        button=(34, 34, 34),
        outline=(255, 255, 255),
        primary=(255, 226, 0),
        text=(255, 255, 255),
        muted=(226, 226, 226),
        accent=(255, 226, 0),
        curved=(226, 200, 255),
        warning=(255, 160, 160),
        focus=(0, 255, 200),
        light=(255, 255, 255),
        dark=(140, 150, 162),
        extra=(178, 112, 255),
        curved_tiles=Shades((134, 134, 134), (102, 102, 102), (118, 88, 170), (146, 116, 196)),
        void=(0, 0, 0),
        outer_tiling=(140, 140, 140),
        wall=(255, 226, 0),
        horizon=(255, 255, 255),
        edge=(0, 0, 0),
        selection=(0, 200, 255),
        gold=(255, 214, 0),
        red=(255, 32, 32),
    ),
}


class Style(NamedTuple):
    """A theme at a size. Lengths in the code are in points: pixels at 1280x800."""

    theme: Theme
    scale: float = 1

    def px(self, points: float) -> int:
        return max(1, round(points * self.scale))


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return (
        round(start[0] + (end[0] - start[0]) * share),
        round(start[1] + (end[1] - start[1]) * share),
        round(start[2] + (end[2] - start[2]) * share),
    )


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG 2 ratio, from 1 to 21. Level AA asks 4.5 of text."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@lru_cache(maxsize=256)
def ink_on(background: Colour) -> Colour:
    return max(INK, PAPER, key=lambda ink: contrast(ink, background))


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (channel / 255 for channel in colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)
