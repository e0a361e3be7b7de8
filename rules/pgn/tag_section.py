"""The tags above one game: where they end, and what they say."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules.limits import MAX_GAME_CHARACTERS, MAX_TAGS
from rules.pgn import syntax
from rules.words import quoted

_KNOWN_TAGS = {name.lower(): name for name in (*syntax.ROSTER, *syntax.DERIVED, *syntax.OTHER_TAGS)}
# Some programs leave quotes in a value unescaped, and word processors curl the outer ones.
_TAG = re.compile(
    rf"\[\s*+({syntax.TAG_NAME})\s*+"
    r'(?:"((?>\\.|[^\\\n"]++|"(?![ \t]*+(?:\]|$)))*+)"|“([^\n]*?)”)[ \t]*+(?:\]|$)',
    re.MULTILINE,
)
# Others leave backslashes unescaped, and the last one of a folder's name then hides the quote.
_PATH_TAG = re.compile(
    rf'\[\s*+({syntax.TAG_NAME})\s*+()"((?:[^"\n]*[^"\\\n])?(?>\\\\)*+\\)"[ \t]*+\]'
    r"(?=[ \t]*+(?:\n|$|\[\w++\s*+\"))"
)
_TAG_LINES = re.compile(r"(?>\[[^\n]*+\s*+)*+")
# As the standard has them. Finding their end takes one match, so a large file is listed quickly.
_PLAIN_TAGS = re.compile(r'(?>\[\w{1,255}+ "[^"\\\n]{0,255}+"\]\n){1,100}+')
_PLAIN_NAME = re.compile(r'\[(\w++) "[^"]*+')
_MOST_COMPARED = 30  # tags, to tell whether they are another game's


class _Tag(NamedTuple):
    name: str  # empty if it is not well formed
    value: str  # or else its whole line
    start: int
    end: int  # after any space
    line_breaks: int  # in that space


class TagSection:
    """Its text is read only when it is asked for."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def _reading(self) -> tuple[dict[str, str], str, dict[str, str]]:
        tags: dict[str, str] = {}
        bad_line, overruled = "", {}
        for name, value, *_ in _tags(self.text, 0):
            if not name:
                bad_line = bad_line or value
                continue
            if _differ(earlier := tags.get(name, ""), value):
                overruled[name] = earlier
            if _is_known(value) or not _is_known(earlier):
                tags[name] = value
        return tags, bad_line, overruled

    @property
    def tags(self) -> dict[str, str]:
        """Of a tag that is given twice, the last value that says anything."""
        return self._reading[0]

    @property
    def bad_line(self) -> str:
        return self._reading[1]

    def notices(self) -> Iterator[str]:
        for name, earlier in self._reading[2].items():
            yield (
                f": the tag {name} is given twice. {quoted(self.tags[name])} was taken, "
                f"and {quoted(earlier)} left out."
            )


def end_of_tags(text: str, start: int) -> tuple[int, bool]:
    """Where one game's tags end, and whether they are within the limits."""
    if plain := _PLAIN_TAGS.match(text, start):
        end, names = syntax.skip_space(text, plain.end()), _PLAIN_NAME.findall(plain[0].lower())
        if not text.startswith("[", end) and len(set(names)) == len(names):
            return end, True
    tags: dict[str, str] = {}
    end = decided = start
    usual_breaks = last_breaks = 1
    for count, tag in enumerate(_tags(text, start), start=1):
        if count > MAX_TAGS or tag.end - start >= MAX_GAME_CHARACTERS:
            return syntax.end_of(_TAG_LINES, text, tag.start), False
        if tag.name in tags and (last_breaks > usual_breaks or tag.start >= decided):
            later, decided = _up_to_a_repeat(text, tag.start)
            if _is_next_game(tags, later, follows_gap=last_breaks > usual_breaks):
                break
        if tag.name:
            tags[tag.name] = tag.value
        end, last_breaks = tag.end, tag.line_breaks
        if count == 2:  # some files have a blank line after every tag
            usual_breaks = max(1, last_breaks)
    return end, True


def _up_to_a_repeat(text: str, start: int) -> tuple[dict[str, str], int]:
    """The tags from there on, and where they stop."""
    tags: dict[str, str] = {}
    for tag in _tags(text, start):
        if tag.name in tags or len(tags) > _MOST_COMPARED:
            break
        tags[tag.name], start = tag.value, tag.end
    return tags, start


def _is_next_game(tags: dict[str, str], later: dict[str, str], *, follows_gap: bool) -> bool:
    """A tag comes again because a program wrote it twice, or because a game has no moves."""
    differing = {name for name in later if _differ(tags.get(name, ""), later[name])}
    if _is_known(tags.get("Result", "")) and later.get("Result") == "*":  # as after a forfeit
        differing.add("Result")
    begins_again = next(iter(later)) in (next(iter(tags)), "Event")
    if begins_again and len(later.keys() & tags.keys()) > 1:
        differing |= {"FEN", "Variant"} & tags.keys() - later.keys()
        if differing & {"White", "Black"}:
            return True
    return len(differing) > (0 if follows_gap else 1)


def _is_known(value: str) -> bool:
    return bool(value.strip("?.* "))


def _differ(one: str, other: str) -> bool:
    return _is_known(one) and _is_known(other) and one.split() != other.split()


def _tags(text: str, at: int) -> Iterator[_Tag]:
    while text.startswith("[", at):
        limit = at + MAX_GAME_CHARACTERS
        if found := _PATH_TAG.match(text, at, limit) or _TAG.match(text, at, limit):
            name, value = _KNOWN_TAGS.get(found[1].lower(), found[1]), found[2] or found[3] or ""
            if "\\" in value and found.re is _TAG:
                value = re.sub(r'\\(["\\])', r"\1", value)
        else:
            name, value = "", text[at : min(limit, syntax.end_of(syntax.LINE, text, at))]
        close = found.end() if found else at + len(value)
        end = syntax.skip_space(text, close)
        yield _Tag(name, value, at, end, text.count("\n", close, end))
        at = end
