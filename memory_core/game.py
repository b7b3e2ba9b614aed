"""The whole game behind one small port.

    in:   step(elapsed_ms, edges, late)
    out:  paint(key, color) for each key drawn, `messages`, `unsaved`, `asleep`

Nothing here waits: each call does what is due and returns.
"""

from __future__ import annotations

from memory_core import choices
from memory_core.clock import WRAP_MS, Clock
from memory_core.display import Display
from memory_core.generator import Generator
from memory_core.gestures import MenuGesture, PressFilter
from memory_core.grid import NO_KEY, Grid
from memory_core.record import Record
from memory_core.scenes import Scene
from memory_core.scenes.ask import Ask
from memory_core.scenes.menu import Menu
from memory_core.scenes.play import Play
from memory_core.scenes.sleep import Sleep
from memory_core.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TICK_MS = 25  # animations and timers move at this pace; presses do not wait for it


class Game:
    def __init__(
        self,
        settings: Settings,
        addresses: list[list[int]],
        saved: bytes,
        entropy: int,
        paint: Callable[[int, int], None],
    ) -> None:
        self.messages: list[str] = []  # the caller prints and clears them
        self.unsaved = b""  # the caller stores and clears it
        self.asleep = False

        self.settings = settings
        self.grid = Grid(addresses)
        self.clock = Clock()
        self.display = Display(self.grid, self.clock, settings["max_ma"], paint)
        self.record = Record(saved)
        self.choices = choices.at_power_on(settings, self.record, self.grid.keys // 2)
        self.generator = Generator(settings.get("seed", entropy))
        self.active_at = 0

        self._saved = self.record.pack()
        self._sleep_ms = settings["sleep_s"] * 1000
        self._filter = PressFilter(self.grid.keys, self.clock)
        self._gesture = MenuGesture(self.grid, self.clock)
        self._tick_in_ms = 0
        self._scene = Scene()
        if self.choices["players"] == "ask":
            self.show(Ask(self))
        else:
            self.deal()

    def step(self, elapsed_ms: int, edges: list[tuple[int, bool]], late: bool) -> None:
        """`edges` is one read's (key, pressed); `late` says it queued up during a gap."""
        self.clock.now = (self.clock.now + elapsed_ms) % WRAP_MS
        self._tick_in_ms -= elapsed_ms
        if edges:
            self._take(edges, late)
        elif self._tick_in_ms <= 0:
            self._tick()
        if self.display.pending:
            self.display.flush()

    # What scenes may ask for.

    def show(self, scene: Scene) -> None:
        self._scene = scene
        scene.enter()
        self.display.show(scene, self.choices["brightness"])

    def deal(self) -> None:
        self.show(Play(self))
        self.display.sweep()

    def save(self) -> None:
        """Offer the record for storing, if it changed: flash wears out."""
        packed = self.record.pack()
        if packed != self._saved:
            self.unsaved = self._saved = packed

    def _take(self, edges: list[tuple[int, bool]], late: bool) -> None:
        # The slow polling of sleep makes every read late, but bounce is still bounce.
        late = late and not self.asleep
        self._filter.begin(edges, late)
        scene = self._scene
        for key, pressed in edges:
            if pressed:
                self.active_at = self.clock.now
            bounced = self._filter.note(key)
            if bounced or not pressed:
                self._gesture.set_down(key, pressed)
                self._scene.set_down(key, pressed)
            elif self._filter.palm and not self.asleep:
                self._gesture.cancel()
            elif self._scene is scene or late:  # else it came with a press that changed the scene
                if not self._scene.modal:
                    self._gesture.press(key)
                self._scene.press(key)

    def _tick(self) -> None:
        self._tick_in_ms = _TICK_MS - self.clock.now % _TICK_MS
        self.display.tick()
        self._scene.tick()
        if self._scene.modal:
            return
        corner = self._gesture.completed_on()
        if corner != NO_KEY:
            self._gesture.cancel()
            self.show(Menu(self, self._scene, self.grid.tile_origin(corner)))
        elif 0 < self._sleep_ms <= self.clock.since(self.active_at):
            self._gesture.cancel()
            self.show(Sleep(self, self._scene))
