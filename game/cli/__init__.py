"""The `cwb` command. `arguments` parses it, and a function of the command's name carries it out.

Those functions are in `text_commands` and `window_commands`. Only the latter import pygame.
"""

import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.cli import text_commands
from game.cli.arguments import make_parser
from game.errors import UserError
from game.match.storage import log_error
from rules import RulesError


def prepare_process() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Route tables and frames make many small objects and no cycles. At the default threshold they
    # set off full collections, each of which costs an animation a frame or two.
    gc.set_threshold(100_000)


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_process()
    options = make_parser().parse_args(arguments)
    try:
        needs_window = not hasattr(text_commands, options.command)
        commands = import_module("game.cli.window_commands") if needs_window else text_commands
        status: int | None = getattr(commands, options.command)(options)
        sys.stdout.flush()
    except (RulesError, UserError) as error:
        print(f"cwb: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # as with `cwb moves | head -1`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except Exception as error:
        print(f"cwb: Something went wrong. {log_error(error)}", file=sys.stderr)
        return 1
    return status or 0
