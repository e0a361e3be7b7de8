"""What a match tells its listeners. Each event is noted as its kind and the cursor's two plies."""

from itertools import combinations

import pytest

from game.match.clock import TimeControl
from game.match.events import AgreeDraw, Pause, Redo, Resign, Undo
from game.match.local_match import LocalMatch
from rules import Move, Outcome, RulesError
from rules.notes import Arrow
from tests.vectors import played

E5, MATE = Move("e7", "e5"), Move("d8", "h4")


def listened_to(moves, control=None):
    match, events = LocalMatch(played(moves, "standard"), control), []
    match.listeners.append(events.append)
    return match, events


def noted(events):
    return [(event.kind, event.before.ply, event.after.ply) for event in events]


@pytest.mark.parametrize(
    ("moves", "actions", "expected"),
    [
        ("e4", [E5], [("moved", 1, 2)]),
        ("f3 e5 g4", [MATE], [("moved", 3, 4), ("ended", 4, 4)]),
        ("e4", [Undo(), Redo()], [("jumped", 1, 0), ("jumped", 0, 1)]),
        ("f3 e5 g4 Qh4", [Undo(), Redo()], [("jumped", 4, 3), ("jumped", 3, 4)]),
        ("e4", [Resign("black")], [("jumped", 1, 1), ("ended", 1, 1)]),
        ("e4", [AgreeDraw(), Undo()], [("jumped", 1, 1), ("ended", 1, 1), ("jumped", 1, 1)]),
        ("e4", [Pause(True), Pause(False)], [("paused", 1, 1)] * 2),
    ],
    ids=["move", "mate", "undo and redo", "redone mate", "resignation", "undone draw", "pause"],
)
def test_the_events_of_each_action(moves, actions, expected):
    match, events = listened_to(moves, TimeControl(600, 0))
    for action in actions:
        match.act(action)
    assert noted(events) == expected


def test_review_and_arrows_do_not_change_the_game_or_end_it_again():
    match, events = listened_to("f3 e5 g4 Qh4")
    match.browse(match.history.line[1])
    match.editor.toggle_arrow(Arrow("e7", "e5"))
    match.browse(match.history.line[4])
    assert noted(events) == [("browsed", 4, 1), ("annotated", 1, 1), ("browsed", 1, 4)]
    assert not any(event.changes_game for event in events)


def test_a_timeout_is_told_once(clock_time):
    match, events = listened_to("e4", TimeControl(60, 0))
    clock_time.now += 59
    match.poll()
    assert events == []
    clock_time.now += 1
    match.poll()
    match.poll()
    assert noted(events) == [("jumped", 1, 1), ("ended", 1, 1)]
    assert match.game.outcome() == Outcome("white", "timeout")


@pytest.mark.parametrize("action", [E5, Undo(), Redo()], ids=repr)
def test_a_refused_action_tells_nothing(action):
    match, events = listened_to("")
    with pytest.raises(RulesError):
        match.act(action)
    assert events == []


def test_a_step_is_one_move_forward_whether_played_redone_or_browsed():
    match, events = listened_to("e4")
    for action in (E5, Undo(), Redo()):
        match.act(action)
    for ply in (0, 2, 1, 2):
        match.browse(match.history.line[ply])
    assert [event.step for event in events] == [E5, None, E5, None, None, None, E5]


def test_a_listener_sees_the_match_as_it_is_after_the_event():
    match, seen = LocalMatch(played("e4")), []
    match.listeners.append(lambda _: seen.append((match.game.moves[-1], match.history.cursor.ply)))
    match.act(E5)
    assert seen == [(E5, 2)]


def test_actions_of_different_types_are_unequal():
    """As tuples, those with no fields would all be equal."""
    actions = [Undo(), Redo(), AgreeDraw(), Resign("white"), Pause(True), Pause(False), E5]
    assert all(one != other for one, other in combinations(actions, 2))
    assert (Undo(), Resign("white")) == (Undo(), Resign("white"))
