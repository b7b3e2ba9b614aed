"""Keeps the toy alive: explains a missing driver, and restarts after a bug of ours."""

from __future__ import annotations

import gc
import sys
import traceback
from time import sleep

from memory_board.clock import since, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from memory_board.pad import Pad

# Each after those it imports, so that the first to fail is the one that is missing. The
# largest needs most of the heap to compile, so they load before the game takes any.
_DRIVERS = (
    "adafruit_bus_device.i2c_device",
    "adafruit_seesaw.seesaw",
    "adafruit_seesaw.samd09",
    "adafruit_seesaw.keypad",
    "adafruit_pixelbuf",
    "adafruit_seesaw.neopixel",
    "adafruit_neotrellis.neotrellis",
)
_CROSS, _FAINT_RED = 0b1001_0110_0110_1001, 0x0E0000  # within the smallest current budget
_LONGEST_WAIT_S = 64


def run(play: Callable[[Pad], None]) -> None:
    _load_drivers()
    from memory_board.pad import Pad

    wait_s = 1
    while True:
        pad, started_at = Pad(), ticks_ms()
        try:
            try:
                play(pad)
            except Exception as error:
                traceback.print_exception(error)
            if since(started_at) > 1000 * _LONGEST_WAIT_S:
                wait_s = 1
            print(f"That is a bug in the game. Restarting in {wait_s} s.")
            pad.show_sign(_CROSS, _FAINT_RED)
            sleep(wait_s)
        except KeyboardInterrupt:
            pad.show_sign(0, 0)  # the LEDs would keep their colors for ever
            raise
        pad.close()
        gc.collect()
        wait_s = min(2 * wait_s, _LONGEST_WAIT_S)


def _load_drivers() -> None:
    try:
        __import__("board")
    except (ImportError, NotImplementedError, RuntimeError) as error:
        why = str(error).strip().split("\n")[0]
        print(f"Keypad needs I2C, which is not set up here ({why}). Try: trellis-memory play")
        sys.exit(1)
    for name in _DRIVERS:
        try:
            __import__(name)
        except ImportError:
            print(
                f"Keypad driver {name} is missing from lib/."
                + " Run: trellis-memory deploy (or: circup install adafruit_neotrellis)"
            )
            sys.exit(1)
        gc.collect()
