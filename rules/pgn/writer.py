"""A game, or a tree of moves, as PGN text."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from rules.game import Game
from rules.modifiers import variant_name
from rules.options import format_options
from rules.pgn import syntax
from rules.pgn.layout import laid_out
from rules.pgn.movetext import parse_movetext, words_of
from rules.pgn.record import Record
from rules.position import RulesError, require
from rules.tree import GameTree, Node, Unplayed
from rules.words import one_line, quoted

# No file should hold these: control characters, halves of characters, and a stray BOM.
_UNWRITABLE = re.compile("[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff]")
_LINE_BREAK = re.compile("\r\n|[\n\v\f\r\x85\u2028\u2029]")


def write_pgn(
    game: Game, tags: Mapping[str, str] | None = None, comments: Sequence[str] = ()
) -> str:
    """`comments` are as in a Record. Tags that follow from the game, like Result, are its own."""
    tree = GameTree(game, tags)
    for node, comment in zip(tree.line, require(comments, Iterable, "The comments"), strict=False):
        words = "" if comment is None else one_line(str(comment)).strip()
        node.comments = (words,) if words else ()
    derived = {name.lower() for name in syntax.DERIVED}
    if _result(game) == "*" and syntax.plain_result(str(tree.tags.get("Result"))) in syntax.WINNERS:
        derived.add("termination")  # it is about an ending that has been taken back
    tree.tags = {name: text for name, text in tree.tags.items() if str(name).lower() not in derived}
    return write_tree(tree)


def write_tree(tree: GameTree) -> str:
    """The tree's tags are written as they are, and those that it lacks are worked out."""
    header, closing = _around_moves(require(tree, GameTree, "A tree"), {})
    return _text(header, tree.line, closing)


def snapshot(tree: GameTree, more_tags: Mapping[str, str]) -> Callable[[], str]:
    """The tree as it is now. Another thread may make the text while the tree goes on changing."""
    header, closing = _around_moves(tree, more_tags)
    # Whatever asks the rules is done here, since a position fills its tables as it is asked.
    states = [
        (node, node.san, vars(node).copy(), (*node.children,), (*node.unplayed,))
        for node in tree.root.walk()
    ]
    end = tree.end

    def text() -> str:
        copies = {node: object.__new__(Node) for node, *_ in states}
        for node, _, fields, children, unplayed in states:
            vars(copy := copies[node]).update(fields)
            copy.parent = copy.parent and copies[copy.parent]
            copy.children, copy.unplayed = [copies[each] for each in children], list(unplayed)
        return _text(header, copies[end].path(), closing)

    return text


def write_unread(record: Record) -> str:
    """A game that cannot be started, such as one of another variant, as it came."""
    try:
        text = parse_movetext(record.movetext)
        closing = map(_comment, text.closing_comments)
        moves = laid_out(map(_writable, (*words_of(text.main.items), text.result, *closing)))[0]
    except RulesError:
        moves = _writable(record.movetext.strip())
    return f"{_header(record.tags)}\n{moves}\n"


def _around_moves(tree: GameTree, more_tags: Mapping[str, str]) -> tuple[str, list[str]]:
    """The block of tags, and the words that close the movetext."""
    tags = _all_tags(tree.game, {**require(tree.tags, Mapping, "The tags"), **more_tags})
    result = syntax.plain_result(str(tags["Result"]))
    if result not in (*syntax.WINNERS, "*"):  # such as ?, beside moves that end in 1-0
        result = _result(tree.game)
    return _header(tags), [result, *map(_comment, tree.closing_comments)]


def _text(header: str, line: Sequence[Node], closing: Sequence[str]) -> str:
    return f"{header}\n{laid_out((*_main_line(line), *closing))[0]}\n"


def _main_line(line: Sequence[Node]) -> Iterator[str]:
    root, end = line[0], line[-1]
    yield from _note_words(root.nags, root.comments)
    for parent, node in pairwise(line):
        yield from _move_words(node, begins=parent is root)
        yield from _alternatives(parent)
    if end is root and end.children:  # no move has been played, so every line is a variation
        yield from _alternatives(root, first=0)
    elif end.children:
        # PGN has no variation after the last move, so one repeats that move.
        yield from ("(", _numbered(end), *_lines_from(end, begins=False), ")")
    else:
        yield from _lines_from(end, begins=True)


def _lines(node: Node) -> list[Node | Unplayed]:
    """Those that go on from a node, the foremost first. A line that can be played leads."""
    lines: list[Node | Unplayed] = list(node.children)
    for unplayed in node.unplayed:
        lines.insert(max(unplayed.place, bool(node.children)), unplayed)
    return lines


def _lines_from(node: Node, *, begins: bool) -> Iterator[str]:
    """All that follows a node, as one line with its variations."""
    while lines := _lines(node):
        if isinstance(first := lines[0], Unplayed):
            words = list(map(_writable, first.words))
            yield from ("(", *words, ")") if first.place else words
            yield from _alternatives(node)
            return
        yield from _move_words(first, begins=begins)
        yield from _alternatives(node)
        node, begins = first, False


def _alternatives(node: Node, first: int = 1) -> Iterator[str]:
    for line in _lines(node)[first:]:
        yield "("
        if isinstance(line, Unplayed):
            yield from map(_writable, line.words)
        else:
            yield from _move_words(line, begins=True)
            yield from _lines_from(line, begins=False)
        yield ")"


def _move_words(node: Node, *, begins: bool) -> Iterator[str]:
    yield from (before := list(_note_words(node.nags_before, node.comments_before)))
    yield _numbered(node) if begins or before or _needs_number(node) else node.san
    yield from _note_words(node.nags, node.comments)


def _needs_number(node: Node) -> bool:
    """At each new move number, and after a comment or variations."""
    previous = node.parent
    if not previous or not (fork := previous.parent):
        return True
    after_variations = fork.children[0] is previous and len(fork.children) + len(fork.unplayed) > 1
    is_new = fork.position.move_number != previous.position.move_number
    return is_new or after_variations or bool(previous.comments)


def _numbered(node: Node) -> str:
    return f"{syntax.move_label((node.parent or node).position)} {node.san}"


def _note_words(nags: Sequence[int], comments: Sequence[str]) -> Iterator[str]:
    for nag in require(nags, (tuple, list), "NAGs"):
        if type(nag) is not int or not 0 <= nag < 10**9:
            raise RulesError(f"A NAG is a whole number such as 1, not {quoted(str(nag))}.")
        yield f"${nag}"
    yield from map(_comment, require(comments, (tuple, list), "Comments"))


def _comment(comment: str) -> str:
    text = _writable(require(comment, str, "A comment"))
    if isinstance(comment, syntax.LineComment):
        return f"; {text}"
    text = text.replace("}", ")")  # PGN has no way to put a closing brace inside a comment
    # A reader drops one space inside each brace.
    return "{" + " " * text.startswith(" ") + text + " " * text.endswith(" ") + "}"


def _writable(text: str) -> str:
    return text if text.isprintable() else _UNWRITABLE.sub("", _LINE_BREAK.sub("\n", text)) or "_"


def _header(tags: Mapping[str, str]) -> str:
    for name in tags:
        if not isinstance(name, str) or not re.fullmatch(syntax.TAG_NAME, name):
            raise RulesError(f"A tag's name is letters, digits and _, not {quoted(str(name))}.")
    return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())


def _escaped(value: object) -> str:
    text = "?" if value is None else _writable(str(value)).replace("\n", " ")
    return text.replace("\\", "\\\\").replace('"', '\\"')


def _result(game: Game) -> str:
    return syntax.RESULTS[outcome.winner] if (outcome := game.outcome()) else "*"


def _all_tags(game: Game, given: Mapping[str, str]) -> dict[str, str]:
    own: dict[str, str] = {}
    if variant := variant_name(game.options) if game.rules == "standard" else game.rules:
        own["Variant"] = variant
    if game.options:
        own["Options"] = format_options(game.options)
    if "FEN" not in given and (start := game.rewound(0).fen()) != game.rule_set.start:
        own |= {"SetUp": "1", "FEN": start}
    if (outcome := game.outcome()) and given.get("Result") != "*":
        own["Ending"] = outcome.reason
        if outcome.reason == "timeout" and "Result" not in given:
            own["Termination"] = "time forfeit"
    tags = syntax.ROSTER | {"Result": _result(game)} | dict(given)
    tags |= {name: value for name, value in own.items() if name not in tags}
    return tags | {"CurrentPosition": game.fen(), "CWBVersion": str(syntax.VERSION)}
