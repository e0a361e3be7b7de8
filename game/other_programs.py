"""Starting programs that are not the game's own."""

import os
import sys


def system_environment() -> dict[str, str]:
    """The standalone app puts its own libraries first, and another program must not load them."""
    environment = dict(os.environ)
    if hasattr(sys, "frozen"):
        environment.pop("LD_LIBRARY_PATH", None)
        if original := environment.get("LD_LIBRARY_PATH_ORIG"):
            environment["LD_LIBRARY_PATH"] = original
    return environment
