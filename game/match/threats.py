"""Which pieces could be won, counting the exchange on their tile and nothing further."""

from functools import lru_cache
from typing import NamedTuple

from game.match.damage import moves_to_fall
from rules.explainer import Route
from rules.geometry import Tile
from rules.position import POINTS, PROMOTION_KINDS, SHIFT, Move, Position, Side, king_tile, opponent
from rules.rule_set import RuleSet

_VALUES = POINTS | {"life": 0, "death": 0}


class Threat(NamedTuple):
    route: Route  # from the piece that begins the exchange to its victim
    loss: int  # in pawns, once both sides have captured there for as long as it pays


def value(kind: str) -> int:
    return _VALUES.get(kind, POINTS["knight"])


def material_lead(position: Position, side: Side) -> int:
    """In pawns, as players count. A shadow counts in full."""
    pieces = position.pieces().values()
    return sum(value(piece.kind) * (1 if piece.side == side else -1) for piece in pieces)


def lasting_lead(position: Position, side: Side) -> int:
    """`material_lead`, without the pieces that cannot escape the next fall."""
    lost = _lost_in_fall(position, side) - _lost_in_fall(position, opponent(side))
    return material_lead(position, side) - lost


def _lost_in_fall(position: Position, side: Side) -> int:
    """Each turn saves one piece: the king, and then the dearest. The last needs a way off."""
    pieces = position.pieces()
    doomed = [tile for tile in position.doomed if tile in pieces and pieces[tile].side == side]
    doomed.sort(key=lambda tile: (pieces[tile].kind != "king", -value(pieces[tile].kind)))
    turns = (moves_to_fall(position) + (side == position.turn)) // 2
    saved = doomed[:turns]
    if doomed and turns == 1:
        moves = position.with_turn(side).legal_moves()
        free = {move.origin for move in moves if move.target not in position.doomed}
        saved = [tile for tile in doomed if tile in free][:1]
    return sum(value(pieces[tile].kind) for tile in doomed if tile not in saved)


@lru_cache(maxsize=512)
def threat_to(rules: RuleSet, position: Position, tile: Tile) -> Threat | None:
    """What the piece on a tile would lose if its opponent moved next."""
    pieces, explainer = position.pieces(), rules.explainer(position)
    if tile not in pieces or not explainer.is_capturable(tile):
        return None
    victim, enemy = pieces[tile], opponent(pieces[tile].side)
    may_fall_en_passant = victim.kind == "pawn" and position.turn == enemy
    if not (may_fall_en_passant or explainer.attacks_on(tile, enemy)):
        return None
    attacking = position if position.turn == enemy else position.with_turn(enemy)
    captures = rules.explainer(attacking).captures_of(tile, lambda at: value(pieces[at].kind))
    if position.turn != enemy and moves_to_fall(position) == 1:  # the fall comes first
        captures = (move for move in captures if position.doomed.isdisjoint((move.origin, tile)))
    if not (cheapest := next(captures, None)):
        return None
    loss = _net_gain(rules, attacking, cheapest)
    route = rules.explainer(attacking).route(cheapest)
    if route.tiles[-1] != tile:  # en passant lands beside its victim
        route = Route((cheapest.origin, tile), (tile,))
    return Threat(route, loss) if loss > 0 else None


def _net_gain(rules: RuleSet, position: Position, move: Move) -> int:
    taken, reply = position.captured_tile(move), threat_after(rules, position, move)
    gain = value(position.pieces()[taken].kind) if taken else 0
    gain += value(PROMOTION_KINDS[move.promotion]) - 1 if move.promotion else 0
    return gain - (reply.loss if reply else 0)


def takes_king(position: Position, move: Move) -> bool:
    """A checking piece that is inspected has such a move, and no position follows from it."""
    return move.target == king_tile(position, opponent(position.turn))


def threat_after(rules: RuleSet, position: Position, move: Move) -> Threat | None:
    """The threat to a piece where a move leaves it."""
    if takes_king(position, move):
        return None
    end, after = rules.explainer(position).route(move).end, position.after(move)
    piece = after.pieces().get(end)
    return threat_to(rules, after, end) if piece and piece.side == position.turn else None


@lru_cache(maxsize=512)
def loses_material(rules: RuleSet, position: Position, move: Move) -> bool:
    """Whether the piece could be won where it lands, or falls there, for more than it took."""
    if move.target in position.doomed and moves_to_fall(position) <= 2:  # it has no other turn
        pieces, taken = position.pieces(), position.captured_tile(move)
        saved_by_taking = value(pieces[taken].kind) if taken and moves_to_fall(position) == 2 else 0
        return value(pieces[move.origin].kind) > saved_by_taking
    return _net_gain(rules, position, move) < 0


@lru_cache(maxsize=64)
def hanging(rules: RuleSet, position: Position, side: Side) -> tuple[Route, ...]:
    """The attack on each of a side's pieces that could be won."""
    own = (tile for tile, piece in position.pieces().items() if piece.side == side)
    return tuple(threat.route for tile in own if (threat := threat_to(rules, position, tile)))


def worst_first(rules: RuleSet, position: Position, side: Side) -> tuple[Route, ...]:
    """`hanging`, by how much each would lose."""
    found = (threat_to(rules, position, each.tiles[-1]) for each in hanging(rules, position, side))
    return tuple(each.route for each in sorted(filter(None, found), key=lambda each: -each.loss))


@lru_cache(maxsize=64)
def shift_threats(rules: RuleSet, position: Position, side: Side) -> tuple[Route, ...]:
    """What the opponent's next move would check or threaten to win, if that were a shift."""
    other = position.in_other_geometry()
    if not other:
        return ()
    dangers = *rules.explainer(other.with_turn(side)).checks(), *hanging(rules, other, side)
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
