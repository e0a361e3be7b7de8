"""Judging a try at a puzzle. Each function is given a game that ends with the player's move."""

from dataclasses import dataclass

from game.computer.puzzle_goal import (
    best_defence,
    best_finish,
    goal_solver,
    lead,
    lead_after_captures,
)
from game.computer.puzzles import Puzzle
from game.computer.solver import Solver
from rules import Game, Move
from rules.position import SHIFT
from rules.words import counted


@dataclass(frozen=True)
class Refutation:
    reply: Move | None  # none after a stalemate
    story: str  # what happened, once the reply has been played


def turns_left(puzzle: Puzzle, game: Game) -> int:
    return puzzle.turns - len(game.moves[::2])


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


def defence(puzzle: Puzzle, game: Game) -> Move | None:
    """The most stubborn reply to a right move, or none if that move has solved the puzzle."""
    if not (left := turns_left(puzzle, game)) or game.outcome():
        return None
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
    if after.position.in_check():
        deed += ", and you are checkmated" if after.outcome() else ", giving check"
    elif position.in_check():
        deed += ", and is out of check"
    return f"{position.turn.title()} {deed}."


def _shortfall(puzzle: Puzzle, game: Game) -> str:
    left = turns_left(puzzle, game)
    if outcome := game.outcome():
        return "" if outcome.winner else "That is stalemate."
    if not puzzle.gain:
        return f"Now there is no mate in {left}." if left else "You needed mate on that move."
    if left:
        return f"Now you cannot win {puzzle.gain} points in {counted(left, 'move')}."
    won = lead_after_captures(game.position) - lead(game.positions[0])
    if won >= puzzle.gain:  # by a capture that would come a move too late
        return f"You are out of moves, and have not yet won {puzzle.gain} points."
    count = f"{'won only' if won > 0 else 'lost'} {counted(abs(won), 'point')}"
    return f"When the captures are over, you have {count if won else 'won nothing'}."
