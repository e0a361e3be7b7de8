"""Testing what is said of a move that forces nothing, for `check_reasons`."""

from rules import Game
from rules.board import Step
from rules.position import SHIFT, king_tile
from tests.tools.claims import Claims, can_be_won, number


def live(position, side, *kinds):
    """The tiles of a side's pieces on the live board, of any kind if none is given."""
    return {
        tile
        for tile, piece in position.pieces().items()
        if piece.side == side
        and tile in position.geometry.shades
        and (not kinds or piece.kind in kinds)
    }


def count_moves(position, side, origin=None):
    ways = {(each.origin, each.target) for each in position.with_turn(side).legal_moves()}
    return sum(bool(each) and origin in (None, each) for each, _ in ways)


def steps(position, start, ends):
    seen, count = {start}, 0
    while seen.isdisjoint(ends):
        seen |= {near for tile in seen for near in position.geometry.neighbours[tile] if near}
        count += 1
    return count


def centre(position):
    grid = position.geometry
    if "z0" in grid.shades:
        return {"z0"}
    files, ranks = (each[len(each) // 2 - 1 :][:2] for each in (grid.files, grid.ranks))
    squares = {file + rank for file in files for rank in ranks}
    return {tile for tile in grid.shades if grid.name == "flat" and tile.split(":")[0] in squares}


def checkers(position):
    """The tiles from which the side to move can give check, and "" for a shift."""
    enemy = "white" if position.turn == "black" else "black"
    moves = position.legal_moves()
    return {each.origin for each in moves if position.after(each).with_turn(enemy).in_check()}


class MeritClaims(Claims):
    def reach(self, position, origin):
        """The tiles that a piece attacks or guards, by walking its rays."""
        if not hasattr(position, "movement"):  # the Chess Two family has no table of rays
            attacks, side = (
                self.game.rule_set.explainer(position).attacks_on,
                position.pieces()[origin].side,
            )
            tiles = position.geometry.shades
            return {at for at in tiles if any(r.tiles[0] == origin for r in attacks(at, side))}
        movement, found = position.movement, set()
        for ray in movement.attacks[position.cell(origin)][movement.numbers[origin]]:
            for stop in ray:
                found.add(movement.names[stop.tile])
                if position.cells[stop.tile]:
                    break
        return found

    def on(self, position, tile, side, *kinds):
        """A side's pieces that attack or guard a tile."""
        return {at for at in live(position, side, *kinds) if tile in self.reach(position, at)}

    def around(self, position, side):
        return self.reach(position, king_tile(position, side))

    @property
    def landing(self):
        return self.move.staging or self.move.target

    def earlier(self, tile):
        return self.move.origin if tile == self.landing else tile

    def moved(self, kind):
        return self.pieces[self.landing].kind == kind

    def stands(self, side, kind, tile):
        return tile in live(self.after, side, kind)

    def newly_hits(self, tile):
        had, has = self.reach(self.before, self.move.origin), self.reach(self.after, self.landing)
        return tile in has - had

    # Pieces

    def says_develops(self, kind):
        r"develops the (\w+)"
        start = Game.start(self.game.rules, options=self.game.options).position
        origin = self.move.origin
        return all(origin in live(each, self.side, kind) for each in (start, *self.game.positions))

    def says_centre(self, kind, inside):
        r"(?:puts|brings) the (\w+) (?:(in)|nearer) the centre"
        had, has = (
            steps(self.after, at, centre(self.after)) for at in (self.move.origin, self.landing)
        )
        return self.moved(kind) and has < had and not (inside and has)

    def says_covers(self, tile):
        r"covers (\S+) in the centre"
        return tile in centre(self.after) and self.newly_hits(tile)

    def says_file(self, half, file):
        r"puts the rook on the (half-)?open (\w)-file"
        own, theirs = (
            any(tile[0] == file for tile in live(self.after, side, "pawn"))
            for side in (self.side, self.enemy)
        )
        is_new = self.move.origin[0] != file == self.landing[0]
        return self.moved("rook") and is_new and not own and theirs == bool(half)

    def says_frees(self, tile, has, had):
        r"(?:gives .* room, with|opens .* on (\S+), giving it) (\w+) moves(?: instead of (\w+))?"
        now = tile or self.landing or None
        was = self.earlier(now) if now else None
        counts = count_moves(self.after, self.side, now), count_moves(self.before, self.side, was)
        return counts == (number(has), number(had or "none"))

    def says_cramps(self, tile, has, had):
        r"leaves (?:White|Black|the \w+ on (\S+)) (\w+) moves? instead of (\w+)"
        counts = [count_moves(each, self.enemy, tile) for each in (self.after, self.before)]
        return counts == [number(has), number(had)]

    def says_retreats(self, kind, tile):
        r"moves the (\w+) out of reach of the \w+ on (\S+)"
        was_hit = tile in self.on(self.before, self.move.origin, self.enemy)
        return self.moved(kind) and was_hit and not self.on(self.after, self.landing, self.enemy)

    def says_pins(self, kind, tile):
        r"pins the (\w+) on (\S+)"

        def is_pinned(position):
            if not (king := king_tile(position, self.enemy)):
                return False
            numbers, cells = position.movement.numbers, position.cells
            return any(
                [stop.tile for stop in ray if cells[stop.tile]][:2]
                == [numbers[tile], numbers[king]]
                for at in live(position, self.side)
                for ray in position.movement.attacks[position.cell(at)][numbers[at]]
            )

        return self.stands(self.enemy, kind, tile) and is_pinned(self.after) > is_pinned(
            self.before
        )

    def says_presses(self, adds, kind, tile):
        r"(?:puts|(adds) to the) pressure on the (\w+) on (\S+)"
        had, has = (len(self.on(each, tile, self.side)) for each in (self.before, self.after))
        return self.stands(self.enemy, kind, tile) and has > had and bool(had) == bool(adds)

    def says_guards(self, loose, kind, tile):
        r"(?:guards the (loose)|adds a guard to the attacked) (\w+) on (\S+)"
        had, has = (len(self.on(each, tile, self.side)) for each in (self.before, self.after))
        is_needed = not had if loose else bool(self.on(self.after, tile, self.enemy))
        return self.stands(self.side, kind, tile) and has > had and is_needed

    # Kings

    def says_aims(self, kind, tile):
        r"aims the (\w+) at (\S+), beside the enemy king"
        is_beside = tile in self.around(self.after, self.enemy)
        return self.moved(kind) and is_beside and self.newly_hits(tile)

    def says_eases(self, had, has):
        r"cuts the attacks around the king from (\w+) tiles? to (\w+)"
        counts = [
            sum(bool(self.on(each, tile, self.enemy)) for tile in self.around(each, self.side))
            for each in (self.before, self.after)
        ]
        return counts == [number(had), number(has)]

    def says_shelters(self, count):
        r"shelters the king beside (\w+) pawns?"
        had, has = (
            len(self.around(each, self.side) & live(each, self.side, "pawn"))
            for each in (self.before, self.after)
        )
        return had < has == number(count)

    def says_air(self, has, had):
        r"gives the king air, with (\w+) safe tiles instead of (\w+) beside it"

        def count(position):
            empty = self.around(position, self.side) - position.pieces().keys()
            return sum(not self.on(position, tile, self.enemy) for tile in empty)

        return (count(self.after), count(self.before)) == (number(has), number(had))

    def says_no_further_check(self):
        "allows no further check"
        others = (self.before.after(each) for each in self.before.legal_moves())
        could = any(checkers(each.with_turn(self.enemy)) for each in others)
        return self.before.in_check() and could and not checkers(self.after)

    def says_no_check(self, kind, tile):
        r"stops the (\w+) on (\S+) from giving check"
        lost = checkers(self.before.with_turn(self.enemy)) - checkers(self.after)
        return self.stands(self.enemy, kind, tile) and tile in lost

    def says_approaches(self, kind, tile):
        r"brings the king nearer the enemy (\w+) on (\S+)"
        had, has = (steps(self.after, at, {tile}) for at in (self.move.origin, self.landing))
        return self.moved("king") and self.stands(self.enemy, kind, tile) and has < had

    # Pawns

    def says_advances(self, tile, count):
        r"brings the pawn (?:on (\S+) )?within (\w+) steps? of promotion"
        position, tile = self.after, tile or self.landing
        for _ in range(number(count)):
            position = position.with_turn(self.side)
            moves = position.legal_moves()
            pushes = [m for m in moves if m.origin == tile and not position.captured_tile(m)]
            if not pushes or pushes[0].promotion:
                return bool(pushes)
            position, tile = position.after(pushes[0]), pushes[0].target
        return False

    def says_passed(self):
        "advances the passed pawn"
        files, ahead = self.after.geometry.files, 1 if self.side == "white" else -1
        return self.moved("pawn") and not any(
            abs(files.index(tile[0]) - files.index(self.landing[0])) <= 1
            and (int(tile[1:]) - int(self.landing[1:])) * ahead > 0
            for tile in live(self.after, self.enemy, "pawn")
        )

    def says_blocks(self, tile):
        r"blocks the pawn on (\S+)"
        position = self.before
        if not hasattr(position, "movement"):
            ahead = 1 if self.enemy == "white" else -1
            return self.landing == f"{tile[0]}{int(tile[1:]) + ahead}"
        rays = position.movement.pushes[position.cell(tile)][position.movement.numbers[tile]]
        return any(position.movement.names[ray[0].tile] == self.landing for ray in rays)

    def says_chain(self, tile):
        r"forms a chain with the pawn on (\S+)"
        is_linked = self.landing in self.reach(self.after, tile) or self.newly_hits(tile)
        return self.moved("pawn") and self.stands(self.side, "pawn", tile) and is_linked

    def says_keeps_out(self, tile, kind, origin):
        r"takes (\S+) away from the (\w+) on (\S+)"
        had, has = (self.on(each, tile, self.side, "pawn") for each in (self.before, self.after))
        could_go = tile in self.reach(self.after, origin)
        return self.stands(self.enemy, kind, origin) and could_go and bool(has) and not had

    # The two boards

    def says_shadow(self, kind, tile):
        r"turns the (\w+) on (\S+) into a shadow"
        return (
            tile in live(self.before, self.enemy, kind) and tile not in self.after.geometry.shades
        )

    def says_back_in_play(self, kind, tile):
        r"brings the (\w+) on (\S+) back into play"
        return self.stands(self.side, kind, tile) and tile not in self.before.geometry.shades

    def says_anchors(self, kind):
        r"brings the (\w+) to an anchor before a shift can make it a shadow"
        squares = self.before.in_other_geometry().geometry.shades
        return self.moved(kind) and self.landing in squares and self.move.origin not in squares

    def says_hides(self, kind):
        r"moves the (\w+) from where a shift would expose it"
        was, now = (each.in_other_geometry() for each in (self.before, self.after))
        is_saved = can_be_won(was, self.move.origin) and not can_be_won(now, self.landing)
        return self.moved(kind) and is_saved

    def says_other_board(self, tile, board, has, had):
        r"frees the \w+ (?:on (\S+) )?on the (\w+) board, with (\w+) tiles instead of (\w+)"
        was, now = (each.in_other_geometry() for each in (self.before, self.after))
        tile = tile or self.landing
        counts = [
            len(self.reach(position, at) - live(position, self.side))
            for position, at in ((now, tile), (was, self.earlier(tile)))
        ]
        return now.geometry.name == board and counts == [number(has), number(had)]

    def says_line_promotes(self):
        "puts the pawn on a line that leads to promotion on the curved board"

        def promotes(position, tile):
            return position.board.pushes(self.side, Step(tile, position.pieces()[tile].heading))[1]

        has = self.moved("pawn") and promotes(self.after, self.landing)
        return has and not promotes(self.before, self.move.origin)

    def says_bars(self, side):
        r"keeps (\w+) from shifting"
        could = SHIFT in self.before.with_turn(self.enemy).legal_moves()
        return side.lower() == self.enemy and could and SHIFT not in self.after.legal_moves()
