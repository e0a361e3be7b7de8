"""One game of a PGN text."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.catalogue import RULE_SETS
from rules.game import Game
from rules.options import parse_options
from rules.pgn import syntax
from rules.pgn.movetext import MainLine, main_line
from rules.position import Move, Outcome, Position, RulesError
from rules.words import quoted

_ORTHODOX = ("", "?", "-", "chess", "normal", "orthodox", "from-position", "fromposition")
_NULL_MOVES = ("--", "z0", "0000", "@@@@", "null")


@dataclass(frozen=True)
class _Replay:
    game: Game | None
    comments: tuple[str, ...] = ()
    problem: str | None = None


class Record:
    """`number` counts from 1. `game` is None if it could not even begin; `problem` says why."""

    def __init__(
        self,
        number: int,
        tags: Mapping[str, str],
        moves: str,
        bad_tag: str = "",
        progress: float = 1,
    ) -> None:
        self.number = number
        self.tags = tags
        self.progress = progress  # the share of the text that has been read, up to this game's end
        self._moves, self._bad_tag = moves, bad_tag

    @property
    def game(self) -> Game | None:
        """As far as its moves could be played."""
        return self._replay.game

    @property
    def comments(self) -> tuple[str, ...]:
        """One before the first move, then one after each; empty where there is none."""
        return self._replay.comments

    @property
    def problem(self) -> str | None:
        return self._replay.problem

    def rules(self) -> str:
        variant = self.tags.get("Variant", "")
        name = "-".join(variant.lower().split())
        if name not in (*RULE_SETS, *_ORTHODOX):
            raise RulesError(f"the variant {quoted(variant)} is not one that this game plays.")
        return name if name in RULE_SETS else "standard"

    @cached_property
    def _replay(self) -> _Replay:
        try:
            start, line = self._start(), main_line(self._moves)
        except RulesError as refusal:
            return _Replay(None, problem=f"Game {self.number}: {refusal}")
        positions, moves, problem = _play(start, line)
        game = Game.from_positions(start.rules, positions, moves)
        comments = tuple(
            " ".join(" ".join(notes).split()) for notes in line.notes[: len(positions)]
        )
        if not problem:
            game, problem = self._with_result(game, line.result)
        if self._bad_tag and not problem:
            problem = f": {quoted(self._bad_tag)} is not a well-formed tag."
        return _Replay(game, comments, f"Game {self.number}{problem}" if problem else None)

    def _start(self) -> Game:
        version = self.tags.get("CWBVersion", "1").strip()
        if version != str(syntax.VERSION):
            raise RulesError(f"its format, {quoted(version)}, needs a later version of this game.")
        if self._bad_tag[1:].lstrip().lower().startswith(("fen", "variant", "options")):
            raise RulesError(f"{quoted(self._bad_tag)} is not a well-formed tag.")
        options = parse_options(self.tags.get("Options", ""))
        return Game.start(self.rules(), self.tags.get("FEN", "").strip() or None, options)

    def _with_result(self, game: Game, result: str) -> tuple[Game, str]:
        """With the ending that the text declares, where the moves do not bring it about."""
        results = {result, syntax.plain_result(self.tags.get("Result", ""))} & syntax.WINNERS.keys()
        if len(results) > 1:
            return game, f": it gives two results, {' and '.join(sorted(results))}."
        if not results:
            return game, ""
        winner, on_the_board = syntax.WINNERS[result := results.pop()], game.outcome()
        if on_the_board and on_the_board.winner == winner:
            return game, ""
        if on_the_board and not game.position.legal_moves():
            return game, f": its result is {result}, but it ends in {on_the_board.reason}."
        said = f"{self.tags.get('Ending', '')} {self.tags.get('Termination', '')}".lower()
        reason = "timeout" if "time" in said else "resignation" if winner else "agreement"
        return game.with_outcome(Outcome(winner, reason)), ""


def _play(start: Game, line: MainLine) -> tuple[list[Position], list[Move], str]:
    """By positions rather than by `Game.play`, since a record may go on past an automatic draw."""
    positions, moves = [start.position], []
    for word in line.words:
        position = positions[-1]
        try:
            moves.append(start.rule_set.parse_move(position, word))
        except RulesError as refusal:
            cause = "It is a null move." if word.lower() in _NULL_MOVES else str(refusal)
            if not position.legal_moves():
                cause = "The game is already over."
            return positions, moves, f", move {_move_label(position)} {quoted(word)}: {cause}"
        positions.append(position.after(moves[-1]))
    return positions, moves, line.fault and f", at move {_move_label(positions[-1])} {line.fault}."


def _move_label(position: Position) -> str:
    return f"{position.move_number}{'.' if position.turn == 'white' else '...'}"
