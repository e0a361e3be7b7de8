"""The app is built only with a notice for every library that goes into it."""

from importlib.metadata import Distribution, distribution

import pytest

from tests.tools.app.licences import copy_licences_of


def wheel(folder, name, *files):
    files = [f"{name}-1.dist-info/licenses/LICENSE", *files]
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text("terms")
    about = folder / f"{name}-1.dist-info"
    (about / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
    (about / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    return Distribution.at(about)


def test_prisms_libraries_get_their_notices(tmp_path):
    files = (
        "prismatoid.libs/libsigc-3-1259bf1e.0.so.0",
        "prismatoid-1.dist-info/licenses/mpl-2.0.txt",
    )
    copy_licences_of(wheel(tmp_path, "prismatoid", *files), tmp_path / "out")
    copied = {file.name: file.read_text("utf-8") for file in (tmp_path / "out").glob("*/*")}
    assert sorted(copied) == ["libraries.txt", "licenses-LICENSE", "licenses-mpl-2.0.txt"]
    assert copied["libraries.txt"].count("GNU LESSER GENERAL PUBLIC LICENSE\n") >= 2


def test_a_library_with_no_notice_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match="prismatoid brings libgi,"):
        copy_licences_of(wheel(tmp_path, "prismatoid", "prismatoid.libs/libgi-1.so.1"), tmp_path)


def test_the_installed_pygame_has_all_its_notices(tmp_path):
    assert "LGPL" in copy_licences_of(distribution("pygame-ce"), tmp_path)


def test_the_installed_pillow_has_all_its_notices(tmp_path):
    assert "MIT" in copy_licences_of(distribution("pillow"), tmp_path)
