"""Which games go in the record, and which of those are rated."""

import hashlib
import os
import re
from collections.abc import Callable

from game.match import fair_play
from game.match.clock import odds_in
from game.match.events import MatchEvent
from game.match.match import Match
from game.match.player_types import computer_sides
from game.modes.record import Players, record_game, results_of, verdict_for, withdraw_earlier
from game.profiles import seats
from game.profiles.profile import Profile
from game.profiles.roster import Profiles
from game.ratings.levels import LEVEL_RATINGS
from game.ratings.odds import is_usual, odds_given, usual_start
from game.ratings.rating import Rating
from game.ratings.results import Rival
from rules import Game
from rules.position import SIDES, Side, opponent

GAME_ID = "GameId"  # a tag, so that a game which is continued or copied is still the same one
_NOT_COUNTED, _JOINED = "-", "joined-"  # the second begins the id of a game that came with moves
_LOCAL_ID = re.compile(f"({_JOINED})?[0-9a-f]{{16}}")  # a LAN game's or an event's is not one
_LEAST_PLIES = 2  # of a rated game


class Recorder:
    """A game's first ending is recorded, and stands whatever is taken back afterwards."""

    def __init__(self, match: Match, seated: Callable[[], dict[Side, Profile]]) -> None:
        self._match, self._seated, self._before = match, seated, match.game
        self._id = _new_id(match)

    def note(self, event: MatchEvent, *, is_counted: bool) -> None:
        """Before the game is saved, so that a kill never leaves a finished game uncounted."""
        if not event.changes_game:
            return
        match, seated = self._match, self._seated()
        before, self._before = self._before, match.game
        if not seated:
            return
        game_id = match.tags.setdefault(GAME_ID, _NOT_COUNTED if is_counted else self._id)
        # Redoing the last move, or making a variation the main line, is no way to end a game.
        is_played = event.kind == "moved" or before.moves == match.game.moves
        if match.game.outcome() and is_played and not is_counted and _LOCAL_ID.fullmatch(game_id):
            self._record(game_id, seated)

    def _record(self, game_id: str, seated: dict[Side, Profile]) -> None:
        game = self._match.game
        players = {side: seated.get(side) or _rival(self._match, side) for side in SIDES}
        verdict, odds = verdict_for("white", game.outcome()), odds_given(game)
        unrated = _why_unrated(self._match)
        for profile, result in results_of(game_id, game.rules, players, verdict, unrated, odds):
            profile.results.record_first(result)


class LanRecorder:
    """An ending can give way to another, when it crosses with a claim. The record follows it."""

    def __init__(self, match: Match, game_id: str, profiles: Profiles, saved: Game | None) -> None:
        """`saved` is the game as its file has it. Its result, if any, has been recorded."""
        self._match, self._id, self._profiles = match, game_id, profiles
        self._recorded = saved.outcome() if saved else None
        self._their_rating: Rating | None = None

    def follow(self, their_rating: tuple[float, float] | None) -> None:
        """The opponent's rating is given if both players have stated theirs."""
        self._match.tags[GAME_ID] = self._id
        if their_rating and self._match.game.rewound(0) == usual_start(self._match.game):
            self._match.tags[fair_play.RATED], self._their_rating = "1", Rating(*their_rating)
        self._match.listeners.append(self._note)
        self._note(None)

    def _note(self, _: MatchEvent | None) -> None:
        match, (side,) = self._match, self._match.local_sides
        before, self._recorded = self._recorded, match.game.outcome()
        was, now = verdict_for(side, before), verdict_for(side, self._recorded)
        if was == now or not (profile := seats.seated(match.tags, self._profiles).get(side)):
            return
        if not profile.results.standing().find(self._id):
            withdraw_earlier(profile, was)
        rival = Rival("lan", match.name(opponent(side)), rating=self._their_rating)
        players: Players = {side: profile, opponent(side): rival}
        for_white = verdict_for("white", self._recorded)
        record_game(self._id, match.game.rules, players, for_white, _why_unrated(match))


def _new_id(match: Match) -> str:
    """A saved game with none gets the same one in every window that opens it."""
    game = match.game
    if not game.moves:
        return os.urandom(8).hex()
    story = match.tags.get("Date") or os.urandom(8), game.rewound(0).fen(), *map(str, game.moves)
    return _JOINED + hashlib.sha256(ascii(story).encode()).hexdigest()[:16]


def _rival(match: Match, side: Side) -> Rival:
    name, seat = match.name(side), computer_sides(match.tags).get(side)
    if not seat:
        return Rival("guest", "Guest" if name == side.title() else name)
    # These play in styles of their own, often with other armies, so their level says little.
    if "Ladder" in match.tags:
        return Rival("ladder", name.removesuffix(" (CPU)"))
    if match.tags.get("Event", "").startswith("Expedition"):
        return Rival("expedition", "Expedition")
    if seat.isdigit():
        return Rival("level", f"Computer {seat}", rating=LEVEL_RATINGS[int(seat)])
    return Rival("engine", name)


def _why_unrated(match: Match) -> str:
    """In a rated game between people, a take-back had the consent of both."""
    tags = match.tags
    is_agreed = fair_play.is_rated(tags)
    reasons = {
        "position": not is_usual(match.game),
        "casual": len(match.local_sides) == len(SIDES) and not is_agreed,
        "help": fair_play.help_used(tags) and not is_agreed,
        "joined": tags[GAME_ID].startswith(_JOINED),
        "odds": len(set(odds_in(tags).values())) > 1,
        "short": len(match.game.moves) < _LEAST_PLIES,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")
