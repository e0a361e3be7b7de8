"""Writes an animated GIF a frame at a time, so that only the last frame is held uncompressed."""

from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

_COLOURS, _ROUGH_COLOURS = 255, 31  # one more index stands for a pixel that stays as it was
_KEEP_FRAME = 1  # a frame's disposal: the next is drawn over it


class _Patch(NamedTuple):
    picture: Image.Image
    corner: tuple[int, int]
    clear: int


class GifWriter:
    """Each frame has its own colours, and holds only the pixels that differ from the last."""

    def __init__(self, size: tuple[int, int], comment: str = "") -> None:
        about = {"loop": 0, "comment": comment}
        header, _ = GifImagePlugin.getheader(Image.new("P", size), info=about)
        self._file = bytearray(b"".join(header))
        self._pixels = np.zeros(size[::-1], np.uint32)  # no frame's, since their fourth byte is 255
        self._is_rough = np.zeros(size[::-1], bool)
        self._waiting: _Patch | None = None  # until it is known how long it stays
        self._seconds = 0.0

    def add(self, frame: pygame.Surface, seconds: float, *, rough: bool = False) -> None:
        """A `rough` frame has few colours, to save room. The next fine one draws over them all."""
        pixels = np.frombuffer(pygame.image.tobytes(frame, "RGBX"), np.uint32)
        pixels = pixels.reshape(self._pixels.shape)
        changed = (pixels != self._pixels) | (self._is_rough & (not rough))
        if changed.any():
            self._flush()
            self._waiting = _patch(pixels, changed, _ROUGH_COLOURS if rough else _COLOURS)
            self._pixels, self._is_rough[changed] = pixels, rough
        self._seconds += seconds

    def finish(self) -> bytes:
        self._flush()
        return bytes(self._file + b";")

    def _flush(self) -> None:
        if patch := self._waiting:
            chunks = GifImagePlugin.getdata(
                patch.picture,
                patch.corner,
                duration=10 * round(100 * self._seconds),
                transparency=patch.clear,
                disposal=_KEEP_FRAME,
                include_color_table=True,
            )
            self._file += b"".join(chunks)
        self._waiting, self._seconds = None, 0


def _strip(pixels: NDArray[np.uint32]) -> Image.Image:
    return Image.frombytes("RGB", (len(pixels), 1), pixels.tobytes(), "raw", "RGBX")


def _indexed(pixels: NDArray[np.uint32], colours: int) -> tuple[bytes, NDArray[np.uint8]]:
    """A palette, and each pixel's place in it.

    Most of it is the commonest colours, since the art is flat. The rest keep small marks vivid.
    """
    values, counts = np.unique(pixels, return_counts=True)
    common, rare = np.split(np.argsort(-counts), [colours - colours // 4])
    kept = _strip(values[common]).tobytes()
    if len(rare):
        spread = _strip(values[rare]).quantize(colours // 4, Image.Quantize.MAXCOVERAGE)
        kept += bytes(spread.getpalette() or ())[: 3 * (colours // 4)]
    (palette := Image.new("P", (1, 1))).putpalette(kept)
    places = np.array(_strip(values).quantize(palette=palette, dither=Image.Dither.NONE))[0]
    places[common] = np.arange(len(common))  # Pillow finds only a near colour, which leaves smears
    return kept, places[np.searchsorted(values, pixels)]


def _patch(pixels: NDArray[np.uint32], changed: NDArray[np.bool_], colours: int) -> _Patch:
    kept, places = _indexed(pixels[changed], colours)
    rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
    inside = changed[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    indices = np.full(inside.shape, colours, np.uint8)
    indices[inside] = places
    (picture := Image.fromarray(indices)).putpalette(kept.ljust(3 * colours + 3, b"\0"))
    return _Patch(picture, (int(columns[0]), int(rows[0])), colours)
