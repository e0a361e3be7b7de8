"""A plain, slow move generator for any board, which shares no code with the real one."""

from functools import cache
from itertools import product

from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, SQUARE_NAMES

from rules.orthodox.cells import BLACK, HEADING, KIND


@cache
def walk(board, tile, edge, way, *, over_holes=False):
    """Follow F (forward), L and R, keeping track of the edges at front, left, back and right."""
    sides = [(edge + turn) % 4 for turn in range(4)]
    for letter in way:
        if letter != "F":
            sides = sides[1:] + sides[:1] if letter == "L" else sides[3:] + sides[:3]
            continue
        to = board.crossings[tile][sides[0]]
        if not to or (to.tile in board.holes and not over_holes):
            return None
        left = (sides[1] - sides[0]) * (-1 if to.mirrored else 1)
        tile, sides = to.tile, [(to.edge + 2 + left * turn) % 4 for turn in range(4)]
    return tile, sides[0]


def attacked(board, pieces, origin):
    """Each tile that the piece attacks, with the edge that it then faces, once for each route."""
    kind, found = pieces[origin] & KIND, []
    straight, diagonal = ["F"], ["FLFR", "FRFL"]
    slides = {ROOK: straight, BISHOP: diagonal, QUEEN: straight + diagonal}.get(kind, [])
    for edge, leg in product(range(4), slides):
        way = leg
        while (end := walk(board, origin, edge, way)) and end[0] != origin:
            found.append(end)
            if end[0] in pieces:
                break
            way += leg
    if kind == PAWN:
        found = [walk(board, origin, pieces[origin] // HEADING, way) for way in diagonal]
    if kind == KNIGHT:
        found = [walk(board, origin, edge, f"FF{turn}F") for edge in range(4) for turn in "LR"]
    if kind == KING:
        for edge, leg in product(range(4), ["FL", "FR"]):
            for times in range(1, 4 * len(board.crossings) + 1):
                end = walk(board, origin, edge, leg * times, over_holes=True)
                if end in (None, (origin, edge)):
                    break
                found.append(end)
        if board.kings_keep_to_anchors:
            found = [end for end in found if end[0] in SQUARE_NAMES]
    return [end for end in found if end and end[0] != origin and end[0] not in board.holes]


def checks(board, pieces, colour):
    """The attacker of each route to that side's king."""
    enemies = [tile for tile, cell in pieces.items() if cell & BLACK != colour]
    ends = ((tile, end) for tile in enemies for end, _ in attacked(board, pieces, tile))
    return [tile for tile, end in ends if pieces.get(end) == KING | colour]


def legal_moves(board, pieces, colour):
    side, enemy = ("black", "white") if colour else ("white", "black")
    moves = []
    for origin, cell in pieces.items():
        if cell & BLACK != colour:
            continue
        ends, is_pawn = attacked(board, pieces, origin), cell & KIND == PAWN
        push = is_pawn and walk(board, origin, cell // HEADING, "F")
        facing = dict(reversed([push, *ends] if push else ends))
        targets = {end for end, _ in ends if end in pieces or not is_pawn}
        for target in targets | ({push[0]} - pieces.keys() if push else set()):
            after = {tile: each for tile, each in pieces.items() if tile != origin} | {target: cell}
            if pieces.get(target, ~colour) & BLACK == colour or checks(board, after, colour):
                continue
            at_rim = board.halves.get(target) == enemy and not walk(
                board, target, facing[target], "F"
            )
            promotes = is_pawn and (at_rim or target in board.promotion[side])
            moves += [origin + target + letter for letter in ("qrbn" if promotes else [""])]
    return sorted(moves)
