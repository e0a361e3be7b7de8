"""Checks that installing the game needs no compiler on Windows, either kind of Mac or Linux.

pip takes the newest release that is allowed, even one with no wheel. So this finds those releases,
and then asks for a wheel of each. It checks for the version of Python that runs it.
"""

import json
import subprocess
import sys
import tempfile
import tomllib
from functools import cache
from pathlib import Path

from packaging.requirements import Requirement

_LINUX = ("manylinux_2_28", "manylinux_2_27", "manylinux_2_26", "manylinux_2_17", "manylinux2014")
# Each system's `sys_platform` and `platform_machine`, and the wheels that it takes.
# 32-bit Windows is not here, since no release of msgspec has a wheel for it.
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "macOS, Apple silicon": ("darwin", "arm64", ["macosx_12_0_arm64"]),
    "macOS, Intel": ("darwin", "x86_64", ["macosx_12_0_x86_64"]),
    "Linux": ("linux", "x86_64", [f"{tag}_x86_64" for tag in _LINUX]),
    "Linux, Arm": ("linux", "aarch64", [f"{tag}_aarch64" for tag in _LINUX]),
}


def pip(*arguments):
    command = [sys.executable, "-m", "pip", "--quiet", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


@cache
def resolved(requirements):
    run = pip("install", "--dry-run", "--ignore-installed", "--report", "-", *requirements)
    if run.returncode:
        raise SystemExit(run.stderr)
    return [each["metadata"] for each in json.loads(run.stdout)["install"]]


def newest_releases(requirements, system, machine):
    """pip would judge each marker by this computer, so they are judged here."""
    markers = {
        "sys_platform": system,
        "platform_machine": machine,
        "platform_system": {"win32": "Windows"}.get(system, system.title()),
        "os_name": "nt" if system == "win32" else "posix",
        "extra": "",
    }
    wanted = set()
    while True:
        parsed = map(Requirement, requirements)
        needed = (each for each in parsed if not each.marker or each.marker.evaluate(markers))
        if not (new := {f"{each.name}{each.specifier}" for each in needed} - wanted):
            break
        wanted |= new
        releases = resolved(tuple(sorted(wanted)))
        requirements = [each for release in releases for each in release.get("requires_dist", ())]
    return [f"{release['name']}=={release['version']}" for release in releases]


def have_wheels(releases, tags):
    with tempfile.TemporaryDirectory() as folder:
        options = ["--no-deps", "--only-binary=:all:", *(f"--platform={tag}" for tag in tags)]
        return pip("download", "--dest", folder, *options, *releases).returncode == 0


def main():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    status = 0
    for name, (system, machine, tags) in SYSTEMS.items():
        releases = newest_releases(project["project"]["dependencies"], system, machine)
        if have_wheels(releases, tags):
            print(f"{name}: all {len(releases)} have wheels", flush=True)
        else:
            lacking = (each for each in releases if not have_wheels([each], tags))
            print(f"{name}: NO WHEEL for {', '.join(lacking)}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
