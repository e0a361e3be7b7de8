"""The ending that a file declares, where its moves do not bring one about."""

import re
from collections.abc import Mapping

from rules.game import Game
from rules.pgn import syntax
from rules.position import Outcome, RulesError, Side
from rules.words import one_line

_LONGEST_REASON = 80
# The first that is found in a Termination tag counts.
_REASONS = {
    "resignation": r"\bresign",
    "timeout": r"\btime(?:out|d out)?\b|\bflag",
    "agreement": r"\bagree",
    "abandoned": r"\babandon",
    "repetition": r"\brepetition\b",
    "fifty-move": r"\b(?:50|fifty)\W*moves?\b",
    "insufficient-material": r"\binsufficient\b",
}
_WHO_WON = re.compile(r"^.*\b(?:won|wins|drawn|lost|loses)\b(?=.*\w)\W*(?:(?:by|on)\b)?")


def results_given(tags: Mapping[str, str], last_word: str) -> set[str]:
    """By the Result tag, and by the word that ends the moves."""
    return {last_word, syntax.plain_result(tags.get("Result", ""))} & syntax.WINNERS.keys()


def with_ending(game: Game, tags: Mapping[str, str], last_word: str) -> Game:
    """Raises RulesError if the results disagree with each other or with the board."""
    results = results_given(tags, last_word)
    if len(results) > 1:
        raise RulesError(f"it gives two results, {' and '.join(sorted(results))}.")
    if not results:
        return game
    winner, on_the_board = syntax.WINNERS[result := results.pop()], game.outcome()
    if on_the_board and on_the_board.winner == winner:
        return game
    if on_the_board and not game.position.legal_moves():
        raise RulesError(f"its result is {result}, but it ends in {on_the_board.reason}.")
    return game.with_outcome(Outcome(winner, _reason(tags, winner)))


def _reason(tags: Mapping[str, str], winner: Side | None) -> str:
    usual, impossible = ("resignation", "agreement") if winner else ("agreement", "resignation")
    said = tags.get("Ending", "").strip() or _without_names(tags.get("Termination", ""), tags)
    said = " ".join(one_line(said).lower().split())[:_LONGEST_REASON].strip()
    known = (reason for reason, words in _REASONS.items() if re.search(words, said))
    reason = next(known, said)
    return usual if reason in ("", "?", "-", "normal", "unterminated", impossible) else reason


def _without_names(text: str, tags: Mapping[str, str]) -> str:
    """A site writes "NAME won by resignation", and the name may hold any word."""
    text = text[:500].lower()
    if (cut := _WHO_WON.sub("", text)) != text:
        return cut
    names = (tags.get(side, "").strip().lower() for side in ("White", "Black"))
    return next((text[len(name) :] for name in names if text.startswith(f"{name} ")), text)
