"""PNG and GIF files, from the window's own drawing code."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

from sim.errors import UserError
from sim.views import drawing
from sim.views.view import View


def render(view: View) -> Image.Image:
    surface = pygame.Surface(drawing.natural_size(view))
    drawing.draw(surface, view, surface.get_rect())
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def save_png(view: View, path: Path) -> None:
    _save(render(view), path, optimize=True)


def save_gif(frames: Sequence[tuple[View, float]], path: Path, scale: float = 1) -> None:
    """Each frame comes with its time on screen, in milliseconds."""
    stills = [(view, sum(ms for _, ms in run)) for view, run in groupby(frames, lambda f: f[0])]
    size = tuple(round(side * scale) for side in drawing.natural_size(frames[0][0]))
    images = (render(view).resize((size[0], size[1])).quantize() for view, _ in stills)
    # Browsers play any frame shorter than 20 ms for 100.
    durations = [max(20, round(ms)) for _, ms in stills]
    first, *rest = images
    _save(first, path, save_all=True, append_images=rest, duration=durations, loop=0)


def _save(image: Image.Image, path: Path, **options: Any) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        image.save(path, **options)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
