"""What survives power-off: menu choices and best results. docs/records.md has the format."""

from __future__ import annotations

import struct

_VERSION = 1
_FORMAT = "<5B31H"
_MIN_PAIRS = 2
_COMPUTERS = ("gentle", "perfect")
_CARDS = ("standard", "colorblind")


class Record:
    def __init__(self, saved: bytes) -> None:
        """Anything but a whole record of a known version means the defaults."""
        fields: tuple[int, ...] = (0,) * 36
        if len(saved) >= struct.calcsize(_FORMAT) and saved[0] == _VERSION:
            fields = struct.unpack_from(_FORMAT, saved)
        self.pairs = fields[1] if fields[1] >= _MIN_PAIRS else 0  # 0 is the whole pad
        self.computer = _COMPUTERS[fields[2] == 1]
        self.cards = _CARDS[fields[3] == 1]
        self.brightness = fields[4] if 5 <= fields[4] <= 100 else 0  # 0 is never chosen
        self._bests = list(fields[5:])

    def best(self, pairs: int) -> int:
        """The fewest attempts so far, or 0."""
        return self._bests[pairs - _MIN_PAIRS]

    def enter_result(self, pairs: int, attempts: int) -> bool:
        """Keep a solo result if it is a new best, and say whether it was."""
        if attempts >= (self.best(pairs) or 0x10000):
            return False
        self._bests[pairs - _MIN_PAIRS] = attempts
        return True

    def pack(self) -> bytes:
        computer, cards = _COMPUTERS.index(self.computer), _CARDS.index(self.cards)
        return struct.pack(
            _FORMAT, _VERSION, self.pairs, computer, cards, self.brightness, *self._bests
        )
