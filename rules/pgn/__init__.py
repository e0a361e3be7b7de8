"""Games to and from PGN text. docs/files.md has the format and its limits.

`reader` cuts a text into records, and a `Record` replays its `movetext` only when asked.
"""
