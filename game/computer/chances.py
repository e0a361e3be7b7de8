"""Judging a played game: each position as it stood, the chances in it, and the mistakes."""

import math

from rules import Game, Outcome

LEAST_MISTAKE, _LEAST_BLUNDER = 0.14, 0.25
MISTAKE_SIGNS = {"blunder": "??", "mistake": "?"}


def win_chance(score: int) -> float:
    """From 0 to 1, for the side whose score it is. A lead of three pawns is three in four."""
    return (1 + math.tanh(score / 550)) / 2


def mistake_name(lost: float) -> str:
    """For a move that lowers its player's chance by so much. Empty if that is too little."""
    return "blunder" if lost >= _LEAST_BLUNDER else "mistake" if lost >= LEAST_MISTAKE else ""


_HALFMOVE_FIELD = 4
_FIFTY_MOVES, _REPETITION = Outcome(None, "fifty-move"), Outcome(None, "repetition")


def as_played(game: Game, ply: int) -> Game:
    """The game after so many plies, without a draw there that the players passed over.

    In games from elsewhere, play goes on past a draw that nobody claims. The count toward fifty
    moves may then begin again. Pickling would undo that.
    """
    so_far, outcome = game.rewound(ply), game.outcome()
    went_on = ply < len(game.moves) or bool(outcome and outcome.winner)
    position, previous = game.positions[ply], game.positions[max(0, ply - 1)]
    if position.outcome(1) == _FIFTY_MOVES and (went_on or previous.outcome(1) == _FIFTY_MOVES):
        fields = so_far.fen().split()
        fields[_HALFMOVE_FIELD] = "0"
        recounted = Game.start(game.rules, " ".join(fields), game.options).position
        so_far = Game.from_positions(game.rules, (*game.positions[:ply], recounted), so_far.moves)
    return so_far.without_repetitions() if went_on and so_far.outcome() == _REPETITION else so_far
