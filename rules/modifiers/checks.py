"""Three-check: the third check wins. A FEN ends with the checks given, as in +2+0."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from chess import KING

from rules.draft import Switch
from rules.explainer import Explanation, Spoiler
from rules.modifier import OFF, Ending, Modifier
from rules.options import Option
from rules.orthodox.cells import BLACK
from rules.orthodox.draft import ChessDraft
from rules.orthodox.modified_position import ModifiedPosition
from rules.orthodox.position import named
from rules.position import SHIFT, SIDES, Indicator, Move, Outcome, RulesError, Side
from rules.rule_set import HelpTopic
from rules.words import quoted, spelled

TO_WIN = 3
_GIVEN = re.compile(r"\+([0-3])\+([0-3])")
_NEEDED = re.compile(r"([0-3])\+([0-3])")  # other programs put this before the counters
_SWITCHES: dict[str, Side] = {"Checks by White": "white", "Checks by Black": "black"}
_NEXT_CHECK = (
    "It gives the first check of three.",
    "It gives the second check of three.",
    "It gives the third check, which wins.",
)


@dataclass(frozen=True)
class Checks(Modifier[ModifiedPosition]):
    given: tuple[int, int] = 0, 0  # by White, and by Black

    option = Option("checks", "Three checks", {OFF: "Off", "3": "On"}, "The third check wins.")
    endings: ClassVar = {
        "third-check": Ending(
            "{loser} has been checked three times.",
            "gives the third check, and wins",
            "the third check",
        )
    }
    variant_names = "Three-check", "Three-check chess", "3-check"
    wins_by_check = True
    help = (
        HelpTopic(
            "The third check wins",
            "There is one more way to win: check the other king three times. Checkmate still wins "
            "at once. A double check counts as one, and so does a check by a shift. The red marks "
            "by each player's name are the checks that they have given.",
            "rnbqkbnr/ppp2ppp/8/1B1pp3/4P3/8/PPPP1PPP/RNBQK1NR b KQkq - 1 3 +1+0",
        ),
    )

    def by(self, side: Side) -> int:
        return self.given[side == "black"]

    def _with(self, side: Side, count: int) -> Self:
        white, black = self.given
        return type(self)(self.setting, (count, black) if side == "white" else (white, count))

    def after(self, before: ModifiedPosition, move: Move, after: ModifiedPosition) -> Self:
        return self._with(before.turn, self.by(before.turn) + 1) if after.in_check() else self

    def outcome(self, position: ModifiedPosition) -> Outcome | None:
        return Outcome(max(SIDES, key=self.by), "third-check") if TO_WIN in self.given else None

    def can_win(self, position: ModifiedPosition, side: Side) -> bool:
        return (position.ours if side == position.turn else position.theirs).bit_count() > 1

    def key(self, position: ModifiedPosition) -> tuple[int, int]:
        return self.given

    def field(self) -> str:
        return "+{}+{}".format(*self.given) if any(self.given) else ""

    def read(self, fields: list[str]) -> Self:
        before, plus, rest = " ".join(fields).partition("+")
        if not (counts := _GIVEN.fullmatch((plus + rest).replace(" ", "") or "+0+0")):
            raise RulesError(
                "The checks that White and Black have given come last, each from 0 to "
                f"{TO_WIN}, as in +2+0. This has {quoted(plus + rest)}."
            )
        fields[:] = before.split()
        return replace(self, given=(int(counts[1]), int(counts[2])))

    @staticmethod
    def translated(fields: list[str]) -> list[str]:
        if len(fields) < 5 or not (needed := _NEEDED.fullmatch(fields[4])):
            return fields
        given = "".join(f"+{TO_WIN - int(count)}" for count in needed.groups())
        return [*fields[:4], *fields[5:], given]

    def loaded(self, position: ModifiedPosition) -> ModifiedPosition:
        if self.by(mover := position.turn) == TO_WIN:
            raise RulesError(f"{mover.title()} cannot be to move after giving the third check.")
        return position

    def indicators(self, position: ModifiedPosition) -> Iterator[Indicator]:
        for side, count in zip(SIDES, self.given, strict=True):
            words = f"{side.title()} has given {spelled(count)} check{'s' * (count != 1)}"
            yield Indicator("checks", side, count, words, most=TO_WIN)

    def alert(self, position: ModifiedPosition) -> Explanation | None:
        close = [side.title() for side in SIDES if self.by(side) == TO_WIN - 1]
        if position.ending or not close:
            return None
        who = "Whoever gives the next check" if close[1:] else f"With one more check, {close[0]}"
        return Explanation(f"{position.turn.title()} to move", (f"{who} wins.",))

    def check_sentence(self, position: ModifiedPosition) -> str:
        return _NEXT_CHECK[min(self.by(position.turn), TO_WIN - 1)]

    def move_sentences(self, position: ModifiedPosition, move: Move) -> Iterator[str]:
        after = position.after(move)
        if KING not in after.cells or KING | BLACK not in after.cells:  # a checker is inspected
            return
        if move == SHIFT and after.in_check():
            is_mate = not after.ending and not after.legal_moves()
            yield Spoiler("It gives checkmate." if is_mate else self.check_sentence(position))
        is_close = after.turn != position.turn and self.by(after.turn) == TO_WIN - 1
        replies = after.legal_moves() if is_close else []
        if reply := next((each for each in replies if after.after(each).in_check()), None):
            how = "a shift" if reply == SHIFT else named(after, reply.origin)
            yield Spoiler(f"It lets {after.turn.title()} win with a third check, by {how}.")

    def switches(self, draft: ChessDraft) -> Iterator[Switch]:
        for name, side in _SWITCHES.items():
            counts = range(max(TO_WIN, self.by(side) + 1))
            yield Switch(name, tuple(map(str, counts)), str(self.by(side)))

    def switched(self, draft: ChessDraft, name: str, value: str) -> ChessDraft:
        side = _SWITCHES.get(name)
        return draft.with_state(self._with(side, int(value))) if side else draft
