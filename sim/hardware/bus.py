"""The I2C wires: the time each byte takes, and everything that can go wrong on them."""

import random
from collections.abc import Callable
from typing import Protocol

from sim.hardware.clock import Clock

EIO, ENODEV, ETIMEDOUT, EREMOTEIO = ERRNOS = (5, 19, 116, 121)
GARBLED = -1  # no error, but a read gives only 0xFF
_GLITCH_TIMEOUT_US = 25_000
_DEAD_BUS_TIMEOUT_US = 1_000_000  # as on an RP2040


class Device(Protocol):
    plugged: bool

    def stretch_us(self) -> int | None: ...
    def write(self, data: bytes) -> bool: ...
    def read(self, count: int, byte_us: int) -> bytes: ...


class Bus:
    """ENODEV and EREMOTEIO strike before the data, EIO within it, and ETIMEDOUT after it."""

    def __init__(self, clock: Clock, seed: int) -> None:
        self.devices: dict[int, Device] = {}
        self.byte_us = 90  # nine bits at 100 kHz
        self.transfers = 0
        self.bytes = 0
        self.error_rate = 0.0
        self.garble_rate = 0.0
        self.planned: dict[int, int] = {}  # transfer number: errno or GARBLED
        self.after_write: Callable[[], None] | None = None
        self._clock = clock
        self._random = random.Random(seed)

    def has_pull_ups(self) -> bool:
        """They are on the keypad, not on the board."""
        return any(device.plugged for device in self.devices.values())

    def write(self, address: int, data: bytes) -> None:
        device, fault = self._begin(address)
        if fault == EIO:
            data = data[:-1] if len(data) > 5 else b""  # pixels arrive in part
        self.bytes += len(data)
        self._clock.spend(self.byte_us * (len(data) + 1))
        accepted = device.plugged and device.write(data)
        if self.after_write:
            self.after_write()
        if fault > 0 or not accepted:
            raise self._error(fault if fault > 0 else EIO)

    def read_into(self, address: int, buffer: bytearray | memoryview, start: int, end: int) -> None:
        device, fault = self._begin(address)
        count = end - start
        self.bytes += count
        if fault in (GARBLED, EIO):
            self._clock.spend(self.byte_us * (count + 1))
            buffer[start:end] = b"\xff" * count
        else:
            buffer[start:end] = device.read(count, self.byte_us)
        if fault > 0:
            raise self._error(fault)

    def probe(self, address: int) -> bool:
        try:
            self.write(address, b"")
        except OSError:
            return False
        return True

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self.probe(address)]

    def _begin(self, address: int) -> tuple[Device, int]:
        """The address byte: who answers it, and which fault this transfer has, if any."""
        self.transfers += 1
        self.bytes += 1
        fault = self.planned.pop(self.transfers, 0) if self.planned else 0
        if self.error_rate and self._random.random() < self.error_rate:
            fault = self._random.choice(ERRNOS)
        elif self.garble_rate and self._random.random() < self.garble_rate:
            fault = GARBLED
        device = self.devices.get(address)
        stretch_us = device.stretch_us() if device else None
        if device is None or stretch_us is None or fault in (ENODEV, EREMOTEIO):
            self._clock.spend(self.byte_us)
            refusal = EREMOTEIO if fault == EREMOTEIO else ENODEV
            raise self._error(refusal if self.has_pull_ups() else ETIMEDOUT)
        if stretch_us:
            self._clock.spend(stretch_us)
        return device, fault

    def _error(self, errno: int) -> OSError:
        if errno == ETIMEDOUT:
            self._clock.spend(_GLITCH_TIMEOUT_US if self.has_pull_ups() else _DEAD_BUS_TIMEOUT_US)
        names = {EIO: "Input/output error", ENODEV: "No such device", ETIMEDOUT: "Timed out"}
        return OSError(errno, names.get(errno, "Remote I/O error"))
