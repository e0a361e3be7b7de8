import doctest
import re
import shutil
import subprocess
import sys
import tomllib

import rules
from game.ui.commands import BINDINGS
from rules import read_pgn
from tests.vectors import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_the_library_examples_run():
    result = doctest.testfile(
        str(ROOT / "docs" / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted > 0) == (0, True)


def test_rules_exports_only_what_its_page_describes():
    assert [name for name in rules.__all__ if f"`{name}" not in page("library.md")] == []


def test_the_table_of_packages_has_the_layers_that_are_enforced():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    whole, client = (each["layers"] for each in project["tool"]["importlinter"]["contracts"][:2])
    rows = re.findall(r"^\| (`[a-z.`, ]+`) \|", page("architecture.md"), re.M)
    assert [row.replace("`", "").replace(",", " |") for row in rows] == [*client, whole[-1]]


def test_the_example_of_a_test_passes(launch):
    names = {}
    exec(re.search(r"```python\n(.*?)```", page("testing.md"), re.S)[1], names)
    names["test_a_move_can_be_taken_back"](launch)


def test_the_saved_game_example_opens():
    example = re.search(r"```\n(\[Event.*?)```", page("files.md"), re.S)
    (record,) = read_pgn(example[1])
    assert record.game.fen() == record.tags["CurrentPosition"]


def test_every_letter_key_is_in_the_manual():
    listed = " ".join(re.findall(r"^\| (.*?) \|", page("playing.md"), re.M))
    letters = {key for each in BINDINGS if each.help for key in each.keys if key[-1].isupper()}
    assert letters <= set(re.split("[ ,]+", listed))


def test_every_link_leads_to_a_file_and_a_heading():
    for path in PAGES:
        for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", path.read_text("utf-8")):
            target = path.parent / name if name else path
            assert target.is_file(), (path.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.M)
                assert anchor in (re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings)


USE_THE_NEW_THINGS = """
from game.cli import main
from game.computer.reasons.line import Line
from game.computer.reasons.merits import merits
from game.event.exports import as_csv
from rules import Game, RulesError, read_pgn, write_pgn
from tests.events import gathered, played_out
from tests.player import Player
from tests.tools.merit_claims import MeritClaims

player = Player(None, theme="midnight-green").start("e4")
assert player.picture().get_at((0, 0))[:3] == (4, 20, 16)
player.press("z")
assert player.moves == ""
player.start(rules="tunnel", black="2", rest="on", checks=3, hill="on", fall="on")
for move in ("a3", "shift"):
    player.play(move)
    player.until(lambda: player.game.turn == "white")
player.press("f1")
player.see("must sit out")
player.press("escape")
player.start("e4 e5 shift").press("v")
player.settle()
assert player.board.layout.name == "lens"
assert [board.view.layout.name for board in player.screen.boards.small] == ["disk", "grid"]
player.click("d7", "d6")
assert player.moves.endswith("d7d6")
player.shell.go_to(None)
player.click("New game", "Tunnel", "Options")
assert player.top.form.find("Resting pieces").value == "off"
player.shell.go_to(None)
player.open("First capture")
player.play("e4 d5 exd5")
player.see("Black lost the first piece.")
player.shell.go_to(None)
player.open("Players")
player.click("Edit", "ring", "Save")
assert player.shell.profile.emblem == "ring"
player.close()

heading, *rows = (row.split(",") for row in as_csv(played_out(gathered(3))).splitlines())
assert [row[heading.index("Games with Black")] for row in rows] == ["1"] * 3

game = Game.start("standard", "4k3/8/8/8/8/8/8/R3K2R w - - 0 1")
for move, connects in (("Ke2", True), ("Kd1", False)):
    after = game.play(move)
    words = [each.words for each in merits(Line(game, after.positions, after.moves, 0))]
    assert ("connects the rooks" in words) == connects
    assert MeritClaims(game, after.moves[0]).verdict("connects the rooks") == connects

for rules in ("standard", "tunnel"):
    game = Game.start(rules, options={"rest": "on", "checks": 3})
    game = game.play("e4").play("f6").play("Qh5+").play("g6")
    assert game.fen().endswith(" +1+0 rest:h5,g6")
    assert Game.start(rules, game.fen(), game.options).position == game.position
    assert next(read_pgn(write_pgn(game))).game == game
    try:
        raise AssertionError(game.play("Qxg6"))
    except RulesError as refusal:
        assert str(refusal) == "The piece on h5 is resting."

# The knight is resting, so the rook takes the queen, by way of the seam.
fen = "8/2k5/8/8/8/6N1/3K4/RB5q w - - 0 1 curved 2 - - rest:g3,"
main(["best", "--rules", "tunnel", "--option", "rest=on", "--fen", fen, "--seconds", "0.5"])
"""


def test_every_example_of_an_extension_works_as_the_manual_says(tmp_path):
    for folder in ("game", "rules", "sprites", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def example(heading, number=0):
        section = page("extending.md").split(f"\n## {heading}\n")[1]
        return re.findall(r"```\w+\n(.*?)```", section, re.S)[number]

    def add(name, before, text):
        source = (tmp_path / name).read_text("utf-8")
        assert source.count(before) == 1
        (tmp_path / name).write_text(source.replace(before, text + before), "utf-8")

    (tmp_path / "rules/modifiers/rest.py").write_text(example("A modifier"), "utf-8")
    add("rules/modifiers/__init__.py", "from rules.options", example("A modifier", 1))
    add("rules/modifiers/__init__.py", ")\n\n\ndef chosen", "Rest,")
    (tmp_path / "rules/worlds/tunnel.py").write_text(example("A board"), "utf-8")
    add("rules/catalogue.py", "from rules.words", example("A board", 1))
    add("rules/catalogue.py", "    STANDARD,", "TUNNEL,")
    (tmp_path / "game/board/layout/lens.py").write_text(example("A layout"), "utf-8")
    add("game/board/layout/registry.py", "atlas, disk", "lens, ")
    add("game/board/layout/registry.py", ")\n_KINDS", example("A layout", 1))
    (tmp_path / "game/modes/first_capture.py").write_text(example("A mode"), "utf-8")
    new_import = "from game.modes.first_capture import FirstCapture\n"
    add("game/screens/title/menu.py", "from game.modes.mode ", new_import)
    add("game/screens/title/menu.py", '"Set up"', example("A mode", 1))
    add("game/ui/theme.py", "def mix", "from dataclasses import replace\n" + example("A theme"))
    add("game/ui/commands.py", 'Binding({"F11"', example("A key") + ",")
    (tmp_path / "sprites/players/ring.svg").write_text(example("A player's emblem"), "utf-8")
    add("game/profiles/profile.py", '"gem"', '"ring", ')
    add("game/event/tie_breaks.py", "TIE_BREAKS:", example("A tie-break"))
    add("game/event/tie_breaks.py", "HEAD_TO_HEAD, ", "WITH_BLACK, ")
    new_import = "from game.computer.reasons.merits.survey import Survey\n"
    pieces = "game/computer/reasons/merits/pieces.py"
    add(pieces, "FINDERS", new_import + example("A reason for a hint"))
    add(pieces, "_placement, ", "_rooks, ")
    add("tests/tools/merit_claims.py", "    def says_develops", example("A reason for a hint", 1))
    run = [sys.executable, "-c", USE_THE_NEW_THINGS]
    result = subprocess.run(run, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert result.stdout.split()[-1] == "a1h1"
