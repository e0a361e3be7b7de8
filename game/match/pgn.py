"""A match to and from PGN. A file's own tags are written back as they came."""

from collections.abc import Callable

from game.errors import UserError
from game.match.clock import Clock, TimeControl, Times, odds_in
from game.match.history import recorded_times
from game.match.local_match import LocalMatch
from game.match.match import Match
from rules import Record
from rules.notes import format_clock, parse_clock
from rules.pgn.syntax import ROSTER
from rules.pgn.writer import snapshot
from rules.position import SIDES

# Tags of a LAN game: its seat's file, that the opponent may not know how it ended, and what each
# player claimed if they disagree.
LINK_TAGS = SEAT, UNDELIVERED, DISPUTED = "LanSeat", "LanUndelivered", "LanDisputed"


class PgnWriter:
    """Writes a match, with its clock."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def snapshot(self) -> Callable[[], str]:
        """The match as it is now, for another thread to make into text."""
        return snapshot(self._match.history.tree, self._clock_tags())

    def _clock_tags(self) -> dict[str, str]:
        """Only those that reading the file would otherwise get wrong."""
        match, tags = self._match, {}
        if not match.clock:
            return {}
        tagged = TimeControl.from_tag(match.tags.get("TimeControl", ""))
        if tagged != match.clock.control and not odds_in(match.tags):
            tags["TimeControl"] = match.clock.control.tag()
        if tags or (times := match.clock.times()) != _stored_times(match, match.clock):
            times = match.clock.times()
            tags |= {f"{side.title()}Clock": format_clock(left) for side, left in times.items()}
        return tags


def _stored_times(match: Match, clock: Clock) -> Times:
    tagged = {side: parse_clock(match.tags.get(f"{side.title()}Clock", "")) for side in SIDES}
    times = clock.full() | recorded_times(match.history.latest)
    return times | {side: left for side, left in tagged.items() if left is not None}


def match_from_record(record: Record) -> LocalMatch:
    """Paused, if it has a clock. Raises UserError if the game cannot even begin."""
    reading = record.read()
    if not (tree := reading.tree):
        raise UserError(reading.problem)
    for name in (SEAT, UNDELIVERED):  # opened from a file it is a local game
        tree.tags.pop(name, None)
    tree.tags.setdefault("Date", ROSTER["Date"])  # it was not played today
    match = LocalMatch(tree, TimeControl.from_tag(tree.tags.get("TimeControl", "")))
    match.problem, match.notices = reading.problem or "", reading.notices
    if match.clock:
        match.clock.set(_stored_times(match, match.clock), None)
    return match
