"""`python -m game`, and the start of the standalone app."""

import multiprocessing
import sys

if __name__ == "__main__":
    multiprocessing.freeze_support()  # the app is its own Python, so the computer's process is too
    from game.cli import main

    sys.exit(main())
