"""Everyone who plays on this computer. Choosing one makes it their turn."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.library.player_files import SUFFIX, Imported, import_player
from game.profiles.profile import Profile
from game.ratings.rating import NEWCOMER
from game.screens.dialogs.dialog import Dialog
from game.screens.dialogs.file_browser import FileBrowser
from game.screens.dialogs.progress import run_in_background
from game.screens.profiles.editor import EditPlayer, NewPlayer
from game.screens.profiles.emblems import emblem_picture
from game.screens.ratings.page import show_ratings
from game.screens.shell import Shell
from game.training.ladder import STARS
from game.ui.controls import Button
from game.ui.picture_card import Gallery, PictureCard
from game.ui.widget import Column, Row, Widget
from rules.words import counted


class Players(Dialog):
    title = "Players"
    width = 640

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        for profile in shell.profiles:
            profile.progress.catch_up()
        self._point_to(shell.profile)

    def _point_to(self, profile: Profile) -> None:
        self.form.focus = profile.id

    def _choose(self, profile: Profile) -> None:
        self.shell.change_player(profile)
        self.shell.go_to(None)

    def _browse(self) -> None:
        def chosen(path: Path) -> None:
            self.shell.close(browser)
            self.take_in(path)

        browser = FileBrowser(self.shell, "Import a player", chosen, files=True, suffixes=(SUFFIX,))
        browser.show()

    def take_in(self, path: Path) -> None:
        shell = self.shell

        def read(_: object) -> Imported:
            shell.writer.flush()
            return import_player(path, shell.profiles, shell.games)

        def done(imported: Imported) -> None:
            shell.notify(imported.news)
            self._point_to(imported.profile)
            shell.refresh()

        run_in_background(shell, "Importing", read, done)

    def _card(self, profile: Profile) -> Widget:
        stars = counted(sum(profile.progress.section(STARS).values()), "star")
        rating = profile.results.standing().rating
        return PictureCard(
            profile.name,
            stars if rating == NEWCOMER else f"Rated {rating} · {stars}",
            emblem_picture(profile.emblem),
            partial(self._choose, profile),
            key=profile.id,
            on=profile is self.shell.profile,
            most=84,
        )

    def content(self) -> Sequence[Widget]:
        return [Gallery(*map(self._card, self.shell.profiles), most_in_a_row=4)]

    def buttons(self) -> Sequence[Widget]:
        shell = self.shell
        edit = Button(
            f"Edit {shell.profile.name}", lambda: shell.open(EditPlayer(shell)), key="Edit"
        )
        add = Button("Add a player", lambda: shell.open(NewPlayer(shell, self._point_to)))
        rating = Button("Your rating", partial(show_ratings, shell))
        take_in = Button("Import a player", self._browse)
        return [Column(Row(add, edit), Row(rating, take_in, *super().buttons()))]
