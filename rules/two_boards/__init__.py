"""Games with one set of pieces on two boards: the flat one, and any `Board`, called curved.

A `TwoBoardPosition` leaves piece moves to the position on the live board, and adds the shift.
"""
