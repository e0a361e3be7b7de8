"""The byte for each square: 0 when empty, else kind | colour | flags."""

from rules.chess_two.piece_kinds import DEATH, LIFE
from rules.position import Side

KIND, WHITE, BLACK, SHIELD, MOVED = 15, 0, 16, 32, 64  # Life and Death have no colour or flags
SIDE_OF: dict[int, Side] = {WHITE: "white", BLACK: "black"}
COLOURS: dict[Side, int] = {"white": WHITE, "black": BLACK}
PASSABLE = frozenset({0, LIFE, DEATH})  # the cells that do not end a line
OPEN = frozenset({0, DEATH})  # the cells where a move may end
NO_FLAGS = bytes(cell & (KIND | BLACK) for cell in range(256))  # for `translate`
