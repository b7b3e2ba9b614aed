"""All faces side by side. A pressed key turns white, and is named with its tile."""

from __future__ import annotations

from memory_core import colors
from memory_core.faces import SLOT_MS, Faces
from memory_core.grid import NO_KEY, TILE_KEYS
from memory_core.scenes import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_core.game import Game

_IDLE_MS = 10_000
_PRESSED = 0xA0A0A0


class SelfTest(Scene):
    modal = True

    def __init__(self, game: Game, menu: Scene) -> None:
        self._game = game
        self._menu = menu
        self._faces = Faces(game.choices["cards"], game.settings["colors"])
        self._count = min(self._faces.count, game.grid.keys // 2)
        self.load = TILE_KEYS * max(self._faces.load, colors.load(_PRESSED))
        self._pressed = NO_KEY
        self._down = False
        self._slot = 0
        game.messages.append("Menu: self-test. Press any key, or none for 10 s to go back.")

    def press(self, key: int) -> None:
        game = self._game
        self.set_down(self._pressed, False)
        self._pressed = key
        self.set_down(key, True)
        game.messages.append(f"Menu: key {game.grid.name(key)}, tile 0x{game.grid.address(key):X}.")

    def set_down(self, key: int, down: bool) -> None:
        if key == self._pressed != NO_KEY:
            self._down = down
            self._game.display.draw(key)

    def tick(self) -> None:
        game = self._game
        slot = game.clock.now // SLOT_MS % 8
        if game.clock.since(game.active_at) >= _IDLE_MS:
            game.show(self._menu)
        elif slot != self._slot:
            self._slot = slot
            game.display.draw_all()

    def color(self, key: int) -> int:
        if key == self._pressed and self._down:
            return _PRESSED
        return self._faces.color(key % self._count, self._slot)
