import random

import pytest

from rules import Game, RulesError
from tests.sampling import sample
from tests.vectors import played, random_game

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
BOTH_TAKE_C4 = "4k3/8/8/8/2p5/1P6/8/4KB2 w - - 0 1"
CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTES = "k7/4P3/8/8/8/8/8/4K3 w - - 0 1"
KINGS = "4k3/8/8/8/8/8/8/4K3 w - - 0 1"


@pytest.mark.parametrize(
    ("fen", "typings", "move"),
    [
        (START, ["e4", "E4", "e2-e4", "E2E4", " e2 e4\r\n", "Pe4", "1. e4!?", "\ufeffe4"], "e2e4"),
        (START, ["Nf3", "nf3", "NF3", "Ngf3", "Ng1-f3", "♘f3", "g1\u2013f3"], "g1f3"),
        (START, ["b4", "B4", "B2B4"], "b2b4"),
        (START, ["shift", "Shift", " SHIFT "], "shift"),
        (BOTH_TAKE_C4, ["bxc4", "bc4", "b3xc4"], "b3c4"),
        (BOTH_TAKE_C4, ["Bxc4", "Bc4", "f1:c4"], "f1c4"),
        (BOTH_TAKE_C4, ["be2", "BE2"], "f1e2"),
        (CASTLES, ["O-O", "0-0", "oo", "e1g1", "O\u2013O"], "e1g1"),
        (CASTLES, ["O-O-O", "0-0-0+", "e1c1"], "e1c1"),
        (PROMOTES, ["e8=N", "e8n", "e7e8N", "e8(N)"], "e7e8n"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", ["exd6", "exd6 e.p.", "exd6ep", "ed6"], "e5d6"),
        (START + " curved 0 - -", ["Qz27", "qz27", "D1Z27", "Qd1z27"], "d1z27"),
    ],
)
def test_moves_are_read_as_people_type_them(fen, typings, move):
    game = Game.start(fen=fen)
    assert {str(game.play(text).moves[-1]) for text in typings} == {move}


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        (BOTH_TAKE_C4, "BXC4", "ambiguous: it could be Bxc4 or bxc4"),
        ("4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1", "Nd2", "ambiguous: it could be Nbd2 or Nfd2"),
        ("4k3/8/8/8/2p5/1P6/8/4K3 w - - 0 1", "Bxc4", "no white bishop"),
        ("4k3/8/8/8/8/8/3B4/4K3 w - - 0 1", "b2b4", "no piece on b2"),
        (PROMOTES, "e8", "must promote"),
        (PROMOTES, "e8=K", "must promote"),
        (START, "e4=Q", "does not promote"),
        (START, "", "not a move"),
        (START, "e" * 1000, "at most 200"),
    ],
)
def test_doubtful_moves_are_refused_with_the_cause(fen, text, cause):
    with pytest.raises(RulesError, match=cause):
        Game.start(fen=fen).play(text)


@pytest.mark.parametrize(
    ("loose", "clean"),
    [
        ("\ufeff  " + START.replace(" ", " \t") + "\r\n\r\n", START),
        (START.removesuffix(" 0 1"), START),
        (START.replace("0 1", "0 0").replace(" w ", " W "), START),
        (START + " flat 0 - -", START),
        (CASTLES.replace("KQkq", "HAha"), CASTLES),
        ("4k3/8/8/8/8/8/8/4K3 w KQkq e6 0 1", KINGS),
        ("4k3/8/8/8/8/8/8/4K3 w", KINGS),
        (CASTLES + " Curved", CASTLES.replace("KQkq", "-") + " curved 0 - -"),
        (KINGS[:-4] + " curved 1 pZ12, Rz4 Z12 > F7", KINGS + " curved 1 Rz4,pz12 z12>f7"),
    ],
)
def test_loose_positions_are_accepted(loose, clean):
    assert Game.start(fen=loose).fen() == clean


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "empty"),
        ("8/8/8 w", "8 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w", "Rank 1 has 9"),
        ("4k3/8/8/8/8/8/8/4X3 w", "'X' on rank 1"),
        ("4k3/8/8/8/8/8/8/4K3", "whose turn"),
        ("4k3/8/8/8/8/8/8/8 w", "White needs one king and has none"),
        ("kk6/8/8/8/8/8/8/4K3 w", "Black needs one king and has 2"),
        ("4k3/8/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w - - 0 1 flat 0 Qz4 -", "33 pieces"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "Black is in check from the white rook on e1"),
        ("4k3/8/8/8/8/8/8/P3K3 w", "pawn cannot stand on a1"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1 curved", "a8 would have promoted"),
        (KINGS + " curved 0 Pz9 z9>rim", "z9 would have promoted"),
        (KINGS + " curved 0 Pz0 -", "z0 needs a heading"),
        (KINGS + " curved 0 Pz0 z0>a1", "can face"),
        (KINGS + " curved 0 - e4>z0", "no pawn stands there"),
        (KINGS + " curved 0 Rz4,Nz4 -", "Two pieces stand on z4"),
        (KINGS + " curved 0 Re4 -", "not a piece on an extra tile"),
        (KINGS + " curved 3", "lock is 0, 1 or 2"),
        (KINGS + " bent", "flat or curved"),
        ("4k3/8/8/8/8/8/8/8 w - - 0 1 flat 0 Kz4 -", "cannot be flat with the white king on z4"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"),
        ("8" * 5000, "at most 2000"),
    ],
)
def test_bad_positions_are_refused_with_the_cause(fen, cause):
    with pytest.raises(RulesError, match=cause):
        Game.start(fen=fen)


def test_a_triple_check_is_a_legal_position():
    game = Game.start(fen="4k3/8/3N4/1B6/8/8/8/K3R3 b - - 0 1 flat 2 - -")
    assert sorted(map(str, game.legal_moves())) == ["e8d8", "e8f8"]


def mutated(rng, text):
    signs = list(text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(signs) + 1)
        signs[at : at + rng.randint(0, 2)] = rng.choice([*"KkPpz0189/ ,->=xb\0²٣\ud800", ""])
    return "".join(signs)


@pytest.mark.parametrize("rules", ["curvature", "standard"])
def test_damaged_text_raises_only_rules_errors(rules):
    rng, accepted = random.Random(1), 0
    for game in sample(random_game(rules, seed=2), 0.4, lambda each: each.position.geometry.name):
        for move in game.legal_moves()[:12]:
            try:
                played(mutated(rng, game.san(move)), rules, game.fen())
                accepted += 1
            except RulesError:
                pass
            try:
                loaded = Game.start(rules, fen=mutated(rng, game.fen()))
            except RulesError:
                continue
            assert Game.start(rules, fen=loaded.fen()).legal_moves() == loaded.legal_moves()
    assert accepted
