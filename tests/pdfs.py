"""Reads the text of the PDFs that the game writes."""

import re
import zlib

import numpy as np


def pages_of(pdf):
    """The text of each page, read through the font's table of characters."""
    streams = re.findall(rb"stream\n(.*?)\nendstream", pdf.read_bytes(), re.S)
    streams = [zlib.decompress(each) if each[:1] == b"x" else each for each in streams]
    table = next(each for each in streams if b"beginbfchar" in each).partition(b"beginbfchar")[2]
    letters = {int(a, 16): chr(int(b, 16)) for a, b in re.findall(rb"<(\w{4})> <(\w{4})>", table)}

    def words(string):
        codes = re.sub(rb"\\(.)", lambda m: m[1].replace(b"r", b"\r"), string, flags=re.S)
        return "".join(letters[code] for code in np.frombuffer(codes, ">u2").tolist())

    shown = re.compile(rb"\(((?:[^\\)]|\\.)*)\) Tj", re.S)
    return [[*map(words, shown.findall(each))] for each in streams if b" Tj ET" in each]
