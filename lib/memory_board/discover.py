"""Finds the keypad, on whichever bus and at whichever addresses, however long it takes."""

from __future__ import annotations

import sys
from time import sleep

import board
import busio

from memory_board import layout
from memory_board.pad import Pad
from memory_board.tile import BUS_ERRORS, Driver, Tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_ADDRESSES = range(0x2E, 0x4E)
_SEESAW_ID = 0x55
_QUIET_SCANS = 3  # a tile can miss one scan, or be slower to start than the others
_TRIES = 10
_RETRY_S = 0.5


def pin_names() -> list[str]:
    return [name for name in dir(board) if not callable(getattr(board, name))]


def connect(pad: Pad, pins: tuple[str, str], listed: layout.Rows | None, delay_ms: int) -> None:
    """Attach the tiles to `pad`. `pins` names SCL and SDA, if the owner chose them."""
    makers = _bus_makers(pins)
    beacon = None
    try:
        while True:
            why = "no tile answers at 0x2E to 0x4D"
            for make_bus in makers:
                try:
                    pad.bus = make_bus()
                    found = _find_tiles(pad.bus, listed)
                    if found:
                        rows = layout.arrange(found, listed)
                        pad.attach(_start_tiles(pad.bus, rows), delay_ms)
                        return
                except (OSError, RuntimeError, TypeError, ValueError) as error:
                    why = str(error)  # the pull-ups are on the keypad: no keypad, no bus
                pad.close()
            if beacon is None:
                from memory_board.beacon import Beacon  # takes no heap unless it is needed

                print(f"Keypad not found ({why}). Check SDA, SCL, VIN and GND. Still looking.")
                beacon = Beacon()
            beacon.toggle()
            sleep(_RETRY_S)
    finally:
        if beacon:
            beacon.close()


def _bus_makers(pins: tuple[str, str]) -> list[Callable[[], busio.I2C]]:
    # A Pico has only the first, a Feather M4 only the second, a QT Py both on different pins.
    makers = [getattr(board, name) for name in ("STEMMA_I2C", "I2C") if hasattr(board, name)]
    if all(pins):
        makers.insert(0, lambda: busio.I2C(getattr(board, pins[0]), getattr(board, pins[1])))
    if not makers:
        print(
            "Keypad needs an I2C bus, and this machine has none. On a board, set MEMORY_SDA and"
            + " MEMORY_SCL. On a desktop, use the simulator: trellis-memory play"
        )
        sys.exit(1)
    return makers


def _find_tiles(bus: busio.I2C, listed: layout.Rows | None) -> list[int]:
    while not bus.try_lock():
        sleep(0)
    try:
        answering: set[int] = set()
        quiet = 0
        while quiet < _QUIET_SCANS:
            new = {address for address in bus.scan() if address in _ADDRESSES} - answering
            answering |= new
            quiet = 0 if new else quiet + 1
        # To another kind of chip, the question "who are you?" can be a register write. So
        # ask the likeliest first, and the rest only if that finds no keypad.
        named = {address for row in listed or () for address, _ in row} & answering
        idle = set() if named else {at for at in answering if _seems_idle(bus, at)}
        for group in (named, idle, answering - named - idle):
            found = [address for address in sorted(group) if _is_keypad(bus, address)]
            if found:
                break
        return found
    finally:
        bus.unlock()


def _seems_idle(bus: busio.I2C, address: int) -> bool:
    """Only read. A keypad runs out of things to say, and then sends 0xFF."""
    answer = bytearray(8)
    for _ in range(2 * _TRIES):  # enough to drain a full queue
        try:
            bus.readfrom_into(address, answer)
            if answer == b"\xff" * len(answer):
                return True
        except BUS_ERRORS:
            sleep(0.002)
    return False


def _is_keypad(bus: busio.I2C, address: int) -> bool:
    """Ask first: the driver's constructor resets whatever it finds."""
    chip_id, options = bytearray(1), bytearray(4)
    for _ in range(_TRIES):
        try:
            for select, answer in ((b"\x00\x01", chip_id), (b"\x00\x03", options)):
                bus.writeto(address, select)
                sleep(0.008)
                bus.readfrom_into(address, answer)
                if chip_id[0] != _SEESAW_ID:
                    break
        except BUS_ERRORS:
            sleep(0.008)
            continue
        if chip_id[0] not in (_SEESAW_ID, 0xFF):
            return False
        if chip_id[0] == _SEESAW_ID and options[0] != 0xFF:
            return bool(options[1] & 1)  # bit 16: the keypad module
    return False


def _start_tiles(bus: busio.I2C, rows: layout.Rows) -> list[list[Tile]]:
    tiles: list[list[Tile]] = [[] for _ in rows]
    for down, row in enumerate(rows):
        for across, (address, _) in enumerate(row):
            for tries_left in range(2 * _TRIES, -1, -1):
                try:
                    driver = Driver(bus, addr=address, auto_write=False)
                    break
                except (OSError, RuntimeError, ValueError):
                    if not tries_left:
                        raise
                    bus.try_lock()  # CircuitPython keeps the lock when its probe raises
                    bus.unlock()
                    sleep(0.01)
            tiles[down].append(Tile(driver, address, layout.keys_under_leds(rows, down, across)))
    return tiles
