"""Merits that concern a king: attacking the other, keeping one's own safe, and using it late on."""

from collections.abc import Iterator

from game.computer.reasons.merits.change import SLIGHT, Merit, PositionChange, instead, is_much_more
from rules.position import Move, Position, Side, opponent
from rules.words import spelled

_WITHIN_A_WALK = 6  # edges


def _attack_worth(change: PositionChange, by: Side, fewer: int, more: int) -> float:
    name = "attacks with a queen" if change.now.army(by, "queen") else "attacks on the king"
    return max(change.rise(name, fewer, more), SLIGHT / 2 * (more - fewer))


def _attack(change: PositionChange) -> Iterator[Merit]:
    had, has = (len(each.attacked_beside_king(change.enemy)) for each in (change.was, change.now))
    for tile in change.now.beside_king(change.enemy):
        if change.is_new_attack(tile) and has >= had and change.kind != "king":
            worth = _attack_worth(change, change.side, had, max(has, had + 1))
            yield Merit(worth, "aims", f"aims the {change.kind} at {tile}, beside the enemy king")


def _shelter(change: PositionChange) -> Iterator[Merit]:
    surveys, side = (change.was, change.now), change.side
    had, has = (len(each.attacked_beside_king(side)) for each in surveys)
    if has < had:
        counts = f"{spelled(had)} tile{'s' * (had > 1)} to {spelled(has) if has else 'none'}"
        words = f"cuts the attacks around the king from {counts}"
        yield Merit(_attack_worth(change, change.enemy, has, had), "eases", words)
    had, has = (len({*each.beside_king(side)} & {*each.army(side, "pawn")}) for each in surveys)
    if has > had:
        pawns = f"{spelled(has)} pawns" if has > 1 else "a pawn"
        worth = change.term("own pawn beside the king") * (has - had)
        yield Merit(worth, "shelters", f"shelters the king beside {pawns}")


def _checks(position: Position) -> list[Move]:
    """Those that the side to move can give."""
    moves, enemy = position.legal_moves(), opponent(position.turn)
    return [each for each in moves if position.after(each).with_turn(enemy).in_check()]


def _checks_denied(change: PositionChange) -> Iterator[Merit]:
    before, after, enemy = change.line.before, change.line.after, change.enemy
    if after.in_check() or change.line.positions[1].turn != enemy:
        return
    left = _checks(after)
    if before.in_check():
        others = (before.after(each).with_turn(enemy) for each in before.legal_moves())
        if not left and any(map(_checks, others)):
            yield Merit(2 * SLIGHT, "denies", "allows no further check")
    elif change.moves_compare:
        still = {each.origin for each in left}
        for origin in sorted({each.origin for each in _checks(before.with_turn(enemy))} - still):
            if origin and change.now.pieces.get(origin) == change.was.pieces[origin]:
                worth = max(change.term(f"safe {change.was.pieces[origin].kind} check") / 2, 1)
                yield Merit(worth, "denies", f"stops {change.was.the(origin)} from giving check")


def _king_walk(change: PositionChange) -> Iterator[Merit]:
    was, now, side = change.was, change.now, change.side
    if change.kind != "king":
        return
    had, has = (len(each.free_beside_king(side)) for each in (was, now))
    if is_much_more(has, had):
        words = f"gives the king air, with {instead(has, had, 'safe tile')} beside it"
        yield Merit(has - had, "air", words)
    if (worth := -change.term("king, for each step from the centre")) <= 0:
        return  # it is too early for the king to come out
    far, near = (now.position.geometry.steps_from([at]) for at in (change.origin, change.landing))
    targets = now.army(change.enemy, "pawn") + now.army(change.enemy, "king") * (
        change.line.score > 0
    )
    targets = [at for at in targets if at in near and at in far]  # edges join no two slices
    nearer = [at for at in targets if near[at] < min(far[at], _WITHIN_A_WALK)]
    if tile := min(nearer, key=near.__getitem__, default=None):
        yield Merit(
            worth / 2,
            "approaches",
            f"brings the king nearer the enemy {now.pieces[tile].kind} on {tile}",
        )


FINDERS = _attack, _shelter, _checks_denied, _king_walk
