"""A move in words."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from game.interaction.seams import seam_crossings
from game.match.damage import what_fell
from game.speech.announcer import sentence
from rules import Node
from rules.explainer import Explainer, Route
from rules.geometry import Geometry, Tile
from rules.position import (
    PROMOTION_KINDS,
    SHIFT,
    SIDES,
    Move,
    Position,
    Side,
    opponent,
)
from rules.rule_set import RuleSet
from rules.words import placed, spelled

# As in "the rook takes", and as in "better was taking".
_VERBS = {
    "capture": ("takes", "taking"),
    "break": ("breaks the shield of", "breaking the shield of"),
    "heal": ("heals", "healing"),
    "kill": ("kills", "killing"),
}
_SIDE_EFFECTS = {
    "lost": "is lost",
    "annihilated": "is annihilated",
    "shield lost": "loses its shield",
}


def move_words(node: Node) -> str:
    """The move that led to a node, with its capture or check."""
    if not node.parent or not (move := node.move):
        return "The start of the game."
    before, after, rules = node.parent.position, node.position, node.rule_set
    explainer, mover = rules.explainer(before), before.turn
    checked = after.with_turn(opponent(mover)).in_check()
    mated = checked and (outcome := after.outcome(1)) and outcome.reason == "checkmate"
    return sentence(
        _action(explainer, move),
        "Checkmate" if mated else "Check" * checked,
        *_side_effects(explainer, move),
        *_aftermath(before, move, after),
        *(_new_attacks(rules, before, after) if move == SHIFT else ()),
        *_counts(before, after),
    )


def short_move_words(node: Node) -> str:
    """Only the move, to stand inside a sentence: "taking the pawn on d5 with the pawn on e4"."""
    assert node.parent
    assert node.move
    explainer, move = node.rule_set.explainer(node.parent.position), node.move
    if move.word:
        return f"a {move.word}"
    if explainer.route(move).escort:
        return f"castling to {move.target}"
    if explainer.move_kind(move) == "drop":
        return f"making {move.target} fall"
    kind = explainer.position.pieces()[move.origin].kind
    words = f"moving the {kind} from {move.origin} to {move.target}"
    if deed := _deed(explainer, move):
        words = f"{_VERBS[deed[0]][1]} {_the(explainer.position, deed[1])}"
        words += f" with {_the(explainer.position, move.origin)}"
    return words + (f" and making a {PROMOTION_KINDS[move.promotion]}" if move.promotion else "")


def seam_words(geometry: Geometry, tiles: Sequence[Tile]) -> str:
    """Such as ", across the flipped seam", for a way that crosses one."""
    crossings = seam_crossings(geometry, tiles)
    if len(crossings) > 1:
        return f", across {spelled(len(crossings))} seams"
    return "".join(f", across the {'flipped ' * each.is_flipped}seam" for each in crossings)


def _the(position: Position, *tiles: Tile) -> str:
    pieces = position.pieces()
    return placed((pieces[tile].kind, tile) for tile in tiles)


def _deed(explainer: Explainer[Position], move: Move) -> tuple[str, Tile] | None:
    """What the move does to another piece, and where that stands."""
    victim, kind = explainer.position.captured_tile(move) or move.target, explainer.move_kind(move)
    return (kind, victim) if kind in _VERBS and victim in explainer.position.pieces() else None


def _action(explainer: Explainer[Position], move: Move) -> str:
    position = explainer.position
    side = position.turn.title()
    if move == SHIFT:
        return f"{side} shifts to the {position.after(move).geometry.name} board"
    if move.word:
        return f"{side} passes"
    route, mover = explainer.route(move), f"{side}'s {position.pieces()[move.origin].kind}"
    if route.escort:
        return f"{side} castles, with the king to {move.target}"
    if explainer.move_kind(move) == "drop":
        return f"{side} makes a tile fall"
    words = f"{mover} goes from {move.origin} to {move.target}"
    if deed := _deed(explainer, move):
        kind, victim = deed
        words = f"{mover} on {move.origin} {_VERBS[kind][0]} {_the(position, victim)}"
        if route.end != victim and kind != "heal":
            words += f", and {'stays' if route.end == move.origin else 'ends'} on {route.end}"
    words += seam_words(position.geometry, route.tiles)
    return words + (f", and becomes a {PROMOTION_KINDS[move.promotion]}" if move.promotion else "")


def _side_effects(explainer: Explainer[Position], move: Move) -> Iterator[str]:
    position, effects = explainer.position, explainer.effects(move)
    victim = position.captured_tile(move) or move.target
    for each in effects:
        is_said = each.tile == victim and each.piece.side != position.turn
        if each.change in _SIDE_EFFECTS and not is_said:
            yield f"The {each.piece} on {each.tile} {_SIDE_EFFECTS[each.change]}"
    if what := what_fell(position, position.after(move)):
        fallen = [each for each in effects if each.change == "fell"]
        yield f"{what} falls" + ", with nothing on it" * (not fallen)
        for side in SIDES:
            if lost := [(each.piece.kind, each.tile) for each in fallen if each.piece.side == side]:
                yield f"{side.title()} loses {placed(lost)}"


def _aftermath(before: Position, move: Move, after: Position) -> Iterator[str]:
    """What the rules do by themselves on two boards, besides a fall."""
    if not before.in_other_geometry():
        return
    if move != SHIFT and after.geometry is not before.geometry:
        yield f"The board shifts by itself, and is now {after.geometry.name}"
    if move == SHIFT and after.turn == before.turn:
        yield f"{after.turn.title()} moves again"
    pieces = before.pieces()
    for tile, piece in after.pieces().items():
        if tile not in pieces and tile != move.target and tile not in before.geometry.shades:
            yield f"The {piece} comes back on {tile}"
        elif tile in pieces and tile != move.target and pieces[tile].kind != piece.kind:
            yield f"The {pieces[tile]} on {tile} becomes a {piece.kind}"


def _new_attacks(rules: RuleSet, before: Position, after: Position) -> Iterator[str]:
    for side in (before.turn, opponent(before.turn)):
        victims = _attacked(rules, after, side) - _attacked(rules, before, side)
        if victims:
            yield f"{side.title()} now attacks {_the(after, *sorted(victims))}"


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
    for each in after.status():
        if each.words and not each.is_routine and each not in before.status():
            yield each.words


def threat_words(position: Position, routes: Iterable[Route]) -> str:
    """A sentence for each, such as: White could win the queen on d8 with the knight on c6."""
    pieces, the = position.pieces(), partial(_the, position)
    return sentence(
        *(
            f"{pieces[way[0]].side.title()} could win {the(way[-1])} with {the(way[0])}"
            + seam_words(position.geometry, way)
            for way in (route.tiles for route in routes)
        )
    )
