"""Two signals that play lays over the cards: "not that key" and "your turn"."""

from __future__ import annotations

from memory_core import colors
from memory_core.grid import NO_KEY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_core.game import Game

PULSE = 0x1C1C1C
_PULSE_MS = 500  # of each second
_BLINK = 0x141414  # a dark key cannot dip, so it glimmers
_HALF_DIP_MS = 200


class Dips:
    """One key dips once or twice."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.key = NO_KEY
        self._started_at = self._half = self._halves = 0

    def start(self, key: int, dips: int) -> None:
        previous, self.key = self.key, key
        self._started_at, self._half, self._halves = self._game.clock.now, 0, 2 * dips
        self._game.display.draw(key)
        if previous != NO_KEY:
            self._game.display.draw(previous)

    def cancel(self, key: int) -> None:
        if key == self.key:
            self.key = NO_KEY

    def tick(self) -> None:
        key = self.key
        if key != NO_KEY:
            self._half = self._game.clock.since(self._started_at) // _HALF_DIP_MS
            if self._half >= self._halves:
                self.key = NO_KEY
            self._game.display.draw(key)

    def over(self, color: int) -> int:
        return color if self._half % 2 else colors.dip(color) or _BLINK


class TurnPulse:
    """A faint light runs down the current player's edge once a second."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.key = NO_KEY

    def tick(self, turn: int) -> None:
        grid = self._game.grid
        row = self._game.clock.now % 1000 * grid.height // _PULSE_MS
        key = row * grid.width + turn * (grid.width - 1) if row < grid.height else NO_KEY
        if key != self.key:
            previous, self.key = self.key, key
            if previous != NO_KEY:
                self._game.display.draw(previous)
            if key != NO_KEY:
                self._game.display.draw(key)
