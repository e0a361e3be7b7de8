"""The folder of runs. Each has a file, and a spare copy in case that is damaged."""

import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from game.computer.engine import LEVELS
from game.expedition.armies import KINDS, MOST
from game.expedition.relics import BOSSES
from game.expedition.run import MOST_LIVES, MOVE_LIMIT, RANKS, Run
from game.expedition.sites import GOALS, LIFE, OPPONENTS, STAGES, WAYS
from game.storage.files import BackgroundWriter, locked, set_aside, write_atomically
from game.storage.progress import PlayerProgress
from rules.catalogue import RELICS, RULE_SETS

VERSION = 1
FOLDER = "expeditions"
RECORDS = "expedition"  # the section of the progress, with the best "score" and the "rank" won
_MOST_BYTES = 10_000_000  # a run takes 20,000, and the rest is room for notes
_ARMY = re.compile(f"[{''.join(KINDS)}]{{0,{MOST}}}")


@dataclass
class _Version:
    version: int


@dataclass
class _Stored(_Version):
    run: Run


class _LaterVersionError(Exception):
    pass


class RunFile:
    """A run, and the file that is written after each of its steps.

    If another window has written the file since this one read it, this one goes on in a new file.
    """

    def __init__(
        self, folder: Path, writer: BackgroundWriter, progress: PlayerProgress, run: Run
    ) -> None:
        self.run = run
        self._folder, self._writer, self._progress = folder, writer, progress
        self.path = self._new_path()  # after the first step, only the writer's thread touches it
        self._stored = run

    def _new_path(self) -> Path:
        return self._folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(4).hex()}.json"

    def step_to(self, run: Run) -> None:
        self.run = run
        self._writer.submit(self, "save the expedition", partial(self._write, run))
        if run.is_over:
            self._progress.improve(RECORDS, "score", run.score)
            self._progress.improve(RECORDS, "rank", run.rank * run.is_won)

    def _write(self, run: Run) -> None:
        text = msgspec.json.format(msgspec.json.encode(_Stored(VERSION, run)), indent=1) + b"\n"
        with locked(self._folder):
            if self._was_changed_elsewhere():
                self.path = self._new_path()
                self._writer.warnings.append(
                    "Another window has gone on with this expedition. Both are kept."
                )
            write_atomically(self.path, text)
            self._stored = run
            write_atomically(_spare(self.path), text)

    def _was_changed_elsewhere(self) -> bool:
        try:
            return _read(self.path) != self._stored
        except (FileNotFoundError, ValueError):  # this window has all that the file has lost
            return False
        except _LaterVersionError:
            return True


def find_run(
    folder: Path,
    writer: BackgroundWriter,
    progress: PlayerProgress,
    is_wanted: Callable[[Run], bool],
) -> RunFile | None:
    """The one that was played last. It replays the fights, so keep it off the frame."""
    writer.flush()
    for path in _newest_first(folder):
        try:
            run = _mended(path, is_wanted, writer.warnings.append)
        except OSError as error:
            writer.warnings.append(f"Could not read {path.name}: {error.strerror}.")
        except _LaterVersionError:
            writer.warnings.append(f"{path.name} is from a later version of the game.")
        else:
            if run:
                found = RunFile(folder, writer, progress, run)
                found.path = path
                return found
    return None


def latest_unfinished(folder: Path) -> Run | None:
    """For a glance: it replays no fight, and neither mends nor reports a damaged file."""
    for path in _newest_first(folder):
        with suppress(OSError, ValueError, _LaterVersionError):
            if not (run := _read(path)).is_over:
                return run
    return None


def _spare(path: Path) -> Path:
    return path.with_suffix(".spare")


def _newest_first(folder: Path) -> list[Path]:
    times = {}
    for path in (*folder.glob("*.spare"), *folder.glob("*.json")):
        with suppress(OSError):
            if ".damaged-" not in path.name:
                times[path.with_suffix(".json")] = path.stat().st_mtime_ns
    return sorted(times, key=times.__getitem__, reverse=True)


def _mended(
    path: Path, is_wanted: Callable[[Run], bool], warn: Callable[[str], object]
) -> Run | None:
    """The file's run, if it is wanted. A damaged file is set aside, and its spare is used."""
    for copy in (path, _spare(path)):
        try:
            if not is_wanted(run := _read(copy)):
                return None
            for fight in run.fights:
                _require(bool(fight.game().outcome()) == bool(fight.result), "result")
            if run.fight:
                run.annotated_fight()
        except FileNotFoundError:
            continue
        except ValueError as error:
            kept, cause = set_aside(copy).name, str(error).removesuffix(".")
            spare = " Its spare copy is used." * (copy == path and _spare(path).exists())
            warn(f"An expedition's file is damaged, and is kept as {kept}: {cause}.{spare}")
        else:
            return run
    return None


def _read(path: Path) -> Run:
    """Raises ValueError if the file is damaged."""
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        if msgspec.json.decode(data, type=_Version).version > VERSION:
            raise _LaterVersionError
        run = msgspec.json.decode(data, type=_Stored).run
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)[:80]) from None
    _check(run)
    return run


def _require(is_sound: object, what: str) -> None:
    if not is_sound:
        raise ValueError(f"it has a bad {what}")


def _check(run: Run) -> None:
    """What the types leave open."""
    sites, offers = [fight.site for fight in run.fights], run.offers + run.earlier_offers
    stages = [site.stage for site in run.route]
    _require(run.rank in RANKS and 0 <= run.lives <= MOST_LIVES, "rank or count of lives")
    _require(stages == list(range(len(STAGES)))[: len(stages)], "route")
    _require(run.lives or (run.fights and not run.fight), "count of lives")
    _require(all(offer.relic or offer.recruits for offer in offers), "offer")
    _require(all(fight.result for fight in run.fights[:-1]), "result")
    _require(all(len(fight.moves) <= 3 * MOVE_LIMIT for fight in run.fights), "fight")
    for site in sites:
        is_known = site.opponent in OPPONENTS and site.goal in GOALS and site.boss in ("", *BOSSES)
        is_known &= site.way in WAYS and 0 <= site.danger <= 2 and site.world in RULE_SETS
        _require(is_known and run.level_at(site) in LEVELS, "site")
    pieces = [run.army, run.enemy_recruits, *(site.army for site in sites)]
    pieces += [site.reward.replace(LIFE, "") for site in sites]
    pieces += [offer.recruits + offer.enemy_recruits for offer in offers]
    _require(all(map(_ARMY.fullmatch, pieces)), "army")
    named = {*run.relics, *run.enemy_relics, *(site.relic for site in sites if site.relic)}
    named |= {name for offer in offers for name in (offer.relic, offer.enemy_relic) if name}
    _require(named <= RELICS.keys(), "relic")
