"""A tree of moves: changing it, and writing it out and reading it back."""

import pytest

from rules import Game, GameTree, Outcome, RulesError, read_pgn, write_pgn, write_tree
from rules.catalogue import RULE_SETS
from tests.trees import as_python_chess_reads, outline, random_tree
from tests.vectors import played


def tree_of(text):
    (record,) = read_pgn(text)
    return record.tree()


def moves_in(tree):
    return " ".join(write_tree(tree).split("\n\n")[1].split())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_random_trees_come_back_whole(rules):
    for seed in range(4):
        tree = random_tree(rules, seed)
        (record,) = read_pgn(text := write_tree(tree))
        assert (record.problem, record.notices) == (None, ())
        assert outline(record.tree()) == outline(tree)
        assert write_tree(record.tree()) == text
        assert max(map(len, text.splitlines())) < 256


@pytest.mark.parametrize("seed", range(8))
def test_python_chess_reads_the_same_tree(seed):
    tree = random_tree("standard", seed)
    ((_, nodes),) = as_python_chess_reads(write_tree(tree))
    repeats_last_move = bool(tree.end.children)
    assert len(nodes) == len(list(tree.root.walk())) + repeats_last_move
    assert {node[5] for node in nodes} - {None} == {n.clock for n in tree.root.walk()} - {None}


def test_a_move_follows_a_line_or_starts_one():
    tree = GameTree(played("e4 e5"))
    assert tree.play(tree.line[1], "e5") is tree.end
    tree.play(tree.play(tree.line[1], "c5"), "Nf3")
    tree.play(tree.end, "Nc3")
    assert moves_in(tree) == "1. e4 e5 (1... c5 2. Nf3) 2. Nc3 *"


def test_moves_after_the_ending_are_a_variation():
    tree = GameTree(game := played("e4 e5").resign("white"))
    tree.play(tree.end, "Nf3")
    assert (tree.game, moves_in(tree)) == (game, "1. e4 e5 (1... e5 2. Nf3) 0-1")
    assert outline(tree_of(write_tree(tree))) == outline(tree)


def test_promoting_goes_up_one_level_at_a_time():
    tree = tree_of('[Termination "Abandoned"] 1. e4 (1. d4 d5 (1... f5 2. c4)) e5 1-0')
    dutch = tree.root.children[1].children[1]
    tree.promote(dutch)
    assert moves_in(tree) == "1. e4 (1. d4 f5 (1... d5) 2. c4) 1... e5 1-0"
    tree.promote(dutch)
    assert moves_in(tree) == "1. d4 (1. e4 e5) 1... f5 (1... d5) 2. c4 *"
    assert "Termination" not in write_tree(tree)


def test_deleting():
    tree = tree_of("1. e4 (1. d4 d5) e5 2. Nf3 1-0")
    tree.delete(gone := tree.root.children[1])
    tree.delete(tree.line[2])
    assert moves_in(tree) == "1. e4 *"
    for wrong in (gone, tree.root, None, GameTree(played("e4")).end):
        for action in (tree.delete, tree.promote):
            with pytest.raises(RulesError):
                action(wrong)


def test_each_note_is_changed_without_touching_the_others():
    node = tree_of("1. e4 {[%eval 0.3] Old [%clk 0:01:00] [%cal Re2e4]} *").end
    node.comment = "New [%clk 0:00:01]"
    assert (node.clock, node.arrows) == (60, (("e2", "e4", "red"),))
    node.arrows, node.clock = [("d4", "d4", "yellow")], None
    assert node.comments == ("[%csl Yd4] [%eval 0.3]   New [ %clk 0:00:01]",)


@pytest.mark.parametrize(
    "moves",
    [
        "1. e4 (1. -- e5 2. d4) (1. d4) 1... e5 *",
        "1. e4 e5 2. Ke3 {lost} (2. Nf3) 2... Nc6 1-0",
        "1. e5 $1 -0 *",
        "{Before} 1. e4 ({Or} $142 1. d4 d5 2. Ke3 e5) *",
    ],
)
def test_what_cannot_be_played_is_written_back(moves):
    assert sorted(moves_in(tree_of(moves)).split()) == sorted(
        moves.replace("{Or} $142", "$142 {Or}").split()
    )


def test_a_bad_variation_is_a_notice_and_spares_the_game():
    (record,) = read_pgn("1. e4 e5 (1... c5 2. Ke3) 2. Nf3 *")
    assert (len(record.game.moves), record.problem) == (3, None)
    assert "in a variation, move 2. 'Ke3'" in record.notices[0]


def test_a_line_comment_stays_one():
    text = write_tree(tree_of("1. e4 ; a } brace " + "word " * 80 + "\ne5 *"))
    assert tree_of(text).line[1].comment == "a } brace" + " word" * 80
    assert as_python_chess_reads(text)[0][1] == as_python_chess_reads("1. e4 e5 *")[0][1]


def test_variations_nest_only_as_deep_as_can_be_read():
    tree = GameTree(played("Nf3", "standard"))
    node = tree.root

    def dig():
        nonlocal node
        for move in ["Nc3", "Nc6", "Nb1", "Nb8"] * 30:
            tree.play(node, "h3" if node.position.turn == "white" else "h6")
            node = tree.play(node, move)

    with pytest.raises(RulesError, match="nest"):
        dig()
    assert outline(tree_of(write_tree(tree))) == outline(tree)


def test_an_ending_that_is_taken_back_leaves_no_termination():
    (record,) = read_pgn('[Result "1-0"][Termination "Abandoned"] 1. e4 1-0')
    assert '[Termination "Abandoned"]' in write_pgn(record.game, record.tags)
    assert "Termination" not in write_pgn(record.game.undo(), record.tags)
    assert next(read_pgn(write_pgn(record.game))).game.outcome() == Outcome("white", "abandoned")


def test_a_tag_may_be_a_number():
    assert '[WhiteElo "2000"]' in write_pgn(Game.start(), {"WhiteElo": 2000})
