"""Says what happens in a match, and what the player is pointing at."""

from typing import NamedTuple

from game.interaction import card_text
from game.interaction.hints_and_arrows import Hint
from game.interaction.marking import Marking
from game.interaction.scene import Scene
from game.interaction.selection import Feedback, Selection
from game.match.events import MatchEvent
from game.match.local_match import NoGame
from game.match.move_rows import move_number
from game.match.tree_editor import Change, EditKind
from game.speech.announcer import Announcer, sentence
from game.speech.moves import move_words, seam_words, threat_words
from game.speech.questions import Questions, nearest_square, time_words
from rules import Move, Node
from rules.geometry import Tile
from rules.position import PROMOTION_KINDS, SIDES, Side, opponent
from rules.words import listed, placed

_FEW_PIECES = 12  # a position with no more is read out when it is first shown
_FAMILIAR_RULES = ("curvature", "standard")  # any others are summed up when a game begins
_WARNINGS = (10,)  # seconds at which the time is said again, once it is low
# What is said when each edit is made, and its name when it is undone or redone.
_EDITS: dict[EditKind, tuple[str, str]] = {
    "add": ("Variation added", "the new variation"),
    "delete": ("", "the deletion"),  # a notice says how many moves went
    "promote": ("Line promoted", "the promotion of the line"),
    "play on": ("Playing on from here", "playing on from there"),
    "annotate": ("Comment changed", "the change to the comment"),
    "draw": ("Arrow drawn", "the drawing of the arrow"),
    "rub out": ("Arrow rubbed out", "the rubbing out of the arrow"),
}


class _Pointing(NamedTuple):
    """What has last been said about."""

    cursor: Tile
    selected: Tile | None
    previewing: bool
    pending: Move | None
    hint: Hint | None
    premove: object
    arrow_start: Tile | None


def _edit_words(change: Change, event: MatchEvent) -> str:
    made, name = _EDITS[change.kind]
    if change.way != "done":
        return f"{'Undid' if change.way == 'undone' else 'Redid'} {name}"
    if change.kind == "add" and event.step:  # the move is said, and that it is in a variation
        return ""
    return made + " to the main line" * (change.kind == "promote" and event.changes_game)


class _NoAnswers(Questions):
    """With no game in view, every question is answered with the reason for that."""

    def _reason(self, *_: object, **__: object) -> str:
        return self._selection.policy.stop_reason

    last_move = clocks = status = pieces = threats = shift = _reason
    attackers = neighbours = lines = moves = _reason


class _DrillAnswers(Questions):
    """The pieces, lines and neighbours are told, as the eye has them, but not what follows."""

    def _withheld(self, *_: object, **__: object) -> str:
        return "In a drill, that is for you to find."

    threats = attackers = moves = _withheld

    def status(self) -> str:
        return f"The {self._selection.shown.geometry.name} board is shown."

    shift = status


class Commentator:
    def __init__(self, selection: Selection, announcer: Announcer) -> None:
        self._has_game = not isinstance(selection.match, NoGame)
        kind = _DrillAnswers if isinstance(selection, Marking) else Questions
        self.questions = (kind if self._has_game else _NoAnswers)(selection)
        self._selection, self._match, self._announcer = selection, selection.match, announcer
        self._pointing = self._now()
        self._news: list[str] = []  # which nothing may cut off
        self._edits: list[str] = []  # that leave the game as it was
        self._browsed = self._refused = False
        self._dangers = ""
        self._warned: dict[Side, float] = {}  # the last threshold that each clock has passed
        self._plies = len(self._match.game.moves)
        self._match.listeners.append(self._on_event)
        selection.listeners.append(self._on_feedback)

    def _now(self) -> _Pointing:
        selection, choice = self._selection, self._selection.choice
        return _Pointing(
            selection.cursor,
            choice.selected,
            selection.previewing,
            choice.pending,
            choice.hint,
            selection.premove,
            selection.arrow_start,
        )

    def _on_feedback(self, feedback: Feedback) -> None:
        self._refused |= feedback == "refuse"

    def _on_event(self, event: MatchEvent) -> None:
        history, before = self._match.history, self._plies
        self._plies = history.latest.ply
        if not self._announcer.is_on:
            return
        change, outcome = self._match.editor.change, history.game.outcome()
        if change or not event.changes_game:
            self._browsed |= event.before is not event.after
        if not event.changes_game:
            self._edits += [_edit_words(change, event)] if change else []
            return
        turn = f"{history.game.turn.title()} to move" * (not outcome)
        if change:
            self._news.append(
                sentence(_edit_words(change, event), turn * (event.after is history.latest))
            )
        elif self._plies > before:  # over the LAN, two may come at once
            self._news += map(move_words, history.line[before + 1 :])
        elif not outcome:
            self._news.append(sentence("Taken back", turn))
        if outcome:
            card = card_text.result_card(outcome)
            self._news.append(sentence(card.title, *card.sentences))

    def introduction(self) -> str:
        selection, match = self._selection, self._match
        if not self._has_game:
            return selection.policy.stop_reason
        if isinstance(selection, Marking):
            return sentence(*map(self.questions.pieces, SIDES))
        players = f"{match.name('white')} against {match.name('black')}"
        if len(match.local_sides) == 1:
            (side,) = match.local_sides
            other = opponent(side)
            against = f", against {match.name(other)}" * (match.name(other) != other.title())
            players = f"You play {side.title()}{against}"
        few = selection.policy.unaided or len(selection.position.pieces()) <= _FEW_PIECES
        return sentence(
            selection.rules.name_with(selection.position.options),
            selection.rules.summary * (selection.rules.id not in _FAMILIAR_RULES),
            players * (players != "White against Black"),
            self.questions.status(),
            *(map(self.questions.pieces, SIDES) if few else ()),
        )

    def comment(self, scene: Scene, browsed_to: str = "") -> bool:
        """Say whatever has changed, with any words given for the position. True if it spoke."""
        announcer, selection = self._announcer, self._selection
        before, self._pointing = self._pointing, self._now()
        news, self._news = [*self._news, *self._low_time()], []
        for each in news:
            announcer.announce(each)
        edits, self._edits = sentence(*self._edits), []
        if not self._has_game:
            words = selection.policy.stop_reason * (self._refused or before != self._pointing)
        elif self._refused:
            words = selection.choice.notice
        elif self._browsed or browsed_to:
            words = sentence(edits, browsed_to or self.place(selection.node))
        elif edits:
            words = edits
        else:
            words = (
                "" if news and before.premove == selection.premove else self._change(before, scene)
            )
        self._refused = self._browsed = False
        announcer.say(words)
        if not selection.selected and not selection.previewing:
            dangers, self._dangers = self._dangers, self._standing_dangers(scene)
            announcer.add(self._dangers * (self._dangers != dangers))
        return bool(news or words)

    def place(self, node: Node) -> str:
        """A position that the player has stepped to."""
        history, notes = self._match.history, card_text.notes_card(self._selection)
        others = len(node.parent.children) - 1 if node.parent else 0
        return sentence(
            f"{move_number(node).rstrip('.…')}, {move_words(node)}"
            if node.move
            else move_words(node),
            "" if history.tree.is_on_main_line(node) else "In a variation",
            "The latest position" if node is history.latest else "",
            f"{others} other line{'s' * (others > 1)} here" * (others > 0),
            *(notes.sentences if notes else ()),
        )

    def tile(self, scene: Scene, came_from: Tile = "") -> str:
        """The cursor's tile and, if it is a destination, what going there would do."""
        selection, tile = self._selection, self._selection.cursor
        if not self._has_game:
            return "not in play"
        words = card_text.tile_status(selection, tile) + nearest_square(selection.shown, tile)
        if tile in scene.goals:
            words += f", {owner}'s star" if (owner := scene.goal_owners.get(tile)) else ", star"
        if tile != selection.choice.traced or not (move := selection.traced_move):
            return words + seam_words(selection.shown.geometry, (came_from or tile, tile))
        mover = selection.selected_to_move
        words += seam_words(mover.geometry, selection.explainer(mover).route(move).tiles)
        checks = (
            not selection.policy.unaided
            and mover.after(move).with_turn(opponent(mover.turn)).in_check()
        )
        harm = selection.explainer(mover).warning(move)
        return sentence(
            words + ", gives check" * checks, harm, *card_text.dangers(selection, scene.aids)
        )

    def _change(self, before: _Pointing, scene: Scene) -> str:
        selection, now = self._selection, self._pointing
        if now.hint and now.hint != before.hint:
            return self._hint(now.hint)
        if now.premove != before.premove and (now.premove or not selection.selected):
            return f"Premove {now.premove}." if now.premove else "No premove." * selection.waiting
        if now.pending and now.pending != before.pending:
            warning = selection.explainer(selection.position).warning(now.pending)
            return sentence(warning, "Confirm to play it, or go back")
        if before.pending and not now.pending and before[:3] == now[:3]:
            return "Not played."
        if now.previewing != before.previewing:
            name = selection.shown.geometry.name
            return (
                sentence("Preview", self.questions.shift())
                if now.previewing
                else f"Back on the {name} board."
            )
        if now.selected != before.selected:
            return (
                sentence("Selected", self.questions.moves())
                if now.selected
                else "Nothing selected."
            )
        if now.arrow_start != before.arrow_start:
            return f"Arrow from {now.arrow_start}." if now.arrow_start else "Arrow ended."
        return self.tile(scene, before.cursor) if now.cursor != before.cursor else ""

    def _hint(self, hint: Hint) -> str:
        if not (move := hint.move):
            return sentence(hint.title, hint.detail)
        way = f"{move.origin} to {move.target}" if move.origin else f"a {move.word}"
        way += f", halting on {move.staging}" * bool(move.staging)
        way += f", for a {PROMOTION_KINDS[move.promotion]}" if move.promotion else ""
        return sentence(f"Hint: {way}", hint.detail)

    def _standing_dangers(self, scene: Scene) -> str:
        """The greatest danger, and what the boards mark."""
        aids, shown = scene.aids, self._selection.shown
        routes = (*aids.threats, *aids.opportunities) or aids.hanging[:1]
        if aids.position not in (None, shown) or scene.pieces != shown.pieces():
            routes = ()  # they are about a traced move, or the scene has yet to follow the game
        falling = [(scene.pieces[tile].kind, tile) for tile in aids.falling]
        return sentence(
            f"Stars on {listed(sorted(set(scene.goals)))}" if scene.goals else "",
            threat_words(shown, routes),
            card_text.promotion_danger(aids),
            card_text.shift_danger(aids),
            f"The ring will fall with {placed(falling)}" if falling else "",
        )

    def _low_time(self) -> list[str]:
        clock = self._match.clock
        if not clock or not (side := clock.running) or side not in self._match.local_sides:
            return []
        left, low = clock.times()[side], clock.controls[side].low
        passed = min((each for each in (low, *_WARNINGS) if left <= each), default=0)
        warned, self._warned[side] = self._warned.get(side, 0), passed
        is_new = passed and (not warned or passed < warned)
        return [f"Low time: {side.title()} has {time_words(left)}."] if is_new else []
