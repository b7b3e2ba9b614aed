"""The menu: four rows of choices on one tile."""

from __future__ import annotations

from memory_core import choices, colors
from memory_core.gestures import HOLD_MS
from memory_core.grid import NO_KEY, TILE_KEYS, TILE_SIDE
from memory_core.scenes import Scene
from memory_core.scenes.self_test import SelfTest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from memory_core.game import Game

_IDLE_MS = 60_000
_ROW_COLORS = (0x0040FF, 0x00FF00, 0xFFA000, 0xFF0028)
_UNCHOSEN_LEVEL = 40
_SIZES = {16: (2, 4, 6, 8), 32: (4, 8, 12, 16), 64: (4, 8, 16, 32)}
_NOTHING: tuple[str, str, Any] = ("", "", None)
_BRIGHTNESS = (10, 15, 20, 30, 45, 70, 100)  # below 10%, real LEDs lose their low codes


def items(keys: int) -> list[tuple[str, str, Any]]:
    """(label, what it sets or does, value) for each key of the tile, in reading order."""
    sizes: list[tuple[str, str, Any]] = [(f"{n} pairs", "pairs", n) for n in _SIZES[keys]]
    return sizes + [
        ("one player", "players", "1"),
        ("two players", "players", "2"),
        ("gentle computer", "players", "gentle"),
        ("perfect computer", "players", "perfect"),
        ("standard cards", "cards", "standard"),
        ("color-blind cards", "cards", "colorblind"),
        _NOTHING,
        ("self-test", "test", None),
        ("resume", "resume", None),
        ("dimmer", "step", -1),
        ("brighter", "step", 1),
        ("hold for new game", "new", None),
    ]


class Menu(Scene):
    modal = True
    load = TILE_KEYS * max(colors.load(color) for color in _ROW_COLORS) // 2  # most are dim

    def __init__(self, game: Game, paused: Scene, origin: int) -> None:
        self._game = game
        self._paused = paused
        self._origin = origin
        self._items = items(game.grid.keys)
        self._before = dict(game.choices)
        self._new_game_key = NO_KEY
        self._new_game_down = self._armed = False
        self._pressed_at = 0

    def enter(self) -> None:
        grid = self._game.grid
        self._pressed_at = self._game.clock.now
        last = self._origin + 3 * grid.width + 3
        self._say(f"open on {grid.name(self._origin)} to {grid.name(last)}")

    def press(self, key: int) -> None:
        game = self._game
        self._pressed_at = game.clock.now
        # Once armed, the other keys are dark, and a press only calls the new game off.
        label, what, value = _NOTHING if self._armed else self._item(key)
        self._new_game_key, self._new_game_down, self._armed = NO_KEY, False, False
        if what == "resume":
            self._close(False)
        elif what == "test":
            game.show(SelfTest(game, self))
        else:
            if what == "new":
                self._new_game_key, self._new_game_down = key, True
            elif what == "step":
                label = self._step_brightness(value)
            elif what:
                game.choices[what] = value
            if label:
                self._say(label)
            game.display.show(self, game.choices["brightness"])

    def set_down(self, key: int, down: bool) -> None:
        if key == self._new_game_key:
            self._new_game_down = down
            self._game.display.draw(key)
            # On the release, not after the two seconds: a tap whose release was lost
            # looks just like a hold, and must not cost the game.
            if self._armed:
                self._close(True)

    def tick(self) -> None:
        age_ms = self._game.clock.since(self._pressed_at)
        if age_ms >= _IDLE_MS:
            self._close(False)
        elif age_ms >= HOLD_MS and self._new_game_down and not self._armed:
            self._armed = True
            self._say("let go for a new game")
            self._game.display.draw_all()

    def color(self, key: int) -> int:
        _, what, value = self._item(key)
        if not what or (self._armed and what != "new"):
            return colors.DARK
        color = _ROW_COLORS[key // self._game.grid.width % TILE_SIDE]
        if what in self._game.choices:
            chosen = self._game.choices[what] == value
        else:
            chosen = what == ("new" if self._new_game_down else "resume")
        return color if chosen else colors.dim(color, _UNCHOSEN_LEVEL)

    def _item(self, key: int) -> tuple[str, str, Any]:
        grid = self._game.grid
        if grid.tile_origin(key) != self._origin:
            return _NOTHING
        return self._items[key // grid.width % TILE_SIDE * TILE_SIDE + key % TILE_SIDE]

    def _step_brightness(self, direction: int) -> str:
        now = self._game.choices["brightness"]
        further = [step for step in _BRIGHTNESS if (step - now) * direction > 0]
        if further:
            now = self._game.choices["brightness"] = further[0 if direction > 0 else -1]
        return f"brightness {now}%"

    def _close(self, new_game: bool) -> None:
        game = self._game
        self._say("closed")
        choices.remember(self._before, game.choices, game.record, game.grid.keys // 2)
        game.save()
        self._before["brightness"] = game.choices["brightness"]  # this alone needs no new deal
        if new_game or game.choices != self._before:
            game.deal()
        else:
            game.show(self._paused)

    def _say(self, text: str) -> None:
        self._game.messages.append(f"Menu: {text}.")
