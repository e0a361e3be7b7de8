"""What the boards show of reach and danger, for the tile that the player is pointing at."""

from dataclasses import dataclass, replace

from game.interaction.selection import Selection
from game.match import threats
from game.match.damage import moves_to_fall
from rules.explainer import Explainer, Route
from rules.geometry import Grid, Tile
from rules.position import SHIFT, Move, Position, Side, king_tile, opponent
from rules.rule_set import RuleSet

_FALL_IS_NEAR = 8  # moves
_MOST_CELLS, _MOST_AXES = 256, 4


@dataclass(frozen=True)
class Aids:
    reach: tuple[Tile, ...] = ()  # where the piece that is pointed at could go
    attackers: tuple[Route, ...] = ()  # of that tile
    defenders: tuple[Route, ...] = ()
    risks: frozenset[Tile] = frozenset()  # destinations where the selected piece could be won
    threats: tuple[Route, ...] = ()  # attacks on the player's pieces that hang
    opportunities: tuple[Route, ...] = ()  # and on the opponent's
    shift_threats: tuple[Route, ...] = ()  # on the other board
    pins: tuple[Route, ...] = ()  # through the selected piece, to its king
    # These four are put in words even when no marks have been asked for.
    hanging: tuple[Route, ...] = ()  # attacks that would win the player's pieces, the worst first
    shift_dangers: tuple[Route, ...] = ()  # and those that the opponent's shift would add
    shift_mates: bool = False
    promotions: tuple[Move, ...] = ()  # that the opponent threatens
    falling: tuple[Tile, ...] = ()  # the player's pieces on tiles that are about to fall
    position: Position | None = None  # that they are about: after the traced move, if there is one


def _axes(position: Position) -> int:
    return 2 + len(grid.extra_axes) if isinstance(grid := position.geometry, Grid) else 2


def has_threat_marks(position: Position) -> bool:
    """Not on the largest boards, where playing through every exchange would hold the window."""
    return len(position.geometry.shades) <= _MOST_CELLS and _axes(position) <= _MOST_AXES


def aids_for(selection: Selection, pointed: Tile | None, level: str, *, all_threats: bool) -> Aids:
    """`level` is the setting: all, moves or none. With `all_threats`, all that hangs is shown."""
    shown = selection.shown
    if pointed not in shown.geometry.shades:
        pointed = None
    if selection.policy.unaided:
        level, all_threats = "none" if level == "none" else "moves", False
    aids = Aids()
    if level == "all" and (selection.reviewing or not selection.match.game.outcome()):
        aids = _after_traced_move(selection, pointed) or _for_position(selection, pointed)
        aids = replace(aids, risks=_risks(selection))
    if level != "none" and pointed and not selection.selected:
        aids = replace(aids, reach=_reach(selection, pointed))
    if all_threats and not selection.choice.traced:
        own, theirs = (
            threats.hanging(selection.rules, shown, side)
            for side in (selection.side, opponent(selection.side))
        )
        aids = replace(aids, threats=own, opportunities=theirs, shift_threats=aids.shift_dangers)
    if level != "none" or all_threats:
        aids = replace(aids, falling=_falling(shown, selection.side, every=all_threats))
    return aids


def _falling(shown: Position, side: Side, *, every: bool) -> tuple[Tile, ...]:
    """The king and queen, or `every` piece."""
    if not 0 < moves_to_fall(shown) <= _FALL_IS_NEAR:
        return ()
    return tuple(
        tile
        for tile, piece in shown.pieces().items()
        if tile in shown.doomed
        and piece.side == side
        and (every or piece.kind in ("king", "queen"))
    )


def _reach(selection: Selection, tile: Tile) -> tuple[Tile, ...]:
    if not (piece := selection.shown.pieces().get(tile)):
        return ()
    position = selection.shown.with_turn(piece.side)
    kind = selection.explainer(position).move_kind
    moves = (move for move in position.legal_moves() if move.origin == tile)
    return tuple(dict.fromkeys(move.target for move in moves if kind(move) != "drop"))


def _risks(selection: Selection) -> frozenset[Tile]:
    """That of the traced move is known on any board, since the advice tells of it."""
    position = selection.selected_to_move
    return frozenset(
        tile
        for tile, ways in selection.destinations.items()
        if (tile == selection.choice.traced or has_threat_marks(position))
        and threats.loses_material(selection.rules, position, ways[0])
    )


def _attackers_of(explainer: Explainer[Position], tile: Tile, side: Side) -> Aids:
    """Who attacks and defends a tile, for the side of the piece there or else for `side`."""
    position = explainer.position
    if piece := position.pieces().get(tile):
        side = piece.side
    is_king = tile == king_tile(position, side)  # which is in check or safe, and cannot be defended
    return Aids(
        position=position,
        attackers=() if is_king else tuple(explainer.attacks_on(tile, opponent(side))),
        defenders=() if is_king else tuple(explainer.attacks_on(tile, side)),
    )


def _for_position(selection: Selection, pointed: Tile | None) -> Aids:
    shown, side = selection.shown, selection.side
    aids = (
        _attackers_of(selection.explainer(shown), pointed, side)
        if pointed and pointed != selection.selected
        else Aids(position=shown)
    )
    if selection.selected:
        aids = replace(aids, pins=tuple(selection.explainer(shown).pins(selection.selected)))
    if selection.previewing:  # after a shift of one's own, the opponent moves first
        return replace(aids, threats=threats.hanging(selection.rules, shown, side))
    if shown.turn != side:
        return aids
    hanging = () if _axes(shown) > 2 else threats.worst_first(selection.rules, shown, side)
    aids = replace(aids, hanging=hanging, promotions=_promotions_against(shown))
    return _with_shift_dangers(aids, selection.rules, shown, side)


def _promotions_against(position: Position) -> tuple[Move, ...]:
    """Only on a curved board, where a pawn may promote far from any last rank."""
    if position.geometry.name == "flat" or position.in_check():
        return ()
    moves = position.with_turn(opponent(position.turn)).captures_and_promotions()
    return tuple(move for move in moves if move.promotion == "q")


def _with_shift_dangers(aids: Aids, rules: RuleSet, position: Position, side: Side) -> Aids:
    if not (routes := threats.shift_threats(rules, position, side)):
        return aids
    already = {route.tiles[-1] for route in threats.hanging(rules, position, side)}
    new = tuple(route for route in routes if route.tiles[-1] not in already)
    other = (position.in_other_geometry() or position).with_turn(side)
    mates = other.in_check() and all(move == SHIFT for move in other.legal_moves())
    return replace(aids, shift_dangers=new, shift_mates=mates)


def _after_traced_move(selection: Selection, pointed: Tile | None) -> Aids | None:
    move, before = selection.traced_move, selection.selected_to_move
    if (
        not move
        or pointed not in (None, selection.choice.traced)
        or threats.takes_king(before, move)
    ):
        return None
    side, after, end = before.turn, before.after(move), selection.explainer(before).route(move).end
    aids = _attackers_of(selection.explainer(after), end, side)
    if has_threat_marks(before):
        old = {end, *(route.tiles[-1] for route in threats.hanging(selection.rules, before, side))}
        hanging = threats.hanging(selection.rules, after, side)
        aids = replace(aids, threats=tuple(each for each in hanging if each.tiles[-1] not in old))
    if not selection.previewing:
        aids = _with_shift_dangers(aids, selection.rules, after, side)
    return replace(aids, shift_threats=aids.shift_dangers)
