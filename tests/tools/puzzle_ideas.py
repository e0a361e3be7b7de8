"""Works out a puzzle's ideas from its solution. `game` has always played that solution."""

from chess import PAWN

from game.match.threats import value
from game.training.puzzle_judge import goal_solver, lead
from rules.orthodox.box_board import FLAT_MOVEMENT
from rules.orthodox.cells import BLACK, KIND
from rules.position import SHIFT
from rules.two_boards.boards import ANCHORS


def own_turns(game):
    """The position before each of the solver's moves, the move, and the position after it."""
    return list(zip(game.positions[::2], game.moves[::2], game.positions[1::2], strict=True))


def is_quiet(before, move, after):
    return not (after.in_check() or before.captured_tile(move) or move.promotion)


def decoys(game):
    """The other checks, captures, promotions and shifts, over all of the solver's turns."""
    return sum(
        other != move and (other == SHIFT or not is_quiet(before, other, before.after(other)))
        for before, move, _ in own_turns(game)
        for other in before.legal_moves()
    )


def is_won_by_a_bare_king(game):
    return bool((outcome := game.outcome()) and outcome.reason == "bare-king")


def _with_cells(position, changes):
    cells = bytes(changes.get(tile, cell) for tile, cell in enumerate(position.cells))
    return position.on(position.boards, cells)


def turns_on_a_shadow(game, gain):
    """Whether a shift of the solution stops working when one shadow is taken out of it.

    Either the solver's own shadow returns, and the shift fails without that piece. Or a defender
    becomes a shadow, and the shift fails if it stands on any empty anchor that touches its tile.
    """
    turns = own_turns(game)
    for number, (before, move, _) in enumerate(turns):
        if move != SHIFT:
            continue
        left, to_win = len(turns) - number - 1, gain + lead(game.positions[0]) - lead(before)

        def fails(changes, before=before, left=left, to_win=to_win):
            changed = _with_cells(before, changes)
            if not changed.can_shift():
                return False
            solver = goal_solver(changed, gain and max(to_win, 1))
            return not solver.is_forced(changed.after(SHIFT), left)

        for tile, cell in enumerate(before.cells[ANCHORS:], ANCHORS):
            if not cell or before.is_flat != (cell & BLACK == before.colour):
                continue
            if before.is_flat:
                if fails({tile: 0}):
                    return True
            elif cell & KIND != PAWN:
                touching = map(
                    before.numbers.get, before.boards.board.touching(before.boards.names[tile])
                )
                anchors = [each for each in touching if each < ANCHORS and not before.cells[each]]
                if len(anchors) > 1 and all(fails({tile: 0, each: cell}) for each in anchors):
                    return True
    return False


def takes_a_curved_route(game, before, move):
    """Whether it goes further than the next tile, and could not be played on the flat board."""
    if (
        before.is_flat
        or move == SHIFT
        or len(game.rule_set.explainer(before).route(move).tiles) < 3
    ):
        return False
    if not before.stranded():
        return move not in before.in_other_geometry().legal_moves()
    # The flat board cannot list moves.
    origin, target = before.numbers[move.origin], before.numbers[move.target]
    if max(origin, target) >= ANCHORS:
        return True
    if before.cells[origin] & KIND == PAWN and move.origin[0] == move.target[0]:
        return True  # only a capture goes so far, and a flat one changes file
    flat = FLAT_MOVEMENT.ray_to(before.cells[origin], origin, target)
    return not flat or any(before.cells[stop.tile] for stop in flat[:-1])


def _has_a_curved_route(game):
    return any(takes_a_curved_route(game, before, move) for before, move, _ in own_turns(game))


def theme_of(game, gain):
    """What the solution needs of the curvature. None if it needs nothing."""
    shifts = SHIFT in game.moves[::2]
    if not shifts and not _has_a_curved_route(game):
        return None
    if is_won_by_a_bare_king(game):
        return "bare"
    return "shadow" if turns_on_a_shadow(game, gain) else "shift" if shifts else "route"


def _is_fork(turn, following):
    """The piece attacks the king or a piece as well as the one that it goes on to take."""
    (before, move, after), (_, capture, _) = turn, following
    if move == SHIFT or capture.origin != move.target:
        return False
    targets = {
        tile
        for tile, piece in after.pieces().items()
        if piece.side != before.turn
        and piece.kind != "pawn"
        and move.target in after.attackers(tile, before.turn)
    }
    return len(targets) > 1 and capture.target in targets


def _is_discovery(turn, following):
    """Another piece gives the check, or gains the capture that follows, once this one has left."""
    before, move, after = turn
    if move == SHIFT:
        return False
    if set(after.checkers()) - {move.target}:
        return True
    if not following or not following[0].captured_tile(capture := following[1]):
        return False
    attacks = [
        capture.origin in at.attackers(capture.target, before.turn) for at in (before, after)
    ]
    return capture.origin != move.target and attacks == [False, True]


def _is_sacrifice(turn, reply):
    """The defence takes the piece, which had taken less than it is worth."""
    before, move, after = turn
    if move == SHIFT or after.captured_tile(reply) != move.target:
        return False
    return value(after.pieces()[move.target].kind) > 1 - lead(after) - lead(before)


def ideas_of(game, gain):
    turns, replies = own_turns(game), game.moves[1::2]
    steps = list(zip(turns, replies, turns[1:], strict=False))
    found = {
        "shadow": turns_on_a_shadow(game, gain),
        "shift": SHIFT in game.moves[::2],
        "route": _has_a_curved_route(game),
        "bare": is_won_by_a_bare_king(game),
        "mate": not gain and not is_won_by_a_bare_king(game),
        "fork": gain and any(_is_fork(turn, following) for turn, _, following in steps),
        "discovery": any(map(_is_discovery, turns, [*turns[1:], None])),
        "promotion": any(move.promotion for _, move, _ in turns),
        "sacrifice": any(_is_sacrifice(turn, reply) for turn, reply, _ in steps),
        "quiet": any(turn[1] != SHIFT and is_quiet(*turn) for turn in turns[:-1]),
        "loose": gain and len(turns) == 1 and game.positions[0].captured_tile(game.moves[0]),
    }
    return tuple(idea for idea, is_there in found.items() if is_there)
