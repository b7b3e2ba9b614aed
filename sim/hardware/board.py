"""A microcontroller board with a keypad wired to it."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from sim.hardware.bus import Bus
from sim.hardware.clock import Clock
from sim.hardware.keypad import Keypad
from sim.hardware.nvm import Nvm

TICKS_WRAP_MS = 1 << 29


@dataclass(frozen=True)
class Model:
    """What differs from one make of board to the next."""

    buses: Mapping[str, tuple[str, str]]  # the function in `board`: (SCL, SDA)
    pins: tuple[str, ...]
    keypad_pins: tuple[str, str] | None  # None: the keypad is on whichever pins a program picks
    has_nvm: bool = True


GENERIC = Model(
    buses={"I2C": ("SCL", "SDA"), "STEMMA_I2C": ("SCL", "SDA")},
    pins=(
        *("SCL", "SDA", "SCL1", "SDA1", "LED", "NEOPIXEL"),
        *(f"{prefix}{number}" for prefix in ("GP", "D", "A", "IO") for number in range(29)),
    ),
    keypad_pins=None,
)


class Board:
    def __init__(self, size: str, entropy: int, records: bytes) -> None:
        self.model = GENERIC
        self.clock = Clock()
        self.keypad = Keypad(self.clock, size)
        self.bus = Bus(self.clock, entropy)
        self.bus.devices.update(self.keypad.chips)
        self.nvm = Nvm(self.clock, records)
        self.random = random.Random(entropy)
        self.outputs: dict[str, bool] = {}  # each pin that the program drives
        self.booted_at_us = 0
        self.ticks_at_boot = TICKS_WRAP_MS - 65_536  # as on a board, they wrap after 65 s

    def ticks_ms(self) -> int:
        uptime_ms = (self.clock.now_us - self.booted_at_us) // 1000
        return (self.ticks_at_boot + uptime_ms) % TICKS_WRAP_MS
