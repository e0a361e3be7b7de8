"""Habits of other programs that are easy to misread, each with the right reading."""

import bz2
import codecs
import gzip
import io
import sys

import chess.pgn
import pytest

from game.computer import jobs
from game.computer.review import judge
from game.computer.turning_point import course_of
from game.errors import UserError
from game.storage.text_files import encoding_notice, read_file
from rules import Game, Outcome, RulesError, read_pgn, write_pgn, write_tree
from tests.game.test_real_files import FAULTS, FEN, cwb, only, records, sans, zipped  # noqa: F401

HEADER = '[Event "A"]\n[Site "S"]\n[White "Ann"]\n[Black "Bob"]\n[Result "*"]\n'
NEXT_GAME = '[Event "B"]\n\n1. d4 *\n'

# Tags that come twice


def test_a_fen_tag_that_comes_twice():
    record = only("duplicate-fen-tag.pgn")
    assert record.game.fen() == "8/8/3k4/2R5/8/8/4K3/8 w - - 3 3"
    assert (record.tags["Event"], record.notices) == ("Endings: Chapter 3", ())


@pytest.mark.parametrize("line_end", ["\n", "\n\n", " "])
@pytest.mark.parametrize(
    "again",
    [*HEADER.splitlines(), '[white "Ann"]', '[White "?"]', '\n[Site "S"]', HEADER, "\n" + HEADER],
)
def test_any_tag_may_come_twice(again, line_end):
    record = only(f"{HEADER}{again}\n1. e4 *".replace("\n", line_end))
    assert (sans(record), record.tags, record.notices) == ("e4", only(HEADER).tags, ())


@pytest.mark.parametrize("name", ["Event", "Site", "White"])
def test_of_two_values_the_last_is_taken_with_a_notice(name):
    record = only(f'{HEADER}[{name} "Other"]\n\n1. e4 *')
    assert (sans(record), record.tags[name]) == ("e4", "Other")
    assert f"the tag {name} is given twice. 'Other' was taken" in record.notices[0]


@pytest.mark.parametrize(
    "text",
    [
        HEADER + HEADER.replace("Ann", "Cy"),
        HEADER + "\n" + HEADER.replace('"A"', '"B"'),
        f'{HEADER}[FEN "{FEN}"]\n\n{HEADER}',
    ],
)
def test_a_game_with_no_moves_is_still_its_own(text):
    first, second = records(f"{text}\n1. Nf3 *")
    assert (sans(first), sans(second)) == ("", "Nf3")


# After the result


def test_remarks_after_results():
    found = records("remark-after-result.pgn")
    remarks = [("Black lost on time",), ("White lost the thread here.",), ("forfeit",)]
    assert [each.tree().closing_comments for each in found] == remarks
    assert [(each.comments[-1], each.problem) for each in found] == [(r, None) for (r,) in remarks]


@pytest.mark.parametrize("following", ["", f"\n\n{NEXT_GAME}"])
@pytest.mark.parametrize(
    ("after", "remarks"),
    [
        (" Black resigns", ["Black resigns"]),
        (" Black resigned, as 2. Qh5 wins", ["Black resigned, as 2. Qh5 wins"]),
        (" (time) {a pity}", ["time", "a pity"]),
        (" (2. Qh5 (2. Nf3) {wins})", ["2. Qh5 (2. Nf3) wins"]),
        (" (lost\non time)", ["lost on time"]),
        (" (never closed", ["(never closed"]),
        (" [forfeit]", ["[forfeit]"]),
        (" ; adjudicated", ["adjudicated"]),
        ("\n(forfeit)", ["forfeit"]),
        ("\nWhite wins on time", ["White wins on time"]),
        ("\n\n(forfeit)", ["forfeit"]),
        ("\n\n{one}\n\n{two}", ["one", "two"]),
        (".", []),
        (" 1-0", []),
        ("\n\n1-0", []),
    ],
)
def test_a_remark_stays_with_its_game(after, remarks, following):
    first, *others = records(f'[Event "A"]\n\n1. e4 e5 1-0{after}{following}')
    assert (list(first.tree().closing_comments), first.problem) == (remarks, None)
    assert [sans(each) for each in others] == ["d4"] * bool(following)
    assert list(only(write_tree(first.tree())).tree().closing_comments) == remarks


@pytest.mark.parametrize(
    "between",
    [" ", " (time) ", " Game two: ", "\nGame two\n", "\n\n{Opening words} ", "\n\nGame 2\n\n"],
)
def test_a_remark_never_swallows_the_next_game(between):
    found = records(f"1. e4 e5 1-0{between}1. d4 d5 0-1")
    assert [(sans(each), each.problem) for each in found] == [("e4 e5", None), ("d4 d5", None)]


# Move numbers


def test_a_wrong_number_is_only_a_notice():
    record = only("wrong-number.pgn")
    assert (len(record.game.moves), record.game.outcome().winner) == (8, "white")
    assert (record.problem, len(record.notices)) == (None, 1)
    assert "The number 4. does not fit: it is White's move 3" in record.notices[0]


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 e5 22. Nf3 Nc6 3. Bb5",
        "1. e4 e5 2. Nf3 Nc6 2. Bb5",
        "1. e4 e5 2. Nf3 {a} 3... Nc6 3. Bb5",
        "0. e4 e5 1. Nf3 Nc6 2. Bb5",
        "2. e4 e5 3. Nf3 (3. d4 3... d5) 3... Nc6 4. Bb5",
        "1. e4 e5 2. Nf3 (7. d4 d5 8. c4) Nc6 3. Bb5",
    ],
)
def test_each_slip_in_the_numbers_gets_one_notice(moves):
    record = only(f"{HEADER}\n{moves} *")
    assert (sans(record), record.problem, len(record.notices)) == ("e4 e5 Nf3 Nc6 Bb5", None, 1)
    assert not any(node.unplayed for node in record.tree().root.walk())


@pytest.mark.parametrize(
    ("moves", "plies"),
    [("1. e4 2. e5", 1), ("1. e4 e5 2... a3", 2), ("1. e4 e5 1. Nf3 2. a6", 3)],
)
def test_a_number_for_the_wrong_side_stops_the_game(moves, plies):
    record = only(f"{HEADER}\n{moves} *")
    assert (len(record.game.moves), "does not fit" in record.problem) == (plies, True)


# Null moves


@pytest.mark.parametrize(
    "null", ["--", "Z0", "z0", "0000", "@@@@", "<>", "null", "pass", "\u2013\u2013", "--!", "Z0?!"]
)
def test_null_moves_are_played_and_written_back(null):
    text = (FAULTS / "null-move.pgn").read_text().replace("--", null)
    tree = only(text).tree()
    ends = [node for node in tree.root.walk() if not node.children]
    assert [tree.game_at(node).outcome() for node in ends] == [Outcome("white", "checkmate")] * 2
    assert (only(text).problem, only(text).notices) == (None, ())
    written = write_tree(tree)
    theirs = chess.pgn.read_game(io.StringIO(written))
    assert (theirs.errors, theirs.end().board().fen()) == ([], tree.game.fen())
    assert write_tree(only(written).tree()) == written


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("standard", "1.-- e5 2.--"),
        ("curvature", "1. -- Shift 2. --"),
        ("three-check", "1. e4 -- 2. --"),
        ("collapse", "1. e4 -- 2. --"),
        ("chess-3d", "1. e2:1e4:1 -- 2. --"),
    ],
)
def test_only_a_file_can_pass(rules, moves):
    record = only(f'[Variant "{rules}"]\n{moves} *')
    game = record.game
    assert (record.problem, game.turn, game.position.move_number) == (None, "black", 2)
    assert only(write_pgn(game)).game == game
    for attempt in ("--", "Z0", "0000", "pass", game.moves[-1]):
        with pytest.raises(RulesError):
            game.play(attempt)


def test_a_null_move_is_not_judged():
    (verdict,) = judge(only("null-move.pgn").game, range(7, 8))
    assert (verdict.is_forced, verdict.mistake) == (True, None)


# Bytes


def test_a_bom_or_a_chosen_encoding_settles_it(cwb, tmp_path):  # noqa: F811
    marked = FAULTS / "bom-and-stray-byte.pgn"
    (bare := tmp_path / "bare.pgn").write_bytes(marked.read_bytes().removeprefix(codecs.BOM_UTF8))
    for arguments in ([marked], [marked, "--encoding", "utf-8"], [bare, "--encoding", "UTF8"]):
        status, text, said = cwb("export", *arguments)
        assert (status, "Réti" in text, "1. Nf3 {tr\ufffds bien} 1... d5" in text) == (0, 1, 1)
        assert ("has 1 byte that cannot be read" in said, "on line 4" in said) == (True, True)


@pytest.mark.parametrize(
    ("data", "encoding"),
    [
        ("1. e4 {Réti} *\n".encode("utf-16") + b"\n", ""),
        ("1. e4 {Réti} *\n".encode("cp1252") + b"\x81", "cp1252"),
        ("1. e4 {Réti} *\n王".encode("utf-8-sig")[:-1], ""),
    ],
)
def test_a_stray_byte_in_any_encoding(tmp_path, data, encoding):
    (path := tmp_path / "a.pgn").write_bytes(data)
    read = read_file(path, encoding)
    assert read.text == "1. e4 {Réti} *\n\ufffd"
    assert "on line 2" in encoding_notice(path, read)


def test_an_empty_file_gets_one_message(cwb, tmp_path, caplog):  # noqa: F811
    (path := tmp_path / "a.pgn").touch()
    assert cwb("replay", path) == (1, "", "cwb: There is no game or position in it.\n")
    assert not caplog.records


def test_a_python_without_bz2_says_so(tmp_path, monkeypatch):
    (path := tmp_path / "a.bz2").write_bytes(bz2.compress(b"1. e4"))
    monkeypatch.setitem(sys.modules, "bz2", None)
    with pytest.raises(UserError, match="lacks bz2"):
        read_file(path)


# Chess960


@pytest.mark.parametrize("shredder", [False, True])
def test_every_chess960_start_but_the_orthodox_ones_is_refused(shredder):
    for number in range(960):
        board = chess.Board.from_chess960_pos(number)
        fen = board.shredder_fen() if shredder else board.fen()
        if board.has_chess960_castling_rights():
            with pytest.raises(RulesError, match="Chess960"):
                Game.start("standard", fen)
        else:
            assert Game.start("standard", fen).fen() == board.fen()


@pytest.mark.parametrize(
    "source",
    [
        "chess960-no-variant-tag.pgn",
        "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w KQkq - 0 9",
        "6k1/8/8/8/8/8/8/1R3K2 w B - 0 30",
        "6k1/8/8/8/8/8/8/1R3K2 w Q - 0 30\n30. O-O-O",
        '[Variant "fischerandom"] 1. e4',
    ],
)
def test_chess960_is_named(source):
    assert "Chess960" in only(source).problem


def test_rights_that_are_only_stale_are_still_dropped():
    stale = "r4rk1/pppppppp/8/8/8/8/PPPPPPPP/R3KR2 w KQkq - 0 9"
    assert Game.start("standard", stale).fen() == stale.replace("KQkq", "Q")


def test_a_chess960_start_that_an_earlier_version_saved_still_opens():
    text = (FAULTS / "chess960-no-variant-tag.pgn").read_text().replace("O-O O-O", "e4")
    (record,) = read_pgn(f'[CWBVersion "1"]\n{text}')
    assert (sans(record), record.problem) == ("Ng3 Ng6 e4", None)


# Lichess's puzzles

PUZZLES = (FAULTS / "lichess-puzzles.csv").read_text()
MATES = (
    "4R1k1/5ppp/8/8/8/8/3r1PPP/6K1 b - - 2 26\n"
    "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3\n"
)


def packed_as_lichess_does(data):
    zstd = pytest.importorskip(
        "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    )
    return b"\x50\x2a\x4d\x18\x04\0\0\0\0\0\0\0" + zstd.compress(data)


@pytest.mark.parametrize(
    "pack",
    [
        bytes,
        gzip.compress,
        bz2.compress,
        packed_as_lichess_does,
        lambda data: zipped(data, "p.csv"),
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        PUZZLES,
        PUZZLES.partition("\n")[2],
        "\ufeffMy puzzles\r\n\r\n" + PUZZLES.replace(",", ";").replace("\n", "\r\n") + ";;;;\r\n",
        "\n".join('"' + line.replace(",", '"\t"') + '"' for line in PUZZLES.splitlines()),
        "\n".join(",".join(line.split(",")[::-1]) for line in PUZZLES.splitlines()),
        PUZZLES.partition("\n")[2].replace("-", "\u2013"),
        "```\n" + PUZZLES.replace("mateIn1 backRankMate", '"one\ntwo"') + "Total,,,1100\n```",
    ],
    ids=["header", "none", "spreadsheet", "quoted", "reversed", "long dashes", "other lines"],
)
def test_lichess_puzzles(cwb, tmp_path, text, pack):  # noqa: F811
    (path := tmp_path / "puzzles").write_bytes(pack(text.encode()))
    assert cwb("replay", path) == (0, MATES, "")


def test_a_puzzle_keeps_its_name_and_a_bad_row_spares_the_rest():
    first, second = records(PUZZLES.replace("d8d2", "d8a1"))
    assert "move 25... 'd8a1'" in first.problem
    assert (second.game.rules, sans(second)) == ("standard", "g4 Qh4#")
    assert (second.tags["Event"], second.tags["PuzzleRating"]) == ("Puzzle aaaa2", "500")


# Draws that nobody claimed

PAST_REPETITION = (
    '[FEN "8/8/4k3/8/8/r7/4K3/7R w - - 0 1"]\n'
    + "Rh4 Ra2+ Ke3 Ra3+ Ke2 Ra2+ Ke3 Ra3+ Ke2 Ra2+ Ke3 Ra3+ Ke4 Ra4+ Ke3 Rxh4 0-1"
)


@pytest.mark.parametrize(("source", "ply"), [("review-past-fifty.pgn", 7), (PAST_REPETITION, 13)])
def test_a_blunder_after_an_unclaimed_draw(source, ply):
    game = only(source).game
    assert game.rewound(ply - 1).outcome().winner is None
    (verdict,) = judge(game, range(ply - 1, ply))
    assert (verdict.mistake.name, verdict.mistake.ply) == ("blunder", ply)
    assert verdict.mistake.refutation.moves[0] == game.moves[ply]
    before, after = (jobs.analyse_at(game, each, 0.3) for each in (ply - 1, ply))
    assert (abs(before.score) < 100, after.score < -300, after.sans[0]) == (True, True, "Ra4+")
    assert course_of(game).turning_point >= ply


def test_a_draw_that_ended_the_game_still_counts():
    game = Game.start("standard", "4k3/8/8/8/8/8/8/Q3K3 w - - 99 90").play("Qa2")
    assert jobs.analyse_at(game, 1, 0.1) == jobs.PositionAnalysis(0, (), ())


# The flag


@pytest.mark.parametrize(
    ("fen", "loser", "winner"),
    [
        ((FAULTS / "flag-forced-capture.fen").read_text(), "black", None),
        ("7k/6Q1/8/8/8/8/P7/K7 b - - 0 1", "black", "white"),  # a pawn is left
        ("7k/7Q/8/8/8/8/8/K7 b - - 0 1", "black", None),
        ("7k/6R1/8/8/8/8/8/K7 b - - 0 1", "black", None),  # or it is stalemate
        ("6k1/6R1/8/8/8/8/8/K7 b - - 0 1", "black", "white"),  # the king may step aside
        ("7r/2p5/7k/8/8/8/1R4PP/r5QK w - - 0 1", "white", "black"),
        ("4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - - 0 1", "white", None),  # no king gets through
        ("4k3/8/8/p2p4/P2P4/8/8/4K3 w - - 0 1", "white", "black"),
        (chess.STARTING_FEN, "white", "black"),
    ],
)
def test_the_flag_loses_only_if_mate_is_possible(fen, loser, winner):
    assert Game.start("standard", fen).time_out(loser).outcome() == Outcome(winner, "timeout")


# Floods


@pytest.mark.parametrize(
    ("flood", "count", "said"),
    [
        ("()", 300_001, "more than 600,000 moves, comments, signs and brackets"),
        ("(())", 200_000, "more than 600,000"),
        ("{}", 600_001, "more than 600,000"),
        ("$1 ", 600_001, "more than 600,000"),
        ("{" + "word " * 2000 + "}", 501, "more than 5,000,000 characters"),
        ('[Tag "a"]\n', 1001, "more than 1,000 tags"),
    ],
    ids=lambda value: str(value)[:10],
)
def test_a_flood_is_refused_and_spares_the_other_games(flood, count, said):
    flooded, other = records(f"{HEADER}{flood * count}1. e4 *\n\n{NEXT_GAME}")
    assert (flooded.game, said in flooded.problem, sans(other)) == (None, True, "d4")


@pytest.mark.parametrize(
    ("item", "count", "said"),
    [
        ("1. e4 *\n", 250_001, "at most 250,000 games"),
        (f"{FEN}\n", 250_001, "at most 250,000 positions"),
        (f"a,{FEN},e2e4\n", 250_001, "at most 250,000 puzzles"),
        ("Dear diary\n", 20_001, "more than 20,000 lines in a row"),
    ],
)
def test_too_long_a_file_is_refused_before_any_game_is_printed(cwb, tmp_path, item, count, said):  # noqa: F811
    (path := tmp_path / "a.pgn").write_text(item * count)
    status, text, problem = cwb("replay", path)
    assert (status, text, said in problem) == (1, "", True)


def test_variations_of_a_game_with_no_moves_stay_variations():
    text = write_tree(only(f"{HEADER}\n(1. e4 e5) (1. d4) *").tree())
    assert text.endswith("\n(1. e4 1... e5) (1. d4) *\n")
    assert [node.san for node in only(text).tree().root.children] == ["e4", "d4"]


@pytest.mark.parametrize("written", ["z0", "Z0", "z0!?"])
def test_a_pawns_move_to_z0_is_not_a_null_move(written):
    record = only(f'[Variant "curvature"]\n\n1. e4 Shift 2. {written} b6 3. d5 *')
    assert ([str(each) for each in record.game.moves[2::2]], record.problem) == (
        ["e4z0", "z0d5"],
        None,
    )


@pytest.mark.parametrize("remark", ["Black lost on time.", "Black resigned in view of 3. Bb5."])
@pytest.mark.parametrize("following", ["", ' \n\n[Event "B"]\n\n1. d4 *'])
def test_a_sentence_after_a_blank_line_is_a_remark(remark, following):
    first, *rest = read_pgn(f"1. e4 e5 2. Nf3 Nc6 1-0\n\n{remark}{following}")
    assert (first.tree().closing_comments, len(rest)) == ((remark,), bool(following))


def test_a_forfeit_is_not_merged_with_an_unfinished_game_of_the_same_players():
    tags = '[Event "Match"]\n[White "Ann"]\n[Black "Bob"]\n[Result "{}"]\n\n'
    found = read_pgn(tags.format("1-0") + tags.format("*") + "1. e4 *")
    assert [(each.tags["Result"], len(each.game.moves)) for each in found] == [("1-0", 0), ("*", 1)]
