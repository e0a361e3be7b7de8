"""Moves and answers in words, and what may cut off what."""

import pytest

from game.cli.arguments import parse
from game.interaction.selection import Selection
from game.match.local_match import LocalMatch
from game.speech.announcer import Announcer
from game.speech.moves import move_words
from game.speech.questions import Questions
from rules import GameTree
from rules.catalogue import RULE_SETS
from tests.vectors import played, random_game


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (
            played("Ra8", "three-check", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +2+0"),
            "White's rook goes from a1 to a8. Check. White has given three checks.",
        ),
        (played("e4 d5 exd5"), "White's pawn on e4 takes the pawn on d5."),
        (played("e4 a6 e5 d5 exd6"), "White's pawn on e5 takes the pawn on d5, and ends on d6."),
        (played("e4 e5 Nf3 Nf6 Be2 Be7 O-O"), "White castles, with the king to g1."),
        (played("f3 e5 g4 Qh4", "standard"), "Black's queen goes from d8 to h4. Checkmate."),
        (
            played("b8=R", fen="4k3/1P6/8/8/8/8/8/4K3 w"),
            "White's pawn goes from b7 to b8, and becomes a rook. Check.",
        ),
        (
            played("e4 f6 Qh5", "three-check"),
            "White's queen goes from d1 to h5. Check. White has given one check.",
        ),
        (
            played("shift", fen="4k3/8/8/8/n7/8/8/3RK3 w"),
            "White shifts to the curved board. White now attacks the knight on a4.",
        ),
    ],
)
def test_a_move(game, words):
    assert move_words(GameTree(game).end) == words


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_move_of_a_game_names_its_side_and_target(rules):
    *_, game = random_game(rules, 4, plies=70)
    for node in GameTree(game).line[1:]:
        words = move_words(node)
        assert words.startswith(node.parent.position.turn.title())
        assert node.move.target in words
    questions = Questions(Selection(LocalMatch(game)))
    asked = "last clocks status mine theirs attackers neighbours lines moves threats shift?"
    assert all(map(questions.typed, asked.split()))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Last", "Black's pawn goes from d7 to d5."),
        ("clocks", "There is no clock."),
        ("my knights", "White has the knights on b1 and g1."),
        ("Where are their  queens?", "Black has the queen on d8."),
        ("their n", "Black has the knights on b8 and g8."),
        ("kings", "White has the king on e1. Black has the king on e8."),
        (
            "attackers d5",
            "d5: black pawn. It is attacked by the white pawn on e4. "
            "It is defended by the black queen on d8.",
        ),
        ("neighbours a1", "Beside a1: b1: white knight. a2: white pawn. The rim is on two sides."),
        ("moves e4", "White pawn on e4. It can take the pawn on d5. It can go to e5."),
        ("threats", "Black could win the pawn on e4 with the pawn on d5."),
        (
            "lines a3",
            "From a3, a line leads through b3, c3, d3, e3, f3, g3 and h3 to the rim. Another leads "
            "through a4, a5 and a6 to the black pawn on a7, and the other way to the white pawn "
            "on a2.",
        ),
        ("moves z4", "The flat board has no tile z4."),
        *((move, None) for move in ("shift", "e4", "b3", "Nf3", "pass", "O-O", "b")),
    ],
)
def test_a_typed_question(question, answer):
    assert Questions(Selection(LocalMatch(played("e4 d5")))).typed(question) == answer


def test_the_lines_on_the_curved_board_are_a_rooks():
    game = played("", fen="4k3/8/8/8/8/8/8/3R3K w - - 0 1 curved")
    said = Questions(Selection(LocalMatch(game))).lines("d1").replace(",", " ").split()[2:]
    targets = {move.target for move in game.legal_moves() if move.origin == "d1"}
    assert {word for word in said if word[-1].isdigit() and word[0].isalpha()} == targets


def test_the_cursor_cuts_off_the_cursor_but_never_a_move(voice):
    voice.takes_time, announcer = True, Announcer()
    announcer.switch(on=True)
    announcer.say("e2")
    announcer.say("e3")
    announcer.announce("White moves")
    for tile in ("a1", "a2", "a3"):
        announcer.say(tile)
    announcer.announce("Black moves")
    announcer.advance(1)
    assert voice.lines == ["e2", "e3", "White moves", "a1", "Black moves"]
    announcer.advance(10)
    announcer.say("a4")
    assert voice.lines[5:] == ["a3", "a4"]
    assert voice.interruptions == [True, True, True, False, False, True, True]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Combo \u00d70", "Combo times 0"),
        ("Window size: 640 \u00d7 480", "Window size: 640 by 480"),
        ("8\u00d78", "8 by 8"),
        ("\u22121.5", "minus 1.5"),
        ("↑↓, or Alt+←", "Up Down, or Alt+Left"),
        ("e2→e4 · ✓Right", "e2 Right e4, Right"),
    ],
)
def test_a_symbol_is_a_word_of_its_own(voice, text, words):
    announcer = Announcer()
    announcer.switch(on=True)
    announcer.say(text)
    assert voice.lines == [words]


@pytest.mark.parametrize(
    ("words", "speak"),
    [
        ("", None),
        ("--speak play", "voice"),
        ("open --speak a.pgn", "voice"),
        ("play --speak PRINT", "print"),
    ],
)
def test_the_flag_goes_anywhere(words, speak):
    assert parse(words.split()).speak == speak
