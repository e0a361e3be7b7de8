"""The licence of everything that goes into the app."""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement

import sprites

_LICENCE = re.compile(r"(?i)licen[cs]e|copying|notice|gpl")
_NOTICE = """Chess Without Borders is free software under the GNU GPL, version 3 or later.
Its source code is in source.zip. The other folders hold the licences of these parts.

The six orthodox pieces are by Colin M. L. Burnett (GFDL, BSD and GPL), as shipped with
python-chess. pygame-ce brings SDL and the libraries that SDL uses for pictures, text and sound.
On Linux, prismatoid brings GLib and others. Some of these are under the LGPL: see libraries.txt in
the folders of those two.

"""


def libraries(root):
    """The installed distributions that the game needs, and those that they need."""
    project = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    wanted, found = [*project["dependencies"], *project["optional-dependencies"]["speech"]], {}
    for requirement in map(Requirement, wanted):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            library = distribution(requirement.name)
            if library.name not in found:
                found[library.name] = library
                wanted += library.requires or ()
    return list(found.values())


def _copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def _copy_notices_for(library, folder):
    """Some wheels carry other projects' libraries without their notices, which are here."""
    notices = Path(__file__).with_name(f"{library.name}-libraries.txt")
    if notices.exists():
        _copy(notices, folder / library.name / "libraries.txt")
    texts = [file.read_text("utf-8", "replace") for file in (folder / library.name).iterdir()]
    listed = " ".join(re.findall(r"(?m)^Files: .*", "\n".join(texts)))
    for file in library.files:
        if file.parts[0].endswith(".libs") and ".so" in file.suffixes:
            name = re.match(r"[^-.]+?(?=64_|[-.])", file.name)[0]
            if not re.search(rf"\b{name}\b", listed):
                raise SystemExit(f"{library.name} brings {name}, which {notices.name} must list.")


def copy_licences_of(library, folder):
    """Gives the name of its licence."""
    files = [
        file
        for file in library.files
        if (_LICENCE.search(file.name) or file.parts[1:2] == ("licenses",))
        and file.suffix not in (".py", ".pyc", ".pyi")
    ]
    if not files:
        raise SystemExit(f"{library.name} has no licence file to put in the app.")
    for file in files:
        _copy(file.locate(), folder / library.name / "-".join(file.parts[1:]))
    _copy_notices_for(library, folder)
    about = library.metadata
    classified = (each for each in about.get_all("Classifier", ()) if each.startswith("License"))
    named = about.get("License-Expression") or about.get("License") or next(classified, "")
    return named.strip().splitlines()[0].rpartition(":: ")[2] if named else "see its folder"


def collect(root, folder):
    _copy(root / "LICENSE", folder / "LICENSE.txt")
    _copy(sprites.FONT.with_name("OFL.txt"), folder / "Inter" / "OFL.txt")
    homes = map(Path, (sysconfig.get_path("stdlib"), sys.base_prefix))
    python = next(file for home in homes for file in home.glob("LICENSE*"))
    _copy(python, folder / "Python" / "LICENSE.txt")
    lines = ["Inter: OFL-1.1", f"Python {sys.version.split()[0]}: PSF-2.0"]
    for library in (*libraries(root), distribution("pyinstaller")):
        lines.append(f"{library.name} {library.version}: {copy_licences_of(library, folder)}")
    (folder / "README.txt").write_text(_NOTICE + "\n".join(lines) + "\n", "utf-8")


def collect_from_debian(binaries, folder):
    """On Linux the app also takes some of the system's libraries, such as OpenSSL."""
    for binary in binaries:
        owner = subprocess.run(
            ["dpkg", "-S", f"*-linux-gnu/{binary.name}"], capture_output=True, text=True
        )
        terms = Path("/usr/share/doc", owner.stdout.partition(":")[0], "copyright")
        if owner.returncode == 0 and terms.exists():
            _copy(terms, folder / "system" / f"{terms.parent.name}.txt")
