"""The shipped code.py on a real keypad, from a Raspberry Pi or through a USB-to-I2C adapter."""

import io
from collections.abc import Mapping
from typing import BinaryIO

from sim.runtime.drive import game_folder
from sim.settings import as_file


def play(settings: Mapping[str, str]) -> None:
    def open_settings(_path: str, _mode: str) -> BinaryIO:
        """The one file that code.py opens. An installed copy has none beside it."""
        return io.BytesIO(as_file(settings))

    path = game_folder() / "code.py"
    code = compile(path.read_bytes(), path, "exec")
    exec(code, {"__name__": "__main__", "__file__": str(path), "open": open_settings})
