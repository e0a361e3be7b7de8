"""Exporting a diagram, a worksheet or an animation: what is asked, and where it is written."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.errors import UserError
from game.match.match import Match
from game.pictures import inks
from game.pictures.animation import Animation
from game.pictures.formats import FORMATS, Export, diagram_file
from game.pictures.subject import Subject
from game.pictures.worksheet import MOST_PUZZLES, worksheet
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.new_file import save_new
from game.screens.dialogs.progress import Progress, run_in_background, run_in_steps
from game.screens.shell import Shell
from game.training.puzzles import Puzzle
from game.ui.controls import Button, Label, Stepper
from game.ui.widget import Widget
from rules.position import Side
from rules.words import counted

_INKS = {inks.COLOUR: "Colour", inks.BLACK_AND_WHITE: "Black and white"}
_USES = {
    "png": "A picture for messages and slides.",
    "svg": "A drawing that stays sharp at any size.",
    "pdf": "A page to print.",
}
_COUNTS = 6, 12, 24, 60, MOST_PUZZLES


def _save(shell: Shell, folder: Path, title: str, kind: str, file: Export) -> None:
    def written(path: Path) -> None:
        shell.notify(f"Saved as {path}" + (file.warning and f". {file.warning}"))

    save_new(shell, folder, title, kind, file.data, written)


def export_animation(shell: Shell, match: Match, bottom: Side) -> None:
    try:
        animation = Animation(match.history.tree, shell.style.theme, bottom=bottom)
    except UserError as refusal:
        shell.notify(str(refusal))
        return

    def film(folder: Path, warning: str) -> None:
        def save() -> None:
            _save(shell, folder, animation.title, "gif", Export(animation.file(), warning))

        run_in_steps(shell, "Making the GIF", animation.steps(), save)

    def find_fonts(folder: Path) -> None:
        then = partial(film, folder)
        run_in_background(shell, "Finding fonts", lambda _: animation.warning(), then)

    FileBrowser(shell, "Export the GIF to", find_fonts, files=False).show()


class _PictureDialog(Dialog):
    """A few choices, and then a folder."""

    noun: str
    kind: str  # the file's ending

    def __init__(self, shell: Shell, ink: inks.Ink) -> None:
        super().__init__(shell)
        self.ink = ink
        self.form.focus = "Export"

    def job(self) -> tuple[str, Callable[[Progress], Export]]:
        """What the file is named after, and how it is made."""
        raise NotImplementedError

    def setter(self, name: str) -> Callable[[object], None]:
        def change(value: object) -> None:
            setattr(self, name, value)
            self.refresh()

        return change

    def ink_stepper(self) -> Widget:
        return Stepper("Ink", _INKS, self.ink, self.setter("ink"))

    def _export(self) -> None:
        shell, (title, make) = self.shell, self.job()

        def make_in(folder: Path) -> None:
            save = partial(_save, shell, folder, title, self.kind)
            run_in_background(shell, f"Drawing the {self.noun}", make, save)

        FileBrowser(shell, f"Export the {self.noun} to", make_in, files=False).show()

    def buttons(self) -> Sequence[Widget]:
        return [Button("Export", self.closing(self._export), primary=True), *super().buttons()]


class DiagramDialog(_PictureDialog):
    title, noun = "Export a diagram", "diagram"

    def __init__(self, shell: Shell, subject: Subject) -> None:
        super().__init__(shell, inks.COLOUR)
        self._subject, self.kind, self.is_empty = subject, FORMATS[0], False

    def job(self) -> tuple[str, Callable[[Progress], Export]]:
        subject = self._subject.emptied() if self.is_empty else self._subject
        title = f"{subject.title} board" if self.is_empty else subject.title
        return title, lambda _: diagram_file(subject, self.kind, self.ink)

    def content(self) -> Sequence[Widget]:
        shows = {False: "This position", True: "The empty board"}
        return [
            Stepper(
                "Format", {each: each.upper() for each in FORMATS}, self.kind, self.setter("kind")
            ),
            self.ink_stepper(),
            Stepper("Show", shows, self.is_empty, self.setter("is_empty")),
            Label(_USES[self.kind], self.shell.style.theme.muted, 13),
        ]


class WorksheetDialog(_PictureDialog):
    title, noun, kind = "Export a worksheet", "worksheet", "pdf"

    def __init__(self, shell: Shell, name: str, puzzles: Sequence[Puzzle]) -> None:
        super().__init__(shell, inks.BLACK_AND_WHITE)
        self._name, self._puzzles = name, puzzles
        self.count, self.first = min(_COUNTS[0], len(puzzles)), 0

    def _part(self, first: int) -> Sequence[Puzzle]:
        return self._puzzles[first : first + self.count]

    def update(self) -> None:
        self.first -= self.first % self.count

    def job(self) -> tuple[str, Callable[[Progress], Export]]:
        make = partial(
            worksheet, self._name, self._part(self.first), self.ink, first=self.first + 1
        )
        return f"{self._name} worksheet", make

    def content(self) -> Sequence[Widget]:
        total = len(self._puzzles)
        counts = {min(each, total): counted(min(each, total), "puzzle") for each in _COUNTS}
        parts = {
            first: f"{first + 1} to {first + len(self._part(first))} of {total}"
            for first in range(0, total, self.count)
        }
        about = f"{self._name}, as a PDF. The answers are on a page of their own."
        return [
            Label(about, self.shell.style.theme.muted),
            Stepper("How many", counts, self.count, self.setter("count")),
            Stepper("Which", parts, self.first, self.setter("first")),
            self.ink_stepper(),
        ]
