"""Seeded samples of what is too long to take whole."""

import random


def sample(items, share, kind=lambda item: None):
    """The first item of each kind, so that no rare case is left out, and a share of the rest."""
    rng, seen = random.Random(0), set()
    for item in items:
        key = kind(item)
        if key not in seen or rng.random() < share:
            seen.add(key)
            yield item
