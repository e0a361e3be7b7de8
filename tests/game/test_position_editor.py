"""Making a board: its holes, its world and options, its armies, and what is refused."""

import pytest

from game.interaction.position_editor import PositionEditor, playable
from rules import Game, RulesError
from rules.catalogue import RULE_SETS
from rules.draft import HOLE
from rules.position import Piece

SMALL = "8/8/2rk4/8/8/3KR3/8/8 w - - 0 1"
RANKS_4_AND_5 = " ".join(file + rank for file in "abcdefgh" for rank in "45")


def editing(rules, fen=None, holes="", **options):
    editor = PositionEditor(Game.start(rules, fen, options))
    editor.tool = HOLE
    for tile in holes.split():
        editor.use_tool(tile)
    return editor


def test_a_hole_takes_its_piece_and_castling_and_can_be_filled():
    editor = editing("curvature", holes="a2 z0 d4 d4")
    assert editor.checked.options == {"holes": "a2+z0"}
    assert editor.draft.fen() == editor.checked.fen()
    assert editor.checked.fen().endswith("/1PPPPPPP/RNBQKBNR w - - 0 1")
    editor.move("b2", "a2")
    assert "b2" in editor.draft.pieces()
    editor.use_tool("z0")
    editor.tool = Piece("white", "pawn")
    editor.use_tool("a2")
    assert editor.checked == Game.start()


def test_another_world_keeps_what_fits_and_can_be_undone():
    editor = editing("curvature", SMALL.replace("w - - 0 1", "b - - 0 1 curved 1 Nz40"), "c4 h8 z1")
    before = editor.checked
    editor.choose(RULE_SETS["pocket"], {"hill": "on"})
    assert editor.checked.options == {"hill": "on", "holes": "c4+z1"}
    editor.choose(RULE_SETS["torus"], editor.draft.options)
    assert editor.checked.fen() == "8/8/2rk4/8/8/3KR3/8/8 b - - 0 1 curved 1 - -"
    assert editor.checked.options == {"hill": "on", "holes": "c4"}
    editor.undo()
    editor.undo()
    assert editor.checked == before


def test_one_usual_start_gives_way_to_the_other():
    editor = editing("curvature", holes="d4")
    editor.choose(RULE_SETS["pocket"], {})
    assert editor.checked == Game.start("pocket", None, {"holes": "d4"})


def test_another_option_leaves_the_state_of_the_rest():
    fen = SMALL.replace("w - - 0 1", "b - - 0 20 +1+0")
    editor = editing("curvature", fen, "d4", fall="on", checks="3")
    editor.choose(editor.rule_set, editor.options | {"hill": "on"})
    assert (editor.checked.fen(), editor.draft.knocked_out) == (fen, {"d4"})


def test_a_pasted_relic_stays_when_an_option_changes():
    editor = editing("pocket", SMALL, steed="white")
    editor.choose(editor.rule_set, editor.options | {"hill": "on"})
    assert editor.checked.options == {"hill": "on", "steed": "white"}


def test_a_hole_in_a_fallen_ring_comes_back_with_the_ring():
    editor = editing("collapse", SMALL, "a1")
    editor.change(editor.draft.switched("Next ring to fall", "3"))
    assert not editor.draft.knocked_out
    editor.use_tool("d4")
    editor.change(editor.draft.switched("Next ring to fall", "4"))
    assert editor.draft.holes == editor.draft.knocked_out == {"a1", "d4"}


def test_every_tile_can_be_knocked_out():
    editor = editing("pocket", SMALL)
    for tile in sorted(editor.draft.geometry.shades.keys() - editor.draft.holes):
        editor.change(editor.draft.toggled(tile, HOLE))
    assert "needs one king" in editor.checked


@pytest.mark.parametrize(
    ("rules", "fen", "holes", "cause"),
    [
        ("pocket", SMALL.replace("2r", "3"), "", "at once. Black has nothing left but the king"),
        ("standard", "R5k1/5ppp/8/8/8/8/8/4K3 b", "", "over at once. Black is checkmated"),
        ("cylinder", SMALL, RANKS_4_AND_5, "can never meet"),
        (
            "torus",
            "4k2r/8/8/P7/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w",
            "",
            "33 pieces; the most is 32",
        ),
        ("standard", "4k3/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w", "", "17 pieces; the most is 16"),
        ("standard", "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w", "", "9 pawns; the most is 8"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused_with_the_cause(rules, fen, holes, cause):
    with pytest.raises(RulesError, match=cause):
        playable(rules, fen, {"holes": holes} if holes else {})


def test_armies_may_meet_across_a_seam():
    assert playable("torus", SMALL, {"holes": RANKS_4_AND_5}).legal_moves()


def test_a_horde_of_pawns_is_played():
    horde = "rnbqkbnr/pppppppp/8/8/PPPPPPPP/PPPPPPPP/PPPPPPPP/RNBQKBNR w - - 0 1"
    assert len(playable("cylinder", horde, {}).play("e5").position.pieces()) == 48


def test_a_tile_that_a_relic_dropped_is_shown_and_stays_a_hole():
    editor = PositionEditor(Game.start("pocket", None, {"sinkhole": "white"}).play("@d6"))
    before = editor.checked
    for tool in (Piece("white", "rook"), HOLE):
        editor.tool = tool
        editor.use_tool("d6")
    assert editor.checked == before
    assert editor.scene(cursor=False).damage.holes == before.position.holes
    editor.choose(editor.rule_set, editor.options | {"hill": "on"})
    assert editor.checked.position.holes == before.position.holes
