"""An expedition, from its start to its end."""

import shutil
from dataclasses import replace

from game.expedition.run_files import FOLDER
from tests.expeditions import save, stored_run


def expedition(player):
    save(player.shell, stored_run("fighting"))
    player.shell.progress.improve("expedition", "rank", 1)
    player.open("Expedition")


def expedition_fight(player):
    expedition(player)
    player.choose("Go on")
    player.settle()


def expedition_offers(player):
    run = replace(stored_run("fighting"), fights=stored_run("won").fights[:4])
    save(player.shell, run.following(run.fights[-1].game()))
    player.open("Expedition")
    player.choose("Go on")


def expedition_map(player):
    expedition_offers(player)
    player.press("return")


def expedition_relics(player):
    expedition_map(player)
    player.choose("Relics")


def expedition_end(player):
    player.shell.writer.flush()
    shutil.rmtree(
        player.shell.profile.folder / FOLDER, ignore_errors=True
    )  # an unfinished run comes first
    save(player.shell, stored_run("won"))
    player.open("Expedition")
    player.choose("Last run")
