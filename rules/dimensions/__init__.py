"""Chess on two to six axes, with the piece moves of 000alen's nchess.

The board is an `orthodox.box_board` of any shape, and a position's FEN gives that shape.
"""
