"""Stand-ins for the modules that are built into CircuitPython."""

import errno
import os
import random
import sys
import time
import tomllib
from collections.abc import Callable
from functools import partial
from types import ModuleType, SimpleNamespace
from typing import Any, Self

from sim.hardware.board import Board
from sim.runtime.console import Console
from sim.runtime.drive import Drive
from sim.runtime.i2c import I2C

# The desktop's own will do for these. The last two come from Blinka.
BORROWED = frozenset(
    {"__future__", "array", "binascii", "collections", "errno", "json", "math", "re"}
    | {"struct", "micropython", "rainbowio"}
)
_YEAR_2000 = 946_684_800  # where a board's calendar starts
_RANDOM = ("choice", "getrandbits", "randint", "random", "randrange", "seed", "uniform")


def module(name: str, /, **members: Any) -> ModuleType:
    def missing(member: str) -> None:
        raise AttributeError(f"{name}.{member} is not emulated by the simulator")

    made = ModuleType(name)
    vars(made).update(members, __getattr__=missing)
    return made


def stand_ins(
    board: Board, drive: Drive, console: Console, report: Callable[[BaseException], None]
) -> dict[str, ModuleType]:
    """A fresh set, for one run of a program. `report` prints a traceback."""
    clock = board.clock
    generator = random.Random(board.random.getrandbits(64))
    nvm = board.nvm if board.model.has_nvm else None

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        if seconds:
            clock.spend(round(seconds * 1_000_000))

    def uptime_us() -> int:
        return clock.now_us - board.booted_at_us

    modules = [
        *_pin_modules(board),
        _os_module(board, drive),
        module(
            "time",
            sleep=sleep,
            monotonic=lambda: uptime_us() // 1000 / 1000,
            monotonic_ns=lambda: uptime_us() * 1000,
            time=lambda: _YEAR_2000 + uptime_us() // 1_000_000,
            localtime=lambda at=None: time.gmtime(at or _YEAR_2000 + uptime_us() // 1_000_000),
        ),
        module(
            "supervisor",
            ticks_ms=board.ticks_ms,
            runtime=module(
                "supervisor.runtime",
                autoreload=True,
                serial_bytes_available=0,
                serial_connected=True,
                usb_connected=True,
            ),
        ),
        module("microcontroller", nvm=nvm, delay_us=clock.spend),
        module("random", **{name: getattr(generator, name) for name in _RANDOM}),
        module("gc", collect=lambda: None, enable=lambda: None, disable=lambda: None),
        module(
            "sys",
            path=["", "/", "/lib"],
            exit=sys.exit,
            implementation=SimpleNamespace(name="circuitpython", version=(9, 2, 9)),
            maxsize=2**31 - 1,
            platform="RP2040",
            stdout=console,
            stderr=console,
        ),
        module(
            "traceback", print_exception=lambda kind, error=None, tb=None: report(error or kind)
        ),
    ]
    return {made.__name__: made for made in modules}


def _pin_modules(board: Board) -> list[ModuleType]:
    claimed: set[str] = set()
    singletons: dict[tuple[str, str], I2C] = {}

    def make_bus(scl: str, sda: str, *, frequency: int = 100_000, timeout: int = 255) -> I2C:
        return I2C(board, claimed, scl, sda, frequency)

    def board_bus(pins: tuple[str, str]) -> I2C:
        if pins not in singletons or not singletons[pins].alive:
            singletons[pins] = make_bus(*pins)
        return singletons[pins]

    class DigitalInOut:
        """An output such as the board's LED. As an input, it reads its own pull resistor."""

        def __init__(self, pin: str) -> None:
            if pin in claimed:
                raise ValueError(f"{pin} in use")
            claimed.add(pin)
            self._pin = pin
            self.direction, self.pull = "input", ""

        def __enter__(self) -> Self:
            return self

        def __exit__(self, *_: object) -> None:
            self.deinit()

        @property
        def value(self) -> bool:
            return board.outputs.get(self._pin, self.pull == "up")

        @value.setter
        def value(self, level: bool) -> None:
            board.outputs[self._pin] = bool(level)

        def switch_to_output(self, value: bool = False) -> None:
            self.direction, self.value = "output", value

        def switch_to_input(self, pull: str = "") -> None:
            self.direction, self.pull = "input", pull

        def deinit(self) -> None:
            claimed.discard(self._pin)
            board.outputs.pop(self._pin, None)

    def neopixel_write(pin: DigitalInOut, data: bytes) -> None:
        pin.value = any(data)

    buses = {name: partial(board_bus, pins) for name, pins in board.model.buses.items()}
    return [
        module("board", **{pin: pin for pin in board.model.pins}, **buses, board_id="simulator"),
        module("busio", I2C=make_bus),
        module(
            "digitalio",
            DigitalInOut=DigitalInOut,
            Direction=SimpleNamespace(INPUT="input", OUTPUT="output"),
            Pull=SimpleNamespace(UP="up", DOWN="down"),
        ),
        module("neopixel_write", neopixel_write=neopixel_write),
    ]


def _os_module(board: Board, drive: Drive) -> ModuleType:
    def getenv(key: str, default: Any = None) -> Any:
        text = (drive.read("settings.toml") or b"").decode("utf-8-sig")
        return tomllib.loads(text).get(key, default)

    def host_path(name: str) -> os.PathLike[str]:
        path = drive.find(name)
        if path is None:
            raise OSError(errno.ENOENT, "No such file/directory", name)
        return path

    return module(
        "os",
        urandom=board.random.randbytes,
        getenv=getenv,
        listdir=lambda name="": sorted(os.listdir(host_path(name))),
        stat=lambda name: tuple(os.stat(host_path(name))),
        getcwd=lambda: "/",
        sep="/",
    )
