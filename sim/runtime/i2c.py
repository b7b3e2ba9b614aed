"""busio.I2C as a board has it, over the emulated bus."""

from typing import Self

from sim.hardware.board import Board


class I2C:
    def __init__(self, board: Board, claimed: set[str], scl: str, sda: str, frequency: int) -> None:
        if scl not in board.model.pins or sda not in board.model.pins:
            raise TypeError("scl and sda must be of type Pin")
        if scl == sda:
            raise ValueError("Invalid pins")
        for pin in claimed & {scl, sda}:
            raise ValueError(f"{pin} in use")
        if board.model.keypad_pins not in (None, (scl, sda)) or not board.bus.has_pull_ups():
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        claimed |= {scl, sda}
        self.alive = True
        self._bus, self._claimed, self._pins = board.bus, claimed, {scl, sda}
        self._bus.byte_us = max(1, round(9_000_000 / frequency))
        self._locked = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        if self.alive:
            self._claimed -= self._pins
        self.alive = self._locked = False

    def try_lock(self) -> bool:
        if not self.alive:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def scan(self) -> list[int]:
        self._need_lock()
        return self._bus.scan()

    def probe(self, address: int) -> bool:
        self._need_lock()
        return self._bus.probe(address)

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self._need_lock()
        self._bus.write(address, bytes(buffer[start:end]))

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        self._need_lock()
        self._bus.read_into(address, buffer, start, len(buffer) if end is None else end)

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: bytes,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        self.writeto(address, out_buffer, start=out_start, end=out_end)
        self.readfrom_into(address, in_buffer, start=in_start, end=in_end)

    def _need_lock(self) -> None:
        if not self._locked:
            raise RuntimeError("Function requires lock")
