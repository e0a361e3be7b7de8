"""The part of a rule set that writes a move, and reads one as people type it."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Self

from rules.explainer import Explainer, PositionT
from rules.geometry import Tile
from rules.position import Move, RulesError
from rules.words import listed, quoted

MAX_LENGTH = 200
_CASTLING = re.compile(r"[o0]-?[o0](?P<long>-?[o0])?")
_NUMBER_AND_SUFFIXES = re.compile(r"^[0-9]+\.+|(?:e\.?p\.?|[+#!?])+$", re.IGNORECASE)
# What word processors and figurine notation make of plain moves.
_PLAIN = str.maketrans("♔♕♖♗♘♙♚♛♜♝♞♟\u2010\u2011\u2013\u2014\u00d7", "KQRBNPKQRBNP----x", "\ufeff")


@dataclass(frozen=True)
class MovePattern:
    """What a typed move says. It may fit several legal moves, or none."""

    letter: str  # the piece's, in lower case; empty for whatever stands on the origin
    origin: str  # a tile, a file, a rank or nothing
    target: Tile
    promotion: str
    staging: Tile = ""
    is_bare: bool = False  # it has no letter and no origin, like e4

    @classmethod
    def of(cls, match: re.Match[str]) -> Self:
        """From groups with the fields' names. With no letter or origin tile, a pawn is meant."""
        said = match.groupdict("")
        letter, origin = said.pop("letter", ""), said["origin"]
        implied = "" if len(origin) > 1 else "p"
        return cls(letter or implied, **said, is_bare=not letter and not origin)


def _bare(typed: str) -> str:
    return _NUMBER_AND_SUFFIXES.sub("", "".join(typed.split()).translate(_PLAIN))


class Notation(ABC, Generic[PositionT]):
    """Moves are written as coordinates, unless a subclass has an algebraic form."""

    grammar: re.Pattern[str]  # of a move in lower case, for `MovePattern.of`
    word_moves: tuple[Move, ...] = ()  # those that are typed as a word
    is_case_sensitive = False

    def __init__(self, position: PositionT, explainer: Explainer[PositionT]) -> None:
        self.position, self.explainer = position, explainer

    @cached_property
    def legal_moves(self) -> list[Move]:
        return self.position.legal_moves()

    def san(self, move: Move) -> str:
        return str(move)

    def read(self, typed: str) -> Move:
        """The legal move meant, or a RulesError. Spaces, a move number and +#!? are ignored."""
        if len(typed) > MAX_LENGTH:
            raise RulesError(f"A move is at most {MAX_LENGTH} characters long.")
        text = _bare(typed)
        if castling := _CASTLING.fullmatch(text.lower()):
            return self.parse_castling(kingside=not castling["long"])
        if (word := Move(word=text.lower())) in self.word_moves:
            if word not in self.legal_moves:
                raise RulesError(self.explainer.why_illegal(word))
            return word
        text = text if self.is_case_sensitive else text.lower()
        if not (patterns := self.patterns(text)):
            example = self.example()
            raise RulesError(f"{quoted(typed.strip())} is not a move. Write one like {example}.")
        fits = [self.matching(pattern) for pattern in patterns]
        # In capitals throughout, case cannot say which pattern is meant.
        found = {*fits[0], *fits[-1]} if text.isupper() else {*(fits[0] or fits[-1])}
        if len(found) > 1:
            choices = listed(sorted(map(self.san, found)), "or")
            raise RulesError(f"{quoted(text)} is ambiguous: it could be {choices}.")
        if not found:
            raise RulesError(self.why_no_match(text, patterns[0]))
        return found.pop()

    def is_well_formed(self, typed: str) -> bool:
        """Whether it could be a move in some position."""
        text = _bare(typed[:MAX_LENGTH])
        is_word = _CASTLING.fullmatch(text.lower()) or Move(word=text.lower()) in self.word_moves
        return bool(is_word or self.patterns(text if self.is_case_sensitive else text.lower()))

    def patterns(self, text: str) -> list[MovePattern]:
        """The one or two things that the text may mean, the likelier first."""
        return [MovePattern.of(match)] if (match := self.grammar.fullmatch(text)) else []

    def matching(self, pattern: MovePattern) -> list[Move]:
        return [
            move
            for move in self.legal_moves
            if move.target == pattern.target
            and move.promotion == pattern.promotion
            and self.fits(pattern, move)
        ]

    @abstractmethod
    def fits(self, pattern: MovePattern, move: Move) -> bool:
        """Asked only of legal moves with the pattern's target and promotion."""

    @abstractmethod
    def why_no_match(self, text: str, pattern: MovePattern) -> str: ...

    @abstractmethod
    def parse_castling(self, *, kingside: bool) -> Move: ...

    @abstractmethod
    def example(self) -> str:
        """How moves are written, for someone who has typed something else."""
