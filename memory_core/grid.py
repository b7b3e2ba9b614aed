"""Where the keys are. A key is a number, counted in reading order across the whole pad."""

from __future__ import annotations

TILE_SIDE = 4
TILE_KEYS = 16
NO_KEY = -1


class Grid:
    def __init__(self, addresses: list[list[int]]) -> None:
        """`addresses` holds each tile's bus address, in rows as the tiles lie."""
        self._addresses = addresses
        self.width = len(addresses[0]) * TILE_SIDE
        self.height = len(addresses) * TILE_SIDE
        self.keys = self.width * self.height

    def name(self, key: int) -> str:
        """As in a spreadsheet: B3 is column 2, row 3."""
        return chr(ord("A") + key % self.width) + str(key // self.width + 1)

    def address(self, key: int) -> int:
        return self._addresses[key // self.width // TILE_SIDE][key % self.width // TILE_SIDE]

    def tile_origin(self, key: int) -> int:
        """The top left key of the tile that holds `key`."""
        return key - key % TILE_SIDE - key // self.width % TILE_SIDE * self.width

    def opposite_corner(self, key: int) -> int:
        """The key diagonally across the same tile, or NO_KEY if `key` is no corner."""
        column, row = key % TILE_SIDE, key // self.width % TILE_SIDE
        if column in (1, 2) or row in (1, 2):
            return NO_KEY
        return self.tile_origin(key) + (3 - row) * self.width + 3 - column

    def central_keys(self, pairs: int) -> list[int]:
        """The keys nearest the center, each with its twin across the center."""
        ranked = []
        for key in range(self.keys // 2):
            across = 2 * (key % self.width) + 1 - self.width
            down = 2 * (key // self.width) + 1 - self.height
            # Among equally near keys, those of one row stay together: a mirror image.
            ranked.append((across * across + down * down, -down, key))
        upper = [entry[2] for entry in sorted(ranked)[:pairs]]
        return sorted(upper + [self.keys - 1 - key for key in upper])
