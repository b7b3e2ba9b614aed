"""Trellis Memory: joins the board (lib/memory_board) to the game (memory_core)."""

from __future__ import annotations

import gc
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from memory_board.pad import Pad

_PATH = globals().get("__file__", "")
_HERE = _PATH[: max(_PATH.rfind("/"), _PATH.rfind("\\")) + 1]


def play(pad: Pad) -> None:
    # Imported here, so that the guard reports a broken file like any other bug. Compiling
    # takes much of the heap; collecting between the large files keeps that in one piece.
    for name in ("settings", "display", "scenes.result", "scenes.play", "scenes.menu", "game"):
        gc.collect()
        __import__("memory_core." + name)
    gc.collect()
    from memory_board import discover, loop, storage
    from memory_core import settings_file
    from memory_core.game import Game
    from memory_core.settings import Settings

    settings = Settings(print)
    try:
        with open(_HERE + "settings.toml", "rb") as file:
            settings_file.read(file, settings)
    except OSError:
        pass  # the file is optional
    settings.check_pins(discover.pin_names())

    pins = (settings["scl"], settings["sda"])
    discover.connect(pad, pins, settings["tiles"], settings["read_delay_ms"])
    store = storage.Storage(storage.find_memory())
    loop.run(Game(settings, pad.addresses, store.saved, loop.entropy(), pad.paint), pad, store)


if __name__ == "__main__":
    sys.path.append(_HERE + "lib")  # a board looks there anyway; a Raspberry Pi does not
    from memory_board import guard

    guard.run(play)
elif __name__ == "code":
    # On a desktop this file hides Python's own `code` module, which pdb needs. Become it.
    import os

    with open(os.path.join(os.path.dirname(os.__file__), "code.py"), "rb") as standard:
        exec(compile(standard.read(), standard.name, "exec"))
