"""Builds the standalone app, tries it, and packs it. It needs `pip install -e ".[app]"`."""

import os
import platform
import plistlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.util import find_spec
from pathlib import Path

import pygame
import PyInstaller.__main__

import sprites
from game import __version__
from tests.tools.app import licences
from tests.waiting import until

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
WORK, DIST = ROOT / "build" / "app", ROOT / "dist"
PACKAGES = ("game", "rules", "sprites")
NAME = "chess-without-borders" if sys.platform == "linux" else "Chess Without Borders"
# Optional imports of the libraries, which the game never uses.
UNUSED = ("scipy", "tkinter", "setuptools", "pkg_resources", "lxml", "html5lib", "readline")


def own_files():
    files = (file for package in PACKAGES for file in (ROOT / package).rglob("*"))
    return sorted(file for file in files if file.is_file() and "__pycache__" not in file.parts)


def freeze(licence_folder):
    pygame.image.save(sprites.mark("icon", 1024, (0, 0, 0)), icon := WORK / "icon.png")
    options = [ROOT / "game" / "__main__.py", "--name", NAME, "--windowed", "--icon", icon]
    options += ["--distpath", DIST, "--workpath", WORK, "--specpath", WORK, "--paths", ROOT]
    options += ["--noconfirm", "--log-level", "WARN"]
    options += ["--osx-bundle-identifier", "game.chess-without-borders"]
    # Speech keeps its compiled module in a folder that PyInstaller does not look in.
    native = Path(find_spec("prism").origin).with_name("_native")
    options += [f"--add-binary={file}{os.pathsep}prism/_native" for file in native.iterdir()]
    options += ["--hidden-import=_cffi_backend"]
    options += ["--collect-submodules", "zeroconf"]  # its compiled modules hide their imports
    options += ["--collect-submodules", "caissify_pairings.engines"]  # it imports them by name
    options += [f"--exclude-module={module}" for module in UNUSED]
    if sys.platform == "darwin":
        options += [f"--add-data={licence_folder}{os.pathsep}licences"]
    for file in own_files():
        relative = file.relative_to(ROOT)
        if file.suffix != ".py":
            options.append(f"--add-data={file}{os.pathsep}{relative.parent}")
        elif not file.stem.startswith("__"):  # every module, since many are imported by name
            options.append(f"--hidden-import={'.'.join(relative.with_suffix('').parts)}")
    PyInstaller.__main__.run(list(map(str, options)))


def finish_bundle():
    """Gives the app and its program."""
    app = DIST / f"{NAME}.app"
    plist = app / "Contents" / "Info.plist"
    games = {"CFBundleTypeName": "Chess game", "CFBundleTypeRole": "Viewer"}
    about = plistlib.loads(plist.read_bytes()) | {
        "CFBundleShortVersionString": __version__,
        "CFBundleDocumentTypes": [games | {"CFBundleTypeExtensions": ["pgn", "fen", "epd"]}],
        "NSHighResolutionCapable": True,
        "NSLocalNetworkUsageDescription": "To find and play the other player in a LAN game.",
    }
    plist.write_bytes(plistlib.dumps(about))
    subprocess.run(["codesign", "--force", "--deep", "--sign", "-", app], check=True)
    return app, app / "Contents" / "MacOS" / NAME


def finish_folder(licence_folder):
    """Gives the app and its program."""
    app = DIST / NAME
    shutil.copytree(licence_folder, app / "licences")
    if sys.platform == "win32":
        return app, app / f"{NAME}.exe"
    for name in ("add-to-menu", f"{NAME}.desktop"):
        shutil.copy(HERE / name, app)
    shutil.copy(ROOT / "sprites" / "icon.svg", app / f"{NAME}.svg")
    if shutil.which("dpkg"):
        licences.collect_from_debian((app / "_internal").glob("*.so*"), app / "licences")
    return app, app / NAME


def try_out(program):
    """With no window, and no Python on its path, two computers must play and save a game."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        home = Path(folder)
        env = os.environ | {"CWB_HOME": folder, "PATH": ""}
        env |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        command = [program, "play", "--white", "1", "--black", "1"]
        with subprocess.Popen(command, env=env, cwd=home) as game:

            def has_played():
                log = home / "errors.log"
                assert not log.exists(), log.read_text("utf-8")
                assert game.poll() is None, "the app has ended"
                try:
                    return any(" 2. " in each.read_text("utf-8") for each in home.glob("*/*.pgn"))
                except OSError:  # it is being replaced
                    return False

            try:
                until(has_played, seconds=120, every=0.2)
            finally:
                game.terminate()


def try_pictures(program):
    """Each format has libraries of its own, which are loaded only when it is written."""
    with tempfile.TemporaryDirectory() as folder:
        (game := Path(folder, "game.pgn")).write_text('[Variant "curvature"]\n\n1. e4 Shift *')
        for kind in ("png", "svg", "pdf", "gif"):
            out, env = game.with_suffix(f".{kind}"), os.environ | {"CWB_HOME": folder, "PATH": ""}
            flags = ["--diagram"] * (kind != "gif")
            subprocess.run([program, "render", out, "--game", game, *flags], env=env, check=True)
            assert out.stat().st_size


def pack(app):
    """In an archive that keeps links and permissions."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    stem = DIST / f"chess-without-borders-{__version__}-{system}-{platform.machine().lower()}"
    kind = "zip" if sys.platform == "win32" else "gztar"
    return shutil.make_archive(str(stem), kind, DIST, app.name)


def main():
    shutil.rmtree(WORK, ignore_errors=True)
    licences.collect(ROOT, folder := WORK / "licences")
    builder = [file for file in HERE.iterdir() if file.is_file()]
    rest = ("pyproject.toml", "README.md", "LICENSE", "tests/__init__.py", "tests/waiting.py")
    with zipfile.ZipFile(folder / "source.zip", "w", zipfile.ZIP_DEFLATED) as source:
        for file in (*own_files(), *builder, *(ROOT / name for name in rest)):
            source.write(file, file.relative_to(ROOT))
    freeze(folder)
    app, program = finish_bundle() if sys.platform == "darwin" else finish_folder(folder)
    try_out(program)
    try_pictures(program)
    print(f"Built and tried {program}\nPacked as {pack(app)}")


if __name__ == "__main__":
    main()
