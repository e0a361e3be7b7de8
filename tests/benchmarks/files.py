"""Reading PGN and writing it back: cost against size, for ordinary files and for hostile ones."""

import time
from contextlib import suppress

from rules import RulesError, read_pgn, write_tree
from tests.benchmarks import report
from tests.vectors import DATA

GAME = (DATA / "games" / "curvature-1.pgn").read_text() + "\n"
SHAPES = {  # each makes a text of about the given length
    "list of games": lambda size: GAME * (size // len(GAME)),
    "one huge comment": lambda size: "1. e4 {" + "word " * (size // 5) + "}",
    "many comments": lambda size: "1. e4 " + "{word} " * (size // 7),
    "unclosed tags": lambda size: '[A "' * (size // 4),
    "unclosed comments": lambda size: "{" * size,
    "lines of prose": lambda size: "no chess 1-0 here\n" * (size // 18),
    "digits": lambda size: "1" * size,
    "blank lines": lambda size: "1. e4" + "\n\nprose" * (size // 7),
    "games with no result": lambda size: "1. e4 e5\n" * (size // 90),
    "variations": lambda size: "1. e4 " + "(1. d4 d5 (1... f5)) " * (size // 100),
    "variations along a line": lambda size: "Nf3 (e4) Nf6 (e5) Ng1 Ng8 " * (size // 500),
    "signs": lambda size: "1. e4" + "!" * size + "x",
}


def seconds(text, *, replay):
    start = time.process_time()
    with suppress(RulesError):  # a refusal must not take longer either
        for record in read_pgn(text):
            if replay:
                assert (tree := record.tree()) or record.problem
                assert not tree or write_tree(tree)
    return time.process_time() - start


def main():
    print(f"listing 10,000 games: {seconds(GAME * 10_000, replay=False):.2f} s")
    for name, shape in SHAPES.items():
        small, large = (
            min(seconds(shape(n), replay=True) for _ in range(3)) for n in (10**5, 10**6)
        )
        report(f"{name}, {large:.2f} s; 10 times the text costs", large / small, at_most=15)
    small, large = (seconds("Nf3 Nf6 Ng1 Ng8 " * n, replay=True) for n in (250, 2500))
    report(f"10,000 plies, {large:.2f} s; against 1,000", large / small, at_most=15)


if __name__ == "__main__":
    main()
