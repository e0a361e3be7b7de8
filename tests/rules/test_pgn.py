import io
import random

import chess.pgn
import pytest

from game.storage.text_files import read_file
from rules import Game, Outcome, RulesError, read_pgn, write_pgn
from rules.catalogue import RULE_SETS
from tests.vectors import SAMPLES, needs_shared, played, random_game

CLEAN = '[Event "A"]\n[White "B"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O *\n'
EXPECTED = played("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", "standard")


def only(text):
    (record,) = read_pgn(text)
    return record


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize(
    "end",
    [lambda g: g, lambda g: g.resign("white"), lambda g: g.time_out("black"), Game.agree_draw],
)
def test_games_round_trip(rules, end):
    *_, middle, last = list(random_game(rules, 3, plies=60))[::30]
    moves = " ".join(map(str, last.moves[len(middle.moves) :]))
    for game in (end(last), end(played(moves, rules, middle.fen()).undo())):
        record = only(write_pgn(game))
        assert (record.game, record.problem) == (game, None)
        assert record.tags.get("Variant") == (None if rules == "standard" else rules)


def test_a_drawn_time_out_round_trips():
    game = Game.start("standard", "4k3/8/8/8/8/8/8/Q3K3 b - - 0 9").time_out("white")
    assert only(write_pgn(game)).game.outcome() == Outcome(None, "timeout")


@pytest.mark.parametrize(
    "name",
    [
        'O"Neil',
        'x"] [Result "1-0',
        "C:\\",
        "a/b\\\\c",
        "{[(;%*",
        "“Zoë”] 王",
        'a\n[Event "b"]\r1. d4',
    ],
)
def test_names_and_comments_stay_text(name):
    text = write_pgn(EXPECTED, {"White": name}, [name + "}", name])
    record, one_line = only(text), name.replace("\n", " ").replace("\r", " ")
    assert (record.game, record.problem, record.tags["White"]) == (EXPECTED, None, one_line)
    assert record.comments[:3] == (one_line + ")", one_line, "")
    assert chess.pgn.read_game(io.StringIO(text)).end().board().fen() == EXPECTED.fen()


@pytest.mark.parametrize("seed", range(5))
def test_python_chess_reads_what_we_write(seed):
    *_, game = random_game("standard", seed, plies=200)
    theirs = chess.pgn.read_game(io.StringIO(write_pgn(game, comments=["a", "b", "", "c"])))
    assert (theirs.errors, theirs.end().board().fen()) == ([], game.fen())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n  ").replace(". ", " .\u00a0"),
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.replace('"A"', "“A”"),
        "My best games, 1-0 (B90)\n=====\n\n" + CLEAN,
        "Italian game\n" + CLEAN.split("\n\n")[1],
        "; a remark\n{another}\n" + CLEAN + "{the end}",
        "% skipped\n" + CLEAN.replace("3.", "\n% e5 {\n3."),
        '[Variant "From Position"][FEN "' + Game.start().fen()[:-1] + '0"] 0. ' + CLEAN[-38:],
        "e2e4 e7-e5 g1f3 b8c6 f1c4 f8c5 e1g1",
        "1.e4 1...e5 2.Nf3!? $1 Nc6 +- 3 Bc4 (3. Bb5 {1-0 )} (3. -- 1-0) a6) 3…Bc5 ; Be7\n4.0-0",
    ],
)
def test_a_game_is_read_however_it_was_saved(text):
    assert (only(text).game, only(text).problem) == (EXPECTED, None)


def test_comments_and_variations_are_kept():
    record = only("{Start} 1. e4! {Best\nby test} (1. d4 {[%clk 0:01:00] Solid}) e5 $2 *")
    assert record.comments == ("Start", "! Best by test (1. d4 Solid )", "?")


def test_a_record_goes_on_past_an_automatic_draw():
    game = only("Nf3 Nf6 Ng1 Ng8 " * 3 + "e4").game
    assert (len(game.moves), game.outcome()) == (13, None)


@pytest.mark.parametrize(
    ("moves", "plies", "problem"),
    [
        ("1. e4 e5 2. Ke3 Nc6", 2, "Game 2, move 2. 'Ke3': The king on e1 cannot reach e3"),
        ("1. d4 a6 2. Nf3 a5 3. Nd2", 4, "ambiguous: it could be Nbd2 or Nfd2"),
        ("1. e4 f5 2. Qh5+ -- 3. Qxe8", 3, "move 2... '--': A null move cannot answer a check"),
        ("1. e4 banana e5", 1, "'banana' is not a move"),
        ("1. e4 Shift", 1, "no 'shift' move"),
        ("1. f3 e5 2. g4 Qh4 3. a3", 4, "already over"),
        ("1. f3 e5 2. g4 Qh4 1-0", 4, "result is 1-0, but it ends in checkmate"),
        ('[Result "0-1"] 1. e4 1-0', 1, "two results"),
        ("1. e4 {oops e5", 1, "comment is never closed"),
        ("1. e4 (1. d4 e5", 1, "variation is never closed"),
        ("1. e4 ) e5", 1, "never opened"),
        ("[Site nowhere]\n1. e4", 1, "not a well-formed tag"),
        ("[FEN 8/8]\n1. e4", None, "not a well-formed tag"),
        ('[FEN "8/8 w"] 1. e4', None, "8 ranks"),
        ('[Variant "Chess960"] 1. e4', None, "variant 'Chess960'"),
        ('[Options "wrap=false"] 1. e4', None, "no option 'wrap'"),
        ('[CWBVersion "2"] 1. e4', None, "later version"),
        ("1. e4 " + "(" * 101, None, "more than 100 deep"),
        ("Nf3 Nf6 Ng1 Ng8 " * 2501, None, "more than 10,000 plies"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_fault_is_named_and_spares_the_other_games(moves, plies, problem):
    first, faulty, last = read_pgn(f'{CLEAN}\n[Event "Faulty"]\n{moves}\n\n{CLEAN}')
    assert problem in faulty.problem
    assert (faulty.game and len(faulty.game.moves)) == plies
    assert first.game == last.game == EXPECTED


def test_prose_with_no_game_is_reported():
    assert "not a move" in only("no chess 1-0 here\n" * 100).problem
    assert "'Dear' is not a move" in only("Dear diary,\nno chess today.").problem


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(RulesError, match="at most 50,000,000"):
        read_pgn(" " * 50_000_001)


def test_listing_games_plays_no_moves(monkeypatch):
    monkeypatch.delattr(Game, "start")
    assert sum(record.tags["Event"] == "A" for record in read_pgn(CLEAN * 10_000)) == 10_000


@pytest.mark.parametrize("rules", ["curvature", "standard"])
def test_damaged_pgn_never_raises(rules):
    rng, whole, tries = random.Random(4), 0, 100
    *_, game = random_game(rules, 1, plies=14)
    text = write_pgn(game.resign("white"), comments=["a", "b (c)"]) * 2
    for _ in range(tries):
        signs = list(text)
        for _ in range(rng.randint(1, 5)):
            at = rng.randrange(len(signs))
            signs[at : at + rng.choice([0, 1, 1, 30])] = rng.choice(
                [*'[]{}()"\\;%$*.-01 \nzQ\0²\ud800', ""]
            )
        for record in read_pgn("".join(signs)):
            assert record.game or record.problem
            if record.game:
                assert (
                    only(write_pgn(record.game, record.tags, record.comments)).game == record.game
                )
                whole += not record.problem
    assert whole > tries / 6


@needs_shared
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_samples_end_where_python_chess_says(path):
    text = read_file(path).text
    ours, stream = list(read_pgn(text)), io.StringIO(text.replace("\r\n", "\n"))
    theirs = list(iter(lambda: chess.pgn.read_game(stream), None))
    detached_result = path.name in ("ep.pgn", "err.pgn")
    assert len(ours) == len(theirs) - detached_result
    for record, reference in zip(ours, theirs, strict=False):
        if (variant := reference.headers.get("Variant", "Standard")) != "Standard":
            assert (record.game, variant in record.problem) == (None, True)
            continue
        board, moves = reference.board(), list(reference.mainline_moves())
        for move in moves:
            board.push(move)
        assert record.game.fen() == board.fen()
        assert bool(record.problem) == bool(reference.errors)
