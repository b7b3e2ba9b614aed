"""One 4x4 board: its registers, and a copy of what its LEDs should show.

Adafruit's sync() and pixels wait 8 ms a read and resend all 16 LEDs for one, so
this talks to the registers. Every buffer is made once. No method raises on a bus
error: work that failed is still owed, and is tried again.
"""

from __future__ import annotations

from time import sleep

from adafruit_neotrellis.neotrellis import NeoTrellis

NO_ANSWER = 0xFF  # also what the chip sends when it has nothing ready
FIFO_EVENTS = 127
BUS_ERRORS = (OSError, RuntimeError)  # the second is how Blinka's USB adapters fail

_KEYPAD, _FIFO = 0x10, 0x10
_SELECT_COUNT = b"\x10\x04"
_SHOW = b"\x0e\x05"
_RELEASE, _PRESS = 2, 3
# The chip takes one more event off its queue than we read, so read past the count:
# room for events that arrived since.
_SLACK = 4

# Both edges on for each key, then the LED pin and length. Never the disable command:
# the firmware has it inverted.
_SET_UP = [bytes((0x10, 0x01, led // 4 * 8 + led % 4, 0x19)) for led in range(16)]
_SET_UP += [b"\x0e\x01\x03", b"\x0e\x03\x00\x30"]
SET_UP_STEPS = len(_SET_UP)
ALL_STEPS = SET_UP_STEPS + 4  # and the four rows of LEDs

_NO_EVENTS = b"\xff" * (FIFO_EVENTS + _SLACK)
_events = bytearray(_NO_EVENTS)


class Driver(NeoTrellis):  # type: ignore[misc]
    def sw_reset(self, post_reset_delay: float = 0.02) -> None:
        """The chip needs about 10 ms, not the driver's 500. The caller retries if it is slow."""
        self.write(0x00, 0x7F, b"\xff")
        sleep(post_reset_delay)


class Tile:
    def __init__(self, driver: Driver, address: int, keys: list[int]) -> None:
        """`keys` gives the pad's key under each of the 16 LEDs."""
        self.address = address
        self.keys = keys
        self.dirty = 0xFFFF  # a bit for each LED that the chip has not shown yet
        self.selected = False
        # The pad's account of this tile's health.
        self.failures = 0
        self.heard_at = 0
        self.lost = False

        self._driver = driver
        self._device = driver.i2c_device
        self._colors = [0] * 16
        self._count = bytearray(1)
        self._pixels = bytearray(b"\x0e\x04" + bytes(2 + 3 * 4))
        self._step = 0
        self._down = 0xFFFF  # a bit for each key; any may have been held since before the start

    def select_count(self) -> bool:
        """Ask how many events wait. Until read_count(), any other command voids the answer."""
        try:
            with self._device as device:
                device.write(_SELECT_COUNT)
            self.selected = True
        except BUS_ERRORS:
            self.selected = False
        return self.selected

    def read_count(self) -> int:
        if not self.selected:  # the queue may still be selected, and a read would eat from it
            return NO_ANSWER
        try:
            with self._device as device:
                device.readinto(self._count)
        except BUS_ERRORS:
            return NO_ANSWER
        return self._count[0]

    def read_edges(self, count: int, delay_s: float) -> list[tuple[int, bool]]:
        """Empty the chip's queue into (key, pressed) pairs."""
        _events[:] = _NO_EVENTS
        events = memoryview(_events)[: count + _SLACK]
        try:
            self._driver.read(_KEYPAD, _FIFO, events, delay_s)
        except BUS_ERRORS:
            pass  # events that arrived before the error have left the chip, so use them
        edges = []
        for event in events:
            row, column, edge = event >> 5, event >> 2 & 7, event & 3
            if row > 3 or column > 3 or edge < _RELEASE:
                continue
            led = row * 4 + column
            if edge == _PRESS:
                self._down |= 1 << led
                edges.append((self.keys[led], True))
                continue
            if not self._down >> led & 1:  # its press was the one extra event that a read takes
                edges.append((self.keys[led], True))
            edges.append((self.keys[led], False))
            self._down &= ~(1 << led)
        return edges

    def paint(self, led: int, color: int) -> None:
        if self._colors[led] != color:
            self._colors[led] = color
            self.dirty |= 1 << led

    def draw(self) -> None:
        """Send the LEDs that changed, one write a row, and show them all at once."""
        try:
            with self._device as device:
                for row in range(4):
                    changed = self.dirty >> 4 * row & 0xF
                    if changed:
                        device.write(self._pixels, end=self._pack(4 * row, changed))
                device.write(_SHOW)
            self.dirty = 0
        except BUS_ERRORS:
            pass

    def _pack(self, led: int, changed: int) -> int:
        """Fill the write buffer from a row's first changed LED to its last. Gives the length."""
        while not changed & 1:
            led, changed = led + 1, changed >> 1
        pixels, end = self._pixels, 4
        pixels[3] = 3 * led
        while changed:
            color = self._colors[led]
            pixels[end], pixels[end + 1] = color >> 8 & 0xFF, color >> 16
            pixels[end + 2] = color & 0xFF
            led, changed, end = led + 1, changed >> 1, end + 3
        return end

    def refresh(self, steps: int) -> None:
        """Repeat the next piece of the set-up and the frame.

        A chip that lost power for a moment answers as before, with no keys and no
        LEDs, and has no flag that says so. So we never stop setting it up.
        """
        step = self._step if self._step < steps else 0
        if step >= SET_UP_STEPS:
            self.dirty |= 0xF << 4 * (step - SET_UP_STEPS)
        else:
            try:
                with self._device as device:
                    device.write(_SET_UP[step])
            except BUS_ERRORS:
                return
        self._step = step + 1

    def set_up(self) -> None:
        """A whole round of refresh() at once, with some retries to spare."""
        self._step = 0
        for _ in range(2 * ALL_STEPS):
            if self._step < ALL_STEPS:
                self.refresh(ALL_STEPS)
