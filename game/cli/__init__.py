"""The `cwb` command. `arguments` parses it, and a function of the command's name carries it out.

Those functions are in `text_commands`, which needs no pygame, `window_commands` and `render`.
A file in place of a command is one that was dropped on the game's icon.
"""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from game.cli import text_commands
from game.cli.arguments import parse
from game.errors import UserError
from game.storage.files import log_error
from rules import RulesError


def prepare_process() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Route tables and frames make many small objects and no cycles. At the default threshold they
    # set off full collections, each of which costs an animation a frame or two. So the old are
    # seldom looked at, and the young in batches that fit in a frame.
    gc.set_threshold(10_000, 100)


def _prepare_output() -> None:
    """Printing must not fail, with no console (pythonw) or on one that lacks a character."""
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _run(arguments: Sequence[str]) -> int | None:
    # A command is a plain word, so a file called `play` does not hide it.
    if arguments and not arguments[0].isalpha() and os.path.isfile(arguments[0]):  # noqa: PTH113
        from game.cli.window_commands import open_dropped

        open_dropped(Path(arguments[0]))
        return 0
    options = parse(arguments)
    if not (command := getattr(text_commands, options.command, None)):
        from game.cli import window_commands

        command = getattr(window_commands, options.command)
    status: int | None = command(options)
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    has_console = sys.stderr is not None
    prepare_process()
    _prepare_output()
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `cwb moves | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        is_foreseen = isinstance(error, RulesError | UserError)
        problem = str(error) if is_foreseen else f"Something went wrong. {log_error(error)}"
        print(f"cwb: {problem}", file=sys.stderr)
        if not has_console:
            from game.cli.window_commands import show_problem

            show_problem(problem)
        return 1
    return status or 0
