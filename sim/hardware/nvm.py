"""microcontroller.nvm as on an RP2040: a write to anything but blank bytes erases it all."""

from sim.hardware.clock import Clock

NVM_BYTES = 4096
_ERASE_US = 400_000  # the flash's worst case
_BYTE_US = 10


class Nvm:
    def __init__(self, clock: Clock, contents: bytes = b"") -> None:
        self.data = bytearray(contents.ljust(NVM_BYTES, b"\xff"))
        self.writes = 0
        self.erases = 0
        self._clock = clock

    def __len__(self) -> int:
        return NVM_BYTES

    def __getitem__(self, where: int | slice) -> int | bytearray:
        return self.data[where]

    def __setitem__(self, where: int | slice, value: int | bytes) -> None:
        """A byte at a time on the clock, so that the power can fail between any two."""
        wanted = bytearray(self.data)
        wanted[where] = value  # type: ignore[index, assignment]
        if len(wanted) != NVM_BYTES:
            raise ValueError("Slice and value different lengths.")
        targets = range(NVM_BYTES)[where]
        span = targets if isinstance(targets, range) else range(targets, targets + 1)
        if any(self.data[at] != 0xFF for at in span):
            self.erases += 1
            self.data[:] = b"\xff" * NVM_BYTES
            self._clock.spend(_ERASE_US)
            span = range(NVM_BYTES)
        for at in span:
            self._clock.spend(_BYTE_US)
            self.data[at] = wanted[at]
        self.writes += 1
