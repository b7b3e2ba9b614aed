"""The developer's side of the window: meters, time controls, faults and the console."""

import textwrap
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

import pygame

from sim.live import Live
from sim.looks import VISIONS
from sim.views import drawing

PANEL_WIDTH = 420
_SLOW = 0.1
_LINE_HEIGHT, _LINE_LETTERS = 17, 52
_ON = (30, 92, 140)


class Button(NamedTuple):
    key: str
    label: str
    on: bool
    act: Callable[[], None]


class Panel:
    """Its keys work only while it is open, so that a player cannot hit one by accident."""

    def __init__(self, live: Live) -> None:
        self.open = False
        self.vision = VISIONS[0]
        self.rects: dict[str, pygame.Rect] = {}
        self._live = live

    def key(self, name: str) -> None:
        for button in self._buttons() if self.open else ():
            if button.key == name:
                button.act()

    def click(self, position: tuple[int, int]) -> None:
        for name, rect in self.rects.items():
            if rect.collidepoint(position):
                self.key(name)

    def reminder(self) -> str:
        """What is switched on, for the corner of the window: the panel may be closed."""
        words = [button.label for button in self._buttons() if button.on]
        return "".join(f"   {word}" for word in words + ["Replay"] * self._live.replaying)

    def state(self) -> object:
        """Changes whenever the picture would."""
        return self.reminder(), self.open and (self._meters(), self._console(60))

    def draw(self, surface: pygame.Surface, area: pygame.Rect) -> None:
        surface.fill(drawing.CASE, area)
        inner = area.inflate(-24, -24)
        drawing.write(surface, self._meters(), inner, 22, drawing.BRIGHT, left=True)
        width, top = inner.width // 2, inner.top + 28
        for index, button in enumerate(self._buttons()):
            rect = pygame.Rect(inner.left + index % 2 * width, top + index // 2 * 34, width - 6, 28)
            pygame.draw.rect(surface, _ON if button.on else drawing.EDGE, rect, border_radius=6)
            drawing.write(
                surface, f"{button.key.upper()}: {button.label}", rect, 20, drawing.BRIGHT
            )
            self.rects[button.key] = rect
        line = pygame.Rect(inner.left, rect.bottom + 14, 2 * inner.width, _LINE_HEIGHT)
        for text in self._console(max(1, (inner.bottom - line.top) // _LINE_HEIGHT)):
            drawing.write(surface, text, line, 19, drawing.MUTED, left=True)
            line.move_ip(0, _LINE_HEIGHT)

    def _meters(self) -> str:
        board = self._live.sim.board
        return (
            f"LEDs {board.keypad.current_ma():.0f} mA     Bus {self._live.bus_load:.0%}"
            f"     Time {board.clock.now_us // 1_000_000} s"
        )

    def _console(self, rows: int) -> list[str]:
        newest = list(islice(reversed(self._live.log), rows))
        wrapped = [textwrap.wrap(line[:1000], _LINE_LETTERS) for line in reversed(newest)]
        return [part for parts in wrapped for part in parts][-rows:]

    def _buttons(self) -> list[Button]:
        live, board = self._live, self._live.sim.board
        chip, _ = board.keypad.find(live.keyboard_at)  # faults strike the keyboard's tile
        tile = f"0x{chip.address:X}"
        noisy, slow = bool(board.bus.error_rate), live.speed != 1
        vision = VISIONS[(VISIONS.index(self.vision) + 1) % len(VISIONS)]
        plug = f"{'unplug' if chip.plugged else 'plug'} {tile}"
        return [
            Button("p", "Pause", live.paused, lambda: setattr(live, "paused", not live.paused)),
            Button("o", "Slow motion", slow, lambda: setattr(live, "speed", 1 if slow else _SLOW)),
            Button(
                "b",
                f"Vision: {self.vision}",
                self.vision != VISIONS[0],
                lambda: setattr(self, "vision", vision),
            ),
            Button("l", "Restart program", False, lambda: live.do("restart")),
            Button("u", f"Unplug {tile}", not chip.plugged, lambda: live.do(plug)),
            Button("j", f"Silent reboot {tile}", False, lambda: live.do(f"reboot {tile}")),
            Button("n", "5% bus errors", noisy, lambda: live.do(f"errors {0 if noisy else 5}%")),
            Button("k", "Power cycle", False, lambda: live.do("power off\npower on")),
        ]
