"""Writing an export into the folder that the player has chosen."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from pathlib import Path

from game.library.saved_games import export
from game.screens.dialogs.progress import Progress, run_in_background
from game.screens.shell import Shell


def save_new(
    shell: Shell,
    folder: Path,
    title: str,
    kind: str,
    content: str | bytes,
    then: Callable[[Path], object],
) -> None:
    """Under a name that is free. If the player gives up meanwhile, the file is removed."""

    def write(progress: Progress) -> Path:
        path = export(folder, title, f".{kind}", content)
        try:
            progress(1)
        except CancelledError:
            path.unlink()
            raise
        return path

    run_in_background(shell, "Exporting", write, then)
