"""PNG and GIF files, from the window's own drawing code."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pygame
from PIL import Image, ImageChops

from sim.errors import UserError
from sim.views import drawing
from sim.views.view import View

_CLEAR = 255


def render(view: View) -> Image.Image:
    surface = pygame.Surface(drawing.natural_size(view))
    drawing.draw(surface, view, surface.get_rect())
    return as_image(surface)


def as_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def save_png(view: View, path: Path) -> None:
    _save(render(view), path, optimize=True)


def save_gif(frames: Sequence[tuple[View, float]], path: Path, scale: float) -> None:
    """Each frame comes with its time on screen, in milliseconds."""
    stills = [(view, sum(ms for _, ms in run)) for view, run in groupby(frames, lambda f: f[0])]
    width, height = (round(side * scale) for side in drawing.natural_size(frames[0][0]))
    first, *rest = _changes(render(view).resize((width, height)) for view, _ in stills)
    # Browsers play any frame shorter than 20 ms for 100.
    durations = [max(20, round(ms)) for _, ms in stills]
    options = {"duration": durations, "loop": 0, "disposal": 1, "transparency": _CLEAR}
    _save(first, path, save_all=True, append_images=rest, optimize=False, **options)


def _changes(images: Iterable[Image.Image]) -> Iterator[Image.Image]:
    """Each frame keeps only what changed: a smaller file, and 255 colors for just that glow."""
    previous = None
    for image in images:
        same = Image.new("L", image.size)
        if previous:
            difference = ImageChops.difference(image, previous).point(
                lambda value: 255 * (value > 0)
            )
            same = difference.convert("L").point(lambda value: 255 * (value == 0))
        frame = Image.composite(Image.new("RGB", image.size), image, same).quantize(_CLEAR)
        frame.putpalette(bytes(frame.getpalette() or ()).ljust(3 * 256, b"\0"))
        frame.paste(_CLEAR, mask=same)
        frame.info["transparency"] = _CLEAR
        previous = image
        yield frame


def _save(image: Image.Image, path: Path, **options: Any) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, **options)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
