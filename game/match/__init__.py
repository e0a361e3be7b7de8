"""A game in progress: its moves and variations, its players and its clock."""
