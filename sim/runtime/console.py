"""The board's serial console."""

from collections.abc import Callable

from sim.errors import printable


class Console:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.crashes: list[str] = []  # every traceback, also those a program survived
        self.listeners: list[Callable[[str], None]] = []
        self._unfinished = ""

    def write(self, text: str) -> None:
        *whole, self._unfinished = (self._unfinished + text).split("\n")
        for line in whole:
            self.lines.append(printable(line.removesuffix("\r")))
            for listener in self.listeners:
                listener(self.lines[-1])

    def flush(self) -> None:
        """A line counts once it ends."""

    def end_line(self) -> None:
        if self._unfinished:
            self.write("\n")
