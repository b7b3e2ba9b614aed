"""The win: a celebration, then the result until the next press."""

from __future__ import annotations

from memory_core import colors
from memory_core.faces import Faces
from memory_core.grid import TILE_KEYS
from memory_core.rules import LEFT, RIGHT, Table
from memory_core.scenes import Scene

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_core.game import Game

# Times count from the last match, which shows its color before this scene takes the pad.
_DEAF_MS = 1000
_CELEBRATION_MS = 2250
_STRIPE_MS = 250
_BEAT_MS = 500

_ROWS, _BEST_ROWS, _SPARKLE = 0x00FF00, 0xFFA000, 0x909090
_SIDES = (0x00C0FF, 0xFFB000)


class Result(Scene):
    def __init__(self, game: Game, table: Table, faces: Faces) -> None:
        self._game = game
        self._table = table
        self._faces = faces
        self.load = TILE_KEYS * max(faces.load, colors.load(_SIDES[LEFT]))
        self._won_at = game.clock.now
        self._celebrating = True
        self._beat = 0
        self._rating = table.rating()
        self._best = table.players == 1 and game.record.enter_result(table.pairs, table.attempts)
        game.messages.append(self._verdict())
        if self._best:
            game.save()

    def _verdict(self) -> str:
        table = self._table
        left, right = table.scores
        if table.players == 1:
            line = f"You won! {table.pairs} pairs in {table.attempts} attempts."
            return line + f" Rating: {self._rating} of 4." + (" New best!" if self._best else "")
        if left == right:
            return f"Tie at {left} each!"
        side = "Left" if left > right else "Right"
        return f"{side} wins {max(left, right)} to {min(left, right)}!"

    def enter(self) -> None:
        self._beat = self._game.clock.since(self._won_at) // _STRIPE_MS

    def press(self, key: int) -> None:
        if not self._celebrating or self._game.clock.since(self._won_at) >= _DEAF_MS:
            self._game.deal()

    def tick(self) -> None:
        age_ms = self._game.clock.since(self._won_at)
        if self._celebrating:
            self._celebrating = age_ms < _CELEBRATION_MS
        elif self._table.players == 1 and not self._best:
            return
        beat = age_ms // (_STRIPE_MS if self._celebrating else _BEAT_MS)
        if beat != self._beat:
            self._beat = beat
            self._game.display.draw_all()

    def color(self, key: int) -> int:
        grid = self._game.grid
        column, row = key % grid.width, key // grid.width
        if self._celebrating:
            return self._faces.color((column + row - self._beat) % 8)
        if self._table.players == 1:
            # From the bottom; on a tall pad every other row, so that four fill it.
            rise, spacing = grid.height - 1 - row, grid.height // 4
            if rise % spacing or rise // spacing >= self._rating:
                return colors.DARK
            if not self._best:
                return _ROWS
            return _BEST_ROWS if (column + row - self._beat) % 4 else _SPARKLE
        scores = self._table.scores
        if column * grid.height + row < scores[LEFT]:
            side = LEFT
        elif (grid.width - 1 - column) * grid.height + row < scores[RIGHT]:
            side = RIGHT
        else:
            return colors.DARK
        pulsing = scores[side] >= scores[1 - side] and self._beat % 2
        return colors.dip(_SIDES[side]) if pulsing else _SIDES[side]
