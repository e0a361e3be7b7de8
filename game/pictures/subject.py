"""What a diagram shows and says: of a position in a game, of a puzzle, or of an empty board.

The rules are asked everything here, so that another thread can do the drawing.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from game.interaction.card_text import result_card
from game.interaction.scene import Scene, is_curved, still_scene
from game.pictures import fonts
from game.training.puzzles import GAMES, Puzzle, number_of, puzzles
from rules import GameTree, Node
from rules.pgn.syntax import move_label
from rules.position import SIDES, Outcome, Position, Side, indicators
from rules.words import counted

_MOST_ARROWS = 64
_LONGEST_NAME = 50  # characters, so that one name leaves room for the other


@dataclass(frozen=True)
class Subject:
    title: str
    rules: str  # in words
    boards: tuple[Scene, ...]  # the live one first
    turn: Side | None = None  # None if nobody is to move
    task: str = ""  # whose move it is and what they must do, or how the game ended
    notes: tuple[str, ...] = ()  # what the rules are counting
    comment: str = ""
    bottom: Side = "white"

    @property
    def is_empty(self) -> bool:
        return not any(board.pieces for board in self.boards)

    def emptied(self) -> "Subject":
        """The bare boards, with their holes and goals."""
        damage = self.boards[0].damage._replace(doomed=frozenset())
        flat_first = sorted(self.boards, key=lambda each: is_curved(each.geometry))
        boards = (
            Scene(each.geometry, goals=each.goals, goal_owners=each.goal_owners, damage=damage)
            for each in flat_first
        )
        return Subject(self.rules, self.rules, tuple(boards), bottom=self.bottom)


def players_of(tags: Mapping[str, str]) -> str:
    """Such as "Ann vs Bob". Empty if neither has a name."""
    given = [fonts.clean(tags.get(side.title(), "")).strip("? ") for side in SIDES]
    given = [name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME) for name in given]
    names = [name or side.title() for name, side in zip(given, SIDES, strict=True)]
    return "" if names == ["White", "Black"] else " vs ".join(names)


def move_of(node: Node) -> str:
    """Such as "12... Nf6". Empty at the start."""
    return f"{move_label(node.parent.position)} {node.san}" if node.parent else ""


def ending_of(outcome: Outcome, after: str = "") -> str:
    card = result_card(outcome)
    return f"{card.title}{after}. {' '.join(card.sentences)}"


def last_move_of(node: Node) -> tuple[str, ...]:
    return (node.move.origin, node.move.target) if node.move and node.move.origin else ()


def of_position(tree: GameTree, node: Node, bottom: Side = "white") -> Subject:
    """With the players' names, and the last move with its arrows and comment."""
    position, rules = node.position, node.rule_set.name_with(tree.game.options)
    # A game from a file may go on past a draw that nobody claimed.
    on_the_board = None if node.children else position.outcome(1)
    outcome = tree.game.outcome() if node is tree.end else on_the_board
    live, *others = _boards(position)
    live = replace(live, last_move=last_move_of(node), arrows=node.arrows[:_MOST_ARROWS])
    after = f" after {move_of(node)}" if node.parent else ""
    return Subject(
        players_of(tree.tags) or rules,
        rules,
        (live, *others),
        None if outcome else position.turn,
        ending_of(outcome, after) if outcome else _to_move(position, after),
        () if outcome else tuple(_notes(position)),
        node.comment,
        bottom,
    )


def of_puzzle(puzzle: Puzzle) -> Subject:
    """As it is set, from the solver's side, with nothing that hints at the answer."""
    game = puzzle.game()
    position, (_, _, terms) = game.position, puzzle.task.partition(". ")  # after whose move it is
    notes = filter(None, (terms, *_notes(position)))
    rules, task = game.rule_set.name_with(game.options), f"{_to_move(position)}. {puzzle.goal}."
    is_listed = puzzle.rules in GAMES and puzzle in puzzles(puzzle.rules)
    title = f"{rules} puzzle" + (f" {number_of(puzzle)}" if is_listed else "")
    return Subject(title, rules, _boards(position), game.turn, task, (*notes,), bottom=game.turn)


def _to_move(position: Position, after: str = "") -> str:
    return f"{position.turn.title()} to move{after}{', in check' * position.in_check()}"


def _boards(position: Position) -> tuple[Scene, ...]:
    both = filter(None, (position, position.in_other_geometry()))
    return tuple(
        replace(still_scene(each), goals=(*each.goals(),), barriers=each.barriers())
        for each in both
    )


def _notes(position: Position) -> Iterator[str]:
    """The lock says nothing of whether a shift is legal, which may be the point of a puzzle."""
    for lock in indicators(position, "lock"):
        wait = f"locked for {counted(lock.value, 'more move')}" if lock.value else "unlocked"
        yield f"The shift is {wait}."
    for slot in indicators(position, "slot"):
        if not slot.value:
            yield f"This turn's {slot.label} move has been made."
    yield from (f"{each.words}." for each in position.status() if each.words)
    if position.doomed:
        yield "The tiles with a dashed border fall next."
    pieces = position.pieces()
    for move in position.legal_moves():
        is_pawn = move.origin in pieces and pieces[move.origin].kind == "pawn"
        if is_pawn and move.target not in pieces and (passed := position.captured_tile(move)):
            yield f"The pawn on {passed} has just made a double step."
            break
