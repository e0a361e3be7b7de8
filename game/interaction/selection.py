"""What the player is pointing at and about to do. Mouse, keys and gamepad all drive this."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.interaction.premove import Premove
from game.match import navigation
from game.match.events import MatchAction, MatchEvent
from game.match.match import Match
from rules import Move, Node, RulesError
from rules.explainer import Explainer
from rules.geometry import Tile
from rules.notes import Arrow
from rules.position import PASS, SHIFT, Position, Side, indicators, king_tile, opponent

Feedback = Literal["select", "refuse", "shift"]  # what listeners are told


class Hint(NamedTuple):
    title: str
    detail: str = ""  # what the move does or, while it is kept back, how to see it
    move: Move | None = None
    line: str = ""  # the moves that bear the detail out


class Selection:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.rules = match.game.rule_set
        self.listeners: list[Callable[[Feedback], None]] = []
        self.confirms = False  # whether every move waits to be confirmed
        self.unaided = False  # in a puzzle, where nothing may say what a move would achieve
        self.makes_variations = False  # of the moves that are played in review
        self.previewing = False
        self.shown = self.position  # what the big board shows: the position, or its preview
        self.cursor: Tile = self._home_tile()
        self._cursors: dict[Side, Tile] = {}  # where each side left it
        self.hover: Tile | None = None
        self.selected: Tile | None = None
        self.destinations: dict[Tile, list[Move]] = {}  # several moves to one tile: a promotion
        self.traced: Tile | None = None  # the destination whose route is shown
        self.pending: Move | None = None  # chosen, and waiting to be confirmed
        self.promotions: list[Move] = []  # chosen, and waiting for a piece
        self.staging = False  # a target is chosen, and the destinations are the places to halt
        self.notice = ""  # why the last thing tried was refused
        self.hint: Hint | None = None
        self.stop_reason = ""  # why play has stopped, when the rules would let it go on
        self.arrow_start: Tile | None = None
        self.pen = "green"  # the colour of new arrows
        self.premove: Premove | None = None
        match.listeners.append(self._on_event)

    def _on_event(self, event: MatchEvent) -> None:
        if not event.changes_game:
            if event.before is not event.after:
                self._show_position(None)
            return
        held, before, side = self.selected or "", self.shown, self.side
        self._cursors[side], piece = self.cursor, before.pieces().get(held)
        ours = piece and piece.side != before.turn and self.match.local_sides == (piece.side,)
        # The opponent's move must not knock a piece out of the hand.
        keeps = ours and before.geometry is self.position.geometry
        self._show_position(held if keeps and piece == self.position.pieces().get(held) else None)
        if self.side != side:
            left = self._cursors.get(self.side, "")
            self.cursor = left if self.stands(left) else self._home_tile()

    def refuse(self, reason: str) -> None:
        self.notice = reason
        self._tell("refuse")

    def _tell(self, feedback: Feedback) -> None:
        for listener in self.listeners:
            listener(feedback)

    def explainer(self, position: Position) -> Explainer[Position]:
        return self.rules.explainer(position)

    @property
    def node(self) -> Node:
        return self.match.history.cursor

    @property
    def ply(self) -> int:
        return self.node.ply

    @property
    def side(self) -> Side:
        """The side that this screen plays for now."""
        seated, turn = self.match.local_sides, self.shown.turn
        return turn if turn in seated or not seated or self.branching else seated[0]

    @property
    def waiting(self) -> bool:
        """Whether the move is the computer's, or to be made at another screen."""
        return self.match.game.turn not in self.match.local_sides and not self.branching

    @property
    def position(self) -> Position:
        return self.node.position

    @property
    def reviewing(self) -> bool:
        return self.node is not self.match.history.latest

    @property
    def branching(self) -> bool:
        """Whether a move made now goes into a variation, rather than into the game."""
        is_past = self.reviewing or self.match.game.outcome()
        return bool(self.makes_variations and is_past and self.match.allows_variations)

    @property
    def can_act(self) -> bool:
        return not self.obstacle()

    def obstacle(self) -> str:
        """Why no move at all can be made from this screen now."""
        if self.branching:
            return "The game is over." if self.position.outcome(1) else ""
        if self.reviewing:
            return "This is an earlier position. Go to the end to play on."
        if self.match.game.outcome():
            return "The game is over."
        return self.stop_reason or ("" if self.match.local_sides else self.match.onlooker_reason)

    @property
    def playable(self) -> bool:
        """Whether the selected piece may be moved, rather than only inspected."""
        piece = self.shown.pieces().get(self.selected or "")
        return bool(piece and piece.side == self.side) and self.can_act and not self.previewing

    @property
    def selected_to_move(self) -> Position:
        """The view, as if it were the turn of the selected piece's side."""
        if self.selected is None:
            return self.shown
        return self.shown.with_turn(self.shown.pieces()[self.selected].side)

    @property
    def traced_move(self) -> Move | None:
        return self.destinations[self.traced][0] if self.traced else None

    def movable(self) -> list[Tile]:
        origins = {move.origin for move in self.shown.with_turn(self.side).legal_moves()}
        return [tile for tile in self.shown.geometry.shades if tile in origins]

    # Pointing

    def point(self, tile: Tile | None) -> None:
        self.hover = tile
        self._trace(tile)

    def move_cursor(self, tile: Tile) -> None:
        self.cursor = tile
        self.hover = self.pending = self.traced = None
        self.notice = ""
        self._trace(tile)

    def _trace(self, tile: Tile | None) -> None:
        if tile in self.destinations and not self.pending:
            self.traced = tile

    def cycle(self, by: int) -> None:
        """Put the cursor on the next destination or, with nothing selected, the next piece."""
        tiles = list(self.destinations) or self.movable()
        if tiles:
            place = tiles.index(self.cursor) + by if self.cursor in tiles else min(by, 0)
            self.move_cursor(tiles[place % len(tiles)])

    # Choosing

    def select(self, tile: Tile | None) -> None:
        if tile and tile != self.selected:
            self._tell("select")
        self.selected = tile
        self.traced, self.pending, self.staging = None, None, False
        self.promotions, self.destinations, self.notice, self.hint = [], {}, "", None
        moves = [move for move in self.selected_to_move.legal_moves() if move.origin == tile]
        order = list(self.shown.geometry.shades)
        for move in sorted(moves, key=lambda move: order.index(move.target)):
            self.destinations.setdefault(move.target, []).append(move)

    def suggest_piece(self, move: Move, detail: str) -> None:
        """Name and select the piece that makes a move, and keep the move back."""
        self._show_position(move.origin or None)
        what = "no piece needs to move"
        if move.origin:
            self.move_cursor(move.origin)
            what = f"the {self.position.pieces()[move.origin].kind} on {move.origin}"
        elif move == SHIFT:
            what = "look at the other board"
        self.hint = Hint(f"Hint: {what}", detail)

    def suggest(self, move: Move, detail: str = "", line: str = "") -> None:
        """Show a move as the player would have it just before playing it."""
        self._trace_move(move)
        self.hint = Hint(f"Hint: {self.rules.san(self.position, move)}", detail, move, line)

    def _trace_move(self, move: Move) -> None:
        if move != SHIFT or not self.previewing:
            self._show_position(None)
        if move == SHIFT and not self.previewing:
            self.toggle_preview()
        elif move.origin:
            self.select(move.origin)
            self.destinations[move.target].sort(key=lambda each: each != move)
            self.move_cursor(move.target)

    def activate(self, tile: Tile) -> None:
        """A click on a tile, or Enter with the cursor there."""
        piece = self.shown.pieces().get(tile)
        if tile in self.shown.geometry.shades:
            self.cursor = tile
        if tile == self.selected:
            self.select(None)
        elif self.playable and (not piece or piece.side != self.side or self._may_go_to(tile)):
            self.move_to(tile)
        elif tile in self.destinations and not piece:
            self.traced = tile
            self.refuse(self._why_unplayable())
        else:
            self.select(tile if piece else None)

    def _may_go_to(self, own: Tile) -> bool:
        """To one of the player's own pieces: to heal it, or as a premove to recapture there."""
        shown, side = self.shown, self.side
        attacks_on = (explainer := self.explainer(shown)).attacks_on
        guards = [route.tiles[0] for route in attacks_on(own, side)]
        exposed = self.waiting and explainer.is_capturable(own) and attacks_on(own, opponent(side))
        return own in self.destinations or (bool(exposed) and self.selected in guards)

    def move_to(self, tile: Tile) -> None:
        """Try to send the selected piece to a tile."""
        moves = self.destinations.get(tile, [])
        if not self.playable:
            self.refuse(self._why_unplayable())
        elif len(moves) > 1 and moves[0].staging:
            self.destinations, self.staging = {move.staging: [move] for move in moves}, True
            self.move_cursor(moves[0].staging)
        elif self.waiting:  # any tile will do: the opponent's move may open the way to it
            self.act(moves[0] if len(moves) == 1 else Move(self.selected or "", tile))
        elif not moves:
            refusal = self.explainer(self.shown).why_illegal(Move(self.selected or "", tile))
            self.select(None)
            self.refuse(refusal)
        elif len(moves) > 1:
            self.traced, self.pending, self.promotions = tile, None, moves
        elif self.pending == moves[0] or not (
            self.confirms or self.explainer(self.shown).warning(moves[0])
        ):
            self.act(moves[0])
        else:
            self.cursor, self.traced, self.pending, self.notice = tile, tile, moves[0], ""

    def _why_unplayable(self) -> str:
        if self.previewing and self.can_act:
            return f"This is a preview: the game is on the {self.position.geometry.name} board."
        theirs = "That piece is your opponent's." if self.waiting else ""
        return self.obstacle() or theirs or f"It is {self.shown.turn.title()}'s turn."

    def confirm(self) -> None:
        if self.pending:
            self.act(self.pending)
        else:
            self.activate(self.cursor)

    def back(self) -> bool:
        """Undo one step of choosing. False if there was none."""
        if self.arrow_start or self.premove:
            self.arrow_start = self.premove = None
        elif self.pending or self.promotions:
            self.pending, self.promotions = None, []
        elif self.selected:
            self.select(self.selected if self.staging else None)
        elif self.previewing:
            self.toggle_preview()
        elif self.reviewing:
            self.show(navigation.leave(self.match.history) or self.match.history.latest)
        else:
            return False
        return True

    def act(self, action: MatchAction) -> None:
        if isinstance(action, Move) and self.waiting:
            self.set_premove(Premove(self.node, action))
            return
        try:
            if isinstance(action, Move) and self.branching:
                move = self.rules.parse_move(self.position, action)
                self.show(self.node.child(move) or self.match.editor.add_line([move]))
            else:
                self.match.act(action)
        except RulesError as refusal:
            self.refuse(str(refusal))

    def set_premove(self, premove: Premove) -> None:
        self._show_position(None)
        self.premove = premove

    def play_or_ask(self, move: Move) -> None:
        """Play a move at once, unless it would harm the player's own side."""
        if self.waiting or not self.explainer(self.position).warning(move):
            self.act(move)
        else:
            self._trace_move(move)
            self.pending = move

    def pass_slot(self) -> None:
        if obstacle := self.obstacle() or (self.waiting and "It is not your turn."):
            self.refuse(obstacle)
        elif indicators(self.position, "slot"):
            self.act(PASS)

    def mark_arrow(self, tile: Tile) -> None:
        """Begin an arrow, or end it. Drawing one that is already there rubs it out."""
        start, self.arrow_start = self.arrow_start, None if self.arrow_start else tile
        if start:
            self.draw_arrow(start, tile)

    def draw_arrow(self, start: Tile, end: Tile) -> None:
        self.match.editor.toggle_arrow(Arrow(start, end, self.pen))

    # The other geometry, and earlier positions

    def toggle_preview(self) -> None:
        if other := self.position.in_other_geometry():
            self.previewing = not self.previewing
            self._show(other if self.previewing else self.position, self.selected)

    def shift(self) -> None:
        """Open the preview or, once in it, shift."""
        if not self.previewing:
            self.toggle_preview()
        elif obstacle := self.obstacle():
            self.refuse(obstacle)
        elif self.pending == SHIFT or SHIFT not in self.position.legal_moves():
            self.act(SHIFT)
        else:
            self.play_or_ask(SHIFT)

    def review(self, ply: int) -> None:
        """Show a position of the main line."""
        line = self.match.history.line
        self.show(line[max(0, min(ply, len(line) - 1))])

    def show(self, node: Node | None) -> None:
        if node and node is not self.node:
            self.match.browse(node)
        elif node:
            self._show_position(None)

    def _show_position(self, selected: Tile | None) -> None:
        self.previewing, self.arrow_start = False, None
        self._show(self.position, selected)

    def _show(self, shown: Position, selected: Tile | None) -> None:
        if shown.geometry is not self.shown.geometry:
            self._tell("shift")
        self.shown = shown
        self.select(selected)
        if not self.stands(self.cursor):
            self.cursor = self._home_tile()

    def stands(self, tile: Tile) -> bool:
        """Whether the board that is shown has such a tile, and it has not fallen."""
        return tile in self.shown.geometry.shades and tile not in self.shown.holes

    def _home_tile(self) -> Tile:
        shown = self.shown
        return king_tile(shown, self.side) or next(filter(self.stands, shown.geometry.shades))
