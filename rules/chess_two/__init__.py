"""The Chess Two family, by ManaBanker: five variants that differ in start position and options.

`quiet_moves`, `attacks` and `life_and_death` list the actions in a `State`. `action_generator`
keeps the legal ones and advances the turn, and `apply_action` plays one.
"""
