"""The system's fonts for Chinese, Japanese and Korean, which Inter does not cover."""

import warnings
from functools import cache

import pygame
import pygame.freetype

# As pygame names them: by family on Linux and Windows, and by file on macOS.
_NAMES = (
    *("notosanscjksc", "notosanscjkjp", "notosanscjk", "sourcehansans", "sourcehansanssc"),
    *("microsoftyahei", "microsoftjhenghei", "yugothicregular", "meiryo", "msgothic"),
    *("malgungothic", "simsun", "pingfang", "hiraginosansgb", "applesdgothicneo", "arialunicode"),
    *("wenquanyimicrohei", "wenquanyizenhei", "droidsansfallback", "ipagothic", "nanumgothic"),
)


@cache
def _installed(*, bold: bool) -> list[str]:
    """Listing the fonts takes a moment, so it waits until a character needs one."""
    with warnings.catch_warnings(action="ignore"):  # pygame's, where there is no fontconfig
        names = set(pygame.font.get_fonts())
    paths = (pygame.font.match_font(name, bold) for name in _NAMES if name in names)
    return list(dict.fromkeys(filter(None, paths)))


@cache
def _opened(path: str) -> pygame.freetype.Font | None:
    try:
        return pygame.freetype.Font(path)
    except (OSError, pygame.error):
        return None


def has(font: pygame.freetype.Font, character: str) -> bool:
    return font.get_metrics(character, size=12)[0] is not None


def font_with(character: str, *, bold: bool) -> pygame.freetype.Font | None:
    fonts = filter(None, map(_opened, _installed(bold=bold)))
    return next((font for font in fonts if has(font, character)), None)
