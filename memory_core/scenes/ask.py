"""How many players? One lit key on the left, two on the right."""

from __future__ import annotations

from memory_core import colors
from memory_core.scenes import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_core.game import Game

_ONE, _TWO = 0x00F0C0, 0xFFD020  # far apart for every kind of vision


class Ask(Scene):
    load = Scene.load + colors.load(_ONE) + 2 * colors.load(_TWO)

    def __init__(self, game: Game) -> None:
        self._game = game
        width = game.grid.width
        row = (game.grid.height // 2 - 1) * width
        inset = (width - 1) // 4
        self._one = row + inset
        self._two = (row + width - 1 - inset, row + 2 * width - 1 - inset)

    def enter(self) -> None:
        self._game.messages.append("How many players? Press the left half for one, right for two.")

    def press(self, key: int) -> None:
        width = self._game.grid.width
        self._game.choices["players"] = "1" if key % width < width // 2 else "2"
        self._game.deal()

    def color(self, key: int) -> int:
        if key == self._one:
            return _ONE
        return _TWO if key in self._two else colors.DARK
