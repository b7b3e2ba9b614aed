"""A Simulator whose program runs on MicroPython, from a deployed folder and nothing else."""

import os
import shutil
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

from sim import Simulator

HEAP_KB = 160
_LOCAL = Path(__file__).parents[2] / ".micropython" / "bin"
BINARY = shutil.which("micropython", path=_LOCAL) or shutil.which("micropython")
_BOARD = Path(__file__).with_name("micropython_board.py")
WRITE, READ, SLEEP, TICKS, NVM_READ, NVM_WRITE, PRINT, CRASH, URANDOM, HEAP = range(10)
COLLECT, MEASURE, INTERRUPT = 1, 2, 3  # orders, given in reply to a sleep


class MicroPythonSimulator(Simulator):
    def __init__(self, folder, heap_kb=HEAP_KB, **options):
        super().__init__(**options)
        self.folder, self.heap_kb = folder, heap_kb
        self._order = self._heap_used = 0

    def heap_used(self, collect=True):
        """Bytes in use at the program's next sleep."""
        self._order = COLLECT if collect else MEASURE
        while self._order:
            assert self.board.clock.running, self.serial.crashes
            self.wait(5)
        return self._heap_used

    def interrupt(self):
        self._order = INTERRUPT

    def execute(self, boot):
        if self.drive.overlay:
            (self.folder / "settings.toml").write_bytes(self.drive.overlay["settings.toml"])
        command = [BINARY, "-X", f"heapsize={self.heap_kb}k", _BOARD]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, cwd=self.folder, **pipes) as process:
            try:
                while request := process.stdout.read(13):
                    op, number, seconds, length = struct.unpack("<BIfI", request)
                    sent = op in (WRITE, NVM_WRITE, PRINT, CRASH)
                    data = process.stdout.read(length) if sent else bytearray(b"\xff" * length)
                    result = self._serve(op, number, seconds, data)
                    with suppress(BrokenPipeError):  # it died, and its exit status will say so
                        reply = struct.pack("<I", result) + (b"" if sent else data)
                        os.write(process.stdin.fileno(), reply)
                if process.wait():
                    self.serial.crashes.append(process.stderr.read().decode() or "exited")
            finally:
                process.kill()

    def _serve(self, op, number, seconds, data):
        board = self.board
        try:
            if op == WRITE:
                board.bus.write(number, data)
            elif op == READ:
                board.bus.read_into(number, data, 0, len(data))
        except OSError as error:
            return error.errno
        if op == SLEEP:
            board.clock.spend(round(seconds * 1e6))
            order, self._order = self._order, self._order % INTERRUPT
            return order
        if op == TICKS:
            return board.ticks_ms()
        if op == NVM_READ:
            data[:] = board.nvm[number : number + len(data)]
        elif op == NVM_WRITE:
            board.nvm[number : number + len(data)] = data
        elif op == URANDOM:
            data[:] = board.random.randbytes(len(data))
        elif op == HEAP:
            self._order, self._heap_used = 0, number
        elif op in (PRINT, CRASH):
            self.serial.write(data.decode())
            self.serial.crashes += [data.decode()] * (op == CRASH)
        return 0
