"""Opening games: from the saved ones, from a file, or from pasted text."""
