"""Armies. One is a string of its pieces' capital letters, strongest first, without the king."""

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random
from typing import NamedTuple

from rules import Game
from rules.geometry import Tile
from rules.position import POINTS, Piece, Position, Side
from rules.words import counted, listed

KINDS = {"Q": "queen", "R": "rook", "B": "bishop", "N": "knight", "P": "pawn"}
FEWEST, MOST = 2, 7
_FAVOURITES = {"knights": "NN", "queen": "QQ", "pawns": "PP", "raider": "R", "hoarder": "B"}


class StartingArmy(NamedTuple):
    name: str  # it is stored in files, so it never changes
    pieces: str
    stars: int  # of the ladder's, to unlock it


STARTING_ARMIES = (
    StartingArmy("Scouts", "RNPPP", 0),
    StartingArmy("Riders", "NNNPP", 3),
    StartingArmy("Pilgrims", "BBPPPPP", 8),
    StartingArmy("Towers", "RRP", 14),
    StartingArmy("Royals", "QPP", 22),
)


def points(army: str) -> int:
    return sum(POINTS[KINDS[letter]] for letter in army)


def strength(position: Position, side: Side, but: Collection[Tile] = ()) -> int:
    pieces = (piece for tile, piece in position.pieces().items() if tile not in but)
    return sum(POINTS[piece.kind] for piece in pieces if piece.side == side)


def joined(army: str, recruits: str) -> str:
    """In a full army the weakest make way, but never the last pawn, which a goal may need.

    A very small army is made up with pawns.
    """
    pieces = "".join(sorted(army + recruits, key=list(KINDS).index))
    if len(pieces) > MOST:
        return pieces[: MOST - 1] + ("P" if "P" in pieces else pieces[MOST - 1])
    return pieces.ljust(FEWEST, "P")


def is_stronger_with(army: str, recruits: str) -> bool:
    return points(joined(army, recruits)) > points(army)


def helper_for(army: str) -> str:
    """Who joins after a lost fight, so that one loss does not bring on the next."""
    helper = min("NB", key=army.count)
    return helper if is_stronger_with(army, helper) else ""


def without(army: str, gone: str) -> str:
    return "".join((Counter(army) - Counter(gone)).elements())


def survivors(army: str, game: Game) -> str:
    """A promoted pawn takes the place of a lost piece of its kind, or else is a pawn again.

    The fall that ends a fight takes nobody.
    """
    pieces = list(game.position.pieces().values())
    if game.moves and (before := game.positions[-2]).doomed & game.position.holes:
        taken = before.captured_tile(game.moves[-1])
        pieces = [piece for tile, piece in before.pieces().items() if tile != taken]
    left = white_army(pieces)
    promoted = without(left, army)
    return without(army, without(army, left)) + "P" * len(promoted)


def white_army(pieces: Iterable[Piece]) -> str:
    kinds = Counter(piece.kind for piece in pieces if piece.side == "white")
    return "".join(letter * kinds[kind] for letter, kind in KINDS.items())


def enemy_army(worth: int, style: str, core: str, most_pawns: int, rng: Random) -> str:
    """`core`, made up to about `worth` pawns, with a leaning to pieces that suit the style."""
    army = core
    while len(army) < MOST:
        choices = "QRRBBNNP" + _FAVOURITES.get(style, "") * 2
        fitting = [
            letter
            for letter in choices
            if points(army + letter) <= worth and (army + letter).count("P") <= most_pawns
        ]
        if not fitting:
            break
        army += rng.choice(fitting)
    return joined(army, "")


def in_words(army: str) -> str:
    """Such as "a rook and 2 pawns"."""
    counts = Counter(KINDS[letter] for letter in army).items()
    return listed(f"a {kind}" if count == 1 else counted(count, kind) for kind, count in counts)
