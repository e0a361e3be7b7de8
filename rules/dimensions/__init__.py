"""Chess on two to six axes, with the piece moves of 000alen's nchess."""
