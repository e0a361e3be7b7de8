"""The ladder: computer opponents to beat in turn, each with a game of its own.

`tests/tools/ladder_report.py` measures how hard each one is, its par, and its style, and
`tests/tools/short_cuts.py` looks for wins that are too quick.
"""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field, replace

from game.computer.sparring import moves_without
from game.storage.progress import PlayerProgress
from rules import Game
from rules.position import Position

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
    options: Mapping[str, str] = field(default_factory=dict, hash=False)
    brings_in: str = ""  # the rule that is first met here
    unused_rule: str = ""  # one that a later rung brings in, so this opponent keeps from it
    coached: bool = False  # stars show the player's safe captures

    @property
    def id(self) -> str:
        return self.name.lower()

    @property
    def number(self) -> int:
        return [each.id for each in LADDER].index(self.id) + 1

    @property
    def engine_style(self) -> str:
        return f"{self.style}:{self.unused_rule}"

    @property
    def seat(self) -> str:
        """As `player_for` takes it."""
        return f"{self.level}:{self.engine_style}"

    def game(self) -> Game:
        return Game.start(self.rules, self.fen, self.options)

    def resigns(self, position: Position) -> bool:
        """With a bare king, unless a fall could still win for it, or with no move that it uses."""
        if position.turn != "black" or position.outcome(1):
            return False
        if sum(piece.side == "black" for piece in position.pieces().values()) == 1:
            return not position.doomed
        return not moves_without(self.unused_rule, position)

    def versions(self) -> list["LadderOpponent"]:
        """The rung as it is, and as it was when a saved game may have been begun."""
        if self.id not in _FORMER_RUNGS:
            return [self]
        rules, par, fen = _FORMER_RUNGS[self.id]
        plain = replace(self, idea="", brings_in="", unused_rule="", coached=False, options={})
        return [self, replace(plain, rules=rules, par=par, fen=fen)]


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
        "The coloured lines only look bent. A rook follows one, and never turns.",
        brings_in="The lines",
        level=1,
        style="king",
        rules="pocket",
        par=7,
        fen="8/4k3/1p3p2/8/4p3/8/1R2K1R1/8 w - - 0 1 curved",
        unused_rule="shift",
        coached=True,
    ),
    LadderOpponent(
        "Hopper",
        "Shifts whenever it can.",
        "A shift takes your turn, and moves the game to the other board.",
        brings_in="The shift",
        level=1,
        style="shifter",
        rules="pocket",
        par=9,
        fen="8/3k4/2p2p2/5p2/8/8/1R2K1R1/8 w - - 0 1",
        unused_rule="shadows",
        coached=True,
    ),
    LadderOpponent(
        "Shelly",
        "Slow, and fond of its pawns.",
        "Your second rook is a shadow, as the flat board has no purple tiles. A shift wakes it.",
        brings_in="Shadows",
        level=1,
        style="pawns",
        rules="pocket",
        par=10,
        fen="8/3k4/2p1ppp1/8/8/3PP3/2R1K3/8 w - - 0 1 flat 0 Rz2",
    ),
    LadderOpponent(
        "Wisp",
        "Hoards shadows.",
        "After a shift, nobody can shift for two moves. So attack with one: Wisp cannot undo it.",
        brings_in="The lock",
        level=2,
        style="hoarder",
        rules="pocket",
        par=21,
        fen="8/3rk1b1/2p2pp1/8/8/3PP1P1/1R1K1BR1/8 w - - 0 1",
    ),
    LadderOpponent(
        "Dart",
        "Leads with its knights.",
        "Any check counts, even one by a shift, and so do Dart's. Keep your king covered.",
        brings_in="Three checks",
        level=2,
        style="knights",
        rules="pocket",
        options={"checks": "3"},
        par=17,
        fen="8/2n1kn2/1pppppp1/8/8/1PPPPPP1/1RN1KNR1/8 w - - 0 1 curved",
    ),
    LadderOpponent(
        "Bastion",
        "Keeps the board flat.",
        "Both boards gain a ring. A king may now stand on a purple tile, which bars the shift.",
        brings_in="The full board",
        level=2,
        style="flat",
        rules="curvature",
        par=17,
        fen="2b1k3/3ppp2/8/8/8/8/3PPP2/R2QK2R w - - 0 1",
    ),
    LadderOpponent(
        "Spindle",
        "Does it all with its queen.",
        "The rim falls in, ring by ring. Walk your king and best pieces to the middle in time.",
        brings_in="The fall",
        level=2,
        style="queen",
        rules="collapse",
        par=32,
    ),
    LadderOpponent(
        "Barter",
        "Trades everything.",
        "Three checks win again, and Barter has a full army. Cover your king on both boards.",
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

# The rules, par and start of each rung that has changed since 0.2.0. A begun game still counts.
_FORMER_RUNGS = {
    "pip": ("three-check", 4, "8/1pp3p1/4k3/6R1/3Q4/4BN1R/3PPP2/4K3 w - - 0 1"),
    "hopper": ("three-check", 5, "1n2k3/1p2ppp1/8/8/2B5/2NQ4/3PPP2/R3K3 w - - 0 1"),
    "shelly": ("collapse", 18, "1n2k3/3ppp2/8/8/8/8/3PPP2/1NB1K2R w - - 0 12"),
    "wisp": ("three-check", 19, "r1b1k3/2pppp2/8/8/8/8/2PPPP2/R2QKB2 w - - 0 1 curved"),
    "dart": ("three-check", 17, "1n2k1n1/1pppppp1/8/8/8/8/1PPPPPP1/RN2K1NR w - - 0 1 curved"),
}
