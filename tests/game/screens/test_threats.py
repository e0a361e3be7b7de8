"""What the boards and cards show of reach and danger."""

import pytest

from game.match import threats
from rules.catalogue import RULE_SETS
from tests.vectors import played, random_game

QUEEN_TRAP = "4k3/8/4p3/8/3Q4/8/8/4K3 w - - 0 1 curved"
# On the curved board, the rook's line from d1 runs to a4.
SHIFT_TRAP = "7k/8/8/8/r7/8/8/3Q3K w - - 0 1"


def ends(routes):
    return sorted((route.tiles[0], route.tiles[-1]) for route in routes)


@pytest.mark.parametrize("by_keys", [False, True])
def test_resting_on_a_piece_of_either_side_shows_its_reach_attackers_and_defenders(player, by_keys):
    player.start("e4 d5 a3 Nf6")
    player.steer_to("d5") if by_keys else player.hover("d5")
    aids = player.board.scene.aids
    assert sorted(aids.reach) == ["d4", "e4"]
    assert (ends(aids.attackers), ends(aids.defenders)) == (
        [("e4", "d5")],
        [("d8", "d5"), ("f6", "d5")],
    )
    assert "Attacked by the white pawn on e4." in player.words()


def test_a_destination_where_the_piece_could_be_won_is_marked_and_names_the_attacker(player):
    player.start(fen=QUEEN_TRAP).click("d4")
    assert "z0" in player.board.scene.aids.risks
    assert "d3" not in player.board.scene.aids.risks
    player.hover("z0")
    assert ends(player.board.scene.aids.attackers) == [("e6", "z0")]
    assert "It can be won there by the black pawn on e6." in player.words()


@pytest.mark.parametrize(
    ("moves", "move", "loses"),
    [
        ("e4 d5", "exd5", False),  # an even trade
        ("e4 e5 Qh5 Nc6", "Qxe5", True),
        ("e4 e5 Nf3 d6", "Nxe5", True),
        ("e4 e5 Nf3 Nc6", "d4", False),  # attacked twice, and defended twice
        ("e4 d5 e5 a6 a3", "f5", False),  # en passant would only be a trade
        ("e4 d5 e5 d4 b3 a6 d3 a5 Qg4 a4 Na3 Ra6", "Qxc8", True),
    ],
)
def test_the_whole_exchange_is_counted(moves, move, loses):
    game = played(moves, "standard")
    assert threats.loses_material(game.rule_set, game.position, game.parse_move(move)) == loses


def test_a_pawn_that_would_fall_en_passant_is_at_risk():
    game = played("", "standard", fen="4k3/8/8/8/3p4/8/4P3/7K w - - 0 1")
    assert threats.loses_material(game.rule_set, game.position, game.parse_move("e4"))


def test_a_pinned_piece_threatens_nothing():
    game = played("", "standard", fen="4k3/4n3/8/3B4/8/8/8/4R2K w - - 0 1")
    assert threats.hanging(game.rule_set, game.position, "white") == ()


def test_a_traced_move_shows_what_it_leaves_hanging(player):
    player.start("e4 Nf6 Nc3 a6", rules="standard").click("c3")
    player.hover("b1")
    assert ends(player.board.scene.aids.threats) == [("f6", "e4")]
    assert "It leaves the white pawn on e4 to the black knight on f6." in player.words()


def test_threats_shows_only_what_hangs(player):
    player.start("e4 d5").press("a")
    assert ends(player.board.scene.aids.threats) == [("d5", "e4")]
    player.play("a3")
    aids = player.board.scene.aids
    assert (ends(aids.threats), ends(aids.opportunities)) == ([], [("d5", "e4")])


def test_the_card_of_an_even_trade_names_both_sides(player):
    player.start("e4 e5").click("d2")
    player.hover("d4")
    assert "Attacked by the black pawn on e5. Defended by the white queen on d1." in player.words()


def test_a_pawns_path_follows_the_capture_that_is_traced(player):
    player.start(fen="4k3/8/8/8/8/4P3/8/4K3 w - - 0 1 curved 0 nz0").click("e3")
    assert not player.board.scene.pawn_path.promotes
    player.hover("z0")
    path = player.board.scene.pawn_path
    assert f"promotion on {path.tiles[-1]}" in player.words()


def test_the_last_move_keeps_its_arrow_until_the_next(player):
    assert "White took the pawn on d5 with the pawn." in player.start("e4 d5 exd5").words()
    player.click("d8")
    assert ends(player.board.scene.last_routes) == [("e4", "d5")]
    player.click("d5")
    assert ends(player.board.scene.last_routes) == [("d8", "d5")]


def test_the_side_that_is_ahead_shows_by_how_much(player):
    player.start("e4 d5 exd5 Qxd5 Nc3 a6 Nxd5")
    leads = {each.name: each.lead for each in player.top.form.widgets() if hasattr(each, "lead")}
    assert leads == {"White": 9, "Black": -9}


def test_the_other_board_shows_what_a_shift_would_attack(player):
    player.start(fen=SHIFT_TRAP).press("a")
    assert ends(player.board.scene.aids.shift_threats) == [("a4", "d1")]
    assert "A shift by Black would threaten to win the queen on d1." in player.words()
    player.click("d1")
    player.hover("e1")
    assert player.board.scene.aids.shift_threats == ()


def test_a_shift_that_a_stranded_king_bars_is_no_threat(player):
    player.start(fen="r5k1/8/8/8/8/8/8/Q7 w - - 0 1 curved 0 Kz26").press("a")
    assert player.board.scene.aids.shift_threats == ()


@pytest.mark.parametrize(("lock", "shown"), [(1, True), (2, False)])
def test_a_shift_that_will_still_be_locked_is_no_threat(player, lock, shown):
    player.start(fen=f"{SHIFT_TRAP} flat {lock}").press("a")
    assert bool(player.board.scene.aids.shift_threats) == shown


@pytest.mark.parametrize(
    ("setting", "reach", "dangers"),
    [("all", True, True), ("moves", True, False), ("none", False, False)],
)
def test_one_setting_turns_the_aids_down(launch, setting, reach, dangers):
    player = launch(aids=setting).start(fen=QUEEN_TRAP)
    player.hover("d4")
    assert bool(player.board.scene.aids.reach) == reach
    player.click("d4")
    player.hover("z0")
    aids = player.board.scene.aids
    assert (bool(aids.risks), bool(aids.attackers), "can be won" in player.words()) == (
        dangers,
    ) * 3


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_aids_hold_up_in_every_rule_set(launch, rules):
    player = launch((640, 480), reduced_motion=True)
    *_, game = random_game(rules, 2, plies=39)
    player.start(" ".join(map(str, game.moves[:-1])), rules=rules).press("a")
    pieces = player.game.position.pieces()
    for route in (*player.board.scene.aids.threats, *player.board.scene.aids.opportunities):
        assert pieces[route.tiles[0]].side != pieces[route.tiles[-1]].side
    for _ in range(3):
        player.press("]", "return", "]", "]")
        assert player.board.scene.aids.risks <= set(player.selection.destinations)
        player.press("escape")


def test_the_piece_that_gives_check_on_the_curved_board_can_be_inspected(player):
    player.start("shift", "6k1/5ppp/5Q2/8/8/8/5PPP/6K1 w - - 0 1").click("f6")
    player.hover("g8")
    assert "Queen takes the king on g8" in player.words()


def test_a_double_step_into_en_passant_is_a_threat_to_the_pawn_where_it_lands(player):
    player.start(fen="4k3/8/8/8/3p4/8/2P5/4K3 w - - 0 1").click("c2")
    player.hover("c4")
    assert "It can be won there by the black pawn on d4." in player.words()
    player.click("c4")
    player.press("a")
    assert [route.tiles[-1] for route in player.board.scene.aids.opportunities] == ["c4"]
