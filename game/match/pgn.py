"""A match to and from PGN: its clocks and arrows ride in tags and comments."""

import re
from collections.abc import Callable
from functools import partial

from game.errors import UserError
from game.match.clock import TimeControl, Times, format_pgn_clock, parse_pgn_clock
from game.match.history import Arrow, shared_start
from game.match.local_match import LocalMatch
from game.match.match import Match
from rules import Game, Record
from rules.pgn.writer import MoveText, assemble_pgn
from rules.position import SIDES, Side

_COMMAND = re.compile(r"\[%(clk|cal|csl)\s++([^\[\]]*+)\]")
_ANY_COMMAND = re.compile(r"\[%[^\[\]]*+\]|\$\d+")
_TILE = re.compile(r"[a-z][0-9]+(?::[0-9]+)?")
_MOST_ARROWS = 64
# Tags of a LAN game: its seat's file, and that it ended while the link was down.
SEAT, UNDELIVERED = "LanSeat", "LanUndelivered"
_Notes = tuple[str, Times | None, str, tuple[Arrow, ...]]  # SAN, clocks, comment and arrows


class PgnWriter:
    """Writes one match again and again, each time only the plies that have changed."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._moves = MoveText()
        self._written: list[_Notes] = []

    def snapshot(self) -> Callable[[], str]:
        """The match as it is now, to be turned into text later, perhaps on another thread."""
        match, tags = self._match, dict(self._match.tags)
        if match.clock:
            tags["TimeControl"] = match.clock.control.tag()
            times = match.clock.times()
            tags |= {f"{side.title()}Clock": format_pgn_clock(left) for side, left in times.items()}
        plies = [(each.san, each.times, each.comment, each.arrows) for each in match.history.line]
        return partial(self._text, match.game, plies, tags)

    def _text(self, game: Game, plies: list[_Notes], tags: dict[str, str]) -> str:
        kept = shared_start(self._written, plies)
        self._moves.cut(kept)
        for number in range(kept, len(plies)):
            mover = game.positions[number - 1].turn if number else None
            self._moves.add(game, plies[number][0], _comment(plies[number], mover))
        self._written = plies
        return assemble_pgn(game, tags, self._moves)


def _comment(notes: _Notes, mover: Side | None) -> str:
    _, times, comment, arrows = notes
    commands = {
        "clk": format_pgn_clock(times[mover]) if times and mover else "",
        "cal": ",".join(f"G{start}{end}" for start, end in arrows if start != end),
        "csl": ",".join(f"G{start}" for start, end in arrows if start == end),
    }
    return " ".join([*(f"[%{name} {value}]" for name, value in commands.items() if value), comment])


def comment_text(comment: str) -> str:
    """Without what other programs keep in it for themselves."""
    return " ".join(_ANY_COMMAND.sub("", comment).split())


def match_from_record(record: Record) -> LocalMatch:
    """Paused, if it has a clock. Raises UserError if the game cannot even begin."""
    if not (game := record.game):
        raise UserError(record.problem)
    control = TimeControl.from_tag(record.tags.get("TimeControl", ""))
    times: Times | None = dict.fromkeys(SIDES, control.seconds) if control else None
    # Opened from a file it is a local game, even if it began over the LAN.
    tags = {name: value for name, value in record.tags.items() if name not in (SEAT, UNDELIVERED)}
    match = LocalMatch(game, control, tags)
    for node, comment in zip(match.history.line, record.comments, strict=False):
        commands = dict(_COMMAND.findall(comment))
        left = parse_pgn_clock(commands.get("clk", ""))
        if times and node.parent and left is not None:
            times = times | {node.parent.position.turn: left}
        # With no clock to take the times over, they stay in the comment for the next program.
        comment = _COMMAND.sub(
            lambda found: found[0] * (found[1] == "clk" and not control), comment
        )
        arrows = _arrows(game, f"{commands.get('cal', '')},{commands.get('csl', '')}")
        node.times, node.comment, node.arrows = times, comment.strip(), arrows
    match.problem = record.problem or ""
    if match.clock and times:
        tagged = {
            side: parse_pgn_clock(record.tags.get(f"{side.title()}Clock", "")) for side in SIDES
        }
        match.clock.set(
            times | {side: left for side, left in tagged.items() if left is not None}, None
        )
    return match


def _arrows(game: Game, text: str) -> tuple[Arrow, ...]:
    if text == ",":
        return ()
    start = game.positions[0]
    tiles = {*start.geometry.shades, *(start.in_other_geometry() or start).geometry.shades}
    ends = (_TILE.findall(entry) for entry in text.split(",")[:_MOST_ARROWS])
    return tuple((each[0], each[-1]) for each in ends if each and tiles.issuperset(each))
