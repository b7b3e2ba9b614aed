"""Draws a View as silicone keys in a case. The window and the picture files both use it."""

from functools import cache, lru_cache

import pygame
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from sim.hardware.chip import Rgb
from sim.views.view import View

BACKGROUND: Rgb = (16, 17, 21)
BRIGHT: Rgb = (236, 238, 242)
MUTED: Rgb = (150, 156, 168)
CASE: Rgb = (27, 29, 35)
EDGE: Rgb = (52, 56, 66)
CAPTION_HEIGHT = 88
_SILICONE: Rgb = (50, 52, 58)


def natural_size(view: View) -> tuple[int, int]:
    cell = 100 if len(view.colors) == 16 else 76
    return cell * (view.width + 1), cell * (view.height + 1) + CAPTION_HEIGHT - cell // 4


def key_rects(view: View, area: pygame.Rect) -> list[pygame.Rect]:
    """Each key's cell, gap included, with the pad as large as the area allows."""
    room = area.height - CAPTION_HEIGHT
    cell = max(8, int(min(area.width / (view.width + 1), room / (view.height + 0.75))))
    left = area.centerx - cell * view.width // 2
    top = area.top + (room - cell * view.height + cell // 4) // 2
    return [
        pygame.Rect(left + cell * (key % view.width), top + cell * (key // view.width), cell, cell)
        for key in range(len(view.colors))
    ]


def draw(surface: pygame.Surface, view: View, area: pygame.Rect) -> None:
    surface.fill(BACKGROUND, area)
    rects = key_rects(view, area)
    cell = rects[0].width
    case = rects[0].union(rects[-1]).inflate(cell // 2, cell // 2)
    pygame.draw.rect(surface, CASE, case, border_radius=cell // 3)
    pygame.draw.rect(surface, EDGE, case, width=2, border_radius=cell // 3)
    for rect, color in zip(rects, view.colors, strict=True):
        if any(color):
            halo = _halo(cell, color)
            surface.blit(halo, halo.get_rect(center=rect.center), None, pygame.BLEND_RGB_ADD)
    for rect, color, held, label in zip(rects, view.colors, view.held, view.labels, strict=True):
        surface.blit(_key(cell, color, held), rect)
        light = 0.3 * color[0] + 0.6 * color[1] + 0.1 * color[2] > 105
        write(surface, label, rect.inflate(-cell // 5, 0), cell // 5, CASE if light else BRIGHT)
    line = pygame.Rect(area.left + 12, case.bottom + 10, area.width - 24, 28)
    write(surface, view.status, line, 28, BRIGHT)
    write(surface, view.message, line.move(0, 36).inflate(0, 12), 22, MUTED)


def write(
    surface: pygame.Surface, text: str, box: pygame.Rect, size: int, color: Rgb, left: bool = False
) -> None:
    """Text wrapped to the box, and cut off where the box ends."""
    if not text or box.width < 1:
        return
    font = _font(max(size, 8))
    font.align = pygame.FONT_LEFT if left else pygame.FONT_CENTER
    image = font.render(text[:2000], True, color, wraplength=box.width)
    shown = pygame.Rect(0, 0, image.get_width(), min(image.get_height(), box.height))
    place = shown.move_to(topleft=box.topleft) if left else shown.move_to(center=box.center)
    surface.blit(image, place, shown)


@cache
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, size)


@lru_cache(maxsize=16)
def _shape(cell: int, inset: float, blur: float, canvas: int = 1) -> Image.Image:
    """A white rounded square in the middle of `canvas` by `canvas` cells."""
    side = 3 * cell * canvas  # drawn large and reduced, for smooth edges
    edge = 3 * cell * (inset + (canvas - 1) / 2)
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).rounded_rectangle((edge, edge, side - edge, side - edge), 0.42 * cell, 255)
    return mask.reduce(3).filter(ImageFilter.GaussianBlur(blur * cell))


@lru_cache(maxsize=256)
def _key(cell: int, color: Rgb, held: bool) -> pygame.Surface:
    inset = 0.12 if held else 0.085

    def flat(rgb: Rgb) -> Image.Image:
        return Image.new("RGB", (cell, cell), rgb)

    def scaled(factor: float) -> Image.Image:
        return flat(color).point(lambda value: round(value * factor))

    # The LED sits under the middle: the light falls off toward the rim and washes out the core.
    unlit = Image.composite(flat(_SILICONE), flat((34, 36, 41)), _shape(cell, inset + 0.04, 0.03))
    light = Image.composite(flat(color), scaled(0.7), _shape(cell, inset + 0.06, 0.07))
    wash = round(max(color) ** 2 / 255 * 0.2)
    core = Image.composite(flat((wash, wash, wash)), flat((0, 0, 0)), _shape(cell, 0.33, 0.12))
    fade = 1 - max(color) / 255
    image = ImageChops.screen(
        ImageChops.screen(unlit.point(lambda v: round(v * fade)), light), core
    )
    image.putalpha(_shape(cell, inset, 0))
    return pygame.image.frombytes(image.tobytes(), image.size, "RGBA")


@lru_cache(maxsize=256)
def _halo(cell: int, color: Rgb) -> pygame.Surface:
    mask = _shape(cell, 0.08, 0.12, 2).point(lambda value: round(value * max(color) / 255 * 0.7))
    image = Image.composite(Image.new("RGB", mask.size, color), Image.new("RGB", mask.size), mask)
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")
