"""Several players on one computer, and a program that is killed while it changes their files.

`python -m tests.families WORK BEFORE FOLDER` copies the home BEFORE to FOLDER/1, FOLDER/2 and so
on. In copy N it does the work and dies at its Nth use of the disk, until one run finishes.
"""

import json
import os
import shutil
import sys
from itertools import count
from pathlib import Path

from game.library.player_files import import_player
from game.profiles.roster import Profiles
from game.storage.files import BackgroundWriter

DATA = Path(__file__).parent / "data"
_DISK_EVENTS = {"open", "os.rename", "os.mkdir", "os.remove", "os.rmdir"}


def add_players(shell, *names):
    """The first name is for the player who is there already."""
    profiles = shell.profiles
    profiles.change(shell.profile, names[0], shell.profile.emblem)
    added = [profiles.add(name, profiles.spare_emblem()) for name in names[1:]]
    shell.refresh()
    return shell.profile, *added


def old_home(home):
    """With something of each kind that was kept before there were profiles."""
    shutil.copytree(DATA / "begun-ladder-0.2.0", home)
    settings = json.loads((DATA / "settings-2.json").read_bytes())
    settings |= {"name": " Zoë ", "key_preset": "wasd", "own_keys": {"HINT": ["J"]}}
    settings |= {"lessons_done": ["rook"], "puzzles_done": ["05a39b28"]}
    (home / "settings.json").write_text(json.dumps(settings))
    return home


def files_in(folder):
    """Without the locks, or the drafts that a kill leaves."""
    found = (each for each in folder.rglob("*") if each.is_file())
    found = (each for each in found if each.suffix not in (".lock", ".part"))
    return {each.relative_to(folder).as_posix(): each.read_bytes() for each in found}


def _work(name, home):
    profiles = Profiles(home, BackgroundWriter())
    if name == "import":
        import_player(DATA / "player-1.cwbplayer", profiles, home / "games")
    elif name == "delete":
        profiles.delete(next(iter(profiles)))


def _die_at(step):
    uses = count(1)
    sys.addaudithook(lambda event, _: event in _DISK_EVENTS and next(uses) == step and os._exit(9))


def _kill_at_every_step(work, before, folder):
    _work(work, shutil.copytree(before, folder / "0"))  # so that no import counts as a step
    for step in count(1):
        home = shutil.copytree(before, folder / str(step))
        if not os.fork():
            _die_at(step)
            _work(work, home)
            os._exit(0)
        if (status := os.waitstatus_to_exitcode(os.wait()[1])) != 9:
            return status
    return None


if __name__ == "__main__":
    sys.exit(_kill_at_every_step(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
