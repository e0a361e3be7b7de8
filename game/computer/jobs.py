"""What a worker process can be asked. It keeps its players from one question to the next."""

from dataclasses import dataclass
from functools import lru_cache, partial
from random import Random

from game.computer.balance import GameFacts
from game.computer.built_in_players import player_for
from game.computer.chances import as_played
from game.computer.engine import Engine
from game.computer.player import Decision, Player
from game.computer.reasons.advice import Advice, advice_from, advice_instead, pass_first
from game.computer.reasons.line import Line, settled_line
from game.computer.search import MATE, SearchResult
from game.computer.selfplay import play_match
from rules import Game, Move
from rules.position import PASS, Side

TRIAL_LEVEL, TRIAL_PLIES = 3, 200
_TRIAL_SECONDS = 1  # for a move, of which that level takes at most a tenth
_players: dict[Side, Player] = {}


@dataclass(frozen=True)
class PositionAnalysis:
    score: int  # for White
    moves: tuple[Move, ...]  # the best line; none if the game is over
    sans: tuple[str, ...]
    depth: int = 0


def choose(game: Game, who: str, seconds: float) -> Decision:
    if game.turn not in _players:
        _players[game.turn] = player_for(who, game, Random())
    if game.rules == "standard" and PASS in game.moves:  # UCI engines need not take null moves
        ply = len(game.moves) - game.moves[::-1].index(PASS)
        game = Game.from_positions(game.rules, game.positions[ply:], game.moves[ply:])
    return _players[game.turn].choose(game, seconds)


def close_players() -> None:
    for player in list(_players.values()):
        player.close()


@lru_cache(1)
def _engine(start: Game) -> Engine:
    return Engine(start)


def analyse(game: Game, seconds: float) -> PositionAnalysis:
    if outcome := game.outcome():
        return PositionAnalysis({"white": MATE, "black": -MATE, None: 0}[outcome.winner], (), ())
    result = _engine(game.rewound(0)).think(game, seconds)
    position, sans = game.position, []
    for move in result.moves:
        sans.append(game.rule_set.san(position, move))
        position = position.after(move)
    score = result.score if game.turn == "white" else -result.score
    return PositionAnalysis(score, result.moves, tuple(sans), result.depth)


def analyse_at(game: Game, ply: int, seconds: float) -> PositionAnalysis:
    return analyse(as_played(game, ply), seconds)


def _line_of(game: Game, found: PositionAnalysis) -> Line:
    score = found.score if game.turn == "white" else -found.score
    return settled_line(game, SearchResult(found.moves, score, found.depth))


def why_better(game: Game, ply: int, before: PositionAnalysis, after: PositionAnalysis) -> str:
    """What the best move does, given the analyses on each side of the mistake that led to `ply`."""
    start, played = as_played(game, ply - 1), as_played(game, ply)
    has_reply = after.moves and played.turn != start.turn
    refutation = advice_from(_line_of(played, after)) if has_reply else None
    return advice_instead(_line_of(start, before), refutation).words


def advise(game: Game, seconds: float) -> Advice:
    """The game must not be over."""
    found = _engine(game.rewound(0)).think(game, seconds, pass_first(game))
    return advice_from(settled_line(game, found))


def advise_at(game: Game, ply: int, seconds: float) -> Advice:
    return advise(as_played(game, ply), seconds)


def play_trial(start: Game, seed: int) -> GameFacts:
    """One quick game between equals."""
    players = [partial(player_for, str(TRIAL_LEVEL))] * 2
    (played,) = play_match(start, players, 1, _TRIAL_SECONDS, seed, TRIAL_PLIES)
    return GameFacts.of(played.game)


def accepts_draw(game: Game, side: Side, seconds: float) -> bool:
    score = analyse(game, seconds).score * (1 if side == "white" else -1)
    return _engine(game.rewound(0)).accepts_draw(game, score)
