"""Testing what is said of a move, for `check_reasons`. It uses none of the computer's code."""

import re
from collections import Counter

from rules.position import PASS, SHIFT, indicators, king_tile, opponent

MOST_NODES, MOST_TURNS = 25_000, 5
VALUES = {"pawn": 1, "rook": 5, "queen": 9, "king": 0, "life": 0, "death": 0}
WORDS = "one two three four five six seven eight nine"
COUNTS = {"no": 0, "none": 0, "a": 1, "the": 1} | {
    word: count for count, word in enumerate(WORDS.split(), start=1)
}
WON = 1000


class TooDeepError(Exception):
    pass


def number(word):
    return COUNTS[word] if word in COUNTS else int(word)


def worth(kind):
    return VALUES.get(kind, 3)


def lead(position, side):
    pieces = position.pieces().values()
    return sum(worth(each.kind) * (1 if each.side == side else -1) for each in pieces)


class Prover:
    """Whether a side can make sure of a lead in material, or of a win if the lead is WON."""

    def __init__(self, side, goal):
        self.side, self.goal, self.nodes, self.killers = side, goal, 0, {}

    def holds(self, position, turns):
        self.nodes += 1
        if self.nodes > MOST_NODES:
            raise TooDeepError
        if outcome := position.outcome(1):
            return outcome.winner == self.side
        is_ours, reached = position.turn == self.side, lead(position, self.side) >= self.goal
        at_rest = turns <= 0 and (turns < -6 or not position.in_check())
        if (turns <= 0 and self.goal == WON) or (at_rest and reached == is_ours):
            return reached
        for move in self.ordered(position, turns, captures_only=at_rest):
            child = position.after(move)
            if self.holds(child, turns - (child.turn != position.turn)) == is_ours:
                self.killers[turns] = move
                return is_ours
        return not is_ours

    def ordered(self, position, turns, *, captures_only):
        pieces = position.pieces()

        def promise(move):
            taken = position.captured_tile(move)
            gain = 10 * worth(pieces[taken].kind) - worth(pieces[move.origin].kind) if taken else 0
            return gain + 80 * (move.promotion == "q") + 5 * (move == self.killers.get(turns))

        moves = position.legal_moves()
        if captures_only:
            moves = [m for m in moves if position.captured_tile(m) or m.promotion == "q"]
        return sorted(moves, key=promise, reverse=True)


def keeps_lead(position, side, goal):
    """By the deepest search that can be finished. None if even one turn is too much."""
    verdict = None
    for turns in range(1, MOST_TURNS + 1, 2):  # the opponent always has the last word
        try:
            verdict = Prover(side, goal).holds(position, turns)
        except TooDeepError:
            break
    return verdict


def wins_within(position, side, turns):
    try:
        return Prover(side, WON).holds(position, turns)
    except TooDeepError:
        return None


def strikes(position, side):
    """Each origin and target of an attack that the side could make, if it were to move."""
    position = position.with_turn(side)
    pieces = position.pieces()
    return {
        (move.origin, tile)
        for move in position.legal_moves()
        if (tile := position.captured_tile(move) or move.target) in pieces
        and pieces[tile].side != side
    }


def can_be_won(position, tile):
    """Whether captures on that tile alone would gain material."""

    def swap(now):
        captures = [move for move in now.legal_moves() if now.captured_tile(move) == tile]
        if not captures:
            return 0
        pieces, move = now.pieces(), min(captures, key=lambda m: worth(now.pieces()[m.origin].kind))
        then = now.after(move).with_turn(opponent(now.turn))
        return max(0, worth(pieces[tile].kind) + 8 * bool(move.promotion) - swap(then))

    return swap(position.with_turn(opponent(position.pieces()[tile].side))) > 0


def every(*verdicts):
    return False if False in verdicts else None if None in verdicts else True


def some(verdicts):
    verdicts = list(verdicts)
    return True if True in verdicts else None if None in verdicts else False


def denied(verdict):
    return None if verdict is None else not verdict


def total(words):
    named = re.findall(r"(\w+) (pawn|knight|bishop|rook|queen|toad|fool)", words)
    return sum(number(count) * worth(kind) for count, kind in named)


class Claims:
    """Each method tests one wording, and is given the groups of the pattern in its docstring."""

    def __init__(self, game, move, mistake=None):
        """`mistake` is the move that was played instead, if this one was not."""
        self.mistake = mistake
        self.game, self.move, self.side, self.before = game, move, game.turn, game.position
        self.enemy, self.child = opponent(self.side), self.before.after(move)
        self.after = self.child.with_turn(self.enemy)
        self.pieces = self.after.pieces()

    def verdict(self, words):
        """True, False, or None if that cannot be told."""
        for kind in type(self).__mro__:
            for name, test in vars(kind).items():
                if name.startswith("says_") and (found := re.fullmatch(test.__doc__, words)):
                    return test(self, *found.groups())
        raise LookupError(words)

    def all_of(self, *parts):
        return every(*map(self.verdict, parts))

    def kinds_hit(self, position, origin=None):
        hit = {tile for by, tile in strikes(position, self.side) if origin in (None, by)}
        kinds = Counter(position.pieces()[tile].kind for tile in hit)
        return kinds | Counter(["king"] * position.with_turn(self.enemy).in_check())

    def says_over(self, draws):
        "(?:gives checkmate|.*, and wins|wins(?:,| by| the game).*|(draws).*)"
        outcome = self.game.play(self.move).outcome()
        return bool(outcome) and outcome.winner == (None if draws else self.side)

    def says_forced_win(self, count):
        r"(?:mates|wins|forces a win) (?:in (\w+)(?: moves)?|when the turn ends)"
        turns = number(count or 1)
        return wins_within(self.child, self.side, 2 * turns - 2 + (self.child.turn == self.side))

    def says_tactic(self, tactic, gain):
        "(.*), and (wins .*)"
        named = re.search(r"the \w+", tactic)
        return self.all_of(tactic, gain.replace("wins it", f"wins {named and named[0]}"))

    def says_wins(self, won, given):
        "wins (.*?)(?: for (.*))?"
        start, taken = self.before, self.before.captured_tile(self.move)
        for position, move in list(zip(self.game.positions, self.game.moves, strict=False))[-3:]:
            if (
                position.turn == self.enemy
                and move.target == taken
                and position.captured_tile(move)
            ):
                start = position
        goal = lead(start, self.side) + total(won) - total(given or "")
        return keeps_lead(self.child, self.side, goal)

    def says_takes_back(self, tile):
        r"takes back on (\S+)"
        was_capture = any(
            move.target == tile and position.captured_tile(move)
            for position, move in list(zip(self.game.positions, self.game.moves, strict=False))[-3:]
        )
        return was_capture and self.before.captured_tile(self.move) == tile

    def says_new_piece(self, kind):
        r"leads to a new (\w+)"
        return keeps_lead(self.child, self.side, lead(self.before, self.side) + 1)

    def says_promotes(self, kind):
        r"promotes to a (\w+)"
        return self.pieces[self.move.target].kind == kind

    def says_fork(self, one, other, both):
        r"(?:forks|attacks) (?:the (\w+) and the (\w+)|two (\w+)s)(?: at once)?"
        hit = self.kinds_hit(self.after, self.move.target or None)
        return Counter([one or both, other or both]) <= hit

    def says_skewer(self, kind):
        r"skewers the (\w+)"
        return kind in self.kinds_hit(self.after, self.move.target)

    def says_discovery(self, tile):
        r"uncovers an attack on (?:the \w+ on )?(\S+)"
        new = strikes(self.after, self.side) - strikes(self.before, self.side)
        return any(target == tile and by != self.move.target for by, target in new)

    def says_attacks(self, kind, tile):
        r"attacks the (\w+) on (\S+)"
        is_hit = any(target == tile for _, target in strikes(self.after, self.side))
        earlier = self.before.with_turn(self.enemy)
        is_new = self.before.in_check() or not can_be_won(earlier, tile)
        return is_hit and is_new and self.pieces[tile].kind == kind

    def says_prepares(self, kind, tile):
        r"prepares a shift that (?:gives check|attacks the (\w+) on (\S+))"
        for reply in self.after.legal_moves():
            then = self.after.after(reply)
            if reply != SHIFT and SHIFT in then.legal_moves():
                shifted = then.after(SHIFT)
                hit = {target for _, target in strikes(shifted, self.side)}
                if tile in hit and self.pieces[tile].kind == kind if tile else shifted.in_check():
                    return True
        return False

    def says_parries(self, kind):
        r"keeps a shift from attacking the (\w+)"

        def is_in_danger(shifted):
            own = [
                at for at, p in shifted.pieces().items() if (p.side, p.kind) == (self.side, kind)
            ]
            if kind == "king":
                return shifted.with_turn(self.side).in_check()
            return any(can_be_won(shifted, tile) for tile in own)

        was, now = self.before.in_other_geometry(), self.after.after(SHIFT)
        return is_in_danger(was) and not is_in_danger(now)

    def says_saves(self, kind, tile):
        r"(?:saves|defends) the attacked (\w+)(?: on (\S+))?"
        was, now = tile or self.move.origin, tile or self.move.target
        now = (
            now if now in self.pieces and self.pieces[now].side == self.side else self.move.staging
        )
        if self.before.pieces()[was].kind != kind or not can_be_won(self.before, was):
            return False
        return now not in self.pieces or not can_be_won(self.after, now)

    def says_trades(self, own, theirs):
        r"trades (?:a )?(\w+?)(?:s| for a (\w+))"
        pieces, taken = self.before.pieces(), self.before.captured_tile(self.move)
        kinds = pieces[self.move.origin].kind, pieces[taken].kind
        is_hit = any(tile == self.move.target for _, tile in strikes(self.after, self.enemy))
        return kinds == (own, theirs or own) and is_hit

    def says_stops(self):
        "stops the threat of .*"
        before = wins_within(self.before.with_turn(self.enemy), self.enemy, 1)
        return before and not wins_within(self.after, self.enemy, 1)

    def says_threatens(self):
        "threatens (?!a (?:shift|fork|skewer|capture|\\w+ move) ).*"
        return wins_within(self.after.with_turn(self.side), self.side, 1)

    def says_check(self, which):
        r"gives (?:check|the (\w+) of three checks)"
        given = which and sum(
            each.value for each in indicators(self.after, "checks") if each.label == self.side
        )
        is_new = self.after.in_check() and not self.before.with_turn(self.enemy).in_check()
        return is_new and given == {"first": 1, "second": 2}.get(which)

    def says_escapes(self, only):
        "(?:gets|is the (only) way) out of check"
        return self.before.in_check() and (not only or self.says_only_move())

    def says_only_move(self):
        "is the only legal move"
        return self.before.legal_moves() == [self.move]

    def says_action(self, verb, kind, tile):
        r"(takes|kills|heals|breaks the shield of) the (\w+) on (\S+)"
        was, now = self.before.pieces()[tile], self.pieces.get(tile)
        if verb in ("takes", "kills"):
            return was.kind == kind and (not now or now.side == self.side)
        has_shield = bool({"shield", "dormant"} & set(now.marks))
        return was.kind == kind and has_shield == (verb == "heals")

    def says_castles(self):
        "castles"
        moved = self.before.pieces().keys() - self.pieces.keys()
        return len(moved) == 2 and king_tile(self.before, self.side) in moved

    def says_off_the_ring(self, kind):
        r"gets the (\w+) off the ring that falls next"
        doomed, move = self.before.doomed, self.move
        return move.origin in doomed and move.target not in doomed

    def says_drops(self, tile, kind):
        r"makes (\S+) fall(?:, with the (\w+) on \S+)?"
        lost = self.before.pieces().get(tile)
        return tile in self.after.holes - self.before.holes and kind == (lost and lost.kind)

    def says_waits(self):
        "ends the turn, as no step of Life or Death would attack or save a piece"

        def in_danger(position, side):
            own = (tile for tile, piece in position.pieces().items() if piece.side == side)
            return {tile for tile in own if can_be_won(position, tile)}

        steps = [self.before.after(each) for each in self.before.legal_moves()]
        attacks = any(in_danger(at, self.enemy) - in_danger(self.child, self.enemy) for at in steps)
        saves = any(in_danger(self.child, self.side) - in_danger(at, self.side) for at in steps)
        return self.move == PASS and not attacks and not saves

    def says_passes(self):
        "ends the turn, and leaves .*"
        return self.child.turn == self.enemy

    def says_blocks_check(self, kind):
        r"blocks the check with the (\w+)"
        is_quiet = not self.before.captured_tile(self.move)
        return self.before.in_check() and is_quiet and self.pieces[self.move.target].kind == kind

    def wins_by(self, position, means, prize):
        """Whether a move of that description wins so much for the side to move."""
        side, pieces, (_, what, *rest) = position.turn, position.pieces(), means.split()
        won, _, given = prize.partition(" for ")
        goal = lead(position, side) + total(won) - total(given)

        def fits(move):
            if what == "shift":
                return move == SHIFT
            if what == "capture":
                return position.captured_tile(move) == rest[-1]
            if move.target != rest[-1]:
                return False
            child = position.after(move)
            hit = {tile for by, tile in strikes(child, side) if by == move.target}
            least = {"fork": 2, "skewer": 1}.get(what)
            return (
                len(hit) + child.in_check() >= least if least else pieces[move.origin].kind == what
            )

        moves = filter(fits, position.legal_moves())
        return some(keeps_lead(position.after(move), side, goal) for move in moves)

    def says_threatens_to_win(self, means, prize):
        "threatens (a .*) that wins (.*)"
        return self.wins_by(self.after.with_turn(self.side), means, prize)

    def says_guards_against(self, means, prize):
        "guards against (a .*) that would win (.*)"
        could = self.wins_by(self.before.with_turn(self.enemy), means, prize)
        return every(could, denied(self.wins_by(self.after, means, prize)))

    def loses(self, move, pawns):
        goal = lead(self.before, self.enemy) + pawns
        return keeps_lead(self.before.after(move), self.enemy, goal)

    def says_keeps(self, kind):
        r"(?:keeps the (\w+)|loses no material)"
        pawns = 2 if kind else 1  # a piece may be lost for a lesser one, or for pawns
        worse = self.before.after(self.mistake).with_turn(self.enemy)
        is_taken = any(worse.pieces()[tile].kind == kind for _, tile in strikes(worse, self.enemy))
        return every(is_taken or self.loses(self.mistake, 1), denied(self.loses(self.move, pawns)))

    def says_avoids(self):
        "avoids (?:the mate|that loss)"
        worse = self.before.after(self.mistake)
        for turns in range(1, 2 * MOST_TURNS):
            if (is_lost := wins_within(worse, self.enemy, turns)) is not False:
                return every(is_lost, denied(wins_within(self.child, self.enemy, turns)))
        return False
