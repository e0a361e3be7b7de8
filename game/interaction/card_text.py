"""Sentences about the game, for the play screen and for speech."""

from collections.abc import Iterable, Iterator

from game.interaction.attack_aids import Aids
from game.interaction.selection import Selection
from game.match import threats
from game.match.damage import what_fell
from game.match.move_rows import move_number, signed
from rules import Outcome
from rules.catalogue import ENDINGS
from rules.explainer import Explanation, Route
from rules.geometry import Cube, Geometry, Grid, Tile
from rules.notes import MEANINGS, prose_in
from rules.position import PASS, PROMOTION_KINDS, SHIFT, Position, opponent
from rules.words import capitalised, counted, listed

_ENDINGS = {
    "checkmate": "{loser} is checkmated.",
    "stalemate": "Stalemate: the side to move has no legal move and is not in check.",
    "repetition": "The same position has stood three times.",
    "fifty-move": "Fifty moves have passed with no capture and no pawn move.",
    "insufficient-material": "Neither side has enough pieces left to mate.",
    "resignation": "{loser} resigned.",
    "agreement": "Both players agreed to a draw.",
    "timeout": "{loser} ran out of time.",
    "king-capture": "{loser}'s king is gone.",
    "material": "Only kings and Lifes are left.",
    "abandoned": "The game was abandoned.",
    "adjudication": "The organiser gave the result.",
    "no-moves": "Neither side can act.",
    **{reason: words.sentence for reason, words in ENDINGS.items()},
}
_DESTINATION_WORDS = {
    "move": "within reach",
    "capture": "can be taken",
    "break": "can be broken",
    "heal": "can be healed",
    "kill": "can be killed",
    "drop": "can be made to fall",
}
_DEEDS = {"capture": "took", "break": "broke the shield of", "heal": "healed", "kill": "killed"}
_LONGEST_COMMENT = 5000  # characters shown; the file keeps them all


def _told(selection: Selection, card: Explanation) -> Explanation:
    return card.without_spoilers() if selection.policy.unaided else card


def result_card(outcome: Outcome) -> Explanation:
    winner, words = outcome.winner, _ENDINGS.get(outcome.reason, "")
    if outcome.reason == "timeout" and not winner:
        words = "Time ran out, but the other side could not have mated."
    elif words and (winner or "{" not in words):
        side = winner or "white"
        words = words.format(winner=side.title(), loser=opponent(side).title())
    else:  # a new rule set's reason, such as king-on-the-hill, or a file's own words
        words = outcome.reason if " " in outcome.reason else outcome.reason.replace("-", " ")
        words = f"{capitalised(words).rstrip('.')}."
    return Explanation(f"{winner.title()} wins" if winner else "Draw", (words,))


def notes_card(selection: Selection) -> Explanation | None:
    """What annotators have said of the move that is shown."""
    node, tree = selection.node, selection.match.history.tree
    closing = tree.closing_comments if node is tree.end else ()
    paragraphs = [
        prose_in(node.comments_before),
        node.comment,
        prose_in(closing),
        capitalised("; ".join(MEANINGS[nag] for nag in node.nags if nag in MEANINGS)),
        *(f"Not played: {' '.join(each.words)}" for each in node.unplayed[:5]),
    ]
    shown = tuple(each[:_LONGEST_COMMENT] for each in paragraphs if each)
    title = f"{move_number(node)} {signed(node)}" if node.move else "About this game"
    return Explanation(title, shown) if shown else None


def untimed_control(selection: Selection) -> str:
    """A file's time control, if it is one that the clock cannot run."""
    control = selection.match.tags.get("TimeControl", "").strip("-? ")[:100]
    return f"Time control: {control}" if control and not selection.match.clock else ""


def piece_card(selection: Selection) -> Explanation | None:
    if move := selection.traced_move:
        card = _told(selection, selection.explainer(selection.selected_to_move).describe_move(move))
        return (
            Explanation("Choose where it halts", card.sentences)
            if selection.choice.staging
            else card
        )
    if not selection.selected:
        return None
    card = _told(selection, selection.explainer(selection.shown).describe_piece(selection.selected))
    stuck = () if selection.destinations else ("It has no legal move.",)
    return Explanation(card.title, card.sentences + stuck)


def alert_card(selection: Selection) -> Explanation | None:
    """What is out of the ordinary about the position, if anything."""
    shown = selection.shown
    if selection.previewing:
        card = selection.explainer(selection.position).describe_move(SHIFT)
        return (
            Explanation(card.title, ("It takes your turn.",)) if selection.policy.unaided else card
        )
    outcome = shown.outcome(1) if selection.reviewing else selection.match.game.outcome()
    if outcome:
        return result_card(outcome)
    if selection.premove:
        return Explanation(
            f"Premove: {selection.premove}",
            ("It is played on your turn, if it is legal then. Click or go back to drop it.",),
        )
    mover = shown.turn.title()
    if checks := selection.explainer(shown).checks():
        attackers = _origins(shown, checks)
        ways = shown.legal_moves()
        escape = ("A shift would get out of it.",) if SHIFT in ways else ()
        escape = ("Only a shift gets out of it.",) if ways == [SHIFT] else escape
        return Explanation(
            f"{mover} is in check", (f"The king is attacked by {attackers}.", *escape)
        )
    if selection.can_act and not selection.waiting and PASS in shown.legal_moves():
        return Explanation(f"{mover} has an action left", ("Step Life or Death, or pass.",))
    return selection.explainer(shown).alert()


def tile_card(selection: Selection, tile: Tile, aids: Aids) -> Explanation | None:
    """Who attacks and defends the tile that is pointed at."""
    shown, piece = selection.shown, selection.shown.pieces().get(tile)
    if aids.position is not shown or tile == selection.selected:
        return None
    if sentences := attack_sentences(aids):
        return Explanation(
            f"{piece} on {tile}".capitalize() if piece else f"{tile} is empty", sentences
        )
    if piece and selection.explainer(shown).is_capturable(tile):
        return Explanation(f"{piece} on {tile}".capitalize(), ("Nothing attacks or defends it.",))
    return None


def attack_sentences(aids: Aids) -> tuple[str, ...]:
    return tuple(
        f"{verb} by {_origins(aids.position, routes)}."
        for verb, routes in (("Attacked", aids.attackers), ("Defended", aids.defenders))
        if routes and aids.position
    )


def risk_of_move(selection: Selection, aids: Aids) -> tuple[Route, ...]:
    """The attack that would win the selected piece where the traced move leaves it."""
    if not (move := selection.traced_move) or selection.choice.traced not in aids.risks:
        return ()
    threat = threats.threat_after(selection.rules, selection.selected_to_move, move)
    return (threat.route,) if threat else ()


def dangers(selection: Selection, aids: Aids) -> Iterator[str]:
    """What the traced move would let the opponent win."""
    if not selection.traced_move:
        return
    if routes := risk_of_move(selection, aids):
        yield f"It can be won there by {_origins(selection.selected_to_move, routes)}."
    after = aids.position or selection.shown
    for route in () if after is selection.shown else aids.threats:
        yield f"It leaves the {_piece_on(after, route.tiles[-1])} to {_origins(after, [route])}."


def losses(aids: Aids) -> list[str]:
    """The player's pieces that could be won as things stand, the greatest loss first."""
    if not (position := aids.position):
        return []
    return [
        f"The {_piece_on(position, route.tiles[-1])} can be won by {_origins(position, [route])}."
        for route in aids.hanging
    ]


def promotion_danger(aids: Aids) -> str:
    if not aids.promotions or not aids.position:
        return ""
    move = aids.promotions[0]
    return f"The {_piece_on(aids.position, move.origin)} can promote on {move.target}."


def shift_danger(aids: Aids) -> str:
    if not aids.shift_dangers or not aids.position:
        return ""
    pieces = aids.position.pieces()
    shifter = pieces[aids.shift_dangers[0].tiles[0]].side.title()
    if aids.shift_mates:
        return f"{shifter} could shift and give checkmate."
    victims = {route.tiles[-1]: pieces[route.tiles[-1]].kind for route in aids.shift_dangers}
    named = [f"the {kind} on {tile}" for tile, kind in victims.items() if kind != "king"]
    deeds = ["give check"] * ("king" in victims.values())
    deeds += [f"threaten to win {listed(named)}"] if named else []
    return f"A shift by {shifter} would {listed(deeds)}."


def _origins(shown: Position, routes: Iterable[Route]) -> str:
    return listed(f"the {_piece_on(shown, route.tiles[0])}" for route in routes)


def board_name(selection: Selection, geometry: Geometry) -> str:
    """Such as "flat board". A joined board or a sphere goes by its game's name."""
    is_a_world = geometry.name != "flat" and isinstance(geometry, Grid | Cube)
    return selection.rules.name if is_a_world else f"{geometry.name} board"


def shift_warning(selection: Selection) -> str:
    explainer = selection.explainer(selection.position)
    if SHIFT not in selection.position.legal_moves():
        return explainer.why_illegal(SHIFT)
    return explainer.warning(SHIFT)


def _piece_on(shown: Position, tile: Tile) -> str:
    return f"{shown.pieces()[tile]} on {tile}"


def tile_status(selection: Selection, tile: Tile) -> str:
    piece, shade = selection.shown.pieces().get(tile), selection.shown.geometry.shades.get(tile)
    if tile in selection.shown.holes:
        return f"{tile}: {'a hole' if tile in selection.shown.absent else 'fallen'}"
    words = [str(piece), *piece.marks] if piece else ["empty"]
    if tile in selection.shown.doomed:
        words.append("falls next")
    blockers = (side for at, side in selection.shown.barriers() if at == tile)
    words += [f"blocked by {side.title()}'s shadow" for side in blockers]
    if shade in (None, "extra"):
        words.append("a shadow" if piece and not shade else "extra tile")
    if tile in selection.destinations:
        kind = selection.explainer(selection.selected_to_move).move_kind(
            selection.destinations[tile][0]
        )
        is_step = selection.choice.staging or (not piece and kind != "drop")
        words.append(_DESTINATION_WORDS["move" if is_step else kind])
    return f"{tile}: {', '.join(words)}"


def last_move_text(selection: Selection) -> str:
    node = selection.node
    if not node.parent or not (move := node.move):
        return ""
    before, explainer = node.parent.position, selection.explainer(node.parent.position)
    pieces = before.pieces()
    if move == SHIFT:
        deed = f"shifted to the {selection.position.geometry.name} board"
    elif not move.origin:
        deed = "passed" if move == PASS else f"played {node.san}"
    elif taken := before.captured_tile(move):
        deed = f"took the {pieces[taken].kind} on {taken} with the {pieces[move.origin].kind}"
    elif explainer.route(move).escort:
        deed = "castled"
    elif (kind := explainer.move_kind(move)) == "drop":
        deed = "made a tile fall"
    elif kind != "move":
        deed = f"{_DEEDS[kind]} the {pieces[move.target].kind} on {move.target}"
    else:
        deed = f"moved the {pieces[move.origin].kind} from {move.origin} to {move.target}"
    if move.promotion:
        deed += f", and made a {PROMOTION_KINDS[move.promotion]}"
    fall = ""
    if what := what_fell(before, node.position):
        fallen = sum(each.change == "fell" for each in explainer.effects(move))
        fall = f" {what} fell with {counted(fallen, 'piece')}." if fallen else f" {what} fell."
    board = node.position.geometry.name
    has_shifted = move != SHIFT and (board == "flat") != (before.geometry.name == "flat")
    shift = f" Play then shifted to the {board} board." * has_shifted
    return f"{before.turn.title()} {deed}.{fall}{shift}"
