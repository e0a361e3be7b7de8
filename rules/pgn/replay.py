"""Playing a game's movetext into a tree. What cannot be played is kept there as text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from rules.game import Game
from rules.limits import MAX_PLIES, MAX_VARIATION_PLIES
from rules.notes import SIGNS
from rules.pgn import signs, syntax
from rules.pgn.endings import results_given, with_ending
from rules.pgn.move_reader import MoveReader
from rules.pgn.movetext import Line, Movetext, Token, comment_in, words_of
from rules.position import Position, RulesError
from rules.tree import GameTree, Node, Unplayed
from rules.words import quoted

# An electronic board is told the result by putting both kings in the centre.
_RESULT_SIGNAL = re.compile(r"K(?:[a-h][1-8])?[-x]?[de][45][+#]?")
_NUMBER = re.compile(r"(\d{1,9})(.*)", re.DOTALL)
_GAP = "A move may be missing or repeated before it."


@dataclass
class _Progress:
    """How far one line has been played."""

    node: Node
    is_main: bool
    offset: int | None = 0  # how far the file's numbers are ahead; None until it has shown that
    has_moved: bool = False
    number: str = ""  # that the next move was given
    comments: list[str] = field(default_factory=list)  # since the last move, like the NAGs
    nags: list[int] = field(default_factory=list)
    early_variations: list[Line] = field(default_factory=list)  # from before its first move


class Replay:
    """Problems and notices go on from "Game N", so they begin with a comma or a colon."""

    def __init__(
        self, start: Game, tags: Mapping[str, str], text: Movetext, *, variations: bool
    ) -> None:
        self.tree = GameTree(start)
        self.problem = ""
        self.notices: list[str] = []
        self.flat_notes: list[list[str]] = [[]]  # all that follows each move of the main line
        self._text, self._with_variations = text, variations
        self._room = MAX_VARIATION_PLIES
        self._reader = MoveReader(start.rule_set, start.position, text.main, tags.get("FEN", ""))
        # A game from a set-up position may be numbered from anywhere.
        self._first_offset, self._has_tags = None if "FEN" in tags else 0, bool(tags)
        items = _without_forfeit(text, tags)
        self._play_main(items, has_result=bool(results_given(tags, text.result)))
        if not self.problem:
            try:
                self.tree.follow(with_ending(self.tree.game, tags, text.result))
            except RulesError as refusal:
                self.problem = f": {refusal}"
        self.tree.tags, self.tree.closing_comments = dict(tags), text.closing_comments
        self.flat_notes[-1] += text.closing_comments
        if tags.get("Result", "*") == "*":
            self.tree.tags["Result"] = text.result
        _join_continuation(self.tree.end)

    def _play_main(self, items: Sequence[Token | Line], *, has_result: bool) -> None:
        main, fault_at = _Progress(self.tree.root, True, self._first_offset), self._text.fault_at
        end, stop, refusal = self._play(main, items, fault_at)
        self.tree.end_at(end)
        rest = Line(list(items[stop:])).words()
        if refusal and has_result and len(rest) <= 2 and all(map(_RESULT_SIGNAL.fullmatch, rest)):
            self.notices.append(
                f": the last move, {rest[0]}, is not legal. It was taken for an electronic "
                "board's signal of the result, and left out."
            )
        elif refusal:
            self.problem = refusal
        elif self._text.fault:
            self.problem = f", at move {syntax.move_label(end.position)} {self._text.fault}."

    def _play(
        self, line: _Progress, items: Sequence[Token | Line], limit: int | None
    ) -> tuple[Node, int, str]:
        """The last node, the first item that was not played, and why it was refused."""
        node, is_main, stop, refusal = line.node, line.is_main, 0, ""
        for item in items[:limit]:
            if isinstance(item, Line):
                self._take_variation(line, item)
            elif item.kind != "word":
                self._take_note(line, item)
            elif refusal := self._take_move(line, item.text):
                break
            stop += 1
        number = [Token("number", line.number)] if line.number else []
        words = tuple(words_of((*number, *items[stop:]))) if items[stop:] else ()
        if line.has_moved or is_main:
            _keep_notes(line)
        else:
            words = tuple(words_of(items))
        if words:
            place = (
                0 if line.has_moved or is_main else max(1, len(node.children) + len(node.unplayed))
            )
            line.node.unplayed.append(Unplayed(place, words))
        for variation in line.early_variations if line.has_moved or is_main else ():
            self._play_variation(node, variation, line.offset)
        return line.node, stop, refusal

    def _take_move(self, line: _Progress, word: str) -> str:
        """Why it was refused, if it was."""
        position = line.node.position
        try:
            if line.node.ply >= MAX_PLIES or (self._room <= 0 and not line.is_main):
                raise RulesError("The game has more moves than the limit.")
            misfit = self._follow_number(line, position)
            moves = self._reader.read(position, word)
        except RulesError as refusal:
            return f", move {syntax.move_label(position)} {quoted(word)}: {refusal}"
        if misfit:
            where = "" if line.is_main else ", in a variation"
            self.notices.append(f"{where}, at {quoted(word)}: {misfit} It was played all the same.")
        for move, marks in moves:
            child = line.node.add(move)
            if line.has_moved or line.is_main:
                _keep_notes(line)
            else:
                child.comments_before, child.nags_before = tuple(line.comments), tuple(line.nags)
            found = marks and signs.signs_in(marks, after_check=child.position.in_check())
            line.node, line.has_moved, line.number = child, True, ""
            line.comments, line.nags = [], list(map(signs.nag_of, found))
            if line.is_main:
                self.flat_notes.append(["".join(found)])
            else:
                self._room -= 1
        return ""

    def _follow_number(self, line: _Progress, position: Position) -> str:
        """What is wrong with the move's number. Raises RulesError if the move cannot be trusted."""
        if not (number := _NUMBER.match(line.number)):
            return ""
        offset, dots = int(number[1]) - position.move_number, number[2]
        usual = offset if line.offset is None else line.offset
        # A line may go back to the true numbers, but not between White's move and the reply.
        is_blacks, is_reply = "…" in dots or dots.count(".") > 1, position.turn == "black"
        fits = offset == usual or (not offset and (is_blacks or not (is_reply and line.has_moved)))
        misfit = (
            f"The number {number[1]}{'...' if is_blacks else '.'} does not fit: it is "
            f"{position.turn.title()}'s move {position.move_number + usual}."
        )
        is_wrong_side = is_blacks != is_reply and (is_blacks or not fits)  # some write 1. e4 1. e5
        is_fragment = offset > 0 and not (self._has_tags or line.node.ply)
        if is_wrong_side or is_fragment:
            raise RulesError(f"{misfit} {_GAP}")
        line.offset = offset
        return "" if fits else misfit

    def _take_note(self, line: _Progress, token: Token) -> None:
        note = token.text
        if token.kind == "number":
            line.number = note if note[0].isdigit() else line.number
        elif token.kind == "comment":
            line.comments.append(note := comment_in(note))
        elif token.kind == "sign":
            line.nags += map(signs.nag_of, signs.signs_in(note))
        elif token.kind == "nag":
            line.nags.append(nag := int(note.lstrip("\\$")))
            note = SIGNS[nag] if 1 <= nag <= 6 else note.lstrip("\\")
        if line.is_main and token.kind != "number":
            self.flat_notes[-1].append(note)

    def _take_variation(self, line: _Progress, variation: Line) -> None:
        if line.is_main:
            self.flat_notes[-1].append(_as_note(self._text.source[variation.span]))
        if not self._with_variations:
            return
        if all(isinstance(each, Token) and each.kind != "word" for each in variation.items):
            remarks = _Progress(line.node, False, comments=line.comments, nags=line.nags)
            for token in variation.items:
                assert isinstance(token, Token)
                self._take_note(remarks, token)
        elif line.has_moved and line.node.parent:
            self._play_variation(line.node.parent, variation, line.offset)
        else:
            line.early_variations.append(variation)

    def _play_variation(self, node: Node, variation: Line, offset: int | None) -> None:
        *_, refusal = self._play(_Progress(node, False, offset), variation.items, None)
        if refusal:
            self.notices.append(f", in a variation{refusal} The rest of it is kept as text.")


def _keep_notes(line: _Progress) -> None:
    line.node.comments = tuple(filter(None, line.comments))
    line.node.nags = tuple(dict.fromkeys(line.nags))


def _without_forfeit(text: Movetext, tags: Mapping[str, str]) -> list[Token | Line]:
    """When both players lose, the result is 0-0, which is also how some write castling."""
    items = text.main.items
    moves = [
        place
        for place, each in enumerate(items)
        if isinstance(each, Token) and each.kind in ("word", "number")
    ]
    last = items[moves[-1]] if moves else None
    if not isinstance(last, Token) or syntax.plain_result(last.text) != "0-0" or text.has_result:
        return items
    is_alone = len(moves) == 1 and "FEN" not in tags
    if is_alone or syntax.plain_result(tags.get("Result", "")) == "0-0":
        return items[: moves[-1]] + items[moves[-1] + 1 :]
    return items


def _join_continuation(end: Node) -> None:
    """PGN gives moves after the last one as a variation that repeats it, and so does our writer."""
    if not end.parent or end.parent.unplayed or end.unplayed:
        return
    copy = end.parent.children[-1]
    is_bare = not (copy.comments or copy.nags or copy.comments_before or copy.nags_before)
    if copy is not end and copy.move == end.move and copy.children and is_bare:
        end.parent.children.pop()
        end.children, end.unplayed = copy.children, copy.unplayed
        for child in end.children:
            child.parent = end


def _as_note(variation: str) -> str:
    """Without its embedded commands, or its clock times would pass for the main line's."""
    return re.sub(r"\[%[^\[\]]*+\]|[{}]|\\(?=\$)", " ", variation)
