"""Games in files: the folder of saved games, and what other programs have written."""
