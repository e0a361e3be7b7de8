"""Games to and from PGN text. docs/files.md has the format and its limits.

`reader` cuts a text into records. Only when it is asked, a `Record` has its `movetext` cut into
tokens and played into a tree by `replay`. `writer` makes a tree's words, and `layout` its lines.
"""
