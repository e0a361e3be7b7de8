"""Games to and from PGN text. docs/files.md has the format and its limits."""
