"""Merits in a game of two boards: what a shift does, and how a move gets ready for one."""

from collections.abc import Iterator

from game.computer.evaluation.catalogue import evaluator_for
from game.computer.reasons.merits.change import SLIGHT, Merit, PositionChange, instead, is_much_more
from game.computer.reasons.merits.survey import Survey
from game.match import threats
from rules.position import SHIFT

_MORE_MOVES = 4  # that a whole army must gain or lose


def _shadow_worth(change: PositionChange, kind: str) -> float:
    return -change.term(f"{kind} as a shadow") / 2


def _shift(change: PositionChange) -> Iterator[Merit]:
    was, now, side, enemy = change.was, change.now, change.side, change.enemy
    if change.line.move != SHIFT:
        return
    for tile in was.army(enemy):
        if tile not in now.pieces:
            worth = _shadow_worth(change, was.pieces[tile].kind)
            yield Merit(worth, "shadow", f"turns {was.the(tile)} into a shadow")
    for tile in now.army(side):
        if tile not in was.pieces:
            worth = _shadow_worth(change, now.pieces[tile].kind)
            yield Merit(worth, "shadow", f"brings {now.the(tile)} back into play")
    if not change.moves_compare:
        return
    had, has = was.total_moves(side), now.total_moves(side)
    if has >= had + _MORE_MOVES:
        words = f"gives {side.title()} more room, with {instead(has, had)}"
        yield Merit(2 * (has - had), "frees", words)
    had, has = was.total_moves(enemy), now.total_moves(enemy)
    if has <= had - _MORE_MOVES:
        yield Merit(2 * (had - has), "cramps", f"leaves {enemy.title()} {instead(has, had)}")


def _other_board(change: PositionChange) -> Iterator[Merit]:
    before, after = change.line.before.in_other_geometry(), change.line.after.in_other_geometry()
    if not (before and after and change.landing):
        return
    was, now = Survey(change.rules, before), Survey(change.rules, after)
    kind, origin, landing = change.kind, change.origin, change.landing
    if kind != "king" and landing in now.pieces:
        if origin not in was.pieces:
            words = f"brings the {kind} to an anchor before a shift can make it a shadow"
            yield Merit(_shadow_worth(change, kind), "anchors", words)
        elif not now.attackers[change.enemy][landing] and threats.threat_to(
            change.rules, before, origin
        ):
            words = f"moves the {kind} from where a shift would expose it"
            yield Merit(SLIGHT * threats.value(kind), "hides", words)
    if (
        kind == "pawn"
        and after.geometry.name != "flat"
        and now.pawn_way(landing)
        and not was.pawn_way(origin)
    ):
        words = "puts the pawn on a line that leads to promotion on the curved board"
        yield Merit(-change.term("pawn facing a dead end") / 2, "pawn's line", words)
    board = "flat" if after.geometry.name == "flat" else "curved"
    for tile in change.stayers([at for at in now.officers(change.side) if at in change.now.pieces]):
        if change.earlier(tile) not in was.pieces:
            continue
        had, has = was.reach(change.earlier(tile)), now.reach(tile)
        if is_much_more(has, had):
            piece = f"the {kind}" if tile == landing else now.the(tile)
            words = f"frees {piece} on the {board} board, with {instead(has, had, 'tile')}"
            worth = max(has - had, change.placement_gain * (tile == landing))
            yield Merit(worth / 2, "other board", words)


def _shift_barred(change: PositionChange) -> Iterator[Merit]:
    before, after = change.line.before, change.line.after
    if not (change.landing and change.moves_compare and (other := before.in_other_geometry())):
        return
    if SHIFT in before.with_turn(change.enemy).legal_moves() and SHIFT not in after.legal_moves():
        evaluator = evaluator_for(before)
        worth = (evaluator.score(before) - evaluator.score(other)) / 4
        yield Merit(max(worth, 1), "bars", f"keeps {change.enemy.title()} from shifting")


FINDERS = _shift, _other_board, _shift_barred
