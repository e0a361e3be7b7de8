"""Files as other programs and people write them: how they are read, and how they come back."""

import bz2
import gzip
import io
import zipfile

import pytest

from game.cli import main
from game.errors import UserError
from game.library import saved_games
from game.library.game_files import records_in
from game.match.pgn import match_from_record
from game.storage import text_files
from game.storage.text_files import read_file
from rules import Outcome, read_pgn, write_pgn, write_tree
from tests.trees import as_python_chess_reads
from tests.vectors import DATA, SAMPLES, needs_shared, played

FAULTS = DATA / "faults"
OWN_TAGS = {"CurrentPosition", "CWBVersion", "Ending"}
FEN = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"


def records(source):
    """Of a file among the faults, or of a text."""
    is_file = source.endswith((".pgn", ".epd"))
    return list(records_in(read_file(FAULTS / source).text if is_file else source))


def only(source):
    (record,) = records(source)
    return record


def sans(record):
    return " ".join(node.san for node in record.tree().line[1:])


@pytest.fixture
def cwb(capsys):
    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


# Moves


@pytest.mark.parametrize(
    ("source", "moves"),
    [
        ("printed-signs.pgn", "e4 e5 Bc4 Nf6 d3"),
        ("no-spaces.pgn", "e4 e5 Nf3 Nc6"),
        ("double-forfeit.pgn", ""),
        ("1.e4e52.Nf3Nc63.Bc4Bc54.0-0Nf65.d3O-O", "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O Nf6 d3 O-O"),
        ("1.e4d5 2.exd5Qxd5 3.Nc3Qe5+ 4.Be2", "e4 d5 exd5 Qxd5 Nc3 Qe5+ Be2"),
        ("1. e4, e5, 2. Nf3 +\u2212 Nc6∞ 3. Bb5!?⩲ TN", "e4 e5 Nf3 Nc6 Bb5"),
        ("1. e4\n1. e5\n2. Nf3\n2. ... Nc6", "e4 e5 Nf3 Nc6"),
        ("1. E4 D5 2. Exd5 C6 3. Dxc6", "e4 d5 exd5 c6 dxc6"),
        ("1. Italian game\n2024.05.01, round 3\n1. e4", "e4"),
        (f'[FEN "{FEN}"] 31. e4 Kd7 32. e5', "e4 Kd7 e5"),
        (f"FEN: {FEN}\n\n1. e4 Kd7\n2. e5", "e4 Kd7 e5"),
        (f"Start from {FEN}\n1. e4 Kd7", "e4 Kd7"),
        (f"White to play: {FEN}\n1. e4 Kd7", "e4 Kd7"),
        ("The e4 e5 openings\n1. Pe4 Pe5 2. Nf3N Nc6 3. Bb5!N", "e4 e5 Nf3 Nc6 Bb5"),
        ('[Result "0-0"] 1. e4 e5 0-0', "e4 e5"),
    ],
)
def test_moves_are_read(source, moves):
    assert (sans(only(source)), only(source).problem) == (moves, None)


@pytest.mark.parametrize(
    ("source", "plies", "said"),
    [
        ("german-pieces.pgn", 0, "'Sf3': Piece letters must be English"),
        ("french-knight.pgn", 2, "'Cxd5': Piece letters must be English"),
        ("1. c4 d5 2. Cxd5", 2, "English"),
        ("1. d4 e5 2. Dxe5", 2, "English"),
        ("1. e4 e5 2. Pf3", 2, "English"),
        ("1. Кf3 e5\n2. e4", 0, "English"),  # noqa: RUF001
        ("Sf3 Sf6\ne4 e5", 0, "English"),
        ("1. P-K4 P-K4\n2. e4", 0, "'P-K4' is not a move"),
        ("1. Nf9 d5\n2. e4", 0, "'Nf9'"),
        ("missing-move.pgn", 3, "The number 3. does not fit: it is Black's move 2"),
        ("1. Pf3 Pf6 2. Pc3", 0, "English"),
        ("1. 5254 5755 1-0", 0, "'5254' is not a move"),
        ("Moves: e4 e5\nNf3 Nc6 *", 0, "'Moves:' is not a move"),
        ("1 P-K4 P-K4\nd4 d5", 0, "'P-K4'"),
        ("> 1 c4 c5 2 Nc3 Nc6 1-0", 0, "'>'"),
        ("1. e4 e5\n\n2 Sf3 Sc6 3 Lb5 a6", 2, "English"),
        ("1. e4 e5 3... Nf6", 2, "number 3..."),
        ("1. e4 e5 2... a3", 2, "number 2..."),
        ("an unreadable line\n2. e4 e5", 0, "number 2."),
        ("1. e2e4 e7e5 2. d4d5", 2, "no piece on d4"),
    ],
)
def test_what_would_be_misread_is_named(source, plies, said):
    assert said in only(source).problem
    assert len(only(source).game.moves) == plies


def test_printed_signs_become_nags():
    line = only("printed-signs.pgn").tree().line[1:]
    assert [node.nags for node in line] == [(14,), (), (16,), (44,), ()]
    checks = only("1. e4 f5 2. Qh5+= g6 3. Qxg6++- hxg6-+").tree().line[3:]
    assert [node.nags for node in checks] == [(10,), (), (18,), (19,)]


@pytest.mark.parametrize(
    ("source", "games"),
    [
        ("two-without-results.pgn", ["e4 e5 Nf3 Nc6", "d4 d5 c4 a6"]),
        ("1. e4 e5\n1. d4 d5\n1.c4", ["e4 e5", "d4 d5", "c4"]),
        ("1. e4\n\n1. d4", ["e4", "d4"]),
        ('1. e4 e5\n\nThe return game\n1. d4\n\nAnother\n[Event "x"] 1. c4', ["e4 e5", "d4", "c4"]),
        ('[Site "a"]\n\n[Site "b"]\n1. e4', ["", "e4"]),
        (f"1. e4 e5\n{FEN}", ["e4 e5", ""]),
        (f"A title\n1. d4\n\n{FEN}\n1. e4\n{FEN}", ["d4", "e4", ""]),
    ],
)
def test_games_are_kept_apart(source, games):
    assert [(sans(each), each.problem) for each in records(source)] == [(g, None) for g in games]


# Endings


@pytest.mark.parametrize(
    ("source", "winner", "reason"),
    [
        ("resigned-by-name.pgn", "white", "resignation"),
        ("abandoned.pgn", "white", "abandoned"),
        ("board-signal.pgn", "white", "resignation"),
        ("short-draw.pgn", None, "agreement"),
        ("long-dash.pgn", "white", "resignation"),
        *((f"1. e4 {draw}", None, "agreement") for draw in ("½:½", "0.5-0.5", "1/2 - 1/2", "½")),
        *((f"1. e4 {win}", "black", "resignation") for win in ("0:1", "0 - 1", "0\u22121")),
        ("1. e4 f5 2. Qh5+1-0", "white", "resignation"),
        ("1.e4 e51-0", "white", "resignation"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\n1. Ra8# 1-0", "white", "checkmate"),
        ('[Result "+/-"] *', "white", "resignation"),
        ('[Termination "Time Lord won by resignation"] e4 1-0', "white", "resignation"),
        ('[Termination "Resigner won on time"] e4 1-0', "white", "timeout"),
        ('[Termination "On Time won - game abandoned"] e4 1-0', "white", "abandoned"),
        ('[Termination "Game drawn by timeout vs insufficient material"] e4 ½', None, "timeout"),
        ('[Termination "Time forfeit"] e4 0-1', "black", "timeout"),
        ('[Termination "Normal"] e4 0-1', "black", "resignation"),
        ('[Termination "Rules infraction"] e4 0-1', "black", "rules infraction"),
    ],
)
def test_endings(source, winner, reason):
    record = only(source)
    assert (record.game.outcome(), record.problem) == (Outcome(winner, reason), None)
    assert next(read_pgn(write_pgn(record.game))).game == record.game


def test_a_boards_signal_is_left_out_with_a_notice():
    record = only("board-signal.pgn")
    assert (len(record.game.moves), "Ke4" in record.notices[0]) == (6, True)
    assert only("1. e4 e5 2. Kd4 Ke5 0-1").game.outcome().winner == "black"
    assert "Ke4" in only("1. e4 e5 2. Ke4 Nc6 3. Nf3 1-0").problem


# Tags, clocks and positions


def test_a_backslash_in_a_tag():
    assert only("backslash-tag.pgn").tags["Site"] == "C:\\games\\"
    assert only('[Site "C:\\\\games\\\\"]\n*').tags["Site"] == "C:\\games\\"


def test_a_tag_after_a_path_on_the_same_line():
    assert only('[Site "C:\\games\\"][White "c"] *').tags == {"Site": "C:\\games\\", "White": "c"}


def test_a_result_and_a_remark_that_only_the_moves_have_are_kept():
    text = write_tree(only('[Result "?"]\n\n1. e4 e5 1-0\n\n{On time}\n').tree())
    assert text.endswith("1. e4 e5 1-0 {On time}\n")


def test_a_clock_in_minutes():
    match = match_from_record(only("bar-clock.pgn"))
    assert (match.clock.control, match.clock.times()) == ((300, 5), {"white": 298, "black": 295})


@pytest.mark.parametrize(
    ("line", "counters", "event"),
    [
        ("opcodes.epd", "7 12", "open game"),
        (f"{FEN} ;D1 6 ;D2 30", "0 1", None),
        (FEN[:-4] + ' c0 "a; b"; id "x";', "0 1", "x"),
        (FEN[:-4].replace("-", "\u2013") + " bm e4", "0 1", None),
    ],
)
def test_epd(line, counters, event):
    assert only(line).game.fen().endswith(f" - {counters}")
    assert only(line).tags.get("Event") == event
    assert only(line).comments[0]


# Bytes


@pytest.mark.parametrize("words", ["prize 50€", "é", "Ã©", "王", "Петров", "½ ±", "\U0001f600"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_misread(tmp_path, words, encoding):
    text = write_pgn(played("e4"), {"White": words})
    (path := tmp_path / "a.pgn").write_bytes(text.encode(encoding))
    assert read_file(path) == (text, "")
    assert saved_games.load(path).records[0].tags["White"] == words


def test_any_other_encoding_is_named_and_can_be_chosen(cwb):
    for name in ("stray-byte.pgn", "cyrillic-1251.pgn"):
        status, _, said = cwb("replay", FAULTS / name)
        assert (status, "cp1252" in said, "--encoding" in said) == (0, True, True)
    _, text, said = cwb("export", FAULTS / name, "--encoding", "CP1251")
    assert ("Петров" in text, said) == (True, "")
    for wrong, cause in (
        ("nonsense", "no encoding"),
        ("hex", "no encoding"),
        ("ascii", "not written"),
    ):
        assert cause in cwb("replay", FAULTS / name, "--encoding", wrong)[2]


def zipped(data, member="x/A.PGN"):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in {
            "__MACOSX/._a.pgn": b"\0\5",
            "read.me": b"1. a4",
            member: data,
        }.items():
            archive.writestr(name, part)
    return buffer.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, zipped])
def test_packed_files(tmp_path, pack):
    (path := tmp_path / "games").write_bytes(packed := pack("1. e4 {é} *".encode() + b" " * 2000))
    assert read_file(path).text.strip() == "1. e4 {é} *"
    path.write_bytes(pack(b" " * (text_files.MAX_BYTES + 1)))
    with pytest.raises(UserError, match="larger than the limit"):
        read_file(path)
    path.write_bytes(packed[: len(packed) // 2])
    with pytest.raises(UserError, match="Cannot unpack"):
        read_file(path)


# Export


def check_export(cwb, path):
    _, text, _ = cwb("export", path)
    before, after = map(as_python_chess_reads, (read_file(path).text, text))
    if path.name in ("ep.pgn", "err.pgn"):  # python-chess takes a detached result for a game
        before.pop()
    assert len(after) == len(before)
    for (tags, nodes), (new_tags, new_nodes) in zip(before, after, strict=True):
        assert {name: new_tags[name] for name in new_tags.keys() - OWN_TAGS} == tags
        assert new_nodes == nodes
    assert max(map(len, text.splitlines())) < 256
    return text


@pytest.mark.parametrize(
    "name",
    ["abandoned", "bar-clock", "board-signal", "euro-sign", "study", "two-periods"],
)
def test_a_file_comes_back_as_it_went_in(cwb, tmp_path, name):
    text = check_export(cwb, FAULTS / f"{name}.pgn")
    (again := tmp_path / "again.pgn").write_text(text, "utf-8")
    assert cwb("export", again)[1] == text


def test_the_last_comment_stays_after_the_result(cwb):
    assert cwb("export", FAULTS / "study.pgn")[1].split()[-4:] == ["*", "{After", "the", "result.}"]


@needs_shared
@pytest.mark.parametrize("path", SAMPLES, ids=lambda p: p.name)
def test_the_samples_come_back_as_they_went_in(cwb, path):
    check_export(cwb, path)
