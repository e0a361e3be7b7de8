"""What a mode needs of the shell, with no window."""

from dataclasses import replace

from game.profiles.roster import Profiles
from game.storage.files import BackgroundWriter
from game.ui.settings import Settings


class FakeServices:
    def __init__(self, home):
        self.settings, self.notices, self.sounds = Settings(), [], []
        self.notify, self.sound = self.notices.append, self.sounds.append
        self.games, self.writer = home / "games", BackgroundWriter()
        self.background = []
        self.profiles = Profiles(home, self.writer)
        self.profile = next(iter(self.profiles))
        self.progress = self.profile.progress

    def change(self, **settings):
        self.settings = replace(self.settings, **settings)
