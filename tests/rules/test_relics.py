"""What each relic and each goal of a fight does."""

from pathlib import Path

import pytest

from rules import Game, Move, Outcome, RulesError, read_pgn, write_pgn
from rules.catalogue import RELICS, RULE_SETS
from rules.position import SHIFT, indicators
from tests.tools.relics import fen_of

KINGS = "Kg2 Pg3 kb7 pb6"


def fight(pieces, turn="white", *, world="pocket", curved=False, number=1, more="", **options):
    placed = {each[1:]: each[0] for each in pieces.split()}
    return Game.start(
        world, f"{fen_of(placed, turn, curved=curved, number=number)} {more}", options
    )


def play(game, moves):
    for move in moves.split():
        game = game.play(move)
    return game


def targets(game, origin):
    return {move.target for move in game.legal_moves() if move.origin == origin}


def refusal(game, move):
    with pytest.raises(RulesError) as error:
        game.play(move)
    return str(error.value)


def notes(game):
    return [each.label for each in indicators(game.position, "note")]


def test_only_the_six_worlds_have_relics_and_new_game_offers_none():
    worlds = {"pocket", "sphere", "cylinder", "torus", "mobius", "klein"}
    assert sum(not relic.is_boss for relic in RELICS.values()) >= 16
    assert set(RELICS["vault"].worlds) == worlds
    assert RELICS["chrysalis"].worlds == ("pocket", "sphere")
    for rules in RULE_SETS.values():
        assert RELICS.keys().isdisjoint(option.name for option in rules.choices)
        assert ("vault" in (option.name for option in rules.options)) == (rules.id in worlds)
    assert RELICS["steed"].sentence == "Your king may also leap like a knight."
    assert RELICS["steed"].said_of("the enemy's").startswith("The enemy's king")


def test_the_manual_gives_each_relic_in_the_games_own_words():
    page = (Path(__file__).parents[2] / "docs" / "relics.md").read_text("utf-8")
    for relic in RELICS.values():
        assert f"`{relic.id}` | {relic.said_of('its' if relic.is_boss else 'your')} |" in page


@pytest.mark.parametrize(
    ("relic", "pieces", "curved", "gained"),
    [
        ("switchback", "Rb2 pc3 Pd2 Pb4 nf3", False, "c3"),
        ("switchback", "Rb2 Pd2 Pb4 nf3", False, "c3 c4 c5 c6 c7 d3 e3"),
        ("ricochet", "Bc2 Pd3", False, "c4 d5 e6 f7"),
        ("seam", "Rc4 Pd4 pf4", False, "g4 f4"),
        ("seam", "Bc2 Pd3", False, "g4 f5 e6 d7"),
        ("vault", "Rb2 Pb3 Pd2", False, "b4 b5 b6"),
        ("sidestep", "Pd4 ne4", False, "c4"),
        ("sidestep", "Pd4", True, "c4 d3"),
        ("spears", "Pd4 nd5 ne4", False, "d5 e4"),
        ("march", "Pd4", False, "d6"),
        ("march", "Pd4 nd5", False, ""),
        ("march", "Pd4", True, "e5"),
        ("double_vision", "Nc2", True, "b4 d4 e3"),
    ],
)
def test_a_relic_gives_its_holder_these_moves_and_the_other_side_none(
    relic, pieces, curved, gained
):
    origin = pieces[1:3]
    plain, held, not_held = (
        targets(fight(f"{pieces} {KINGS}", curved=curved, **{relic: side}), origin)
        for side in ("off", "white", "black")
    )
    assert held == plain | set(gained.split())
    assert plain.isdisjoint(gained.split())
    assert not_held == plain


def test_routes_show_the_bounce_the_seam_and_the_jump_and_say_whose_rule_it_is():
    game = fight("Bc2 Pd3 Rf2 Pf3 Kg2 kc7 pb6", ricochet="white", seam="white", vault="white")
    explainer = game.rule_set.explainer(game.position)
    assert explainer.route(Move("c2", "d5")).tiles == ("c2", "b3", "c4", "d5")
    assert explainer.route(Move("c2", "g4")).wraps == (1,)
    assert explainer.route(Move("f2", "f5")).crossed == ("f3",)
    assert explainer.route(Move("f2", "d2")).crossed == ()
    assert explainer.describe_move(Move("c2", "d5")).sentences[-1].startswith("Ricochet: White's")
    assert explainer.describe_move(Move("f2", "d2")).sentences[-1].startswith("A rook slides")
    assert "Vault: White's rooks" in refusal(game, "f2e4")


def test_a_bent_ray_checks_and_pins_though_it_does_not_run_back():
    game = fight("Bc2 Pd3 Kg2 kf7 nd5 pb6", "black", ricochet="white")
    assert "pinned to its king by the white bishop on c2" in refusal(game, "Nb4")
    assert fight("Bc2 Pd3 Kg2 kf7 pb6", "black", ricochet="white").position.checkers() == ["c2"]
    assert not fight("Bf7 Pd3 Kg2 kc2 pb3 nc4", "black", ricochet="white").position.in_check()


def test_a_switchback_takes_nothing_far_round_a_corner():
    game = fight(f"Rb2 nf3 {KINGS}", switchback="white")
    assert refusal(game, "b2f3") == "The rook on b2 can go that way only to an empty tile."


def test_a_pawn_that_keeps_to_its_file_is_written_so_that_it_can_be_read():
    game = fight(f"Pd4 Pe3 nd5 {KINGS}", sidestep="white", spears="white")
    assert [game.san(move) for move in ("d4d5", "e3e4", "d4e4")] == ["d4xd5", "e3e4", "de4"]
    assert game.parse_move("e4") == Move("e3", "e4")


def test_the_first_shift_keeps_the_turn_unless_it_checks():
    game = fight(KINGS, "black", free_shift="black")
    assert notes(game) == ["Black: Free shift ●"]
    game = game.play(SHIFT)
    assert (game.turn, game.position.move_number, notes(game)) == ("black", 1, [])
    assert game.fen().endswith(" free_shift:black")
    game = play(game, "Kc7 Kf2 Shift")
    assert game.turn == "white"
    assert next(iter(read_pgn(write_pgn(game)))).game.positions == game.positions
    checked = fight("Rd4 Kg2 ke5 pb6", free_shift="white").play(SHIFT)
    assert (checked.turn, notes(checked)) == ("black", ["White: Free shift ●"])


def test_a_free_shift_does_not_bring_a_fall_nearer():
    game = fight("Kd4 Pe3 kf6 pc6", "black", number=25, fall="on", free_shift="black").play(SHIFT)
    assert game.position.holes == game.positions[0].holes
    assert "b2" in game.play(game.legal_moves()[0]).position.holes


def test_the_master_key_opens_the_lock_for_its_holder_alone():
    game = fight(KINGS, master_key="black").play(SHIFT)
    assert indicators(game.position, "lock")[0].value == 0
    assert "locked" in refusal(game.play(SHIFT), SHIFT)


def test_the_latch_keeps_a_checked_king_from_shifting():
    pieces = "Rb2 Kg2 kb7 pc6"
    assert SHIFT in fight(pieces, "black", latch="black").legal_moves()
    assert refusal(fight(pieces, "black", latch="white"), SHIFT).startswith("Latch: White's checks")


def test_solid_shadows_block_the_other_side_on_the_flat_board():
    game = fight("Rd2 Nf3 Kg2 kd7 nz0 rb4", solid_shadows="black")
    assert set(game.position.barriers()) == {(at, "black") for at in ("d4", "e4", "d5", "e5")}
    assert refusal(game, "Rd6") == "The rook on d2 is blocked on d4 by Black's shadow."
    assert targets(game, "f3").isdisjoint({"d4", "e5"})
    game = game.play("Rd3")
    assert not game.position.in_check()
    assert "g4" in targets(game, "b4")
    assert not game.position.in_other_geometry().barriers()


def test_no_move_may_let_a_fall_take_the_shadow_that_shields_the_king():
    game = fight("Rf3 Kc3 kf5 pc6 nz3", "black", number=25, fall="on", solid_shadows="black")
    assert not game.position.in_check()
    assert refusal(game, "c5") == "The king would be attacked once the tiles had fallen."


def test_a_solid_piece_on_an_extra_tile_cannot_be_taken():
    for holder, can_take in (("white", True), ("black", False)):
        game = fight(f"Rd4 nz0 {KINGS}", curved=True, solid_shadows=holder)
        assert ("z0" in targets(game, "d4")) == can_take


def test_a_pawn_that_reaches_an_extra_tile_turns_into_a_bishop():
    for holder, piece in (("white", "white bishop"), ("black", "white pawn")):
        game = fight(f"Pd4 {KINGS}", curved=True, chrysalis=holder).play("z0")
        assert str(game.position.pieces()["z0"]) == piece


def test_the_first_piece_comes_back_once():
    game = fight(f"Rd4 Ne4 rd7 re7 {KINGS}", "black", afterlife="white").play("Rxd4")
    assert str(game.position.pieces()["z0"]) == "white rook"
    game = play(game, "g4 Rexe4")
    assert [tile for tile in game.position.pieces() if tile[0] == "z"] == ["z0"]


def test_a_piece_comes_back_where_it_gives_no_check():
    game = fight("Qd4 Kg2 Pg3 ke4 pb6", "black", curved=True, afterlife="white").play("Kxd4")
    (tile,) = (at for at, piece in game.position.pieces().items() if piece.kind == "queen")
    assert tile != "z0"
    assert not game.position.with_turn("black").in_check()


def test_a_steed_leaps_and_attacks_but_keeps_to_anchors():
    assert {"f4", "e3"} <= targets(fight(KINGS, steed="white"), "g2")
    assert fight("Kd4 Pg3 ke6 pb6", "black", steed="white").position.checkers() == ["d4"]
    curved = fight("Kd4 Pg3 kb7 pb6", curved=True, steed="white")
    assert not any(tile[0] == "z" for tile in targets(curved, "d4"))


def test_a_bodyguard_is_safe_only_beside_its_king():
    game = fight(f"Nc3 re3 {KINGS}", "black", bodyguard="white")
    assert refusal(game, "Rxg3").startswith("Bodyguard: White's pieces")
    assert "c3" in targets(game, "e3")


def test_a_sinkhole_drops_one_tile_with_a_pawn_and_leaves_the_king_be():
    game = fight(f"pd5 ne6 Rd2 {KINGS}", sinkhole="white")
    assert targets(game, "g2").isdisjoint({"e6", "d2"})
    assert game.san("g2d5") == "@d5"
    assert refusal(game, "Kd5") == "That move is written @d5."
    game = game.play("@D5")
    assert game.fen() == "8/1k6/1p2n3/8/8/6P1/3R2K1/8 b - - 0 1 sinkhole:d5,white"
    game = game.play("b5")
    assert targets(game, "d2") & {"d4", "d5", "d6"} == {"d4"}
    assert targets(game, "g2") == {"f2", "f3"}


def test_a_sinkhole_answers_a_check_by_cutting_its_line():
    game = fight(f"rb2 {KINGS}", sinkhole="white")
    assert targets(game, "g2") == {"f3", "c2", "d2", "e2"}
    assert refusal(game, "@d5") == "That leaves the king in check from the black rook on b2."


@pytest.mark.parametrize("field", ["sinkhole:q9", "sinkhole:black", "sinkhole:g2", "vault:white"])
def test_a_state_that_cannot_be_is_refused(field):
    with pytest.raises(RulesError, match=r"cannot have|no tile under"):
        fight(KINGS, more=f"- {field}", sinkhole="white", vault="white")


def test_a_state_is_read_in_any_case_and_spacing():
    options = {"free_shift": "both", "sinkhole": "white", "checks": "3"}
    game = fight(KINGS, more="- Free_Shift: Black  SINKHOLE : White, D5 +1+0", **options)
    assert game.fen().endswith(" free_shift:black sinkhole:d5,white +1+0")
    assert fight(KINGS, more="- sinkhole:d5 ,white free-shift:black +1+0", **options) == game


@pytest.mark.parametrize("fields", ["free_shift:white", "sinkhole:d5 sinkhole:d4"])
def test_a_state_with_no_relic_or_a_second_one_is_refused(fields):
    with pytest.raises(RulesError, match="comes twice, or its option is not on"):
        fight(KINGS, more=f"- {fields}", sinkhole="white")


def test_the_hydra_regrows_a_piece_from_its_rearmost_pawn_that_gives_no_check():
    game = fight(f"Rd2 rd5 pe4 {KINGS}", hydra="black").play("Rxd5")
    assert [game.position.pieces()[at].kind for at in ("b6", "e4")] == ["rook", "pawn"]
    game = fight("Rd2 Kg2 rd5 pg6 pe4 kb7", hydra="black").play("Rxd5")
    assert [game.position.pieces()[at].kind for at in ("g6", "e4")] == ["pawn", "rook"]


def test_the_tide_shifts_the_board_after_every_third_move():
    game, seen = fight(KINGS, tide="black"), []
    for moves in ("Kf2 Kc7", "Kg2 Kb7", "Kf2 Kc7"):
        seen.append(notes(game)[0])
        assert game.position.is_flat
        game = play(game, moves)
    assert seen == ["Tide in 3", "Tide in 2", "Tide in 1"]
    assert (game.position.is_flat, game.turn, game.position.lock) == (False, "white", 2)


def test_a_scorching_queen_cannot_go_back():
    game = play(fight(f"qd7 {KINGS}", "black", scorched_earth="black"), "Qd6 Kf2 Qe6 Kg2")
    assert game.position.holes - game.positions[0].holes == {"d7", "d6"}
    assert refusal(game, "Qd6") == "d6 has fallen, so no piece can stand there."
    assert "c6" not in targets(game, "e6")


def test_a_pawn_home_wins_only_for_a_side_with_that_goal():
    game = fight(f"Pe6 {KINGS}", home="white")
    assert "e7" in game.position.goals()
    assert game.play("e7=N").outcome() == Outcome("white", "pawn-home")
    assert not fight(f"Pe6 {KINGS}", home="black").play("e7=N").outcome()


@pytest.mark.parametrize("world", ["pocket", "cylinder"])
@pytest.mark.parametrize(
    ("white", "outcome"),
    [
        ("Kd3 Pe3 Re4", Outcome("white", "outlasted")),
        ("Kd3 Pe3", Outcome("black", "outlasted")),
        ("Kd3 Pe3 Nf4 Pc3", Outcome("black", "tie-break")),
    ],
)
def test_the_larger_army_outlasts_a_fall_after_the_tenth_move(world, white, outcome):
    game = play(fight(f"{white} kf6 rc6", "black", world=world, number=8, outlast="on"), "Rc5 Kd2")
    game = play(game, "Rc6 Kd3")
    assert game.outcome() == outcome


def test_what_falls_with_the_rim_does_not_count():
    game = fight("Kd3 Pe3 Rg3 kf6 nc6", number=10, outlast="on")
    assert game.play("Rf3").outcome() == Outcome("white", "outlasted")
    assert game.play("Rg4").outcome() == Outcome("black", "outlasted")
    assert game.play("Kd2").outcome() == Outcome("black", "king-fell")


def test_a_truce_bars_captures_and_checks_until_the_third_move():
    game = fight("Rd2 nd5 Kg2 Pg3 kb7 pb6", truce="on")
    for moves in ("Kf2 Kc7", "Kg2 Kb7"):
        assert refusal(game, "Rxd5").startswith("Truce")
        game = play(game, moves)
    assert "d5" in targets(game, "d2")
    assert notes(game) == []
    assert refusal(fight(f"Rd2 {KINGS}", truce="on"), "Rd7").startswith("Truce")


def test_outlast_has_one_fall_and_no_move_after_it():
    with pytest.raises(RulesError, match="a fall of its own"):
        fight(KINGS, outlast="on", fall="on")
    with pytest.raises(RulesError, match="ends after White's move 10"):
        fight(KINGS, outlast="on", number=11)


@pytest.mark.parametrize("board", ["", " curved"])
@pytest.mark.parametrize("leap", ["Kd5", "Nd4"])
def test_a_leap_that_a_hole_stops_is_told_so(board, leap):
    fen = f"3k4/p7/8/5N2/8/4K3/8/8 w - - 0 1{board}"
    fallen = Game.start("mobius", fen, {"steed": "white", "sinkhole": "white"})
    with pytest.raises(RulesError, match="crosses e5, which has fallen"):
        fallen.play("@e5").play("a6").play(leap)
    with pytest.raises(RulesError, match="crosses the hole on e5"):
        Game.start("mobius", fen, {"steed": "white", "holes": "e5"}).play(leap)
