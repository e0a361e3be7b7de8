"""Which theme the desktop asks for."""

import subprocess
import sys
from functools import cache

import darkdetect

from game.other_programs import system_environment

_COLOUR_SCHEME = "gsettings", "get", "org.gnome.desktop.interface", "color-scheme"


@cache
def system_theme() -> str:
    """Dark, unless the system says light."""
    if sys.platform != "linux":
        return "light" if darkdetect.isLight() else "dark"
    # Here darkdetect also answers "light" when the desktop has no preference, or cannot be asked.
    try:
        scheme = subprocess.run(
            _COLOUR_SCHEME, capture_output=True, timeout=2, env=system_environment()
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return "dark"
    return "light" if b"prefer-light" in scheme else "dark"
