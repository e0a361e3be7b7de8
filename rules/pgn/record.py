"""One game of a PGN text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.catalogue import RULE_SETS
from rules.game import Game
from rules.modifiers import options_of_variant
from rules.options import parse_options
from rules.orthodox.chess960 import with_orthodox_rights
from rules.pgn import syntax
from rules.pgn.movetext import parse_movetext
from rules.pgn.replay import Replay
from rules.pgn.tag_section import TagSection
from rules.position import RulesError
from rules.tree import GameTree
from rules.words import quoted

_ORTHODOX = ("", "?", "-", "chess", "normal", "orthodox", "from-position", "fromposition")
_CHESS960 = re.compile(r"fi?sc?her|^frc?$|/fr$|freestyle|9lx")  # its other names
_TWO_BOARDS = re.compile(r"(?i)flat|curved")


def _has_shift(movetext: str) -> bool:
    return "shift" in movetext.lower() and any(
        word.lower().startswith("shift") for word in parse_movetext(movetext).main.words()
    )


@dataclass(frozen=True)
class Reading:
    tree: GameTree | None
    comments: tuple[str, ...] = ()
    problem: str | None = None
    notices: tuple[str, ...] = ()


class Record:
    """`number` counts from 1. `game` is None if it could not even begin; `problem` says why."""

    def __init__(
        self,
        number: int,
        tags: Mapping[str, str] | TagSection,
        moves: str,
        refusal: str = "",
        progress: float = 1,
    ) -> None:
        self.number = number
        self.progress = progress  # the share of the text that has been read, up to this game's end
        self.movetext, self._tags, self._refusal = moves, tags, refusal

    @property
    def tags(self) -> Mapping[str, str]:
        return self._tags.tags if isinstance(self._tags, TagSection) else self._tags

    @property
    def _bad_tag(self) -> str:
        return self._tags.bad_line if isinstance(self._tags, TagSection) else ""

    @property
    def game(self) -> Game | None:
        """As far as its moves could be played."""
        return tree.game if (tree := self._main_line.tree) else None

    @property
    def comments(self) -> tuple[str, ...]:
        """One before the first move, then one after each; empty where there is none."""
        return self._main_line.comments

    @property
    def problem(self) -> str | None:
        return self._main_line.problem

    @cached_property
    def notices(self) -> tuple[str, ...]:
        """What was left out or kept as text, though the game itself is whole."""
        return (self.read() if "(" in self.movetext else self._main_line).notices

    def tree(self) -> GameTree | None:
        """A new one each time, so the caller may change it."""
        return self.read().tree

    def rules(self) -> str:
        variant = self.tags.get("Variant", "")
        name = "-".join(variant.lower().split())
        if name in _ORTHODOX or self._orthodox_options():
            return "standard"
        if name not in RULE_SETS:
            alias = ", or Chess960," if _CHESS960.search(name) else ""
            raise RulesError(
                f"the variant {quoted(variant)}{alias} is not one that this game plays."
            )
        return name

    def options(self) -> dict[str, str]:
        """As its tags give them, which may not be valid."""
        return self._orthodox_options() | parse_options(self.tags.get("Options", ""))

    def _orthodox_options(self) -> dict[str, str]:
        """What the Variant tag means, if it is another program's name for a change to standard."""
        variant = self.tags.get("Variant", "").strip()
        options = options_of_variant(variant)
        if "-".join(variant.lower().split()) not in RULE_SETS or not options:
            return options
        # A rule set here has the same name. Our files of the orthodox game give the option too.
        if "CWBVersion" in self.tags:
            given = parse_options(self.tags.get("Options", ""))
            return options if variant not in RULE_SETS and options.keys() <= given.keys() else {}
        is_ours = variant in RULE_SETS or _TWO_BOARDS.search(self.tags.get("FEN", ""))
        return {} if is_ours or _has_shift(self.movetext) else options

    @cached_property
    def _main_line(self) -> Reading:
        return self.read(variations=False)

    def read(self, *, variations: bool = True) -> Reading:
        name = f"Game {self.number}"
        try:
            start, text = self._start(), parse_movetext(self.movetext)
        except RulesError as refusal:
            return Reading(None, problem=f"{name}: {refusal}")
        replay = Replay(start, self.tags, text, variations=variations)
        problem = replay.problem
        if self._bad_tag and not problem:
            problem = f": {quoted(self._bad_tag)} is not a well-formed tag."
        of_tags = self._tags.notices() if isinstance(self._tags, TagSection) else ()
        return Reading(
            replay.tree,
            tuple(" ".join(" ".join(notes).split()) for notes in replay.flat_notes),
            name + problem if problem else None,
            tuple(name + notice for notice in (*of_tags, *replay.notices)),
        )

    def _start(self) -> Game:
        if self._refusal:
            raise RulesError(self._refusal)
        version = self.tags.get("CWBVersion", "1").strip()
        if version != str(syntax.VERSION):
            raise RulesError(f"its format, {quoted(version)}, needs a later version of this game.")
        if self._bad_tag[1:].lstrip().lower().startswith(("fen", "variant", "options")):
            raise RulesError(f"{quoted(self._bad_tag)} is not a well-formed tag.")
        fen = self.tags.get("FEN", "").strip()
        if "CWBVersion" in self.tags:  # version 0.2.0 played Chess960 without them, and saved it
            fen = with_orthodox_rights(fen)
        return Game.start(self.rules(), fen or None, self.options())
