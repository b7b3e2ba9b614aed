"""A board, a keypad and a program, on virtual time."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Self

from sim import looks
from sim.errors import UserError
from sim.hardware.board import Board
from sim.hardware.chip import Chip, Rgb
from sim.runtime.console import Console
from sim.runtime.drive import Drive
from sim.runtime.interpreter import CtrlC, Interpreter
from sim.scripts.parser import TAP_MS, parse
from sim.scripts.runner import Runner
from sim.settings import as_file, checked

BOOT_MS = 100  # from power to boot.py: a board starts more slowly than its keypad
_NO_KEYS_MS, _SHOW_OFF_MS = 5000, 60_000  # start-up animations can be long
_FIRST_FRAME_MS = 40


class Simulator:
    """Runs the game, or `program`. It powers on by itself at the first key or wait."""

    def __init__(
        self,
        program: str | PathLike[str] | None = None,
        *,
        size: str = "4x4",
        settings: Mapping[str, object] | None = None,
        entropy: int = 0,
        records: bytes = b"",
    ) -> None:
        if program is not None and not Path(program).is_file():
            raise UserError(f"{program}: no such program file")
        self.size = size
        self.entropy = entropy
        self.settings = dict(checked(name, str(text)) for name, text in (settings or {}).items())
        self.board = Board(size, entropy, records)
        self.drive = Drive(None if program is None else Path(program))
        self.serial = Console()
        self.runner = Runner(self)
        self._untouched = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The public surface: docs/your-program.md.

    @property
    def console(self) -> list[str]:
        """Every line printed so far."""
        self.begin()
        return self.serial.lines

    def press(self, key: str) -> None:
        self._set_key(key, True)

    def release(self, key: str) -> None:
        self._set_key(key, False)

    def tap(self, *keys: str) -> None:
        """Press and release each key in turn, ten a second."""
        for key in keys:
            self.press(key)
            self.wait(TAP_MS)
            self.release(key)
            self.wait(TAP_MS)

    def wait(self, ms: float) -> None:
        if ms < 0:
            raise UserError("cannot wait a negative time")
        self.begin()
        self.board.clock.run(round(ms * 1000))

    def rgb(self, key: str) -> Rgb:
        """What the key's LED last received."""
        self.begin()
        chip, led = self.board.keypad.find(key)
        return chip.leds[led]

    def look(self, key: str) -> str:
        return looks.name_of(self.rgb(key))

    def run(self, script: str) -> None:
        """Play script steps. Raises ExpectationError, or UserError for a mistake in them."""
        self.runner.play(parse(script, size=self.size))

    def close(self) -> None:
        self.board.clock.halt()

    # What script steps and the window do besides.

    def begin(self) -> None:
        if self._untouched:
            self.power_on()
            self.wait_until_ready()

    def power_on(self) -> None:
        self._untouched = False
        if not self.board.clock.running:
            self.board.booted_at_us = self.board.clock.now_us
            for chip in self.chips():
                chip.power_cycle()
            self._start(boot=True)

    def power_off(self) -> None:
        self._untouched = False
        self.board.clock.halt()
        for chip in self.chips():
            chip.power_cycle()

    def restart(self) -> None:
        """As when a file is saved: the program starts over, and the keypad keeps its state."""
        self._untouched = False
        self._start(boot=False)

    def interrupt(self) -> None:
        self.begin()
        self.board.clock.throw(CtrlC())

    def wait_until_ready(self) -> None:
        """Until the program first reads the keys, or ends. One that enables none may never."""
        for waited_ms in range(0, _SHOW_OFF_MS, 10):
            chips = self.chips()
            no_keys = waited_ms >= _NO_KEYS_MS and not any(any(chip.masks) for chip in chips)
            if no_keys or any(chip.polled for chip in chips) or not self.board.clock.running:
                break
            self.wait(10)
        self.wait(_FIRST_FRAME_MS)

    def chips(self, address: int | None = None) -> list[Chip]:
        """One tile's chip, or all."""
        chips = self.board.keypad.chips
        return list(chips.values()) if address is None else [chips[address]]

    def execute(self, boot: bool) -> None:
        """The program's whole life. boot.py and code.py each get a fresh interpreter."""
        if boot and self.drive.main == "code.py":
            Interpreter(self.board, self.drive, self.serial).run_boot()
        Interpreter(self.board, self.drive, self.serial).run(self.drive.main)
        self.serial.end_line()

    def _start(self, boot: bool) -> None:
        def live() -> None:
            self.board.clock.spend(BOOT_MS * 1000 * boot)
            self.execute(boot)

        self.board.clock.start(live)
        self.board.outputs.clear()
        self.drive.watched.clear()
        for chip in self.chips():
            chip.polled, chip.peak = False, 0
        if self.settings:
            self.drive.overlay["settings.toml"] = as_file(self.settings)

    def _set_key(self, key: str, down: bool) -> None:
        chip, led = self.board.keypad.find(key)
        self.begin()
        chip.set_key(led, down)
