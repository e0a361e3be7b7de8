"""Compiles `puzzle_sieve.c` with `cc`, and gives it the game's own tables of moves."""

import ctypes
import struct
import subprocess
import tempfile
from pathlib import Path

from chess import BISHOP, KING, PAWN, QUEEN, ROOK

from game.computer.evaluation.two_boards import CurvedBoardEvaluator, _HoledFlatEvaluator
from game.training.puzzle_judge import lead
from rules.modifiers.bare_king import men
from rules.orthodox.cells import BLACK, HEADING, KIND, PROMOTIONS, WHITE
from rules.position import SHIFT, SIDES, Move
from rules.worlds.curvature import NAMES

MATE = 30_000
_CELLS, _STOPS, _END = 64, 48, 255
_LONGEST_LINE = 256  # plies, with room for those that leave a shadow
_TO_EMPTY, _TO_ENEMY = 1, 2
_LETTERS = {kind: letter for letter, kind in PROMOTIONS.items()}
_SLACK = 20  # hundredths of a pawn: how much worse a variation may place a piece
_LIVE_SHARE = 0.62  # of a piece's placement; the rest is for the other board


def _packed(position):
    cells = position.cells
    kings = cells.index(KING), cells.index(KING | BLACK)
    state = position.colour, position.is_flat, position.lock, *kings
    armies = (men(position, side) for side in SIDES)
    return cells + struct.pack("=7Bh", *state, *armies, lead(position))


def _move(position, packed):
    origin, target, becomes, _ = packed
    if not becomes:
        return SHIFT
    promotes = (position.cells[origin] ^ becomes) & KIND
    return Move(NAMES[origin], NAMES[target], _LETTERS[becomes & KIND] if promotes else "")


def _with_skips(rays):
    """Each stop, with the place in the whole list at which the next ray begins."""
    end = 0
    for ray in rays:
        end += len(ray)
        yield from ((stop, end) for stop in ray)


class Sieve:
    def __init__(self, boards):
        self._boards = boards
        with tempfile.TemporaryDirectory() as folder:
            library, source = f"{folder}/sieve.so", Path(__file__).with_suffix(".c")
            subprocess.run(["cc", "-O3", "-shared", "-fPIC", "-o", library, source], check=True)
            self._library = ctypes.CDLL(library)
        tables = CurvedBoardEvaluator(boards).table, _HoledFlatEvaluator(boards).table
        for flat, movement in enumerate((boards.curved.movement, boards.flat.generator.movement)):
            for tile in range(len(movement.names)):
                self._fill_stops(flat, movement, tile)
                self._fill_attackers(flat, movement, tile)
            for cell, live in tables[flat].items():
                blend = [
                    round((sum(here) * _LIVE_SHARE + sum(there) * (1 - _LIVE_SHARE)) / 2)
                    for here, there in zip(live, tables[1 - flat][cell], strict=True)
                ]
                row = struct.pack(f"={len(blend)}h", *blend)
                self._write("placement", (flat * _CELLS + cell) * len(row), row)

    def _write(self, table, offset, data):
        start = ctypes.addressof(ctypes.c_char.in_dll(self._library, table))
        ctypes.memmove(start + offset, data, len(data))

    def _arrivals(self, flat, cell, stop):
        """What the piece may be once it has arrived."""
        if cell & KIND != PAWN:
            return [cell]
        colour, boards = cell & BLACK, self._boards
        if boards.flat.promotes(colour, stop.tile) if flat else boards.promotes(colour, stop):
            return [kind | colour for kind in PROMOTIONS.values()]
        heading = boards.default_headings[colour].get(stop.tile, 0) if flat else stop.heading
        return [PAWN | colour | heading * HEADING]

    def _fill_stops(self, flat, movement, tile):
        for cell, attacks in movement.attacks.items():
            ways = {_TO_EMPTY | _TO_ENEMY: attacks[tile]}
            if cell & KIND == PAWN:
                ways = {_TO_ENEMY: attacks[tile], _TO_EMPTY: movement.pushes[cell][tile]}
            rays = [
                [
                    (stop.tile, allowed, becomes)
                    for stop in ray
                    for becomes in self._arrivals(flat, cell, stop)
                ]
                for allowed, found in ways.items()
                for ray in found
            ]
            if any(len({each[0] for each in ray}) < len(ray) for ray in rays):  # promotions
                rays = [[each] for ray in rays for each in ray]
            row = [byte for (to, *rest), skip in _with_skips(rays) for byte in (to, skip, *rest)]
            place = (flat * _CELLS + cell) * len(NAMES) + tile
            self._write("stops", place * _STOPS * 4, bytes([*row, _END]))

    def _fill_attackers(self, flat, movement, tile):
        for colour in (WHITE, BLACK):
            leapers = {}
            for origin, cell in movement.leapers[colour][tile]:
                leapers[origin] = leapers.get(origin, 0) | 1 << cell
            rays = [[(cells, origin)] for origin, cells in leapers.items()] + [
                [(1 << (kind | colour) | 1 << (QUEEN | colour), stop.tile) for stop in ray]
                for kind in (ROOK, BISHOP)
                for ray in movement.attacks[kind][tile]
            ]
            entries = [*_with_skips(rays), ((0, _END), 0)]
            row = b"".join(struct.pack("=QBB6x", *stop, skip) for stop, skip in entries)
            place = (flat * 2 + colour // BLACK) * len(NAMES) + tile
            self._write("attackers", place * 2 * _STOPS * 16, row)

    def score(self, position, plies, low=-MATE, high=MATE):
        """For the side to move. Outside the bounds, it says only which side it is on."""
        return self._library.score(_packed(position), plies, low, high)

    def pressure(self, position):
        """How many tiles beside the mover's king are attacked, on both boards together."""
        return self._library.pressure(_packed(position))

    def first_moves(self, position, turns, gain, *, quiet_too=True, any_ending=True):
        """How many force the goal, up to two, and one of them."""
        found = ctypes.create_string_buffer(4)
        count = self._library.first_moves(
            _packed(position), turns, gain, quiet_too, any_ending, found
        )
        return count, _move(position, found.raw) if count else None

    def variation(self, position, plies, tries, rng, turns, gain, *, quiet_too, by_shadow):
        """A position, some reasonable random moves on, that seems to have the goal. Or None."""
        line, seed = ctypes.create_string_buffer(_LONGEST_LINE * 4), rng.getrandbits(31)
        walk = plies, tries, _SLACK, seed
        length = self._library.vary(
            _packed(position), *walk, turns, gain, quiet_too, by_shadow, line
        )
        if not length:
            return None
        for ply in range(length):
            position = position.after(_move(position, line.raw[4 * ply : 4 * ply + 4]))
        return position
