"""A move in words."""

from collections.abc import Iterable, Iterator

from game.speech.announcer import sentence
from rules import Node
from rules.explainer import Explainer, Route
from rules.geometry import Tile
from rules.position import PROMOTION_KINDS, SHIFT, Move, Position, Side, indicators, opponent
from rules.rule_set import RuleSet
from rules.words import capitalised, counted, listed

_VERBS = {"capture": "takes", "break": "breaks the shield of", "heal": "heals", "kill": "kills"}
_SIDE_EFFECTS = {
    "lost": "is lost",
    "annihilated": "is annihilated",
    "shield lost": "loses its shield",
}
_COUNTDOWN_FROM = 6  # moves before a fall; earlier, only every tenth is said


def move_words(node: Node) -> str:
    """The move that led to a node, with its capture or check."""
    if not node.parent or not (move := node.move):
        return "The start of the game."
    before, after, rules = node.parent.position, node.position, node.rule_set
    explainer, mover = rules.explainer(before), before.turn
    checked = after.with_turn(opponent(mover)).in_check()
    mated = checked and (outcome := after.outcome(1)) and outcome.reason == "checkmate"
    action = f"{mover.title()} {_action(explainer, move)}"
    return sentence(
        action + (", checkmate" if mated else ", check" if checked else ""),
        *_side_effects(explainer, move),
        *(_new_attacks(rules, before, after) if move == SHIFT else ()),
        *_counts(before, after),
    )


def short_move_words(node: Node) -> str:
    """Only the move, to stand inside a sentence."""
    assert node.parent
    assert node.move
    explainer = node.rule_set.explainer(node.parent.position)
    return f"a {node.move.word}" if node.move.word else _action(explainer, node.move)


def _action(explainer: Explainer[Position], move: Move) -> str:
    position = explainer.position
    if move == SHIFT:
        return f"shifts to the {position.after(move).geometry.name} board"
    if move.word:
        return "passes"
    pieces, route = position.pieces(), explainer.route(move)
    mover = f"{pieces[move.origin].kind} {move.origin}"
    if route.escort:
        return f"castles, king to {move.target}"
    victim, kind = position.captured_tile(move) or move.target, explainer.move_kind(move)
    words = f"{mover} to {move.target}"
    if kind in _VERBS and victim in pieces:
        words = f"{mover} {_VERBS[kind]} {pieces[victim].kind} {victim}"
        words += f", and stands on {route.end}" * (route.end != victim and kind != "heal")
    return words + (f", promotes to {PROMOTION_KINDS[move.promotion]}" if move.promotion else "")


def _side_effects(explainer: Explainer[Position], move: Move) -> Iterator[str]:
    position, effects = explainer.position, explainer.effects(move)
    victim = position.captured_tile(move) or move.target
    for each in effects:
        is_said = each.tile == victim and each.piece.side != position.turn
        if each.change in _SIDE_EFFECTS and not is_said:
            yield f"The {each.piece} on {each.tile} {_SIDE_EFFECTS[each.change]}"
    if position.after(move).holes != position.holes:
        fallen = [f"{each.piece} {each.tile}" for each in effects if each.change == "fell"]
        yield f"The ring falls, with {listed(fallen) if fallen else 'no pieces'}"


def _new_attacks(rules: RuleSet, before: Position, after: Position) -> Iterator[str]:
    for side in (before.turn, opponent(before.turn)):
        victims = _attacked(rules, after, side) - _attacked(rules, before, side)
        if victims:
            pieces = after.pieces()
            named = (f"{pieces[tile].kind} {tile}" for tile in sorted(victims))
            yield f"{side.title()} now attacks {listed(named)}"


def _attacked(rules: RuleSet, position: Position, by: Side) -> set[Tile]:
    explainer = rules.explainer(position)
    return {
        tile
        for tile, piece in position.pieces().items()
        if piece.side != by
        and piece.kind != "king"
        and explainer.is_capturable(tile)
        and explainer.attacks_on(tile, by)
    }


def _counts(before: Position, after: Position) -> Iterator[str]:
    for each in indicators(after, "checks"):
        if each not in before.status():
            yield f"{each.label.title()} has given {counted(each.value, 'check')}"
    for each in indicators(after, "fall"):
        if each.value and (each.value <= _COUNTDOWN_FROM or not each.value % 10):
            yield f"{capitalised(each.label)} falls in {each.value}"


def attack_words(position: Position, routes: Iterable[Route]) -> str:
    """Such as "queen d8 by knight c6"."""
    pieces = position.pieces()
    ends = ((route.tiles[-1], route.tiles[0]) for route in routes)
    return "; ".join(f"{pieces[victim]} {victim} by {pieces[by].kind} {by}" for victim, by in ends)
