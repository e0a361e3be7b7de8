"""A game on two boards in which the two sides' pieces need not move alike.

An `Alteration` is a modifier that gives one side more moves, walking `Ways` to find them. `tables`
collects those moves for a `RelicPosition`, which has an explainer and a notation of its own. The
relics themselves are in `rules.modifiers.relics`.
"""
