"""Chess on two to six axes, with the piece moves of 000alen's nchess.

The board is a box of any shape, and a position's FEN gives that shape.
"""
