"""Choosing a move. Mouse, keys and gamepad all drive this, and only through its methods."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from game.interaction.hints_and_arrows import ArrowDrawing, Hint
from game.interaction.premove import Premove
from game.interaction.viewpoint import Policy, Viewpoint
from game.match.events import MatchAction, MatchEvent
from game.match.match import Match
from rules import Move, Node, RulesError
from rules.geometry import Tile
from rules.position import PASS, SHIFT, Position, Side, indicators, king_tile, opponent

Feedback = Literal["select", "refuse", "shift"]  # what listeners are told


@dataclass(frozen=True)
class MoveChoice:
    """How far the player has got. It begins afresh with each piece and each position."""

    selected: Tile | None = None
    # Several moves to one tile differ in their promotion, or in where they halt.
    destinations: Mapping[Tile, Sequence[Move]] = field(default_factory=dict)
    staging: bool = False  # a target is chosen, and the destinations are the places to halt
    traced: Tile | None = None  # the destination whose route is shown
    pending: Move | None = None  # chosen, and waiting to be confirmed
    promotions: Sequence[Move] = ()  # chosen, and waiting for a piece
    notice: str = ""  # why the last thing tried was refused
    hint: Hint | None = None  # that has led here


class Selection(Viewpoint):
    def __init__(self, match: Match, policy: Callable[[], Policy] = Policy) -> None:
        super().__init__(match, policy)
        self.listeners: list[Callable[[Feedback], None]] = []
        self._confirms = False  # whether every move waits to be confirmed
        self.choice = MoveChoice()
        self.premove: Premove | None = None
        self.arrows = ArrowDrawing(match.editor)
        self.previewing = False
        self.shown = self.position  # what the big board shows: the position, or its preview
        self.hover: Tile | None = None
        self.cursor = self._home_tile(self._seated_side(self.shown.turn))
        self._cursors: dict[Side, Tile] = {}  # where each side left it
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
            self.cursor = left if self.stands(left) else self._home_tile(self.side)

    def refuse(self, reason: str) -> None:
        self.choice = replace(self.choice, notice=reason)
        self._tell("refuse")

    def _tell(self, feedback: Feedback) -> None:
        for listener in self.listeners:
            listener(feedback)

    @property
    def side(self) -> Side:
        """The side that this screen plays for now."""
        return self.shown.turn if self.branching else self._seated_side(self.shown.turn)

    @property
    def selected(self) -> Tile | None:
        return self.choice.selected

    @property
    def destinations(self) -> Mapping[Tile, Sequence[Move]]:
        return self.choice.destinations

    @property
    def hint(self) -> Hint | None:
        return self.choice.hint

    @property
    def arrow_start(self) -> Tile | None:
        return self.arrows.start

    @property
    def pen(self) -> str:
        return self.arrows.pen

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
        return self.destinations[tile][0] if (tile := self.choice.traced) else None

    def movable(self) -> list[Tile]:
        origins = {move.origin for move in self.shown.with_turn(self.side).legal_moves()}
        return [tile for tile in self.shown.geometry.shades if tile in origins]

    # Pointing

    def point(self, tile: Tile | None) -> None:
        self.hover = tile
        self._trace(tile)

    def move_cursor(self, tile: Tile) -> None:
        self.cursor, self.hover = tile, None
        self.choice = replace(self.choice, traced=None, pending=None, notice="")
        self._trace(tile)

    def _trace(self, tile: Tile | None) -> None:
        if tile in self.destinations and not self.choice.pending:
            self.choice = replace(self.choice, traced=tile)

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
        self.choice = MoveChoice(tile)
        moves = [move for move in self.selected_to_move.legal_moves() if move.origin == tile]
        order, destinations = list(self.shown.geometry.shades), dict[Tile, list[Move]]()
        for move in sorted(moves, key=lambda move: order.index(move.target)):
            destinations.setdefault(move.target, []).append(move)
        self.choice = MoveChoice(tile, destinations)

    def follow_hint(self, hint: Hint) -> None:
        """As far as it goes: to its piece, or to just before its move is played."""
        if hint.move:
            self._trace_move(hint.move)
        else:
            self._show_position(hint.origin or None)
            if hint.origin:
                self.move_cursor(hint.origin)
        self.choice = replace(self.choice, hint=hint)

    def _trace_move(self, move: Move) -> None:
        if move != SHIFT or not self.previewing:
            self._show_position(None)
        if move == SHIFT and not self.previewing:
            self.toggle_preview()
        elif move.origin:
            self.select(move.origin)
            ways = sorted(self.destinations[move.target], key=lambda each: each != move)
            self.choice = MoveChoice(move.origin, {**self.destinations, move.target: ways})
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
            self.choice = replace(self.choice, traced=tile)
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
            halts = {move.staging: [move] for move in moves}
            self.choice = replace(self.choice, destinations=halts, staging=True)
            self.move_cursor(moves[0].staging)
        elif self.waiting:  # any tile will do: the opponent's move may open the way to it
            self.act(moves[0] if len(moves) == 1 else Move(self.selected or "", tile))
        elif not moves:
            refusal = self.explainer(self.shown).why_illegal(Move(self.selected or "", tile))
            self.select(None)
            self.refuse(refusal)
        elif len(moves) > 1:
            self.choice = replace(self.choice, traced=tile, pending=None, promotions=moves)
        elif self.choice.pending == moves[0] or not (
            self._confirms or self.explainer(self.shown).warning(moves[0])
        ):
            self.act(moves[0])
        else:
            self.cursor = tile
            self.choice = replace(self.choice, traced=tile, pending=moves[0], notice="")

    def _why_unplayable(self) -> str:
        if self.previewing and self.can_act:
            return f"This is a preview: the game is on the {self.position.geometry.name} board."
        theirs = "That piece is your opponent's." if self.waiting else ""
        return self.obstacle() or theirs or f"It is {self.shown.turn.title()}'s turn."

    def require_confirmation(self, *, always: bool) -> None:
        """A move that harms the mover's own side waits for it either way."""
        self._confirms = always

    def confirm(self) -> None:
        if self.arrow_start:
            self.arrows.mark(self.cursor)
        elif self.choice.pending:
            self.act(self.choice.pending)
        else:
            self.activate(self.cursor)

    def back(self) -> bool:
        """Undo one step of choosing. False if there was none."""
        if self.arrow_start or self.premove:
            self.arrows.cancel()
            self.drop_premove()
        elif self.choice.pending or self.choice.promotions:
            self.choice = replace(self.choice, pending=None, promotions=())
        elif self.selected:
            self.select(self.selected if self.choice.staging else None)
        elif self.previewing:
            self.toggle_preview()
        elif self.reviewing:
            self.show(self.match.history.leave_line() or self.match.history.latest)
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

    def drop_premove(self) -> None:
        self.premove = None

    def play_premove(self) -> bool:
        """Once a frame. True if the premove has been played or dropped."""
        if not (premove := self.premove) or premove.waits(self.match, their_turn=self.waiting):
            return False
        self.drop_premove()
        try:
            if move := premove.move_now(self.match):
                self.show(self.match.history.latest)
                self.act(move)
        except RulesError as refusal:
            self.refuse(str(refusal))
        return True

    def play_or_ask(self, move: Move) -> None:
        """Play a move at once, unless it would harm the player's own side."""
        if self.waiting or not self.explainer(self.position).warning(move):
            self.act(move)
        else:
            self._trace_move(move)
            self.choice = replace(self.choice, pending=move)

    def pass_slot(self) -> None:
        if obstacle := self.obstacle() or (self.waiting and "It is not your turn."):
            self.refuse(obstacle)
        elif indicators(self.position, "slot"):
            self.act(PASS)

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
        elif self.choice.pending == SHIFT or SHIFT not in self.position.legal_moves():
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
        self.previewing = False
        self.arrows.cancel()
        self._show(self.position, selected)

    def _show(self, shown: Position, selected: Tile | None) -> None:
        if shown.geometry is not self.shown.geometry:
            self._tell("shift")
        self.shown = shown
        self.select(selected)
        if not self.stands(self.cursor):
            self.cursor = self._home_tile(self.side)

    def stands(self, tile: Tile) -> bool:
        """Whether the board that is shown has such a tile, and it has not fallen."""
        return tile in self.shown.geometry.shades and tile not in self.shown.holes

    def _home_tile(self, side: Side) -> Tile:
        """Holes may have taken every square of a board that is only being looked at."""
        tiles = self.shown.geometry.shades
        return king_tile(self.shown, side) or max(tiles, key=self.stands)
