"""Keeps one small record across power-off. docs/records.md has the format.

Each save goes to the next blank slot and the last valid slot wins. An RP2040
then erases its flash once in fifty saves, and between erases a power cut can
spoil only the slot being written.
"""

from __future__ import annotations

import struct
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_board.file_memory import FileMemory

_MAGIC = b"TM"
_SLOT_BYTES = 80
_PAYLOAD_BYTES = _SLOT_BYTES - len(_MAGIC) - 4
_MOST_SLOTS = 50
_BLANK = b"\xff" * _SLOT_BYTES


def find_memory() -> FileMemory | None:
    """The board's nvm, or on a computer a file that acts like it."""
    try:
        from microcontroller import nvm
    except ImportError:
        try:
            from memory_board.file_memory import FileMemory
        except ImportError:
            return None
        return FileMemory("keypad.nvm")
    memory: FileMemory | None = nvm
    return memory


class Storage:
    def __init__(self, memory: FileMemory | None) -> None:
        self.saved = b""  # the newest valid payload
        self._memory = memory
        self._end = min(len(memory) // _SLOT_BYTES, _MOST_SLOTS) * _SLOT_BYTES if memory else 0
        self._next = 0
        self._warned = False
        for start in range(0, self._end, _SLOT_BYTES):
            slot = bytes(memory[start : start + _SLOT_BYTES]) if memory else _BLANK
            if slot != _BLANK:
                self._next = start + _SLOT_BYTES
                payload = slot[len(_MAGIC) : -4]
                if slot == _seal(payload):
                    self.saved = payload

    def save(self, payload: bytes) -> None:
        slot = _seal(payload + bytes(_PAYLOAD_BYTES - len(payload)))
        try:
            if not (self._memory and self._end):
                raise OSError("this board has no storage")
            # One assignment each: a board may erase and rewrite its flash for every one.
            if self._next < self._end:
                self._memory[self._next : self._next + _SLOT_BYTES] = slot
                self._next += _SLOT_BYTES
            else:
                self._memory[0 : self._end] = slot + b"\xff" * (self._end - _SLOT_BYTES)
                self._next = _SLOT_BYTES
        except (OSError, RuntimeError) as error:
            if not self._warned:
                print(f"Records will last only until power-off: {error}")
            self._warned = True


def _seal(payload: bytes) -> bytes:
    return _MAGIC + payload + struct.pack("<I", crc32(_MAGIC + payload))
