"""Which effects go with a move, and with the end of a game."""

from game.board.render.effects import (
    Callout,
    Confetti,
    Effect,
    KnockedOff,
    MovingPiece,
    PieceOnTile,
    Promoted,
    Ripple,
    Rocking,
    ShieldChange,
    Sparks,
    Swirl,
)
from game.board.render.fall import fall_of
from game.interaction.scene import is_curved
from rules.explainer import PieceEffect
from rules.position import SHIFT, Move, Outcome, Position, indicators, king_tile, opponent
from rules.rule_set import RuleSet

_CHECKS = "FIRST CHECK", "SECOND CHECK", "THIRD CHECK"


def effects_of(rule_set: RuleSet, before: Position, move: Move, *, dropped: bool) -> list[Effect]:
    """A piece that is `dropped` on its target by hand has no way left to go."""
    explainer, pieces, after = rule_set.explainer(before), before.pieces(), before.after(move)
    route = explainer.route(move)
    arrival = 0.0 if dropped else min(0.14 + 0.06 * len(route.tiles), 0.6)
    arrival = 0.5 if move.word else arrival
    effects = fall_of(explainer, move, arrival)
    if move.word:
        effects.append(Ripple(None, seconds=0.6))
    if move == SHIFT:
        effects.append(Swirl(is_curved(after.geometry), seconds=0.7))
    for each in explainer.effects(move):
        if each.change != "fell":
            effects += _harm(each, before, move, arrival)
    for way in (None if dropped else route, route.escort):
        if way and way.tiles:
            piece = pieces[way.tiles[0]]
            effects.append(MovingPiece(piece, way, seconds=arrival or 0.25, hides=way.end))
    for tile, piece in after.pieces().items():  # after a fall, a pawn may promote where it stands
        was = pieces.get(move.origin if route.tiles and tile == route.end else tile)
        if was and was.side == piece.side and was.kind == "pawn" != piece.kind:
            effects.append(Promoted(piece, tile, seconds=0.8, age=-arrival))
            effects.append(Sparks(tile, 21, 2, seconds=0.7, age=-arrival))
    return effects + _check(rule_set, after.with_turn(opponent(before.turn)), arrival)


def _harm(harm: PieceEffect, before: Position, move: Move, arrival: float) -> list[Effect]:
    change, tile, piece = harm.change, harm.tile, harm.piece
    if change in ("shield lost", "shield gained"):
        return [ShieldChange(tile, change == "shield gained", seconds=0.55, age=-arrival * 0.7)]
    effects: list[Effect] = []
    if arrival and piece != before.pieces().get(move.origin):
        effects.append(PieceOnTile(piece, tile, seconds=arrival))
    if change == "lost":
        effects.append(KnockedOff(piece, tile, move.origin, seconds=0.65, age=-arrival))
        return [*effects, Sparks(tile, 14, 1.1, seconds=0.45, age=-arrival)]
    effects.append(Sparks(tile, 35, 2.1, seconds=0.45, age=-arrival))
    return [*effects, Ripple(tile, seconds=0.7, age=-arrival)]


def _check(rule_set: RuleSet, position: Position, arrival: float) -> list[Effect]:
    if not (checks := rule_set.explainer(position).checks()):
        return []
    king, is_mate = checks[0].tiles[-1], not position.legal_moves()
    effects: list[Effect] = [Ripple(king, seconds=0.5, age=-arrival - lag) for lag in (0, 0.34)]
    if is_mate:
        effects.append(Sparks(king, 48, 3.6, seconds=1.1, age=-arrival))
    elif not position.outcome(1):  # or the ending has the king to itself
        effects.append(
            Rocking(position.pieces()[king], king, seconds=0.7, age=-arrival, hides=king)
        )
    word = "CHECKMATE" if is_mate else "CHECK"
    for given in indicators(position, "checks"):
        if given.label != position.turn and (given.value == len(_CHECKS) or not is_mate):
            word = _CHECKS[given.value - 1]
    return [*effects, Callout(word, king, seconds=1.0, age=-arrival)]


def ending_effects(
    position: Position, outcome: Outcome, *, celebrate: bool, delay: float
) -> list[Effect]:
    effects: list[Effect] = []
    if outcome.winner and (king := king_tile(position, opponent(outcome.winner))):
        piece = position.pieces()[king]
        effects.append(
            Rocking(piece, king, True, seconds=2.4, age=-delay, hides=king, holds_result=False)
        )
    if celebrate:
        effects.append(Confetti(seconds=3.2, age=-delay, holds_result=False))
    return effects
