"""The pygame window: a keypad, with the developer's tools behind Tab."""

import os
import sys
import time

import pygame

from sim.live import Live
from sim.views import drawing
from sim.views.panel import PANEL_WIDTH, Panel
from sim.views.view import KEYBOARD, View

_BUSY_FRAME_MS, _IDLE_FRAME_MS = 12, 50
_BUSY_FOR_MS = 600
_DESKTOP_BARS = 80  # room for a title bar and a task bar
_LINUX_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
# By position, so that the block of sixteen stays a block on AZERTY and Dvorak.
_LETTERS = {getattr(pygame, f"KSCAN_{key.upper()}"): at for at, key in enumerate(KEYBOARD)}
_ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_HELP = """Click a key, or hold its letter.

Arrows: move the letters to another tile
M: open the game's menu
Tab: console, meters and faults
H: this help
Ctrl-C: quit"""


def open_display() -> bool:
    """False where there is no screen to put a window on."""
    if sys.platform == "linux" and not any(map(os.getenv, _LINUX_DISPLAYS)):
        return False
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return pygame.display.get_driver() != "offscreen"  # what SDL falls back on


class Window:
    def __init__(self, live: Live) -> None:
        self.live = live
        self.panel = Panel(live)
        self.help = False
        self._holders: dict[str | int, str] = {}  # "mouse" or a scan code: the key that it holds
        self._drawn: object = None
        self._used_keyboard = False
        pygame.display.set_caption(
            "Trellis Memory" if live.sim.drive.folder is None else "NeoTrellis"
        )
        self._resize(drawing.natural_size(live.view()))

    def run(self) -> None:
        then = changed_at = time.monotonic() * 1000
        while not self.live.quit:
            busy = then - changed_at < _BUSY_FOR_MS
            first = pygame.event.wait(_BUSY_FRAME_MS if busy else _IDLE_FRAME_MS)
            now = time.monotonic() * 1000
            if self.frame(now - then, [first, *pygame.event.get()]):
                changed_at = now
            then = now

    def frame(self, real_ms: float, events: list[pygame.Event]) -> bool:
        """Let time pass, take the events, and draw. True if the picture changed."""
        self.live.advance(real_ms)
        for event in events:
            self._handle(event)
        view = self.live.view(self.panel.vision)
        size = self.surface.get_size()
        picture = (view, size, self.help, self.live.keyboard_at, self._used_keyboard)
        state = (picture, self.panel.state())
        if state == self._drawn:
            return False
        self._drawn = state
        self._draw(view)
        return True

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def key_rects(self, view: View) -> dict[str, pygame.Rect]:
        rects = drawing.key_rects(view, self._pad_area())
        return dict(zip(self.live.sim.board.keypad.keys, rects, strict=True))

    def _handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.QUIT:
                self.live.quit = True
            case pygame.MOUSEBUTTONDOWN if event.button == pygame.BUTTON_LEFT:
                self.help = False
                self.panel.click(event.pos)
                for key, rect in self.key_rects(self.live.view()).items():
                    if rect.collidepoint(event.pos):
                        self._hold("mouse", key)
            case pygame.MOUSEBUTTONUP if event.button == pygame.BUTTON_LEFT:
                self._let_go("mouse")
            case pygame.KEYDOWN if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
                self.live.quit |= event.key in (pygame.K_q, pygame.K_c, pygame.K_w)
            case pygame.KEYDOWN if event.scancode in _LETTERS:
                self.help, self._used_keyboard = False, True
                self._hold(event.scancode, self.live.keyboard_key(_LETTERS[event.scancode]))
            case pygame.KEYDOWN:
                self._key_down(event.key)
            case pygame.KEYUP:
                self._let_go(event.scancode)
            case pygame.WINDOWFOCUSLOST:
                for holder in list(self._holders):
                    self._let_go(holder)
            case pygame.WINDOWEXPOSED:
                self._drawn = None

    def _key_down(self, code: int) -> None:
        name = pygame.key.name(code)
        self.help = name in ("h", "f1") and not self.help
        if code in _ARROWS:
            self._used_keyboard = True
            self.live.move_keyboard(*_ARROWS[code])
        elif name == "m":
            self.live.open_menu()
        elif name == "tab":
            self.panel.open = not self.panel.open
            width, height = self.surface.get_size()
            change = PANEL_WIDTH if self.panel.open else -PANEL_WIDTH
            self._resize((max(200, width + change), height))
        else:
            self.panel.key(name)

    def _hold(self, holder: str | int, key: str) -> None:
        self._let_go(holder)
        self._holders[holder] = key
        self.live.press(key)

    def _let_go(self, holder: str | int) -> None:
        key = self._holders.pop(holder, None)
        if key and key not in self._holders.values():
            self.live.release(key)

    def _resize(self, size: tuple[int, int]) -> None:
        width, height = pygame.display.get_desktop_sizes()[0]
        fitting = (min(size[0], width), min(size[1], height - _DESKTOP_BARS))
        pygame.display.set_mode(fitting, pygame.RESIZABLE)
        left, top = pygame.display.get_window_position()
        if left < width < left + fitting[0]:
            pygame.display.set_window_position((width - fitting[0], top))

    def _pad_area(self) -> pygame.Rect:
        area = self.surface.get_rect()
        area.width = max(1, area.width - (PANEL_WIDTH if self.panel.open else 0))
        return area

    def _draw(self, view: View) -> None:
        surface, area, rects = self.surface, self._pad_area(), self.key_rects(view)
        drawing.draw(surface, view, area)
        letters = [rects[self.live.keyboard_key(index)] for index in range(len(KEYBOARD))]
        if len(rects) > len(letters) and (self._used_keyboard or self.help):
            pygame.draw.rect(surface, drawing.MUTED, letters[0].union(letters[-1]), 1, 12)
        hint = "H: help" + self.panel.reminder()
        drawing.write(
            surface, hint, pygame.Rect(8, 5, area.width, 16), 17, drawing.MUTED, left=True
        )
        if self.help:
            surface.fill((70, 70, 70), area, pygame.BLEND_RGB_MULT)
            for letter, rect in zip(KEYBOARD.upper(), letters, strict=True):
                drawing.write(surface, letter, rect, rect.height // 2, drawing.BRIGHT)
            box = pygame.Rect(0, area.bottom - 124, area.width, 124)
            surface.fill(drawing.CASE, box)
            drawing.write(surface, _HELP, box, 20, drawing.BRIGHT)
        if self.panel.open:
            self.panel.draw(surface, pygame.Rect(area.right, 0, PANEL_WIDTH, area.height))
        pygame.display.flip()
