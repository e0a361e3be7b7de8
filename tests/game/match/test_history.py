"""The tree of positions, the line being played through it, and the cursor."""

import pytest

from game.interaction.selection import Selection
from game.match import history as histories
from game.match.local_match import LocalMatch
from game.match.move_rows import MoveRows
from rules import GameTree, RulesError
from rules.tree import shared_start
from tests.vectors import played


def history_of(game):
    return histories.History(GameTree(game))


def sans(nodes):
    return " ".join(node.san for node in nodes)


def test_the_line_has_a_node_for_each_position():
    game = played("e4 e5 shift")
    history = history_of(game)
    assert [node.position for node in history.line] == list(game.positions)
    assert [node.move for node in history.line] == [None, *game.moves]
    assert [node.ply for node in history.line] == [0, 1, 2, 3]
    assert [node.parent for node in history.line] == [None, *history.line[:-1]]
    assert sans(history.line[1:]) == "e4 e5 Shift"
    assert history.cursor is history.latest is history.line[-1]


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        (played("e4 e5 Nf3"), [0, 0, 1]),
        (played("Kd7 Kd2 Kd6", fen="4k3/p7/8/8/8/8/P7/4K3 b - - 0 1"), [0, 1, 1]),
        (played("b2b5 pass j9j8 pass", "chess-two"), [0, 1, 1, 2]),
    ],
    ids=["white first", "black first", "two actions a turn"],
)
def test_blacks_answer_shares_whites_row(game, rows):
    made = MoveRows(GameTree(game), lambda *_: True, comments=False)
    assert list(made.row_of.values()) == rows


def test_each_node_knows_all_that_was_captured_so_far():
    history = history_of(played("e4 d5 exd5 Qxd5 Nc3"))
    line = history.line
    assert [len(history.captured(node)) for node in line] == [0, 0, 0, 1, 2, 2]
    assert list(map(str, history.captured(line[-1]))) == ["black pawn", "white pawn"]


def test_another_line_forks_the_tree_and_keeps_the_shared_nodes():
    history = history_of(played("e4 e5 Nf3"))
    _, fork, old_reply, last = history.line
    last.comment = "Worth keeping"
    history.follow(game := played("e4 c5"))
    assert (history.game, sans(history.line[1:])) == (game, "e4 c5")
    assert history.line[1] is fork
    assert fork.children == [history.latest, old_reply]
    assert sans(old_reply.children) == "Nf3"


def test_moves_that_are_taken_back_with_nothing_noted_leave_the_tree():
    history = history_of(played("e4 e5 Nf3"))
    history.undo(None)
    history.follow(played("e4 c5"))
    assert sans(history.tree.root.walk()) == " e4 c5"


def test_redo_brings_back_the_same_nodes_and_the_times_given_to_undo():
    history = history_of(game := played("e4 e5"))
    line, times = list(history.line), [{"white": left, "black": 9} for left in (1, 2)]
    for each in times:
        history.undo(each)
    assert (history.game, history.line) == (played(""), line[:1])
    assert [history.redo(), history.redo()] == times[::-1]
    assert (history.game, history.line) == (game, line)


def test_a_declared_ending_is_undone_and_redone_with_no_node_of_its_own():
    history = history_of(resigned := played("e4").resign("black"))
    line = list(history.line)
    history.undo(None)
    assert (history.game, history.line) == (played("e4"), line)
    history.redo()
    assert (history.game, history.line) == (resigned, line)


def test_a_new_move_leaves_nothing_to_redo():
    history = history_of(played("e4"))
    history.undo(None)
    history.follow(played("d4"))
    with pytest.raises(RulesError, match="nothing to redo"):
        history.redo()


def test_a_refused_undo_changes_nothing():
    history = history_of(played(""))
    with pytest.raises(RulesError):
        history.undo(None)
    with pytest.raises(RulesError, match="nothing to redo"):
        history.redo()
    assert len(history.line) == 1


@pytest.mark.parametrize(("asked", "shown"), [(-1, 0), (1, 1), (9, 2)])
def test_browsing_moves_only_the_cursor_and_stays_on_the_line(asked, shown):
    match = LocalMatch(game := played("e4 e5"))
    Selection(match).review(asked)
    assert match.history.cursor is match.history.line[shown]
    assert (match.game, match.history.latest.ply) == (game, 2)


@pytest.mark.parametrize(("local_sides", "shown"), [(("white",), 3), ((), 1)])
def test_a_move_takes_a_players_cursor_along_but_not_a_spectators(local_sides, shown):
    match = LocalMatch(played("e4 e5"))
    match.local_sides = local_sides
    match.browse(match.history.line[1])
    match.act(match.game.parse_move("Nf3"))
    assert match.history.cursor.ply == shown


@pytest.mark.parametrize(
    ("one", "other", "count"), [("", "ab", 0), ("ab", "abc", 2), ("abc", "axc", 1), ("a", "b", 0)]
)
def test_shared_start(one, other, count):
    assert shared_start(one, other) == shared_start(other, one) == count
