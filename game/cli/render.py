"""`cwb render`: the play screen, a diagram, a worksheet or an animation, written to a file."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import islice
from pathlib import Path

import pygame

from game.board.layout.registry import VIEWS
from game.cli.arguments import fen_tags_of, start_of
from game.cli.output import showing_progress, write_file
from game.errors import UserError, trying_to
from game.library.game_files import records_in
from game.match.local_match import LocalMatch
from game.modes.local import LocalGame
from game.pictures import inks
from game.pictures.animation import Animation
from game.pictures.formats import FORMATS, Export, diagram_file
from game.pictures.subject import of_position, of_puzzle
from game.pictures.worksheet import worksheet
from game.screens.dialogs.progress import Progress
from game.screens.play.screen import PlayScreen
from game.screens.shell import Shell
from game.storage.files import home
from game.storage.text_files import encoding_notice, read_file
from game.training.puzzles import GAMES, Puzzle, puzzles
from rules import GameTree, Node
from rules.catalogue import find_rule_set
from rules.position import Side
from rules.words import counted, listed, quoted

_KINDS = (*FORMATS, "gif")
_SCREEN_SIZE = 1280, 800
# The options that mean nothing for each kind of picture.
_UNUSED = {
    "the play screen": (),
    "a diagram": ("select",),
    "a puzzle": ("select", "game", "fen", "option", "empty", "flip"),
    "a worksheet": ("select", "game", "fen", "option", "empty", "flip", "view"),
    "an animation": ("select", "diagram", "black_and_white", "empty", "puzzles", "ply"),
}


def render(options: Namespace) -> None:
    kind = _kind_of(options.out)
    picture = _picture_asked(options, kind)
    _check_options(options, kind, picture)
    writing = f"write {str(options.out)!r}"
    with trying_to(writing):  # a mistyped folder is reported at once, and not made
        options.out.parent.stat()
    with showing_progress(options.out.name) as progress:
        if picture == "an animation":
            export = _animation(options, progress)
        elif picture == "a worksheet":
            chosen, first = _puzzles(options), options.puzzles[0]
            title = f"{find_rule_set(chosen[0].rules).name} puzzles"
            export = worksheet(title, chosen, _ink(options), progress, first)
        elif picture == "the play screen":
            export = _play_screen(options)
        else:
            export = _diagram(options, kind)
    with trying_to(writing):
        write_file(options.out, export.data)
    _say(export.warning)


def _kind_of(out: Path) -> str:
    if (kind := out.suffix[1:].lower()) in _KINDS:
        return kind
    if not kind and os.path.exists(out) and not (out.is_file() or out.is_dir()):  # noqa: PTH110
        return "png"  # a pipe or a device, such as /dev/stdout
    endings = listed((f".{each}" for each in _KINDS), "or")
    raise UserError(
        f"The file's ending decides the format: give {endings}, not {quoted(out.name)}."
    )


def _picture_asked(options: Namespace, kind: str) -> str:
    if kind == "gif":
        return "an animation"
    if options.puzzles:
        return "a worksheet" if len(options.puzzles) > 1 else "a puzzle"
    is_diagram = options.diagram or options.black_and_white or options.empty or kind != "png"
    return "a diagram" if is_diagram else "the play screen"


def _is_given(options: Namespace, name: str) -> bool:
    return (value := getattr(options, name)) is not None and value is not False and value != []


def _check_options(options: Namespace, kind: str, picture: str) -> None:
    for name in _UNUSED[picture]:
        if _is_given(options, name):
            raise UserError(f"--{name.replace('_', '-')} is not for {picture}.")
    for name in () if options.game else ("number", "ply", "encoding"):
        if _is_given(options, name):
            raise UserError(f"--{name} needs --game FILE.")
    if options.game and options.fen:
        raise UserError("Give --game or --fen, but not both.")
    if kind == "gif" and not options.game:
        raise UserError("A GIF shows a game: give --game FILE.")
    if picture == "a worksheet" and kind != "pdf":
        raise UserError("A worksheet is a PDF: give a name that ends in .pdf.")
    if kind == "pdf" and options.size:
        raise UserError("--size is not for a PDF, whose pages are A4.")


def _view(options: Namespace) -> str:
    if options.view is None:
        return ""
    if (name := str(options.view).strip().lower()) not in VIEWS:
        raise UserError(f"The view is {listed(VIEWS, 'or')}, not {quoted(options.view)}.")
    return name


def _ink(options: Namespace) -> inks.Ink:
    return inks.BLACK_AND_WHITE if options.black_and_white else inks.COLOUR


def _bottom(options: Namespace) -> Side:
    return "black" if options.flip else "white"


def _tree(options: Namespace) -> GameTree:
    if not options.game:
        return GameTree(start_of(options))
    read, number = read_file(options.game, options.encoding or ""), options.number or 1
    if read.doubtful:
        _say(encoding_notice(options.game, read))
    records = list(islice(records_in(read.text, fen_tags_of(options)), number))
    if len(records) < number:
        raise UserError(f"{options.game.name!r} has only {counted(len(records), 'game')}.")
    reading = records[-1].read(variations=False)
    if reading.problem or not reading.tree:
        raise UserError(reading.problem)
    return reading.tree


def _node(tree: GameTree, ply: int | None) -> Node:
    if ply is not None and ply >= len(tree.line):
        raise UserError(f"The game ends at ply {len(tree.line) - 1}.")
    return tree.end if ply is None else tree.line[ply]


def _puzzles(options: Namespace) -> Sequence[Puzzle]:
    rule_set = find_rule_set("curvature" if options.rules is None else options.rules)
    if rule_set.id not in GAMES:
        raise UserError(f"Only {listed(GAMES)} have puzzles.")
    if options.puzzles[-1] > len(every := puzzles(rule_set.id)):
        raise UserError(f"{rule_set.name} has {len(every)} puzzles.")
    return every[options.puzzles[0] - 1 : options.puzzles[-1]]


def _diagram(options: Namespace, kind: str) -> Export:
    if (view := _view(options)) == "globe":
        raise UserError("A diagram shows every tile, so it cannot show the globe.")
    if options.puzzles:
        subject = of_puzzle(_puzzles(options)[0])
    else:
        tree = _tree(options)
        subject = of_position(tree, _node(tree, options.ply), _bottom(options))
    subject = subject.emptied() if options.empty else subject
    return diagram_file(subject, kind, _ink(options), view, options.size)


def _animation(options: Namespace, progress: Progress) -> Export:
    theme = Shell(home()).style.theme
    animation = Animation(_tree(options), theme, _view(options), _bottom(options), options.size)
    warning = animation.warning()
    for share in animation.steps():
        progress(share)
    return Export(animation.file(), warning)


def _play_screen(options: Namespace) -> Export:
    tree, size = _tree(options), options.size or _SCREEN_SIZE
    node, shell = _node(tree, options.ply), Shell(home())
    view = _view(options) or shell.settings.view
    shell.settings = replace(shell.settings, speech=False, view=view)
    shell.resize(size)
    (match := LocalMatch(tree)).browse(node)
    screen = PlayScreen(shell, LocalGame(shell, match))
    screen.keyboard_in_use, screen.boards.flipped = False, options.flip
    shell.open(screen)
    if (select := options.select) is not None:
        if (tile := select.strip().lower()) not in node.position.pieces():
            raise UserError(f"There is no piece on {quoted(select)} to select.")
        screen.selection.select(tile)
        screen.refresh()
    screen.boards.finish()
    picture, encoded = pygame.Surface(size, 0, 32), BytesIO()
    shell.frame(picture, 0)
    pygame.image.save(picture, encoded, "png")
    return Export(encoded.getvalue())


def _say(message: str) -> None:
    if message:
        print(f"cwb: {message}", file=sys.stderr)
