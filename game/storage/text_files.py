"""The text of a file of games, unpacked and decoded. The file is only ever read."""

import gzip
import sys
import zipfile
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import IO, NamedTuple

from game.errors import UserError
from rules.limits import MAX_CHARACTERS
from rules.words import counted, quoted

MAX_BYTES = MAX_CHARACTERS
# Those that the game offers by name. `--encoding` takes any that Python knows.
ENCODINGS = {
    "cp1252": "Western European",
    "utf-8": "Unicode",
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
_UNREADABLE = "\ufffd"
_MOST_STRAY_BYTES = 3  # with more, and no letter that shows it right, a chosen encoding is wrong
_GZIP, _BZIP2 = b"\x1f\x8b", b"BZh"
_ZSTANDARD = b"\x28\xb5\x2f\xfd", b"\x50\x2a\x4d\x18"  # pzstd begins with a frame to skip


class FileText(NamedTuple):
    text: str
    doubtful: str = ""  # the encoding that was used, if it is a guess or some bytes did not fit it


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
    except ImportError as error:
        raise UserError(f"This Python lacks {error.name}, so unpack {path.name!r} first.") from None
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile, zlib.error) as error:
        raise UserError(f"Cannot unpack {path.name!r}: {error}.") from None
    doubtful = next((part.doubtful for part in parts if part.doubtful), "")
    return FileText("\n\n".join(part.text for part in parts), doubtful)


def encoding_notice(path: Path, read: FileText) -> str:
    text, used = read
    if strays := text.count(_UNREADABLE):
        line = text.count("\n", 0, text.index(_UNREADABLE)) + 1
        where = f"on line {line}" if strays == 1 else f"the first on line {line}"
        unread = counted(strays, "byte")
        return f"{path.name!r} has {unread} that cannot be read as {used}, {where}."
    name = f" ({ENCODINGS[used]})" if used in ENCODINGS else ""
    return f"{path.name!r} is not Unicode, so it was read as {used}{name}."


def _read(file: IO[bytes] | BufferedIOBase, room: int, name: str) -> bytes:
    if len(data := file.read(room + 1)) > room:
        raise UserError(f"{name!r} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    return data


def _unpack(data: bytes, name: str) -> Iterator[bytes]:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        yield from _unzip(zipfile.ZipFile(BytesIO(data)), name)
    elif data.startswith(_GZIP):
        yield _read(gzip.GzipFile(fileobj=BytesIO(data)), MAX_BYTES, name)
    elif data.startswith(_BZIP2):
        import bz2  # only now, since a Python may be built without it

        yield _read(bz2.BZ2File(BytesIO(data)), MAX_BYTES, name)
    elif data.startswith(_ZSTANDARD):
        yield _read_zstandard(data, name)
    else:
        yield data


def _read_zstandard(data: bytes, name: str) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd  # type: ignore[import-not-found, unused-ignore]

    try:
        return _read(zstd.open(BytesIO(data)), MAX_BYTES, name)
    except zstd.ZstdError as error:
        raise ValueError(error) from None


def _unzip(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    # macOS adds a file of attributes, called ._NAME, for each one that it packs.
    members = [each for each in archive.infolist() if "/._" not in f"/{each.filename}"]
    games, positions = (
        [each for each in members if each.filename.lower().endswith(suffixes)]
        for suffixes in (".pgn", (".epd", ".fen", ".csv"))
    )
    if not games and not positions:
        raise UserError(f"There is no PGN, EPD, FEN or CSV file in {name!r}.")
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
    from bs4.dammit import EncodingDetector, UnicodeDammit  # slow, and most launches open no file

    body, marked = EncodingDetector.strip_byte_order_mark(data)
    if encoding:
        decoded = _decode_as(body if marked == "utf-8" else data, encoding)
    elif marked or not data:
        decoded = _decode_as(body, marked or "utf-8")
    else:  # it takes the first of these that fits, and Latin-1 fits any bytes
        found = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"])
        used = found.original_encoding or "utf-8"
        decoded = FileText(found.unicode_markup or "", "" if used.startswith("utf") else used)
    text = decoded.text.rstrip("\0\x1a")  # padding, and DOS's end of file
    if "\0" in text:
        raise UserError(f"{name!r} is not a text file.")
    is_wrong = encoding and not marked and text.count(_UNREADABLE) > _MOST_STRAY_BYTES
    if is_wrong and decoded.doubtful and text.replace(_UNREADABLE, "").isascii():
        raise UserError(f"{name!r} is not written in {quoted(encoding)}.")
    # Done here, so that a large file's text is not held twice while it is read.
    return decoded._replace(text=text.replace("\r\n", "\n").replace("\r", "\n"))


def _decode_as(data: bytes, encoding: str) -> FileText:
    try:
        text = data.decode(encoding, "replace")
    except (LookupError, ValueError):
        raise UserError(f"There is no encoding {quoted(encoding)}. Try cp1251 or utf-8.") from None
    has_strays = _UNREADABLE in text and len(data.decode(encoding, "ignore")) < len(text)
    return FileText(text, encoding if has_strays else "")
