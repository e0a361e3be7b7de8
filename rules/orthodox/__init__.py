"""What games with the six orthodox pieces share, whatever the shape of their board.

A position is `cells` and a `Movement`, the table of how pieces move on its board. python-chess
lists the moves on the 8x8 board, and a `MoveGenerator` lists them from the table on any other.
"""
