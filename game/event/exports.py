"""An event's games as PGN, and its standings as CSV."""

import csv
import io
import re
from collections.abc import Callable

from game.event.event import Event
from game.event.records import WINNERS, Pairing
from game.event.standings import standings
from game.event.tie_breaks import COLUMNS
from rules import Game, Outcome, write_pgn

DECIDED = "adjudication"
# A spreadsheet may begin a cell at a semicolon too, and may read the wide signs as the usual ones.
_FORMULA = re.compile(r'(^|[;,])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')


def game_tags(event: Event, pairing: Pairing) -> dict[str, str]:
    tags = {
        "Event": event.plan.title,
        "Date": event.date,
        "Round": str(pairing.round),
        "White": event.player(pairing.white).name,
        "Black": event.player(pairing.black).name,
        "Board": str(pairing.board),
    }
    return tags | ({"TimeControl": control.tag()} if (control := event.plan.control) else {})


def ruling(pairing: Pairing) -> Outcome:
    winner = next(
        (pairing.side(each) for each in pairing.players if pairing.points(each) == 1), None
    )
    return Outcome(winner, DECIDED)


def final_game(event: Event, pairing: Pairing) -> Game:
    """With the result that counts. Of two logs, it is the one that the organiser agreed with."""
    logs = [pairing.log] if pairing.log else list(pairing.reports.values())
    log = max(logs, key=lambda each: (each.result == pairing.result, len(each.moves)), default=None)
    game = log.game(event.plan) if log else event.plan.start()
    if pairing.result not in WINNERS or (log and log.result == pairing.result):
        return game
    return game.with_outcome(ruling(pairing))


def as_pgn(event: Event, progress: Callable[[float], object] = lambda _: None) -> str:
    """Every game that has a result, but for forfeits."""
    played, games = [each for each in event.pairings if each.was_played], []
    for done, pairing in enumerate(played):
        progress(done / len(played))
        games.append(write_pgn(final_game(event, pairing), game_tags(event, pairing)))
    return "\n".join(games)


def as_csv(event: Event) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # or Excel would not read it as UTF-8
    table = csv.writer(text)
    tie_breaks = (each.name for each in COLUMNS[event.plan.format])
    table.writerow(["Place", "Name", "Points", "Games", *tie_breaks, "Withdrawn"])
    for row in standings(event):
        name = _FORMULA.sub(r"\1'", row.player.name)
        numbers = (f"{number:.10g}" for number in (row.points, row.games, *row.tie_breaks))
        table.writerow([row.place, name, *numbers, "" if row.player.is_in else "yes"])
    return text.getvalue()
