"""Runs on MicroPython: a board's built-in modules, as a thin line to the emulator.

The emulator stays in the other process, so this heap holds the game and the
drivers and little else. The bus, clock and sleep calls here allocate nothing.
"""

import builtins
import gc
import io
import struct
import sys

send, receive = sys.stdout.buffer.write, sys.stdin.buffer.readinto
request, reply = bytearray(13), bytearray(4)


def call(op, number=0, seconds=0, data=None, start=0, length=0):
    struct.pack_into("<BIfI", request, 0, op, number, seconds, length)
    send(request)
    if data is not None:
        send(data, start, length)
    receive(reply)
    return reply[0] | reply[1] << 8 | reply[2] << 16 | reply[3] << 24


def fetch(op, number, length):
    data = bytearray(length)
    call(op, number, 0, None, 0, length)
    receive(data)
    return data


class I2C:
    locked = False

    def try_lock(self):
        was_free = not self.locked
        self.locked = True
        return was_free

    def unlock(self):
        self.locked = False

    def deinit(self):
        pass

    def scan(self):
        return [address for address in range(8, 0x78) if not call(0, address)]

    def writeto(self, address, buffer, *, start=0, end=None):
        errno = call(0, address, 0, buffer, start, (len(buffer) if end is None else end) - start)
        if errno:
            raise OSError(errno)

    def readfrom_into(self, address, buffer, *, start=0, end=None):
        assert start == 0 and (end or len(buffer)) == len(buffer)
        errno = call(1, address, 0, None, 0, len(buffer))
        receive(buffer)
        if errno:
            raise OSError(errno)


class Nvm:
    def __len__(self):
        return 4096

    def __getitem__(self, where):
        return fetch(4, where.start, where.stop - where.start)

    def __setitem__(self, where, data):
        call(5, where.start, 0, data, 0, len(data))


def sleep(seconds):
    """The numbers of orders and of calls are named in micropython.py."""
    order = call(2, 0, seconds)
    if order == 3:
        raise KeyboardInterrupt
    if order == 1:
        gc.collect()
    if order:
        call(9, gc.mem_alloc())


def say(op, text):
    data = text.encode()
    call(op, 0, 0, data, 0, len(data))


def print_exception(error):
    text = io.StringIO()
    sys.print_exception(error, text)
    say(7, text.getvalue())


def module(name, **members):
    sys.modules[name] = type(name, (), members)


module("__future__", annotations=None)
module("board", STEMMA_I2C=I2C)
module("busio", I2C=I2C)
module("microcontroller", nvm=Nvm())
module("os", urandom=lambda length: fetch(8, 0, length))
module("supervisor", ticks_ms=lambda: call(3))
module("time", sleep=sleep)
module("traceback", print_exception=print_exception)
builtins.print = lambda text: say(6, text + "\n")
sys.path[:] = ["", "lib"]
try:
    for name in ("boot.py", "code.py"):
        execfile(name, {"__name__": "__main__"})  # noqa: F821
except KeyboardInterrupt:
    print("KeyboardInterrupt")
except Exception as error:
    print_exception(error)
