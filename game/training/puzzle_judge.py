"""Judging a try at a puzzle. Each function is given a game that ends with the player's move."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from game.computer.solver import Solver
from game.match import threats
from game.training.puzzles import Puzzle
from rules import Game
from rules.orthodox.cells import BLACK, KIND, KIND_POINTS, WHITE
from rules.orthodox.position import ChessPosition
from rules.position import SHIFT, Move, Position, opponent
from rules.words import counted

MATE = 1000
_LONGEST_EXCHANGE = 8
_DEFEATS = {"checkmate": ", and you are checkmated", "bare-king": ", and your bare king loses"}
# For bytes.translate, since the count is made at every leaf of a proof.
_POINTS = {
    colour: bytes((*KIND_POINTS, 0)[cell & KIND] * (cell & BLACK == colour) for cell in range(256))
    for colour in (WHITE, BLACK)
}


def lead(position: Position) -> int:
    """The mover's, in points. A shadow counts in full."""
    if not isinstance(position, ChessPosition):
        return threats.material_lead(position, position.turn)
    ours, theirs = _POINTS[position.colour], _POINTS[position.colour ^ BLACK]
    return sum(position.cells.translate(ours, b"\0")) - sum(position.cells.translate(theirs, b"\0"))


def lead_after_captures(
    position: Position, alpha: int = -MATE, beta: int = MATE, ply: int = 0
) -> int:
    """The mover's lead once the captures are played out."""
    if (outcome := position.outcome_by_rule(1)) and outcome.winner:  # such as by a bare king
        return MATE if outcome.winner == position.turn else -MATE
    must_move = position.in_check() and ply < _LONGEST_EXCHANGE
    best = -MATE if must_move else lead(position)
    if best >= beta or ply >= _LONGEST_EXCHANGE:
        return best
    moves = position.legal_moves() if must_move else position.captures_and_promotions()
    for move in sorted(moves, key=lambda move: _capture_order(position, move)):
        if (after := position.after(move)).turn == position.turn:  # its second action goes unused
            after = after.with_turn(opponent(position.turn))
        best = max(best, -lead_after_captures(after, -beta, -max(alpha, best), ply + 1))
        if best >= beta:
            break
    return best


def _capture_order(position: Position, move: Move) -> tuple[int, int]:
    """The largest victim first, and then the smallest attacker."""
    if not (move.origin and isinstance(position, ChessPosition)):
        return 0, 0
    return -(position.cell(move.target) & KIND), position.cell(move.origin) & KIND


def goal_solver(start: Position, gain: int) -> Solver:
    """For the side to move to win or, given a `gain`, to come out so many points better."""
    return Solver(start.turn, keeps_lead(lead(start) + gain) if gain else None)


def keeps_lead(wanted: int) -> Callable[[Position], bool]:
    """A goal: the side that has just moved leads by so much, and is not beaten at once."""

    def keeps_it(position: Position) -> bool:
        if -lead_after_captures(position, -wanted, 1 - wanted) < wanted:
            return False
        return not any(Solver(position.turn).winning_moves(position, 1))

    return keeps_it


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


@dataclass(frozen=True)
class Refutation:
    reply: Move | None  # none after a stalemate
    story: str  # what happened, once the reply has been played


def turns_left(puzzle: Puzzle, game: Game) -> int:
    """A turn may have two actions, and counts until both have been made."""
    side, turns = game.positions[0].turn, (position.turn for position in game.positions)
    return puzzle.turns - sum(before == side != after for before, after in pairwise(turns))


def _solver(puzzle: Puzzle, game: Game) -> Solver:
    return goal_solver(game.positions[0], puzzle.gain)


def _stored_move(puzzle: Puzzle, game: Game) -> Move | None:
    """The solution's next move, if the game has kept to it."""
    solution, plies = puzzle.solution.split(), len(game.moves)
    follows = list(map(str, game.moves)) == solution[:plies] and plies < len(solution)
    return game.parse_move(solution[plies]) if follows else None


def is_right(puzzle: Puzzle, game: Game) -> bool:
    """Any move that still forces the goal is right. Only one first move does, so that is quick."""
    if puzzle.solution.split()[: len(game.moves)] == list(map(str, game.moves)):
        return True
    left = turns_left(puzzle, game)
    return len(game.moves) > 1 and _solver(puzzle, game).is_forced(game.position, left)


def is_solved(puzzle: Puzzle, game: Game) -> bool:
    """After a right move."""
    return not turns_left(puzzle, game) or bool(game.outcome())


def defence(puzzle: Puzzle, game: Game) -> Move | None:
    """The most stubborn reply to a right move, or none if that move has solved the puzzle."""
    if is_solved(puzzle, game):
        return None
    left = turns_left(puzzle, game)
    return _stored_move(puzzle, game) or best_defence(_solver(puzzle, game), game.position, left)


def right_move(puzzle: Puzzle, game: Game) -> Move:
    """Unlike the others, for a game in which the player is to move."""
    left = turns_left(puzzle, game)
    return _stored_move(puzzle, game) or best_finish(_solver(puzzle, game), game.position, left)


def refute(puzzle: Puzzle, game: Game) -> Refutation:
    """The defence to a wrong move. It can take seconds if two more turns were to come."""
    if game.outcome():
        return Refutation(None, f"{game.turn.title()} has no move and is not in check: stalemate.")
    reply = _refuting_move(puzzle, game)
    return Refutation(
        reply, f"{_describe(game, reply)} {_shortfall(puzzle, game.play(reply))}".strip()
    )


def _refuting_move(puzzle: Puzzle, game: Game) -> Move:
    """Of the replies that spoil the goal, a mate, or else the one that does best in material."""
    position, left, solver = game.position, turns_left(puzzle, game), _solver(puzzle, game)
    if mate := next(Solver(position.turn).winning_moves(position, 1), None):
        return mate
    stake = lead(position)

    def cost(move: Move) -> tuple[int, int]:
        """Exact only within a queen of the present count, which keeps it quick."""
        after = position.after(move)
        return lead_after_captures(after, -stake - 10, -stake + 10, ply=4), lead(after)

    replies = sorted(position.legal_moves(), key=cost)
    if left:
        return next(move for move in replies if not solver.is_forced(position.after(move), left))
    if puzzle.gain:
        wanted = lead(game.positions[0]) + puzzle.gain
        short = (m for m in replies if lead_after_captures(position.after(m), beta=wanted) < wanted)
        return next(short, replies[0])
    return replies[0]


def _describe(game: Game, reply: Move) -> str:
    position, after = game.position, game.play(reply)
    pieces = position.pieces()
    if reply == SHIFT:
        deed = f"shifts to the {after.position.geometry.name} board"
    elif taken := position.captured_tile(reply):
        deed = f"takes your {pieces[taken].kind} on {taken} with the {pieces[reply.origin].kind}"
    elif reply.promotion:
        deed = f"promotes on {reply.target}"
    else:
        deed = f"moves the {pieces[reply.origin].kind} to {reply.target}"
    if (outcome := after.outcome()) and outcome.winner:
        deed += _DEFEATS.get(outcome.reason, ", and you have no move, which loses")
    elif after.position.in_check():
        deed += ", giving check"
    elif position.in_check():
        deed += ", and is out of check"
    return f"{position.turn.title()} {deed}."


def _shortfall(puzzle: Puzzle, game: Game) -> str:
    left = turns_left(puzzle, game)
    if outcome := game.outcome():
        return "" if outcome.winner else "That is stalemate."
    if not puzzle.gain:
        aim, needed = ("win", "to win") if "bare" in puzzle.ideas else ("mate", "mate")
        return f"Now there is no {aim} in {left}." if left else f"You needed {needed} on that move."
    if left:
        return f"Now you cannot win {puzzle.gain} points in {counted(left, 'move')}."
    won = lead_after_captures(game.position) - lead(game.positions[0])
    if won >= puzzle.gain:  # by a capture that would come a move too late
        return f"You are out of moves, and have not yet won {puzzle.gain} points."
    if won < -MATE // 2:
        return "When the captures are over, you have lost the game."
    count = f"{'won only' if won > 0 else 'lost'} {counted(abs(won), 'point')}"
    return f"When the captures are over, you have {count if won else 'won nothing'}."
