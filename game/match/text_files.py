"""The text of a file of games, unpacked and decoded. The file is only ever read."""

import bz2
import gzip
import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from game.errors import UserError
from rules.limits import MAX_CHARACTERS
from rules.words import quoted

MAX_BYTES = MAX_CHARACTERS
# Those that the game offers by name. `--encoding` takes any that Python knows.
ENCODINGS = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic, KOI8-R",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp850": "Western European, DOS",
    "mac-roman": "Western European, Mac",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}


class FileText(NamedTuple):
    text: str
    guessed: str = ""  # the encoding that was used, if the file is not Unicode and none was chosen


def read_file(path: Path, encoding: str = "") -> FileText:
    """The files in a zip are joined. Raises UserError."""
    try:
        with path.open("rb") as file:
            data = _read(file, MAX_BYTES, path.name)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UserError(f"Cannot read {str(path)!r}: {cause}.") from None
    try:
        parts = [_decode(part, encoding, path.name) for part in _unpack(data, path.name)]
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"Cannot unpack {path.name!r}: {error}.") from None
    guessed = next((part.guessed for part in parts if part.guessed), "")
    return FileText("\n\n".join(part.text for part in parts), guessed)


def encoding_notice(path: Path, guessed: str) -> str:
    name = f" ({ENCODINGS[guessed]})" if guessed in ENCODINGS else ""
    return f"{path.name!r} is not Unicode, so it was read as {guessed}{name}."


def _read(file: IO[bytes] | gzip.GzipFile, room: int, name: str) -> bytes:
    if len(data := file.read(room + 1)) > room:
        raise UserError(f"{name!r} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return data


def _unpack(data: bytes, name: str) -> Iterator[bytes]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _unzip(zipfile.ZipFile(BytesIO(data)), name)
    elif data.startswith((b"\x1f\x8b", b"BZh")):
        with (bz2 if data.startswith(b"BZh") else gzip).open(BytesIO(data)) as file:
            yield _read(file, MAX_BYTES, name)
    else:
        yield data


def _unzip(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    # macOS adds a file of attributes, called ._NAME, for each one that it packs.
    members = [each for each in archive.infolist() if "/._" not in f"/{each.filename}"]
    games, positions = (
        [each for each in members if each.filename.lower().endswith(suffixes)]
        for suffixes in (".pgn", (".epd", ".fen"))
    )
    if not games and not positions:
        raise UserError(f"There is no PGN, EPD or FEN file in {name!r}.")
    room = MAX_BYTES
    for member in games or positions:
        # zipfile cannot limit how much its other methods unpack at once.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UserError(f"{name!r} is packed in an unusual way. Unpack it first.")
        if member.flag_bits & 1:
            raise UserError(f"{name!r} needs a password. Unpack it first.")
        with archive.open(member) as file:
            data = _read(file, room, name)
        room -= len(data)
        yield data


def _decode(data: bytes, encoding: str, name: str) -> FileText:
    decoded = _decode_as(data, encoding, name) if encoding else _guess(data)
    if "\0" in decoded.text.rstrip("\0"):
        raise UserError(f"{name!r} is not a text file.")
    return decoded._replace(text=decoded.text.rstrip("\0\x1a"))  # padding, and DOS's end of file


def _decode_as(data: bytes, encoding: str, name: str) -> FileText:
    try:
        return FileText(data.decode(encoding))
    except UnicodeError:
        raise UserError(f"{name!r} is not written in {quoted(encoding)}.") from None
    except (LookupError, ValueError):
        raise UserError(f"There is no encoding {quoted(encoding)}. Try cp1251 or utf-8.") from None


def _guess(data: bytes) -> FileText:
    from bs4.dammit import UnicodeDammit  # slow to import, and most launches open no file

    # It follows a BOM, and then takes the first of these that fits. Latin-1 fits any bytes.
    found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])
    used = found.original_encoding or "utf-8"
    return FileText(found.unicode_markup or "", "" if used.startswith("utf") else used)
