"""Pictures to print and share: diagrams, worksheets and animated games.

A `Subject` says what to show. `diagram` and `worksheet` lay that out as `Drawing`s, with the boards
from `board`, and `formats` writes any drawing as PNG, SVG or PDF. `animation` films the game's own
board for `gif`.
"""
