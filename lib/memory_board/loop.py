"""The main loop: keys in, lights out, and only then the slow things."""

from __future__ import annotations

import os
from time import sleep

from memory_board.clock import MASK, since, ticks_ms
from memory_board.pad import Pad
from memory_board.storage import Storage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Game(Protocol):
        messages: list[str]
        unsaved: bytes
        asleep: bool

        def step(self, elapsed_ms: int, edges: list[tuple[int, bool]], late: bool) -> None: ...


_LONGEST_STEP_MS = 250  # of game time: any longer, and the bus hung or flash was erased
_NAP_S = 0.09  # between polls while asleep; the chip queues a tap for us meanwhile


def entropy() -> int:
    """A seed from the hardware's random source, which every supported board has."""
    return int.from_bytes(os.urandom(8), "big")


def run(game: Game, pad: Pad, storage: Storage) -> None:
    now = ticks_ms()
    while True:
        before, now = now, ticks_ms()
        elapsed_ms = (now - before) & MASK
        # With the whole pad gone, time stands still: nobody could see what it brought.
        played_ms = min(elapsed_ms, _LONGEST_STEP_MS) if pad.connected else 0
        edges = pad.poll(now)
        if edges:
            polled_at = ticks_ms()
            game.step(played_ms, edges, pad.late)
            pad.excuse_gap(since(polled_at))
        else:
            game.step(played_ms, edges, False)
        pad.draw()
        pad.maintain(elapsed_ms, game.asleep)
        if game.messages:
            for message in game.messages:
                print(message)
            game.messages.clear()
        if game.unsaved:
            storage.save(game.unsaved)
            game.unsaved = b""
        if game.asleep:
            sleep(_NAP_S)
