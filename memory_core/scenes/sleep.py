"""Nobody is playing: fade out, and keep what was there for the press that wakes the pad."""

from __future__ import annotations

from memory_core import colors
from memory_core.scenes import Scene
from memory_core.scenes.ask import Ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_core.game import Game

_FADE_STEPS = 8
_STEP_MS = 125


class Sleep(Scene):
    modal = True

    def __init__(self, game: Game, paused: Scene) -> None:
        self._game = game
        self._paused = paused
        self.load = paused.load
        self._started_at = game.clock.now
        self._steps_left = _FADE_STEPS

    def tick(self) -> None:
        if self._steps_left:
            steps_left = max(0, _FADE_STEPS - self._game.clock.since(self._started_at) // _STEP_MS)
            if steps_left != self._steps_left:
                self._steps_left = steps_left
                self._game.display.draw_all()
                self._game.asleep = not steps_left

    def press(self, key: int) -> None:
        game = self._game
        game.asleep = False
        asks = game.settings["players"] == "ask" and not self._paused.under_way()
        game.show(Ask(game) if asks else self._paused)
        game.display.sweep()

    def color(self, key: int) -> int:
        return colors.dim(self._paused.color(key), colors.FULL * self._steps_left // _FADE_STEPS)
