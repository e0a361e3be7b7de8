"""Starting a game: the rule set, the players, the clock and the set-up board."""
