"""Virtual time, and the program that runs on it.

A program never returns from its loop, so it runs in a greenlet and hands control
back whenever it has used the time it was given. How that time is sliced makes no
difference to it: a window that paces it in real time sees what a script sees.
"""

from collections.abc import Callable

from greenlet import getcurrent, greenlet

_SPINS_PER_MS = 200


class Halt(BaseException):
    """Unwinds a program whose board is being stopped."""


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self._limit_us = 0
        self._spins = 0
        self._program: greenlet | None = None

    # From outside.

    @property
    def running(self) -> bool:
        return self._program is not None and not self._program.dead

    def start(self, program: Callable[[], None]) -> None:
        self.halt()
        self._program = greenlet(program)

    def run(self, duration_us: int) -> None:
        self._limit_us += duration_us
        if self._program is not None and not self._program.dead:
            self._program.parent = getcurrent()
            self._program.switch()
        self.now_us = self._limit_us

    def throw(self, error: BaseException) -> None:
        """Raise `error` inside the program, at the point it has reached."""
        if self._program:  # started, and not finished
            self._program.parent = getcurrent()
            self._program.throw(error)

    def halt(self) -> None:
        limit_us, self._limit_us = self._limit_us, -1
        try:
            self.throw(Halt())
        except Halt:
            pass
        finally:
            self._program, self._limit_us = None, limit_us

    # From inside the program.

    def spend(self, duration_us: int) -> None:
        end_us = self.now_us + duration_us
        self._spins = 0
        while end_us > self._limit_us:
            outside = getcurrent().parent
            if self._limit_us < 0 or outside is None:
                raise Halt  # again, for a program that catches everything
            self.now_us = self._limit_us
            outside.switch()
        self.now_us = end_us

    def spin(self) -> None:
        """One pass of a loop. Code is free, but a loop that never waits must use up time."""
        self._spins += 1
        if self._spins > _SPINS_PER_MS:
            self.spend(1000)
        elif self._limit_us < 0:
            raise Halt
