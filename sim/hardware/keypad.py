"""Chips mounted side by side, as a person sees them: keys named A1 to H8."""

import re

from memory_core.values import tile_rows
from sim.errors import UserError
from sim.hardware.chip import Chip, Rgb
from sim.hardware.clock import Clock

SIZES = {"4x4": "0x2E", "8x4": "0x2E 0x2F", "8x8": "0x2E 0x2F / 0x30 0x31"}


def mounting(size: str) -> list[list[tuple[int, int]]]:
    try:
        return tile_rows(SIZES.get(size.lower().replace(" ", ""), size))
    except ValueError:
        raise UserError(
            f"size {size!r} must be 4x4, 8x4, 8x8, or addresses such as '0x2E 0x2F@180'"
        ) from None


def key_names(size: str) -> list[str]:
    """In reading order."""
    rows = mounting(size)
    columns = range(4 * len(rows[0]))
    return [f"{chr(65 + column)}{row + 1}" for row in range(4 * len(rows)) for column in columns]


def is_key_name(word: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][0-9]{1,2}", word))


class Keypad:
    def __init__(self, clock: Clock, size: str) -> None:
        rows = mounting(size)
        self.width, self.height = 4 * len(rows[0]), 4 * len(rows)
        self.chips = {address: Chip(clock, address) for row in rows for address, _ in row}
        self.keys: dict[str, tuple[Chip, int]] = {}
        for index, name in enumerate(key_names(size)):
            y, x = divmod(index, self.width)
            address, turns = rows[y // 4][x // 4]
            x, y = x % 4, y % 4
            led = (4 * y + x, 4 * (3 - x) + y, 4 * (3 - y) + 3 - x, 4 * x + 3 - y)[turns]
            self.keys[name] = (self.chips[address], led)

    def find(self, key: str) -> tuple[Chip, int]:
        try:
            return self.keys[key.upper()]
        except KeyError:
            raise UserError(f"no key {key!r}: this pad has A1 to {[*self.keys][-1]}") from None

    def frame(self) -> tuple[Rgb, ...]:
        return tuple(chip.leds[led] for chip, led in self.keys.values())

    def current_ma(self) -> float:
        """20 mA for a channel at 255, and 1 mA for each LED that has power."""
        powered = [chip for chip in self.chips.values() if chip.plugged]
        return sum(16 + sum(map(sum, chip.leds)) * 20 / 255 for chip in powered)
