"""Which theme the desktop asks for."""

import os
import sys
from functools import cache

import darkdetect

from game.other_programs import output_of


@cache
def system_theme() -> str:
    """Dark, unless the system says light."""
    is_light = _linux_is_light() if sys.platform == "linux" else darkdetect.isLight()
    return "light" if is_light else "dark"


def _linux_is_light() -> bool:
    """Here darkdetect also answers "light" when the desktop cannot be asked, or is not GNOME."""
    if "prefer-" in (scheme := _gnome_setting("color-scheme")):
        return "prefer-light" in scheme
    # GNOME calls its light style "default", which is also the answer where nothing has set it.
    if "gnome" not in os.environ.get("XDG_CURRENT_DESKTOP", "").lower():
        return False
    theme = _gnome_setting("gtk-theme")  # the only sign of a dark style before GNOME 42
    return bool(theme) and "dark" not in theme


def _gnome_setting(name: str) -> str:
    return output_of(["gsettings", "get", "org.gnome.desktop.interface", name], seconds=2).lower()
