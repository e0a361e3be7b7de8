"""The Expedition: a run of short fights, which follows from its seed and the player's choices.

`run` has the state and every step. `sites` makes the map, `offers` the choices between fights and
`fights` the start positions and the replies. `armies` and `relics` have the tables that set the
balance, and `run_files` keeps runs on disk.
"""
