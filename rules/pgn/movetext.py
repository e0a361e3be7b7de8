"""The main line of a game's movetext, as words, with the notes that follow each."""

import re
from dataclasses import dataclass, field

from rules.pgn import syntax
from rules.position import RulesError

# Some exports put a backslash before each NAG.
_TOKEN = re.compile(
    rf"(?P<comment>{syntax.COMMENT})|(?P<escape>{syntax.ESCAPE_LINE})|(?P<open>\()|(?P<close>\))"
    rf"|(?P<result>{syntax.RESULT})|(?P<nag>\\?\$\d++)|(?P<number>\d*+[.…]++|[1-9]\d*+(?!\S))"
    r"|(?P<word>[^\s{;()$*\\]++(?:\([QRBN]\)[+#]?)?|\S)"
)
_ANNOTATION = re.compile(r"[!?+#=±∓⩱⩲∞□]++|\+/?[-=]|[-=]/?\+|N")
_EN_PASSANT = ("ep", "e.p.", "e.p")
_NAGS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}


@dataclass
class MainLine:
    words: list[str] = field(default_factory=list)
    notes: list[list[str]] = field(default_factory=lambda: [[]])  # the first precedes every move
    result: str = "*"
    fault: str = ""  # why the text could not be read to its end


def main_line(text: str) -> MainLine:
    """Variations are not played, but kept as notes. Raises RulesError past the limits."""
    line, depth, opened = MainLine(), 0, 0
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        if kind == "comment" and word[0] == "{" and word[-1] != "}":
            line.fault = "a comment is never closed"
        elif kind == "open":
            opened, depth = opened if depth else token.start(), depth + 1
            if depth > syntax.MAX_NESTING:
                raise RulesError(f"its variations nest more than {syntax.MAX_NESTING} deep.")
        elif kind == "close":
            depth -= 1
            if depth < 0:
                line.fault = "a bracket closes a variation that was never opened"
            elif not depth:
                line.notes[-1].append(_variation_as_note(text[opened : token.end()]))
        elif not depth:
            _add_token(line, kind, word)
        if line.fault:
            return line
    if depth:
        line.fault = "a variation is never closed"
    return line


def _add_token(line: MainLine, kind: str | None, word: str) -> None:
    if kind == "comment":
        line.notes[-1].append(word[1:].removesuffix("}"))
    elif kind == "result":
        line.result = syntax.plain_result(word)
    elif kind == "nag" or (kind == "word" and line.words and _ANNOTATION.fullmatch(word)):
        line.notes[-1].append(_NAGS.get(word := word.lstrip("\\"), word))
    elif kind == "word" and not (line.words and word.lower() in _EN_PASSANT):
        if len(line.words) == syntax.MAX_PLIES:
            raise RulesError(f"it has more than {syntax.MAX_PLIES:,} plies.")
        line.words.append(word)
        line.notes.append([word[len(word.rstrip("!?")) :]])


def _variation_as_note(text: str) -> str:
    """Without its embedded commands, or its clock times would pass for the main line's."""
    return re.sub(r"\[%[^\[\]]*+\]|[{}]|\\(?=\$)", " ", text)
