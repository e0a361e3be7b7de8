"""A way from the title screen to every other, for the tests that hold of all of them.

Each public function in these modules is one visit of the `TOUR`.
"""

from inspect import isfunction

from tests.screens import (
    events,
    expeditions,
    files,
    lan,
    menus,
    playing,
    profiles,
    setting_up,
    training,
)

TOUR = [
    visit
    for area in (events, expeditions, files, lan, menus, playing, profiles, setting_up, training)
    for name, visit in vars(area).items()
    if isfunction(visit) and visit.__module__ == area.__name__ and not name.startswith("_")
]
