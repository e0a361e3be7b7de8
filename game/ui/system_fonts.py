"""The system's fonts for Chinese, Japanese and Korean, which Inter does not cover."""

import re
import shutil
import sys
import threading
from functools import cache

import pygame
import pygame.freetype

from game.other_programs import output_of

# As pygame names them: by family on Linux and Windows, and by file on macOS.
_NAMES = (
    *("notosanscjksc", "notosanscjkjp", "notosanscjk", "sourcehansans", "sourcehansanssc"),
    *("microsoftyahei", "microsoftjhenghei", "yugothicregular", "meiryo", "msgothic"),
    *("malgungothic", "simsun", "pingfang", "hiraginosansgb", "applesdgothicneo", "arialunicode"),
    *("wenquanyimicrohei", "wenquanyizenhei", "droidsansfallback", "ipagothic", "nanumgothic"),
)
_STYLES = {False: "Regular", True: "Bold"}
_XQUARTZ = "/usr/X11/bin:/usr/X11R6/bin"  # where pygame looks for fc-list on macOS
_SECONDS_FOR_FRAME, _SECONDS_FOR_LIST = 0.5, 300


class InstalledFonts:
    """Listing them takes a moment, so it waits until a character needs one, and has a thread."""

    def __init__(self) -> None:
        self._paths: dict[bool, list[str]] = {}  # by whether they are bold
        self._listing: threading.Thread | None = None
        self._were_missed = False

    def paths(self, *, bold: bool) -> list[str]:
        """None yet, if the list is slow to come."""
        if not self._listing:
            self._listing = threading.Thread(target=self._list, daemon=True)
            self._listing.start()
            self._listing.join(_SECONDS_FOR_FRAME)
        paths = self._paths
        self._were_missed |= not paths
        return paths.get(bold, [])

    def wait(self) -> None:
        """Until they are listed, for a file, which cannot be drawn again as a frame can."""
        if not self.paths(bold=False) and self._listing:
            self._listing.join()

    def have_just_come(self) -> bool:
        """True once, if they have been listed since somebody went without them."""
        if have_come := self._were_missed and bool(self._paths):
            self._were_missed = False
        return have_come

    def _list(self) -> None:
        lister = shutil.which("fc-list", path=_XQUARTZ if sys.platform == "darwin" else None)
        if sys.platform == "win32" or (sys.platform == "darwin" and not lister):
            styles = _listed_by_pygame()
        else:
            styles = _listed_by_fontconfig(lister) if lister else {}
        families = [styles[name] for name in _NAMES if name in styles]
        self._paths = {
            bold: [
                each.get(style) or each.get("Regular") or min(each.values()) for each in families
            ]
            for bold, style in _STYLES.items()
        }


def _listed_by_pygame() -> dict[str, dict[str, str]]:
    """The file of each style of each family."""
    return {
        name: {style: pygame.font.match_font(name, bold) or "" for bold, style in _STYLES.items()}
        for name in set(_NAMES).intersection(pygame.font.get_fonts())
    }


def _listed_by_fontconfig(lister: str) -> dict[str, dict[str, str]]:
    """pygame gives fc-list one second, too little to rebuild its cache, and never asks again."""
    listing = output_of([lister, ":", "file", "family", "style"], seconds=_SECONDS_FOR_LIST)
    families: dict[str, dict[str, str]] = {}
    for path, family, style in re.findall(r"(?m)^(.+?): ([^,:\n]+).*:style=([^,\n]+)", listing):
        families.setdefault("".join(filter(str.isalnum, family.lower())), {})[style] = path
    return families


installed = InstalledFonts()


@cache
def _opened(path: str) -> pygame.freetype.Font | None:
    try:
        return pygame.freetype.Font(path)
    except (OSError, pygame.error):
        return None


def has(font: pygame.freetype.Font, character: str) -> bool:
    return font.get_metrics(character, size=12)[0] is not None


def font_with(character: str, *, bold: bool) -> pygame.freetype.Font | None:
    fonts = filter(None, map(_opened, installed.paths(bold=bold)))
    return next((font for font in fonts if has(font, character)), None)
