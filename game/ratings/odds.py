"""Pieces that the stronger player leaves off the board, and what they are worth."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from game.match import threats
from game.ratings.rating import Rating
from rules import Game, RulesError
from rules.position import SIDES, Side
from rules.words import listed, spelled

_OFFERED = (
    ("pawn",),
    ("pawn", "pawn"),
    ("knight",),
    ("bishop",),
    ("rook",),
    ("rook", "knight"),
    ("rook", "bishop"),
    ("queen",),
    ("queen", "knight"),
    ("queen", "rook"),
    ("queen", "rook", "rook"),
)
# Odds are worth this many rating points times log(whole army / what is left of it).
# tests/tools/place_levels.py fits it to matches between the levels.
_POINTS = 1050
_DOUBT = 0.5  # of their worth, since people may feel odds more or less than the computer does


class Odds(NamedTuple):
    side: Side  # which gives them
    kinds: tuple[str, ...]
    game: Game  # the start without those pieces
    worth: float  # in rating points

    @property
    def words(self) -> str:
        """Such as "the queen and two rooks"."""
        return listed(
            f"{spelled(count)} {kind}s"
            if count > 1
            else f"{'the' if kind == 'queen' else 'a'} {kind}"
            for kind, count in Counter(self.kinds).items()
        )

    def felt(self, rating: Rating, side: Side) -> Rating:
        """How strong the player on a side is, to the other, in this game."""
        value = rating.value + (-self.worth if side == self.side else self.worth)
        return Rating(value, math.hypot(rating.deviation, _DOUBT * self.worth))


def without(game: Game, side: Side, kinds: Sequence[str]) -> Game:
    """The start, less one piece for each kind. It is the one nearest the queen's edge."""
    draft = game.rule_set.draft(game.position)
    for kind in kinds:
        pieces = draft.pieces().items()
        tile = min(tile for tile, piece in pieces if (piece.side, piece.kind) == (side, kind))
        draft = draft.put(tile, None)
    return Game.start(game.rules, draft.fen(), game.options)


def usual_start(game: Game) -> Game:
    """Under its rules, with the options that New game offers. They treat both sides alike."""
    offered = {each.name for each in game.rule_set.choices}
    options = {name: value for name, value in game.options.items() if name in offered}
    return Game.start(game.rules, options=options)


def _army(game: Game, side: Side) -> Counter[str]:
    pieces = game.positions[0].pieces().values()
    return Counter(piece.kind for piece in pieces if piece.side == side and piece.kind != "king")


def handicap(start: Game, side: Side, kinds: Sequence[str]) -> float:
    """By how much the army shrinks, on a scale where each halving counts the same."""
    whole = sum(map(threats.value, _army(start, side).elements()))
    return math.log(whole / (whole - sum(map(threats.value, kinds))))


def _odds(start: Game, side: Side, kinds: tuple[str, ...]) -> Odds | None:
    """None if the army lacks those pieces, or a king needs them as cover."""
    if Counter(kinds) < _army(start, side):
        with suppress(RulesError):
            game = without(start, side, kinds)
            if not game.position.in_check():
                return Odds(side, kinds, game, _POINTS * handicap(start, side, kinds))
    return None


def offered_odds(start: Game, side: Side) -> Iterator[Odds]:
    return filter(None, (_odds(start, side, kinds) for kinds in _OFFERED))


def nearest_odds(offered: Iterable[Odds], gap: float) -> Odds | None:
    return min((None, *offered), key=lambda odds: abs(gap - (odds.worth if odds else 0)))


def fair_odds(start: Game, white: Rating, black: Rating) -> Odds | None:
    """Those that come nearest to an even game. None if it is more even without."""
    stronger = SIDES[black.value > white.value]
    return nearest_odds(offered_odds(start, stronger), abs(white.value - black.value))


def odds_given(game: Game) -> Odds | None:
    """The odds that a game began with, if they are ones that a fair match gives."""
    start = usual_start(game)
    for side in SIDES:
        missing = _army(start, side) - _army(game, side)
        kinds = next((each for each in _OFFERED if Counter(each) == missing), None)
        if kinds and (odds := _odds(start, side, kinds)) and odds.game == game.rewound(0):
            return odds
    return None


def is_usual(game: Game) -> bool:
    """Whether it began as a rated game must: from the usual start, or at a fair match's odds."""
    return game.rewound(0) == usual_start(game) or bool(odds_given(game))
