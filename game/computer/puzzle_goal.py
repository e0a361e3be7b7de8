"""What a puzzle asks for, in the solver's terms: mate, or material that is won and kept."""

from chess import BISHOP, KNIGHT, PAWN, QUEEN, ROOK

from game.computer.solver import Solver
from rules.orthodox.cells import BLACK, KIND, WHITE
from rules.orthodox.position import ChessPosition
from rules.position import Move, Position

MATE = 1000
_LONGEST_EXCHANGE = 8
_VALUES = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9}
# For bytes.translate, since the count is made at every leaf of a proof.
_POINTS = {
    colour: bytes(_VALUES.get(cell & KIND, 0) * (cell & BLACK == colour) for cell in range(256))
    for colour in (WHITE, BLACK)
}


def lead(position: Position) -> int:
    """The mover's, in points. A shadow counts in full."""
    assert isinstance(position, ChessPosition)
    ours, theirs = _POINTS[position.colour], _POINTS[position.colour ^ BLACK]
    return sum(position.cells.translate(ours, b"\0")) - sum(position.cells.translate(theirs, b"\0"))


def lead_after_captures(
    position: Position, alpha: int = -MATE, beta: int = MATE, ply: int = 0
) -> int:
    """The mover's lead once the captures are played out."""
    must_move = position.in_check() and ply < _LONGEST_EXCHANGE
    best = -MATE if must_move else lead(position)
    if best >= beta or ply >= _LONGEST_EXCHANGE:
        return best
    moves = position.legal_moves() if must_move else position.captures_and_promotions()
    for move in sorted(moves, key=lambda move: _capture_order(position, move)):
        best = max(
            best, -lead_after_captures(position.after(move), -beta, -max(alpha, best), ply + 1)
        )
        if best >= beta:
            break
    return best


def _capture_order(position: Position, move: Move) -> tuple[int, int]:
    """The largest victim first, and then the smallest attacker."""
    assert isinstance(position, ChessPosition)
    if move.word:
        return 0, 0
    return -(position.cell(move.target) & KIND), position.cell(move.origin) & KIND


def goal_solver(start: Position, gain: int, solver: type[Solver] = Solver) -> Solver:
    """For the side to move to mate or, given a `gain`, to come out so many points better."""
    wanted = lead(start) + gain

    def keeps_it(position: Position) -> bool:
        if -lead_after_captures(position, -wanted, 1 - wanted) < wanted:
            return False
        return not any(solver(position.turn).winning_moves(position, 1))

    return solver(start.turn, keeps_it if gain else None)


def best_defence(solver: Solver, position: Position, turns: int) -> Move:
    """The defence that lasts longest and then loses least."""
    replies = {move: position.after(move) for move in position.legal_moves()}
    lasting = [
        m for m, after in replies.items() if turns > 1 and not solver.is_forced(after, turns - 1)
    ]
    best, least = next(iter(lasting or replies)), MATE
    for move in lasting or replies:
        if (lost := lead_after_captures(replies[move], beta=least)) < least:
            best, least = move, lost
    return best


def best_finish(solver: Solver, position: Position, turns: int) -> Move:
    """A move that forces the goal. On the last turn, the largest capture that does."""
    if turns == 1:
        for move in sorted(position.legal_moves(), key=lambda move: lead(position.after(move))):
            if solver.is_forced(position.after(move), 0):
                return move
    return next(solver.winning_moves(position, turns))
