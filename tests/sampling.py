"""CI takes seeded samples of the long runs. `CWB_FULL=1 pytest` takes them whole."""

import os
import random

FULL = os.environ.get("CWB_FULL", "0") not in ("", "0")


def sample(items, share, kind=lambda item: None):
    """The first item of each kind, so that no rare case is left out, and a share of the rest."""
    rng, seen = random.Random(0), set()
    for item in items:
        key = kind(item)
        if FULL or key not in seen or rng.random() < share:
            seen.add(key)
            yield item
