"""Playing without looking. Nothing here needs a display.

`moves` and `questions` put a position into words, from the same explanations as the screen's cards.
A `Commentator` says what happens in a match. The `Announcer` decides what may cut off what, and a
voice from `voices` speaks it.
"""
