"""Reads settings.toml as people really save it.

CircuitPython's own reader differs by version and refuses plain `0.3`, and its
decode() knows only clean UTF-8. So this one works on bytes, a line at a time.
"""

from __future__ import annotations

from memory_core.settings import Settings
from memory_core.values import HEX

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import BinaryIO

MAX_BYTES = 64 * 1024
_CHUNK_BYTES = 256
_LINE_BYTES = 256  # kept of each line, once its runs of spaces are closed up
_KEY_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789_-"

# What editors put in place of plain characters: in UTF-16, UTF-8 and Windows-1252.
_PLAIN = (
    (0x2018, b"\xe2\x80\x98", b"\x91", b"'"),
    (0x2019, b"\xe2\x80\x99", b"\x92", b"'"),
    (0x201C, b"\xe2\x80\x9c", b"\x93", b'"'),
    (0x201D, b"\xe2\x80\x9d", b"\x94", b'"'),
    (0x201E, b"\xe2\x80\x9e", b"\x84", b'"'),
    (0x00A0, b"\xc2\xa0", b"\xa0", b" "),
    (0xFEFF, b"\xef\xbb\xbf", b"\t", b" "),
)


def read(file: BinaryIO, settings: Settings) -> None:
    if file.seek(0, 2) > MAX_BYTES:
        settings.report("settings.toml is over 64 KB, so it is ignored.")
        return
    for number, raw in enumerate(_lines(file), 1):
        line = _plain(raw) if b"memory" in raw.lower() else ""
        line = line.lstrip("\"' ")
        rest = line.lower().lstrip(_KEY_LETTERS)
        key = line[: len(line) - len(rest)].lower().replace("-", "_")
        if key.startswith("memory_"):
            name = key[7:40]
            settings.set(name, _value(line[len(key) :], name == "colors"), number)


def _value(text: str, has_hashes: bool) -> str:
    """What follows a key, without the equals sign, the quotes and the comment."""
    text = text.lstrip("\"' ")
    if text[:1] not in ("=", ":"):
        return ""
    text = text[1:].strip()
    if text[:1] in ('"', "'"):
        text, _, after = text.replace("'", '"').strip('"').partition('"')
        if after.strip('" ')[:1] not in ("", "#"):
            return ""
    parts = text.split("#")
    kept = 1
    while has_hashes and kept < min(len(parts), 9) and _starts_with_color(parts[kept]):
        kept += 1
    return " ".join(parts[:kept]).strip()


def _starts_with_color(text: str) -> bool:
    return len(text) - len(text.lower().lstrip(HEX)) == 6


def _plain(raw: bytes) -> str:
    for _, utf8, _, plain in _PLAIN:
        raw = raw.replace(utf8, plain)
    for _, _, single, plain in _PLAIN:
        raw = raw.replace(single, plain)
    return "".join(chr(byte) if 32 <= byte < 127 else "?" for byte in raw)


def _lines(file: BinaryIO) -> Iterator[bytes]:
    line = b""
    after_return = False
    for chunk in _chunks(file):
        start = 1 if after_return and chunk[:1] == b"\n" else 0
        after_return = chunk[-1:] == b"\r"
        pieces = chunk[start:].replace(b"\r\n", b"\n").replace(b"\r", b"\n").split(b"\n")
        for index, piece in enumerate(pieces):
            if index:
                yield line
                line = b""
            if len(line) < _LINE_BYTES:
                line = (line + piece).replace(b"\t", b" ")
                while b"  " in line:
                    line = line.replace(b"  ", b" ")
    yield line


def _chunks(file: BinaryIO) -> Iterator[bytes]:
    """The file in pieces, with UTF-16 narrowed to one byte a character."""
    file.seek(0)
    chunk = file.read(_CHUNK_BYTES)
    big_endian = chunk[:2] == b"\xfe\xff" or chunk[0:1] == b"\0" == chunk[2:3]
    wide = big_endian or chunk[:2] == b"\xff\xfe" or chunk[1:2] == b"\0" == chunk[3:4]
    high = 0 if big_endian else 1
    narrow = {entry[0]: entry[3][0] for entry in _PLAIN}
    while chunk:
        if wide:
            starts = range(0, len(chunk) - 1, 2)
            units = [chunk[at + high] << 8 | chunk[at + 1 - high] for at in starts]
            chunk = bytes(unit if unit < 128 else narrow.get(unit, 63) for unit in units)
        yield chunk
        chunk = file.read(_CHUNK_BYTES)
