"""Games from elsewhere, where play goes on past a draw that nobody claims."""

from rules import Game, Outcome

_HALFMOVE_FIELD = 4
_FIFTY_MOVES, _REPETITION = Outcome(None, "fifty-move"), Outcome(None, "repetition")


def as_played(game: Game, ply: int) -> Game:
    """The game after so many plies, without a draw there that the players passed over.

    Its count toward fifty moves may then begin again. Pickling would undo that.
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
