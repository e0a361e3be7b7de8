"""A UCI engine that the user has installed, as a player of the standard rule set."""

from collections.abc import Iterator, Mapping
from concurrent.futures import wait
from contextlib import contextmanager

import chess
import chess.engine

from game.computer.player import Decision, Player
from game.errors import UserError
from rules import Game
from rules.words import quoted

_SECONDS_TO_DIE = 2


class UciPlayer(Player):
    def __init__(self, program: str, options: Mapping[str, int | bool] | None = None) -> None:
        self._program = program
        if not program:
            raise UserError("No UCI engine has been chosen on this computer.")
        with self._failing_as("could not be started"):
            self._engine = chess.engine.SimpleEngine.popen_uci(program)
        self._engine.configure(options or {})

    @contextmanager
    def _failing_as(self, what: str) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, chess.engine.EngineError) as error:
            cause = getattr(error, "strerror", None) or str(error) or "it does not answer"
            raise UserError(f"The engine {quoted(self._program)} {what}: {cause}.") from None

    def choose(self, game: Game, seconds: float) -> Decision:
        board = chess.Board(game.rewound(0).fen())
        for move in game.moves:
            board.push_uci(str(move))
        with self._failing_as("failed"):
            answer = self._engine.play(board, chess.engine.Limit(time=seconds))
            return Decision(game.parse_move(str(answer.move)))

    def close(self) -> None:
        self._engine.close()
        wait([self._engine.returncode], _SECONDS_TO_DIE)
