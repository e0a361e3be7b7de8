"""A player's name and emblem, for a new player or the one at the computer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.library.player_files import export_player
from game.profiles.profile import EMBLEMS, MAX_NAME, Profile, clean_name
from game.screens.dialogs.dialog import Confirmation, Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.progress import run_in_background
from game.screens.profiles.emblems import emblem_icon
from game.screens.shell import Shell
from game.ui.controls import Button, Label
from game.ui.text_field import TextField
from game.ui.widget import Column, Row, Widget


class _Editor(Dialog):
    width = 540

    def __init__(self, shell: Shell, profile: Profile | None) -> None:
        super().__init__(shell)
        self._profile, self._error = profile, ""
        self._emblem = profile.emblem if profile else shell.profiles.spare_emblem()
        self._name = self._field("name", "Name")
        self._name.set(profile.given_name if profile else "")
        self.form.focus = self._name.key

    def _field(self, key: str, placeholder: str) -> TextField:
        edited = partial(setattr, self, "_error", "")
        return TextField(key, placeholder, self.submit, edited, MAX_NAME)

    def _fault(self) -> str:
        return self.shell.profiles.fault_in(clean_name(self._name.value), self._profile)

    def submit(self) -> None:
        self._error = self._fault()
        if self._error:
            self.shell.sound("refuse")
            self.form.focus = self._name.key
        else:
            self._save()

    def _save(self) -> None:
        raise NotImplementedError

    def _emblem_button(self, emblem: str) -> Widget:
        choose, icon = partial(setattr, self, "_emblem", emblem), emblem_icon(emblem)
        is_chosen = emblem == self._emblem
        return Button("", choose, key=emblem, icon=icon, size=50, on=is_chosen, group="emblems")

    def content(self) -> Sequence[Widget | None]:
        return [self._name, Row(*map(self._emblem_button, EMBLEMS), gap=4)]

    def footnote(self) -> Widget | None:
        return Label(self._error, self.shell.style.theme.warning) if self._error else None


class NewPlayer(_Editor):
    title = "Add a player"

    def __init__(self, shell: Shell, added: Callable[[Profile], object]) -> None:
        super().__init__(shell, None)
        self._added = added
        self._own_name = self._field("your name", "Your own name")

    def _fault(self) -> str:
        own, new = (clean_name(each.value).casefold() for each in (self._own_name, self._name))
        fault = self.shell.profiles.fault_in(own, self.shell.profile) if own else ""
        return super()._fault() or fault or "The two names must differ." * (own == new)

    def _save(self) -> None:
        profiles, current = self.shell.profiles, self.shell.profile

        def add(_: object) -> Profile:
            if clean_name(self._own_name.value):
                profiles.change(current, self._own_name.value, current.emblem)
            return profiles.add(self._name.value, self._emblem)

        def done(profile: Profile) -> None:
            self._added(profile)
            self.back()

        run_in_background(self.shell, "Adding the player", add, done)

    def content(self) -> Sequence[Widget | None]:
        """Someone who has played alone until now is asked for a name, but need not give one."""
        current, muted = self.shell.profile, self.shell.style.theme.muted
        about = Label("Each player has their own ladder, runs, puzzles, record and keys.", muted)
        kept = Label(f"All that has been won so far stays with you, {current.name}.", muted)
        own = None if current.given_name else Column(kept, self._own_name)
        return [Column(Column(about, *super().content()), own, gap=18)]

    def buttons(self) -> Sequence[Widget]:
        return [Button("Add", self.submit, primary=True), Button("Cancel", self.back, hint="Esc")]


class EditPlayer(_Editor):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, shell.profile)
        self._player, self.title = shell.profile, shell.profile.name
        self._name.set(shell.profile.name)

    def _save(self) -> None:
        change = partial(self.shell.profiles.change, self._player, self._name.value, self._emblem)
        run_in_background(self.shell, "Saving", lambda _: change(), lambda _: self.back())

    def _export(self) -> None:
        shell = self.shell

        def write(folder: Path, _: object) -> Path:
            shell.writer.flush()
            return export_player(self._player, shell.profiles, shell.games, folder)

        def write_to(folder: Path) -> None:
            run_in_background(
                shell,
                "Exporting",
                partial(write, folder),
                lambda at: shell.notify(f"Saved as {at}"),
            )

        FileBrowser(shell, f"Export {self._player.name} to", write_to, files=False).show()

    def _delete(self) -> None:
        shell, player = self.shell, self._player

        def delete(_: object) -> None:
            shell.writer.flush()
            shell.profiles.delete(player)

        def done(_: None) -> None:
            shell.change_player(next(iter(shell.profiles)))
            shell.notify(f"{player.name} has been deleted.")
            self.back()

        detail = (
            "Their stars, runs, puzzles, results and keys will be gone for good, unless you export "
            "them first. Their games stay in Saved games."
        )
        confirmed = partial(run_in_background, shell, "Deleting", delete, done)
        shell.open(Confirmation(shell, f"Delete {player.name}?", detail, "Delete", confirmed))

    def buttons(self) -> Sequence[Widget]:
        return [
            Button("Save", self.submit, primary=True),
            Button("Export", self._export),
            Button("Delete", self._delete),
            Button("Cancel", self.back, hint="Esc"),
        ]
