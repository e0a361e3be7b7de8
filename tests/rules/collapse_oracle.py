"""Collapse's moves, worked out by walking the patch, with none of the game's tables."""

import chess

from rules import Game

PATCH = Game.start().position.in_other_geometry().geometry
FALLS = 31, 50, 70


def _rings():
    rings = {"z0": 0}
    for tile in (frontier := ["z0"]):
        for beyond in filter(None, PATCH.neighbours[tile]):
            if beyond not in rings:
                rings[beyond] = rings[tile] + 1
                frontier.append(beyond)
    return rings


RING = _rings()


def standing(ply):
    return {tile for tile, ring in RING.items() if ring <= 4 - sum(ply >= each for each in FALLS)}


def _step(tiles, tile, edge):
    beyond = PATCH.neighbours[tile][edge % 4]
    return (beyond, PATCH.neighbours[beyond].index(tile) + 2) if beyond in tiles else None


def _diagonal(tiles, tile, edge, turn):
    onto = (over := _step(tiles, tile, edge)) and _step(tiles, over[0], over[1] + turn)
    return onto and (onto[0], onto[1] - turn)


def _corner_walk(tile, edge, turn):
    """The tiles round one corner. It goes over holes, since a king does not cross them."""
    for _ in range(4):
        if not (ahead := _step(RING, tile, edge)):
            return
        tile, edge = ahead[0], ahead[1] + turn
        yield tile


def _attacks(tiles, pieces, origin):
    """Each tile, with the edge that the piece would then face."""
    piece = pieces[origin]
    for edge in [piece.heading] if piece.kind == "pawn" else range(4):
        for turn in (0, 1, -1):
            if piece.kind == "king" and turn:
                yield from ((tile, 0) for tile in _corner_walk(origin, edge, turn) if tile in tiles)
            elif piece.kind == "knight" and turn:
                second = (first := _step(tiles, origin, edge)) and _step(tiles, *first)
                yield from filter(None, [second and _step(tiles, second[0], second[1] + turn)])
            elif piece.kind in (("queen", "bishop", "pawn") if turn else ("queen", "rook")):
                at = origin, edge
                while at := _diagonal(tiles, *at, turn) if turn else _step(tiles, *at):
                    yield at
                    if at[0] in pieces or piece.kind == "pawn":
                        break


def _far_rank(tiles, side):
    return (max if side == "white" else min)(tile[1] for tile in tiles if tile[0] != "z")


def curved_moves(pieces, side, tiles):
    for origin, piece in pieces.items():
        if piece.side != side:
            continue
        ends = [
            end
            for end in _attacks(tiles, pieces, origin)
            if (pieces[end[0]].side != side if end[0] in pieces else piece.kind != "pawn")
        ]
        push = piece.kind == "pawn" and _step(tiles, origin, piece.heading)
        for target, edge in ends + ([push] if push and push[0] not in pieces else []):
            after = {tile: each for tile, each in pieces.items() if tile != origin}
            after[target] = piece
            enemies = [tile for tile, each in after.items() if each.side != side]
            hit = {after.get(at) for tile in enemies for at, _ in _attacks(tiles, after, tile)}
            if any(each and (each.side, each.kind) == (side, "king") for each in hit):
                continue
            abroad = PATCH.motions[target](0).imag * (1 if side == "white" else -1) > 1e-9
            far = target[0] != "z" and target[1] == _far_rank(tiles, side)
            promotes = piece.kind == "pawn" and (far or (abroad and not _step(tiles, target, edge)))
            yield from (origin + target + letter for letter in ("qrbn" if promotes else [""]))


def flat_moves(fen, side, tiles):
    board = chess.Board(" ".join(fen.split()[:6]))
    for move in board.legal_moves:
        if (text := move.uci())[2:4] in tiles:
            is_pawn = board.piece_type_at(move.from_square) == chess.PAWN
            promotes = is_pawn and text[3:] == _far_rank(tiles, side)
            yield from (text + letter for letter in ("qrbn" if promotes else [""]))
