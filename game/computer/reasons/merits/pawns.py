"""Merits that concern pawns: their way to promotion, their chains, and the tiles that they hold."""

from collections.abc import Iterator

from game.computer.reasons.merits.change import SLIGHT, Merit, PositionChange
from rules.words import spelled

_NEAR_PROMOTION = 3  # steps
_STEPS = "pawn, by its steps to promote"


def _advance(change: PositionChange) -> Iterator[Merit]:
    was, now = change.was, change.now
    for tile in change.stayers(now.army(change.side, "pawn")):
        way, earlier = now.pawn_way(tile), was.pawn_way(change.earlier(tile))
        if not way or 0 < len(earlier) <= len(way):
            continue
        if tile == change.landing and now.is_passed(tile):
            worth = change.term("passed pawn, by rank", max(0, 7 - len(way)))
            yield Merit(max(worth, SLIGHT), "passed pawn", "advances the passed pawn")
        if now.pieces.keys().isdisjoint(way):
            pawn = "the pawn" if tile == change.landing else now.the(tile)
            steps = f"{spelled(len(way))} step{'s' * (len(way) > 1)}"
            worth = change.term(_STEPS, len(way)) if len(way) <= _NEAR_PROMOTION else 1
            yield Merit(worth, "advances", f"brings {pawn} within {steps} of promotion")


def _block(change: PositionChange) -> Iterator[Merit]:
    now = change.now
    for tile in change.stayers(now.army(change.enemy, "pawn")):
        way = now.pawn_way(tile)
        if change.landing in way[:1]:
            is_dangerous = len(way) <= _NEAR_PROMOTION or now.is_passed(tile)
            worth = change.term(_STEPS, len(way)) / 2 if is_dangerous else 1
            yield Merit(worth, "blocks", f"blocks {now.the(tile)}")


def _chain(change: PositionChange) -> Iterator[Merit]:
    was, now, side = change.was, change.now, change.side
    if change.kind != "pawn":
        return
    pawns, worth = now.army(side, "pawn"), change.term("pawn guarded by a pawn")
    for tile in change.stayers(pawns):
        guards = now.attackers[side][tile].intersection(pawns)
        if guards and was.attackers[side][change.earlier(tile)].isdisjoint(was.army(side, "pawn")):
            other = min(guards) if tile == change.landing else tile
            yield Merit(worth, "chain", f"forms a chain with {now.the(other)}")


def _tiles_held(change: PositionChange) -> Iterator[Merit]:
    """The evaluation counts no move to a tile that an enemy pawn guards."""
    now = change.now
    for tile in now.tiles if change.kind == "pawn" else ():
        if tile in now.pieces or not change.is_new_attack(tile):
            continue
        if now.steps_to_centre.get(tile) == 0:
            yield Merit(max(change.placement_gain, 1), "centre", f"covers {tile} in the centre")
        is_held = not change.was.attackers[change.side][tile].isdisjoint(
            now.army(change.side, "pawn")
        )
        for officer in () if is_held else now.officers(change.enemy):
            if officer in now.attackers[change.enemy][tile]:
                yield Merit(SLIGHT / 2, "keeps out", f"takes {tile} away from {now.the(officer)}")


FINDERS = _advance, _block, _chain, _tiles_held
