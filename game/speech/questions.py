"""What a player can ask about the position that is shown, by a key or in the move box."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from game.interaction import card_text
from game.interaction.seams import joins
from game.interaction.selection import Selection
from game.match import threats
from game.speech.announcer import sentence
from game.speech.moves import move_words, seam_words, threat_words
from rules.geometry import Geometry, Tile
from rules.position import SHIFT, SIDES, Position, Side, indicators, opponent
from rules.words import capitalised, counted, listed, placed, spelled

HELP = (
    "You can ask: last, clocks, status, mine, theirs, my knights, their rooks, attackers, "
    "neighbours, lines, moves, threats, or shift? A tile may follow, as in: attackers e4."
)
_LETTERS = {"k": "king", "q": "queen", "r": "rook", "b": "bishop", "n": "knight", "p": "pawn"}
_OWNERS = r"(?:where (?:is|are) )?(?:(my|their|white|black)(?:'?s)? )?(\w+?)s?"


class Questions:
    def __init__(self, selection: Selection) -> None:
        self._selection = selection
        # The arrow that leads to each tile beside the cursor. The boards know, if there are any.
        self.arrows: Callable[[], Mapping[Tile, str]] = dict

    def typed(self, text: str) -> str | None:
        """The answer, or None if the text is no question, and so may be a move."""
        said = " ".join(text.lower().split())
        words = said.rstrip("? ")
        name, _, tile = words.partition(" ")
        about_tile = {"attackers": self.attackers, "defenders": self.attackers, "lines": self.lines}
        about_tile |= {
            "neighbours": self.neighbours,
            "neighbors": self.neighbours,
            "moves": self.moves,
        }
        if name in about_tile:
            shown, tile = self._selection.shown, tile.removeprefix("of ").removeprefix("from ")
            if tile and tile not in shown.geometry.shades.keys() - shown.absent:
                return f"The {shown.geometry.name} board has no tile {tile}."
            return about_tile[name](tile)
        plain: dict[str, Callable[[], str]] = {
            **dict.fromkeys(("last", "last move"), self.last_move),
            **dict.fromkeys(("clock", "clocks", "time"), self.clocks),
            **dict.fromkeys(("help", ""), lambda: HELP),
            "status": self.status,
            "threats": self.threats,
            "preview": self.shift,
            "mine": self.my_pieces,
            "theirs": self.their_pieces,
        }
        if words == "shift" and words != said:
            return self.shift()
        return plain[words]() if words in plain and said else self._where(words)

    def _where(self, words: str) -> str | None:
        if not (asked := re.fullmatch(_OWNERS, words)):
            return None
        owner, kind = asked.groups()
        selection = self._selection
        kind = _LETTERS.get(kind, kind) if owner else kind
        if kind != "piece" and kind not in selection.explainer(selection.shown).kinds:
            return None
        sides = {"my": selection.side, "their": opponent(selection.side)}
        wanted = [side for side in SIDES if not owner or side == sides.get(owner, owner)]
        return sentence(*(self.pieces(side, kind) for side in wanted))

    # The game

    def last_move(self) -> str:
        node = self._selection.node
        return move_words(node) if node.move else "No move has been made."

    def clocks(self) -> str:
        selection = self._selection
        times = selection.match.times(selection.node)
        sides = (selection.side, opponent(selection.side))
        readings = [
            f"{side.title()} has {time_words(times[side])}" for side in sides if side in times
        ]
        paused = "The clock is paused" * selection.match.paused
        return sentence(*readings, paused) or "There is no clock."

    def status(self) -> str:
        selection, position = self._selection, self._selection.position
        alert, parts = card_text.alert_card(selection), []
        if selection.reviewing or not selection.match.game.outcome():
            parts.append(f"{position.turn.title()} to move")
        parts += (alert.title, *alert.sentences) if alert and not selection.previewing else ()
        if position.in_other_geometry():
            parts.append(f"The board is {position.geometry.name}")
            if not position.geometry.rings_lost(position.holes):  # or the seams have fallen
                parts += map(capitalised, joins(position.geometry))
            is_legal = SHIFT in position.legal_moves()
            parts.append("A shift is possible" if is_legal else card_text.shift_warning(selection))
        parts += [each.words for each in position.status() if each.words]
        parts += [
            f"The {each.label.replace('/', ' and ')} slot is {'free' if each.value else 'used'}"
            for each in indicators(position, "slot")
        ]
        return sentence(*parts)

    # The pieces

    def my_pieces(self) -> str:
        return self.pieces(self._selection.side)

    def their_pieces(self) -> str:
        return self.pieces(opponent(self._selection.side))

    def pieces(self, side: Side, kind: str = "piece") -> str:
        shown, kinds = self._selection.shown, self._selection.explainer(self._selection.shown).kinds
        found = [
            (piece.kind, tile)
            for tile, piece in sorted(shown.pieces().items())
            if piece.side == side and kind in (piece.kind, "piece")
        ]
        if not found:
            return f"{side.title()} has no {kind}."
        found.sort(key=lambda each: kinds.index(each[0]))
        shadows = [each for each in found if each[1] not in shown.geometry.shades]
        fate = "are shadows" if shadows[1:] else "is a shadow"
        return sentence(
            f"{side.title()} has {placed(found)}",
            capitalised(f"{placed(shadows)} {fate}") if shadows else "",
        )

    def threats(self) -> str:
        selection, shown = self._selection, self._selection.shown
        if selection.policy.unaided:
            return "In a puzzle, that is for you to find."
        sides = selection.side, opponent(selection.side)
        routes = [each for side in sides for each in threats.hanging(selection.rules, shown, side)]
        return threat_words(shown, routes) or "Nothing could be won."

    def shift(self) -> str:
        selection, position = self._selection, self._selection.position
        if not position.in_other_geometry():
            return "These rules have no shift."
        card = selection.explainer(position).describe_move(SHIFT)
        effects, warning = (
            () if selection.policy.unaided else card.sentences,
            card_text.shift_warning(selection),
        )
        if SHIFT not in position.legal_moves():
            return sentence(
                "There can be no shift now", warning, "If there were one:" * bool(effects), *effects
            )
        return sentence(warning, card.title, *effects)

    # One tile: the one that is named, or else the cursor's

    def attackers(self, tile: Tile = "") -> str:
        selection, shown, tile = (
            self._selection,
            self._selection.shown,
            tile or self._selection.cursor,
        )
        piece, pieces, parts = shown.pieces().get(tile), shown.pieces(), []
        owner = piece.side if piece else selection.side
        for verb, side in (("attack", opponent(owner)), ("defend", owner)):
            origins = [
                route.tiles[0] for route in selection.explainer(shown).attacks_on(tile, side)
            ]
            named = origins and placed((pieces[each], each) for each in origins)
            parts.append(f"It is {verb}ed by {named}" if named else f"Nothing {verb}s it")
        return sentence(card_text.tile_status(selection, tile), *parts)

    def neighbours(self, tile: Tile = "") -> str:
        selection, shown = self._selection, self._selection.shown
        arrows = self.arrows() if tile in ("", selection.cursor) else {}
        tile = tile or selection.cursor
        beside = [
            each for each in shown.geometry.neighbours[tile] if each and each not in shown.holes
        ]
        parts = [
            ", ".join(filter(None, (arrows.get(each), card_text.tile_status(selection, each))))
            + seam_words(shown.geometry, (tile, each))
            for each in beside
        ]
        ends = Counter(
            _end(shown, to) for to in shown.geometry.neighbours[tile] if to not in beside
        )
        return sentence(
            f"Beside {tile}{nearest_square(shown, tile)}:",
            *parts,
            *(
                capitalised(f"{end} is on {spelled(count)} side{'s' * (count > 1)}")
                for end, count in ends.items()
            ),
        )

    def lines(self, tile: Tile = "") -> str:
        shown, tile = self._selection.shown, tile or self._selection.cursor
        half = len(shown.geometry.neighbours[tile]) // 2
        lines = [
            ways[0] if ways[0].endswith(f"round to {tile}") else ", and the other way ".join(ways)
            for edge in range(half)
            if (ways := list(filter(None, (_way(shown, tile, at) for at in (edge, edge + half)))))
        ]
        if not lines:
            return f"No line leads from {tile}."
        first, *others = lines
        return sentence(
            f"From {tile}, a line leads {first}", *(f"Another leads {each}" for each in others)
        )

    def moves(self, tile: Tile = "") -> str:
        selection, shown = self._selection, self._selection.shown
        tile = tile or selection.selected or selection.cursor
        if not (piece := shown.pieces().get(tile)):
            return f"There is no piece on {tile}."
        position = shown.with_turn(piece.side)
        moves = {move.target: move for move in position.legal_moves() if move.origin == tile}
        explainer, pieces = selection.explainer(position), shown.pieces()
        kinds = {target: explainer.move_kind(move) for target, move in moves.items()}
        quiet = sorted(each for each in kinds if kinds[each] == "move")
        drops = [each for each in kinds if kinds[each] == "drop"]
        victims = (
            position.captured_tile(moves[each]) or each
            for each in sorted(moves.keys() - quiet - {*drops})
        )
        actions = [(pieces[each].kind, each) for each in victims if each in pieces]
        verb = {"life": "heal", "death": "kill"}.get(piece.kind, "take")
        return sentence(
            capitalised(f"{piece} on {tile}"),
            f"It can {verb} {placed(actions, 'or')}" if actions else "",
            f"It can go to {listed(quiet, 'or')}" if quiet else "",
            f"It can make any of {len(drops)} tiles fall" if drops else "",
            "" if moves else "It has no legal move",
        )


def nearest_square(position: Position, start: Tile) -> str:
    """Such as ", near e7". An extra tile's own name does not say where it is."""
    geometry = position.geometry
    reached = [start] if geometry.shades.get(start) == "extra" else []
    for tile in reached:
        if geometry.shades[tile] != "extra" and tile not in position.absent:
            return f", near {tile}"
        reached += (each for each in geometry.neighbours[tile] if each and each not in reached)
    return ""


def _end(position: Position, beyond: Tile | None) -> str:
    """What stops a line. The tiles of a ring that is wholly gone count as beyond the rim."""
    lost, holes = position.geometry.rings_lost, position.holes
    return "a hole" if beyond and lost(holes - {beyond}) == lost(holes) else "the rim"


def _way(position: Position, start: Tile, edge: int) -> str:
    """Such as "through a4 and a5 to the black pawn on a6". Empty where the rim is next."""
    pieces, passed = position.pieces(), list[Tile]()
    for tile in _straight(position.geometry, start, edge):
        through = f"through {listed(passed)} " if passed else ""
        if not tile or tile in position.holes:
            return through and f"{through}to {_end(position, tile)}"
        if tile == start:
            break
        if tile in pieces:
            across = seam_words(position.geometry, (start, *passed, tile))
            return f"{through}to the {pieces[tile]} on {tile}{across}"
        passed.append(tile)
    return f"{through}and back round to {start}"


def _straight(geometry: Geometry, tile: Tile, edge: int) -> Iterator[Tile | None]:
    """The tiles of the line that leaves by that edge, and then None if it has an end."""
    while ahead := geometry.neighbours[tile][edge]:
        yield ahead
        edges = geometry.neighbours[ahead]
        tile, edge = ahead, (edges.index(tile) + len(edges) // 2) % len(edges)
    yield None


def time_words(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    parts = (
        counted(minutes, "minute") * bool(minutes),
        counted(rest, "second") * bool(rest or not minutes),
    )
    return " ".join(filter(None, parts))
