"""The one thing that a player most needs to know now, for the line under the board."""

from collections.abc import Iterator
from typing import NamedTuple

from game.interaction import card_text
from game.interaction.attack_aids import Aids
from game.interaction.marking import Marking
from game.interaction.selection import Selection
from game.match.local_match import NoGame
from rules.explainer import Explanation, Route, Threat
from rules.geometry import Tile
from rules.position import SHIFT
from rules.words import capitalised


class Advice(NamedTuple):
    heading: str
    details: tuple[str, ...] = ()
    is_warning: bool = False


def advice_for(selection: Selection, aids: Aids, pointed: Tile | None) -> Advice:
    """What the player has just tried comes first, then what they hold, then the position."""
    if isinstance(selection.match, NoGame):
        return Advice("")
    if isinstance(selection, Marking):  # anything more would give the answer away
        return Advice(selection.choice.notice, is_warning=True)
    advice = _on_piece(selection, aids) or _on_shift(selection)
    if selection.choice.notice:  # which must not hide a warning
        kept = (advice.heading,) if advice and advice.is_warning else ()
        return Advice(
            selection.choice.notice,
            tuple(each for each in kept if selection.choice.notice not in each),
            True,
        )
    if not advice and pointed and not selection.premove:
        advice = _on_tile(selection, pointed, aids)
    return advice or _on_game(selection, aids)


def routes_warned_of(
    selection: Selection, aids: Aids, pointed: Tile | None, advice: Advice
) -> tuple[Route, ...]:
    """The attacks to draw with the advice. There are none until the player points or selects."""
    if not aids.position:
        return ()
    if selection.traced_move:
        routes = card_text.risk_of_move(selection, aids)
    elif selection.selected:
        routes = tuple(each for each in aids.hanging if each.tiles[-1] == selection.selected)
    else:
        routes = tuple(
            route
            for route, words in zip(aids.hanging, card_text.losses(aids), strict=True)
            if pointed in (route.tiles[0], route.tiles[-1]) or (pointed and words == advice.heading)
        )
    ways = selection.explainer(aids.position).open_routes
    return *aids.pins, *(way for route in routes for way in ways(route))


def _warned(card: Explanation, warnings: list[str]) -> Advice:
    if warnings := list(filter(None, warnings)):
        return Advice(f"{card.title}. {warnings[0]}", (*warnings[1:], *card.sentences), True)
    return Advice(card.title, card.sentences)


def _on_piece(selection: Selection, aids: Aids) -> Advice | None:
    if not (card := card_text.piece_card(selection)):
        return None
    if not (move := selection.traced_move):
        return _warned(card, [])
    harm = selection.explainer(selection.selected_to_move).warning(move)
    warnings = [harm, *card_text.dangers(selection, aids), card_text.shift_danger(aids)]
    # Where the piece could be taken but not won, the advice says who would take part.
    trade = aids.attackers and aids.position is not selection.shown and not any(warnings)
    sentences = (*(card_text.attack_sentences(aids) if trade else ()), *card.sentences)
    return _warned(Explanation(card.title, sentences), warnings)


def _on_shift(selection: Selection) -> Advice | None:
    if not (selection.previewing and (card := card_text.alert_card(selection))):
        return None
    warning = card_text.shift_warning(selection) if selection.can_act else ""
    if warning and SHIFT not in selection.position.legal_moves():
        return Advice(warning, () if selection.policy.unaided else card.sentences, True)
    return _warned(card, [warning])


def _on_tile(selection: Selection, tile: Tile, aids: Aids) -> Advice | None:
    if card := card_text.tile_card(selection, tile, aids):
        return Advice(card.title, card.sentences)
    piece = selection.shown.pieces().get(tile)
    return Advice(capitalised(f"{piece} on {tile}")) if piece else None


def _whose_move(selection: Selection) -> str:
    match, turn = selection.match, selection.shown.turn
    if len(match.local_sides) > 1:
        return f"{match.name(turn)} to move"
    is_ours = selection.can_act and not (selection.branching or selection.waiting)
    return "Your move" if is_ours else f"{turn.title()} to move"


def _on_game(selection: Selection, aids: Aids) -> Advice:
    shown, played = selection.shown, card_text.last_move_text(selection)
    mover = _whose_move(selection)
    alert = card_text.alert_card(selection)
    threats = (each for each in alert.sentences if isinstance(each, Threat)) if alert else ()
    warnings = [*threats, *_warnings(selection, aids)]
    is_over = shown.outcome(1) if selection.reviewing else selection.match.game.outcome()
    is_check = not is_over and shown.in_check()
    if alert and (is_over or is_check or selection.premove or not warnings):
        title = mover if alert.title == f"{shown.turn.title()} to move" else alert.title
        return Advice(title, alert.sentences, bool(is_check or aids.falling))
    if warnings:
        return Advice(warnings[0], tuple(filter(None, warnings[1:2] or [played])), True)
    if selection.policy.stop_reason:
        return Advice("")
    if selection.branching:
        return Advice(mover, (f"{played} A move that you make here is a variation.".strip(),))
    if selection.waiting and selection.can_act:
        return Advice(mover, ("A move that you make now waits as a premove.",))
    return Advice(
        mover, (played or "Choose a piece with the mouse, or with the arrows and Enter.",)
    )


def _warnings(selection: Selection, aids: Aids) -> Iterator[str]:
    """In order of danger. A shift takes a turn, so only a mate by one outranks a loss now."""
    pieces, shift = selection.shown.pieces(), card_text.shift_danger(aids)
    falls = selection.explainer(selection.shown).alert() if aids.falling else None
    king_falls = any(pieces[tile].kind == "king" for tile in aids.falling)
    yield from [shift] * aids.shift_mates
    yield from falls.sentences if falls and king_falls else ()
    yield from card_text.losses(aids)
    yield from filter(None, [card_text.promotion_danger(aids)])
    yield from falls.sentences if falls and not king_falls else ()
    yield from [shift] if shift and not aids.shift_mates else ()
