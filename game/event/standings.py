"""The table: each player's points, tie-breaks and place."""

from typing import NamedTuple

from game.event.event import Event
from game.event.records import Player
from game.event.scores import Scores
from game.event.tie_breaks import TIE_BREAKS


class Placing(NamedTuple):
    place: int  # shared by players whom no tie-break parts
    player: Player
    points: float
    games: int  # without byes and forfeits
    tie_breaks: tuple[float, ...]  # in the order of COLUMNS


def standings(event: Event) -> list[Placing]:
    scores, tie_breaks = Scores(event), TIE_BREAKS[event.plan.format]
    marks = {
        player: (scores.points[player], *(each.mark(scores, player) for each in tie_breaks))
        for player in scores.entrants
    }
    order = sorted(marks.values(), reverse=True)
    rows = (
        Placing(
            order.index(mark) + 1,
            event.player(player),
            mark[0],
            sum(game.was_played for game in scores.games[player]),
            tuple(value for value, each in zip(mark[1:], tie_breaks, strict=True) if each.short),
        )
        for player, mark in marks.items()
    )
    return sorted(rows, key=lambda row: row.place)


def points_text(points: float) -> str:
    """As on a wall chart: 2½."""
    whole, part = divmod(points, 1)
    return f"{whole:.0f}" * bool(whole or not part) + " ¼½¾"[round(part * 4)].strip()
