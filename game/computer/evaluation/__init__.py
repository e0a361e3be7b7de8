"""What positions are worth: an `Evaluator` for each kind of position, listed in `catalogue`.

Those for the orthodox pieces use a `BoardEvaluator` for each board that the pieces stand on, and
a `Scorer` adds up its `weights`. At full strength, `standard` is judged by a `network` instead.
Each modifier adds a term to the score.
"""
