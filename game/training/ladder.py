"""The ladder: computer opponents to beat in turn, each with a game of its own.

`tests/tools/ladder_report.py` measures how hard each one is, its par, and its style.
"""

from dataclasses import KW_ONLY, dataclass

from game.storage.progress import PlayerProgress
from rules import Game

STARS = "ladder"  # the section of the progress, with the most stars won against each opponent
MOST_STARS = 3


@dataclass(frozen=True)
class LadderOpponent:
    """It always has Black."""

    name: str  # in lower case it is stored in files and names the emblem, so it never changes
    habit: str  # its style, in words
    idea: str  # what the game teaches
    _: KW_ONLY
    level: int
    style: str
    rules: str
    par: int  # in White's moves
    fen: str | None = None
    coached: bool = False  # stars show the player's safe checks

    @property
    def id(self) -> str:
        return self.name.lower()

    @property
    def number(self) -> int:
        return LADDER.index(self) + 1

    def game(self) -> Game:
        return Game.start(self.rules, self.fen)


def next_opponent(progress: PlayerProgress) -> LadderOpponent:
    """The first that is unbeaten or, once all are beaten, the first with stars left to win."""
    return min(LADDER, key=lambda each: progress.get(STARS, each.id))


def is_unlocked(opponent: LadderOpponent, progress: PlayerProgress) -> bool:
    before = LADDER[: opponent.number][-2:]
    return opponent.number == 1 or any(progress.get(STARS, each.id) for each in before)


LADDER = (
    LadderOpponent(
        "Pip",
        "Runs about with its king.",
        "A shift to the other board can give check.",
        level=1,
        style="king",
        rules="three-check",
        par=4,
        fen="8/1pp3p1/4k3/6R1/3Q4/4BN1R/3PPP2/4K3 w - - 0 1",
        coached=True,
    ),
    LadderOpponent(
        "Hopper",
        "Shifts whenever it can.",
        "Every line changes when the board does, so a shift can also escape a check.",
        level=1,
        style="shifter",
        rules="three-check",
        par=5,
        fen="1n2k3/1p2ppp1/8/8/2B5/2NQ4/3PPP2/R3K3 w - - 0 1",
        coached=True,
    ),
    LadderOpponent(
        "Shelly",
        "Slow, and fond of its pawns.",
        "The rim falls in, ring by ring. Walk your king and pieces toward the middle in time.",
        level=1,
        style="pawns",
        rules="collapse",
        par=18,
        fen="1n2k3/3ppp2/8/8/8/8/3PPP2/1NB1K2R w - - 0 12",
    ),
    LadderOpponent(
        "Wisp",
        "Hoards shadows.",
        "While the board is flat, a piece on a purple tile is a shadow. A shift wakes it.",
        level=2,
        style="hoarder",
        rules="three-check",
        par=19,
        fen="r1b1k3/2pppp2/8/8/8/8/2PPPP2/R2QKB2 w - - 0 1 curved",
    ),
    LadderOpponent(
        "Dart",
        "Leads with its knights.",
        "A curved knight cannot jump back the way it came. Point at one to see where it can go.",
        level=2,
        style="knights",
        rules="three-check",
        par=17,
        fen="1n2k1n1/1pppppp1/8/8/8/8/1PPPPPP1/RN2K1NR w - - 0 1 curved",
    ),
    LadderOpponent(
        "Bastion",
        "Keeps the board flat.",
        "A king can shift out of check, unless the shift is locked.",
        level=2,
        style="flat",
        rules="curvature",
        par=17,
        fen="2b1k3/3ppp2/8/8/8/8/3PPP2/R2QK2R w - - 0 1",
    ),
    LadderOpponent(
        "Spindle",
        "Does it all with its queen.",
        "Full armies, and only the middle lasts. Save your best pieces first.",
        level=2,
        style="queen",
        rules="collapse",
        par=32,
    ),
    LadderOpponent(
        "Barter",
        "Trades everything.",
        "Full armies, and your own king counts too. Keep it covered on both boards.",
        level=2,
        style="trader",
        rules="three-check",
        par=24,
    ),
    LadderOpponent(
        "Buzz",
        "Checks at every chance.",
        "A king that is kept in check has no time to leave a falling ring. Set out early.",
        level=3,
        style="checker",
        rules="collapse",
        par=34,
    ),
    LadderOpponent(
        "Fang",
        "Raids your half.",
        "A raider is far from its own king. Trap it, or strike behind it.",
        level=3,
        style="raider",
        rules="three-check",
        par=44,
    ),
    LadderOpponent(
        "Umbra",
        "Hoards shadows, and uses them.",
        "Before each move, look at the other board to see what a shift would attack.",
        level=4,
        style="hoarder",
        rules="three-check",
        par=49,
    ),
    LadderOpponent(
        "Horizon",
        "Keeps the board curved.",
        "The last game needs everything: both boards, the shadows and the falling rim.",
        level=5,
        style="curved",
        rules="collapse",
        par=34,
    ),
)
