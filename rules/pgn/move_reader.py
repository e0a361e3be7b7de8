"""The moves of one game, read by the habits of whoever wrote it."""

import re
from contextlib import suppress
from functools import cached_property

from rules.orthodox import chess960
from rules.orthodox.position import ChessPosition
from rules.pgn.movetext import NULL_MOVE, Line
from rules.pgn.signs import split_signs
from rules.position import PASS, Move, Position, RulesError
from rules.rule_set import RuleSet

_LONGEST_RUN = 40  # characters of moves with no spaces between them
_OTHER_LETTER = re.compile(r"(?![KQRBNE])[^\W\d_a-z]{1,2}[a-h1-8]?[-x:]?[a-h][1-8]")
# Cxd5 is a French knight's move and Pf3 a Dutch one's, but either could be an English pawn's.
_PAWN_OR_PIECE = re.compile(r"[ACDFGHP][-xX:]?[a-hA-H][1-8]")
_ENGLISH = "Piece letters must be English: K, Q, R, B and N."
_OVER = "The game is already over."
_NOVELTY = re.compile(r"(.*\d\W*)T?N")
_CASTLING = re.compile(r"(?i)[o0]\W?[o0]|k?[a-h]([18])[-x]?[a-h]\1")  # or in coordinates


class MoveReader:
    def __init__(self, rule_set: RuleSet, start: Position, main: Line, fen: str) -> None:
        self._rules, self._words, self._fen = rule_set, main.words(), fen
        self._is_algebraic = rule_set.notation(start, rule_set.explainer(start)).is_case_sensitive
        self._tiles = {
            *start.geometry.shades,
            *(start.in_other_geometry() or start).geometry.shades,
        }
        self._in_coordinates = False
        self._has_knights = any(word[0] == "N" for word in self._words)

    def read(self, position: Position, word: str) -> list[tuple[Move, str]]:
        """Each move with the signs after it: one, or several that were written with no spaces."""
        # Z0 is a null move only in a game that has no tile z0 for a pawn to go to.
        if (null := NULL_MOVE.fullmatch(word)) and null[1].lower() not in self._tiles:
            return [(self._null_move(position), word[null.end(1) :])]
        try:
            found = [self._one(position, word)]
        except RulesError as refusal:
            # Among coordinates, a mistaken e4e5 must not pass for two pawn moves.
            may_split = len(word) <= _LONGEST_RUN and not self._in_coordinates
            found = self._several(position, word) if may_split else []
            if not (found := found or self._novelty(position, word)):
                raise RulesError(self._cause(position, word, str(refusal))) from None
        self._in_coordinates = len(found) == 1 and str(found[0][0]) == word.lower().replace("-", "")
        return found

    def _null_move(self, position: Position) -> Move:
        """An annotator's passed turn. Where the rules have a pass of their own, it is that."""
        if not isinstance(position, ChessPosition):
            return self._rules.parse_move(position, PASS)
        if not position.legal_moves():
            raise RulesError(_OVER)
        if position.in_check():
            raise RulesError("A null move cannot answer a check.")
        return PASS

    def _one(self, position: Position, word: str) -> tuple[Move, str]:
        text, signs = split_signs(word)
        if self._is_algebraic and _PAWN_OR_PIECE.match(text) and not self._is_pawns(position, text):
            raise RulesError(_ENGLISH)
        return self._rules.parse_move(position, text), signs

    def _novelty(self, position: Position, word: str) -> list[tuple[Move, str]]:
        """With the N for a new move run on to it."""
        text, signs = split_signs(word)
        with suppress(RulesError):
            if novelty := _NOVELTY.fullmatch(text[:_LONGEST_RUN]):
                move, earlier_signs = self._one(position, novelty[1])
                return [(move, f"{earlier_signs}N{signs}")]
        return []

    def _several(self, position: Position, word: str) -> list[tuple[Move, str]]:
        for cut in range(min(len(word) - 2, 10), 1, -1):
            if not word[cut].isalpha() or word[cut - 1] in "-x:=":
                continue
            try:
                first = self._one(position, word[:cut])
            except RulesError:
                continue
            after = position.after(first[0])
            try:
                return [first, self._one(after, word[cut:])]
            except RulesError:
                rest = self._several(after, word[cut:])
                return [first, *rest] if rest else []
        return []

    def _is_pawns(self, position: Position, text: str) -> bool:
        """Whether this game's other moves show that the capital stands for a pawn."""
        firsts, in_capitals = self._habits
        if text[0] == "P":
            return not firsts and (
                self._has_knights or not self._is_legal(position, f"N{text[1:]}")
            )
        return in_capitals or (bool(firsts) and firsts.isupper())

    def _is_legal(self, position: Position, text: str) -> bool:
        with suppress(RulesError):
            return bool(self._rules.parse_move(position, text))
        return False

    @cached_property
    def _habits(self) -> tuple[str, bool]:
        """The first letter of each plain pawn push, and whether every move is in capitals."""
        words = self._words
        pushes = (word for word in words if re.fullmatch(r"[a-hA-H][1-8]\W*", word))
        return "".join(word[0] for word in pushes), "".join(words).replace("x", "").isupper()

    def _cause(self, position: Position, word: str, refusal: str) -> str:
        if not position.legal_moves():
            return _OVER
        if _CASTLING.match(word) and chess960.may_be_chess960(self._fen):
            return chess960.REFUSAL
        is_foreign = _OTHER_LETTER.match(word) and not (
            word[0] == "P" and self._is_pawns(position, word)
        )
        return _ENGLISH if self._is_algebraic and is_foreign else refusal
