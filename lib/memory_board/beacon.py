"""The board's own LED, which blinks while there is no keypad to show anything on."""

from __future__ import annotations

import board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from digitalio import DigitalInOut


class Beacon:
    def __init__(self) -> None:
        self._pins: list[DigitalInOut] = []
        self._lit = False
        self._plain = hasattr(board, "LED")  # a QT Py has only a NeoPixel
        for name in ("LED",) if self._plain else ("NEOPIXEL_POWER", "NEOPIXEL"):
            if hasattr(board, name):
                from digitalio import DigitalInOut

                self._pins.append(DigitalInOut(getattr(board, name)))
                self._pins[-1].switch_to_output(name == "NEOPIXEL_POWER")

    def toggle(self) -> None:
        self._lit = not self._lit
        if self._plain:
            self._pins[-1].value = self._lit
        elif self._pins:
            from neopixel_write import neopixel_write

            neopixel_write(self._pins[-1], b"\x00\x20\x00" if self._lit else b"\x00\x00\x00")

    def close(self) -> None:
        if self._lit:
            self.toggle()
        for pin in self._pins:
            pin.deinit()
