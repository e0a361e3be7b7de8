class CommandError(Exception):
    """Something that the user can put right. The command line shows it as one line."""
