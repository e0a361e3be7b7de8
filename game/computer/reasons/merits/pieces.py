"""Merits of the pieces: where they stand, how free they are, and what they attack or guard."""

from collections.abc import Iterator

from game.computer.reasons.merits.change import SLIGHT, Merit, PositionChange, instead, is_much_more
from game.match import threats
from rules import Game
from rules.words import spelled

_UNGUARDED = "attacks what no pawn guards"


def _placement(change: PositionChange) -> Iterator[Merit]:
    game, kind, origin, landing = change.line.game, change.kind, change.origin, change.landing
    if not landing:
        return
    gain, steps = change.placement_gain, change.now.steps_to_centre
    home = Game.start(game.rules).position.pieces().get(origin)
    has_moved = any(origin in (each.origin, each.target) for each in game.moves)
    if kind in ("knight", "bishop") and change.was.pieces[origin] == home and not has_moved:
        yield Merit(max(gain, SLIGHT) + SLIGHT, "develops", f"develops the {kind}")
    elif steps and steps[origin] and not steps[landing]:
        yield Merit(max(gain, SLIGHT) + SLIGHT, "centre", f"puts the {kind} in the centre")
    elif steps and steps[landing] < steps[origin] and kind != "pawn":
        yield Merit(gain / 2, "centre", f"brings the {kind} nearer the centre")


def _file(change: PositionChange) -> Iterator[Merit]:
    now = change.now
    if change.kind != "rook" or not (file := set(now.file(change.landing))):
        return
    if change.origin not in file and file.isdisjoint(now.army(change.side, "pawn")):
        is_open = file.isdisjoint(now.army(change.enemy, "pawn"))
        worth = change.term("rook with no own pawn on its file")
        worth += change.term("rook on an open file") * is_open
        name = f"{'open' if is_open else 'half-open'} {change.landing[0]}-file"
        yield Merit(max(worth, 0) + SLIGHT, "file", f"puts the rook on the {name}")


def _room(change: PositionChange) -> Iterator[Merit]:
    was, now = change.was, change.now
    for tile in change.stayers(now.officers(change.side)) if change.moves_compare else ():
        kind, had, has = now.pieces[tile].kind, was.moves[change.earlier(tile)], now.moves[tile]
        if not is_much_more(has, had):
            continue
        if tile == change.landing:
            words = f"gives the {kind} more room, with {instead(has, had)}"
        else:
            counts = instead(has, had) if had else f"{spelled(has)} moves"
            words = f"opens the way for {now.the(tile)}, giving it {counts}"
        yield Merit(max(change.rise(f"{kind} mobility", had, has), has - had), "frees", words)


def _cramp(change: PositionChange) -> Iterator[Merit]:
    was, now = change.was, change.now
    enemies = now.officers(change.enemy) + now.army(change.enemy, "king")
    for tile in change.stayers(enemies) if change.moves_compare else ():
        had, has = was.moves[tile], now.moves[tile]
        if is_much_more(had, has):
            worth = max(change.rise(f"{now.pieces[tile].kind} mobility", has, had), had - has)
            yield Merit(worth, "cramps", f"leaves {now.the(tile)} {instead(has, had)}")


def _retreat(change: PositionChange) -> Iterator[Merit]:
    if change.kind in ("", "king") or change.now.attackers[change.enemy][change.landing]:
        return
    if attackers := change.was.attackers[change.enemy][change.origin]:
        threat = threats.threat_to(change.rules, change.line.before, change.origin)
        worth = 50 * threat.loss if threat else max(change.term(_UNGUARDED), SLIGHT)
        words = f"moves the {change.kind} out of reach of {change.was.the(min(attackers))}"
        yield Merit(worth, "retreats", words)


def _pressure(change: PositionChange) -> Iterator[Merit]:
    was, now = change.was, change.now
    for tile in change.stayers(now.army(change.enemy)):
        if now.explainer.pins(tile) and not was.explainer.pins(tile):
            worth = SLIGHT * min(3, threats.value(now.pieces[tile].kind))
            yield Merit(worth, "pins", f"pins {now.the(tile)}")
        guards = (now.pieces[each].kind for each in now.attackers[change.enemy][tile])
        had, has = (len(each.attackers[change.side][tile]) for each in (was, now))
        if has > had and (change.kind == "pawn" or "pawn" not in guards):
            verb = "adds to the pressure on" if had else "puts pressure on"
            yield Merit(max(change.term(_UNGUARDED), SLIGHT), "presses", f"{verb} {now.the(tile)}")


def _guards(change: PositionChange) -> Iterator[Merit]:
    was, now = change.was, change.now
    for tile in change.stayers(now.army(change.side)):
        if tile == change.landing or not change.is_new_attack(tile):
            continue
        kind = now.pieces[tile].kind
        had, has = (len(each.attackers[change.side][tile]) for each in (was, now))
        if has > had and now.attackers[change.enemy][tile]:
            worth = max(change.term(_UNGUARDED), SLIGHT)
            yield Merit(worth, "guards", f"adds a guard to the attacked {kind} on {tile}")
        elif not had and kind != "queen":
            yield Merit(SLIGHT / 2, "guards", f"guards the loose {kind} on {tile}")


FINDERS = _placement, _file, _room, _cramp, _retreat, _pressure, _guards
