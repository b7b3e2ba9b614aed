"""Which tiles make the pad, and where each one's keys lie on it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Rows = list[list[tuple[int, int]]]  # (address, quarter turns clockwise)


def arrange(found: list[int], listed: Rows | None) -> Rows:
    """The pad to play on. Whatever is missing, some pad is better than none."""
    if listed:
        present = [[tile for tile in row if tile[0] in found] for row in listed]
        if present == listed:
            return listed
        missing = [address for row in listed for address, _ in row if address not in found]
        print(
            f"Keypad has no tile at {names(missing)}, which MEMORY_TILES lists."
            + " Check the address jumpers and solder joints, then reset. Playing without."
        )
        longest = max(present, key=len)
        if longest:
            return [longest[:2]]
    tiles = [(address, 0) for address in found]
    rows = [tiles[:2], tiles[2:4]] if len(tiles) >= 4 else [tiles[:2]]
    used = len(rows) * len(rows[0])
    if used < len(found):
        print(
            f"Keypad has {len(found)} tiles, and a pad takes 1, 2 or 4."
            + f" Playing on {names(found[:used])}."
        )
    return rows


def keys_under_leds(rows: Rows, tile_row: int, tile_column: int) -> list[int]:
    keys = []
    for led in range(16):
        row, column = divmod(led, 4)
        for _ in range(rows[tile_row][tile_column][1]):
            row, column = column, 3 - row
        keys.append((4 * tile_row + row) * 4 * len(rows[0]) + 4 * tile_column + column)
    return keys


def names(addresses: list[int]) -> str:
    return ", ".join(f"0x{address:X}" for address in addresses)
