"""Which pieces could be won, counting the exchange on their tile and nothing further."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rules.geometry import Tile
from rules.position import PROMOTED, SHIFT, Move, Piece, Position, Route, Side, opponent

_VALUES = {"pawn": 1, "rook": 5, "queen": 9, "king": 0, "life": 0, "death": 0}
_MINOR_PIECE = 3


class Threat(NamedTuple):
    route: Route  # of the capture that begins the exchange
    loss: int  # in pawns, once both sides have captured there for as long as it pays


def value(kind: str) -> int:
    return _VALUES.get(kind, _MINOR_PIECE)


def material_lead(pieces: Iterable[Piece], side: Side) -> int:
    return sum(value(piece.kind) * (1 if piece.side == side else -1) for piece in pieces)


@lru_cache(maxsize=512)
def threat_to(position: Position, tile: Tile) -> Threat | None:
    """What the piece on a tile would lose if its opponent moved next."""
    pieces = position.pieces()
    if tile not in pieces or not position.is_target(tile):
        return None
    victim, enemy = pieces[tile], opponent(pieces[tile].side)
    may_fall_en_passant = victim.kind == "pawn" and position.turn == enemy
    if not (may_fall_en_passant or position.attacks_on(tile, enemy)):
        return None
    attacking = position if position.turn == enemy else position.with_turn(enemy)
    captures = [move for move in attacking.legal_moves() if attacking.taken(move) == tile]
    if not captures:
        return None
    cheapest = min(captures, key=lambda move: value(pieces[move.origin].kind))
    loss = _net_gain(attacking, cheapest)
    return Threat(attacking.route(cheapest), loss) if loss > 0 else None


def _net_gain(position: Position, move: Move) -> int:
    taken, reply = position.taken(move), threat_after(position, move)
    gain = value(position.pieces()[taken].kind) if taken else 0
    gain += value(PROMOTED[move.promotion]) - 1 if move.promotion else 0
    return gain - (reply.loss if reply else 0)


def threat_after(position: Position, move: Move) -> Threat | None:
    """The threat to a piece where a move leaves it."""
    end, after = position.route(move).end, position.after(move)
    piece = after.pieces().get(end)
    return threat_to(after, end) if piece and piece.side == position.turn else None


@lru_cache(maxsize=512)
def loses_material(position: Position, move: Move) -> bool:
    """Whether the piece could be won where it lands, for more than it took."""
    return _net_gain(position, move) < 0


@lru_cache(maxsize=64)
def hanging(position: Position, side: Side) -> tuple[Route, ...]:
    """The attack on each of a side's pieces that could be won."""
    own = (tile for tile, piece in position.pieces().items() if piece.side == side)
    return tuple(threat.route for tile in own if (threat := threat_to(position, tile)))


@lru_cache(maxsize=64)
def shift_threats(position: Position, side: Side) -> tuple[Route, ...]:
    """What the opponent's next move would check or threaten to win, if that were a shift."""
    other = position.preview()
    dangers = (*other.with_turn(side).checks(), *hanging(other, side)) if other else ()
    if not dangers:
        return ()
    if position.turn == side:  # it can follow most of that side's moves, or it is no threat yet
        moves = [move for move in position.legal_moves() if move.origin]
        can_shift = (
            sum(SHIFT in position.after(move).legal_moves() for move in moves) > len(moves) / 2
        )
    else:
        can_shift = SHIFT in position.legal_moves()
    return dangers if can_shift else ()
