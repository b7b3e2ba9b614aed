"""The computer player. It is told what everyone sees and nothing else, so it cannot cheat."""

from __future__ import annotations

from memory_core.generator import Generator
from memory_core.grid import NO_KEY

# How many of the cards shown last each level remembers.
RECALL = {"gentle": 3, "perfect": 64}


class Opponent:
    def __init__(self, keys: list[int], recall: int, generator: Generator) -> None:
        self._keys = list(keys)
        self._recall = recall
        self._generator = generator
        self._recent: list[int] = []  # oldest first; a board's dicts keep no order
        self._faces: dict[int, int] = {}

    def see(self, key: int, face: int) -> None:
        if key in self._faces:
            self._recent.remove(key)
        self._recent.append(key)
        self._faces[key] = face
        if len(self._recent) > self._recall:
            del self._faces[self._recent.pop(0)]

    def see_match(self, first: int, second: int) -> None:
        for key in (first, second):
            self._keys.remove(key)
            if key in self._faces:
                self._recent.remove(key)
                del self._faces[key]

    def choose(self, first: int) -> int:
        """The next pick, given the card that is already up, or NO_KEY."""
        holders: dict[int, int] = {}
        for key in self._recent:
            face = self._faces[key]
            if face in holders and first in (NO_KEY, key):
                return holders[face]
            holders[face] = key
        # With the first card remembered and no mate for it, an unknown card remains.
        unknown = [key for key in self._keys if key not in self._faces]
        return unknown[self._generator.below(len(unknown))]
