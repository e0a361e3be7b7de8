"""What a move does, in words. docs/hints-and-review.md says what each reason rests on.

A `Line` is the search's best line, played on until it is quiet. `endings` and `material` read what
the search has shown from it, `board_facts` what anyone could see, `plans` what a move threatens or
prevents, and `merits` what a quiet move does for the position. `advice` chooses among them.
"""
