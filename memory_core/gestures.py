"""From raw key edges to what a person meant.

Releases get lost on this keypad, so nothing here refuses a press for lack of one.
"""

from __future__ import annotations

from memory_core.clock import Clock
from memory_core.grid import NO_KEY, Grid

HOLD_MS = 2000
_BOUNCE_MS = 30
_PALM_PRESSES = 3


class PressFilter:
    """Drops contact bounce, palms, and the phantom presses of a whole column."""

    def __init__(self, keys: int, clock: Clock) -> None:
        self._clock = clock
        self._edge_at: list[int | None] = [None] * keys
        self._late = False
        self.palm = False  # the presses of this read count for nothing

    def begin(self, edges: list[tuple[int, bool]], late: bool) -> None:
        """Start on one read. Edges carry no time, so a `late` backlog is taken as it is."""
        self._late = late
        self.palm = not late and sum(pressed for _, pressed in edges) >= _PALM_PRESSES

    def note(self, key: int) -> bool:
        """Note an edge, and say whether it came too soon after that key's last to be meant."""
        stamp, self._edge_at[key] = self._edge_at[key], None if self._late else self._clock.now
        return not self._late and stamp is not None and self._clock.since(stamp) < _BOUNCE_MS


class MenuGesture:
    """Hold a tile's corner, then add the opposite one. Children lean on anything simpler."""

    def __init__(self, grid: Grid, clock: Clock) -> None:
        self._grid = grid
        self._clock = clock
        self._first = self._second = NO_KEY
        self._first_down = self._second_down = False
        self._pressed_at = 0

    def press(self, key: int) -> None:
        opposite = self._grid.opposite_corner(key)
        if (
            self._first_down
            and self._first == opposite
            and self._second == NO_KEY
            and self._clock.since(self._pressed_at) >= HOLD_MS - _BOUNCE_MS
        ):
            self._second, self._second_down = key, True
        else:
            self.cancel()
            if opposite != NO_KEY:
                self._first, self._first_down = key, True
        self._pressed_at = self._clock.now

    def set_down(self, key: int, down: bool) -> None:
        """Follow a release, or the bounce that takes it back."""
        if key == self._first:
            self._first_down = down
        elif key == self._second:
            self._second_down = down

    def cancel(self) -> None:
        self._first = self._second = NO_KEY
        self._first_down = self._second_down = False

    def completed_on(self) -> int:
        """A key of the tile on which the gesture is now complete, or NO_KEY."""
        held = self._second_down and self._first_down
        return self._first if held and self._clock.since(self._pressed_at) >= HOLD_MS else NO_KEY
