"""Reading an action as people type it: coordinates, or a piece's letter and a square."""

import re

from rules.chess_two.board import NAMES
from rules.chess_two.refusals import refusal
from rules.chess_two.state import KIND, KINDS, LETTERS, PAWN, Action, Deed
from rules.chess_two.turns import Turn
from rules.orthodox.reading import CASTLING, tidied
from rules.position import PASS, Move, RulesError
from rules.words import listed, quoted

_SQUARE = r"[a-hjk](?:10|[1-9])"
_ACTION = re.compile(
    rf"(?P<kind>[{LETTERS.strip()}])??(?P<origin>{_SQUARE})?[-x:]?(?P<target>{_SQUARE})"
    rf"(?:@(?P<staging>{_SQUARE}))?(?:[=/(]?(?P<promotion>[qrbn])\)?)?"
)


def parse_move(turn: Turn, legal: list[Action], typed: str) -> Move:
    """The staging square may be left out where there is only one."""
    text, state = tidied(typed).lower(), turn.state
    if text == PASS.word:
        found, attempt = [each for each in legal if each.deed is Deed.PASS], PASS
    elif wing := CASTLING.fullmatch(text):
        castlings = (each for each in legal if each.deed is Deed.CASTLE)
        found = [each for each in castlings if (each.target < each.origin) == bool(wing["long"])]
        if not found:
            raise RulesError("The king cannot castle on that side now.")
    elif said := _ACTION.fullmatch(text):
        letter, origin, target, staging, promotion = (each or "" for each in said.groups())
        kind = LETTERS.index(letter) if letter else 0 if origin else PAWN
        attempt = Move(origin, target, promotion, staging=staging)
        found = [
            each
            for each in legal
            if (each.move.target, each.move.promotion) == (target, promotion)
            and origin in ("", each.move.origin)
            and staging in ("", NAMES[each.end])
            and kind in (0, state.cells[each.origin] & KIND)
        ]
        if not letter and not origin:  # as in e4: straight ahead, though a fan pawn could come too
            found = [each for each in found if each.move.origin[0] == target[0]] or found
        if not found and (not origin or any(each.move == attempt for each in legal)):
            where = f" from {origin}" if origin else ""
            raise RulesError(f"No {KINDS[kind]} can go to {target}{where} now.")
    else:
        raise RulesError(f"{quoted(typed.strip())} is not a move. Write one like e2e4 or c2d4@d3.")
    if len(found) > 1:
        choices = listed(sorted(str(each.move) for each in found), "or")
        raise RulesError(f"{quoted(text)} is ambiguous: it could be {choices}.")
    if not found:
        raise RulesError(refusal(turn, attempt))
    return found[0].move
