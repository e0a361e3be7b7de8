"""The computer player, with no pygame. docs/engine.md describes it.

An `Engine` runs the `search` at one of eight levels, and `evaluation` scores its positions. The
`solver` proves mates and puzzles. A window has `jobs` done in a `worker` process: for the
`opponent` in a local game, for `analysis`, and for hints and the `review`, which give `reasons`.
`review_work` shares a review between several workers.
"""
