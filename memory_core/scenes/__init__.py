"""A scene owns the pad for a while. Its picture is a function of its state."""

from memory_core import colors
from memory_core.grid import TILE_KEYS


class Scene:
    # The most that one tile's channels add up to in any frame. It fixes the scene's level.
    load = TILE_KEYS * colors.load(colors.MATCHED)
    # A modal scene ends by itself: neither the menu nor sleep interrupts it.
    modal = False

    def enter(self) -> None:
        """The scene takes the pad, for the first time or after a pause."""

    def tick(self) -> None:
        """Move timers on, and redraw the keys that changed. Must not allocate when idle."""

    def press(self, key: int) -> None:
        """A press that passed the filters."""

    def set_down(self, key: int, down: bool) -> None:
        """A release, or the bounce that takes it back. A release may never come."""

    def color(self, key: int) -> int:
        """The color before brightness."""
        return colors.DARK

    def under_way(self) -> bool:
        """Whether there is a game here that someone would miss."""
        return False
