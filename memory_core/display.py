"""From a scene's colors to LED values: brightness, the current budget and the sweep."""

from __future__ import annotations

from memory_core import colors
from memory_core.clock import Clock
from memory_core.grid import TILE_KEYS, Grid
from memory_core.scenes import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Neither is heavier than a matched card, so scenes need not budget for them.
SWEEP = 0x083058
RIPPLE = 0x040C18

_CHANNEL_MA = 20  # one channel at 255
_KEY_MA = 1  # an LED that is dark
_NO_DIAGONAL = -1
_PLAIN = (colors.DARK, colors.MATCHED)


class Display:
    def __init__(
        self, grid: Grid, clock: Clock, max_ma: int, paint: Callable[[int, int], None]
    ) -> None:
        self._grid = grid
        self._clock = clock
        self._paint = paint
        # Tiles latch one after another, and one that is cut off keeps an old frame. An
        # equal share for each keeps any mix of frames within the budget. One count a
        # channel is set aside because dimming rounds the lowest values up.
        share = (max_ma - grid.keys * _KEY_MA) * 255 // _CHANNEL_MA * TILE_KEYS // grid.keys
        self._tile_budget = share - 3 * TILE_KEYS
        self.pending = 0  # how many keys wait in the queue
        self._queue, self._queued = bytearray(grid.keys), bytearray(grid.keys)
        self._scene = Scene()
        self._level = 0
        self._diagonal = _NO_DIAGONAL
        self._sweep_color = self._sweep_ms = self._sweep_at = 0

    def show(self, scene: Scene, brightness_percent: int) -> None:
        """Draw a whole scene, at one level taken from its worst frame, so nothing pumps."""
        self._scene = scene
        self._level = min(
            colors.FULL * brightness_percent // 100, colors.FULL * self._tile_budget // scene.load
        )
        self.draw_all()

    def draw(self, key: int) -> None:
        """Note that a key's color may have changed."""
        if not self._queued[key]:
            self._queued[key] = True
            self._queue[self.pending] = key
            self.pending += 1

    def draw_all(self) -> None:
        self.pending = self._grid.keys
        for key in range(self.pending):
            self._queue[key], self._queued[key] = key, True

    def flush(self) -> None:
        """Paint the noted keys. Done as a step ends, where the call stack is short."""
        width = self._grid.width
        for index in range(self.pending):
            key = self._queue[index]
            self._queued[key] = False
            color = self._scene.color(key)
            if key % width + key // width == self._diagonal and color in _PLAIN:
                color = self._sweep_color
            self._paint(key, colors.dim(color, self._level))
        self.pending = 0

    def sweep(self, color: int = SWEEP, duration_ms: int = 500) -> None:
        """Send a band from corner to corner, under any key that shows a color."""
        self._sweep_color, self._sweep_ms, self._sweep_at = color, duration_ms, self._clock.now

    def tick(self) -> None:
        if not self._sweep_ms:
            return
        diagonals = self._grid.width + self._grid.height - 1
        age_ms = self._clock.since(self._sweep_at)
        if age_ms < self._sweep_ms:
            diagonal = age_ms * diagonals // self._sweep_ms
        else:
            diagonal, self._sweep_ms = _NO_DIAGONAL, 0
        if diagonal != self._diagonal:
            previous, self._diagonal = self._diagonal, diagonal
            self._draw_diagonal(previous)
            self._draw_diagonal(diagonal)

    def _draw_diagonal(self, diagonal: int) -> None:
        width = self._grid.width
        for row in range(self._grid.height):
            if 0 <= diagonal - row < width:
                self.draw(row * width + diagonal - row)
