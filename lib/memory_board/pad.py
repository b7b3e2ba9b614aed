"""All the tiles as one pad of keys and lights, whatever the wires do."""

from __future__ import annotations

from time import sleep

from memory_board.clock import since, ticks_ms
from memory_board.layout import names
from memory_board.tile import ALL_STEPS, BUS_ERRORS, FIFO_EVENTS, SET_UP_STEPS, Tile

TYPE_CHECKING = False
if TYPE_CHECKING:
    from busio import I2C

_DRIVER_DELAY_MS = 8  # Adafruit's wait between select and read: as far as ours grows
_HASTEN_MS = 2000  # how often a wait that grew tries one millisecond less
_GAP_MS = 50  # events that waited longer than this are a backlog
_LOST_MS = 500
_REFRESH_MS = 40  # for each tile: a round takes under a second
_NO_EDGES: list[tuple[int, bool]] = []


class Pad:
    def __init__(self) -> None:
        """A pad with no tiles yet, so that whoever handles a crash can hold it from the start."""
        self.bus: I2C | None = None
        self.addresses: list[list[int]] = []
        self.late = False  # the edges of the last poll are a backlog
        self.connected = True  # some tile has answered lately
        self._tiles: list[Tile] = []
        self._places = bytearray(64)  # for each key: 16 times its tile's index, plus its LED
        self._to_draw = self._to_refresh = self._refresh_in_ms = self._hasten_in_ms = 0
        self._least_delay_ms = self._delay_ms = 0
        self._delays_s: list[float] = []

    def attach(self, rows: list[list[Tile]], delay_ms: int) -> None:
        self.addresses = [[tile.address for tile in row] for row in rows]
        self._tiles = [tile for row in rows for tile in row]
        self._least_delay_ms = self._delay_ms = delay_ms
        self._delays_s = [ms / 1000 for ms in range(max(delay_ms, _DRIVER_DELAY_MS) + 1)]
        for index, tile in enumerate(self._tiles):
            tile.set_up()
            tile.heard_at = ticks_ms()
            for led, key in enumerate(tile.keys):
                self._places[key] = 16 * index + led

    def poll(self, now: int) -> list[tuple[int, bool]]:
        """(key, pressed) for all that happened since the last poll. All tiles share one wait."""
        for tile in self._tiles:
            if not tile.select_count() and self._timed_out(now):
                break
        sleep(self._delays_s[self._delay_ms])
        edges = _NO_EDGES
        for tile in self._tiles:
            count = tile.read_count()
            if count or tile.failures:
                edges = self._attend(tile, count, now, edges)
            else:
                tile.heard_at = now
        return edges

    def _attend(
        self, tile: Tile, count: int, now: int, edges: list[tuple[int, bool]]
    ) -> list[tuple[int, bool]]:
        """Deal with a tile that has events, fails, or has just stopped failing."""
        found = _NO_EDGES
        if 0 < count <= FIFO_EVENTS:
            found = tile.read_edges(count, self._delays_s[self._delay_ms])
        late = tile.lost or since(tile.heard_at) > _GAP_MS
        if found or not count:
            if late and tile.failures:  # it may have lost power meanwhile
                tile.set_up()
            if tile.lost:
                print(f"Tile 0x{tile.address:X} is back.")
            tile.failures, tile.heard_at, tile.lost = 0, now, False
            self.connected = True
        else:
            found = self._fail(tile, now)
        if not found:
            return edges
        self.late = late or (bool(edges) and self.late)
        self._to_draw = self._tiles.index(tile)  # the key that was pressed lights first
        return edges + found

    def _timed_out(self, now: int) -> bool:
        """Whether this poll has hung. Then the bus is dead, and no other tile need try."""
        hung = since(now) > _LOST_MS
        for tile in self._tiles if hung else ():
            tile.selected, tile.failures = False, 2
        return hung

    def _fail(self, tile: Tile, now: int) -> list[tuple[int, bool]]:
        """One failure says nothing about a tile. From two in a row, we act."""
        self._timed_out(now)
        tile.failures = min(tile.failures + 1, 2)
        if tile.failures < 2:
            return _NO_EDGES
        if tile.selected:  # it hears the question, and needs longer
            self._delay_ms = min(self._delay_ms + 1, len(self._delays_s) - 1)
            self._hasten_in_ms = _HASTEN_MS
        if tile.lost and not self.connected:
            return _NO_EDGES
        silent = [t for t in self._tiles if t.failures and since(t.heard_at) > _LOST_MS // 2]
        self.connected = len(silent) < len(self._tiles)
        if tile.lost or since(tile.heard_at) < _LOST_MS:
            return _NO_EDGES
        gone = [each for each in silent if not each.lost]
        for each in gone:
            each.lost = True
        where = names([each.address for each in gone])
        print(f"Keypad not answering at {where}. Check its wires and power; the game is kept.")
        return [(key, False) for each in gone for key in each.keys]  # nobody holds these now

    def excuse_gap(self, ms: int) -> None:
        """Time spent on a press is no gap: the bounce of that press must not pass as a backlog."""
        for tile in self._tiles:
            tile.heard_at += ms

    def paint(self, key: int, color: int) -> None:
        """Set a key's color in memory. draw() sends it."""
        place = self._places[key]
        self._tiles[place // 16].paint(place % 16, color)

    def draw(self) -> None:
        """Bring one tile up to date. No more, so that the keys are never unread for long."""
        tiles = self._tiles
        for _ in tiles:
            self._to_draw %= len(tiles)
            tile = tiles[self._to_draw]
            self._to_draw += 1
            if tile.dirty and not tile.failures:
                tile.draw()
                return

    def maintain(self, elapsed_ms: int, asleep: bool) -> None:
        """Keep setting the tiles up, in turn and a little at a time."""
        self._refresh_in_ms -= elapsed_ms
        if self._refresh_in_ms > 0:
            return
        tiles = self._tiles
        self._refresh_in_ms = max(self._refresh_in_ms, 1 - _REFRESH_MS)  # at most one write each
        while self._refresh_in_ms <= 0:
            self._refresh_in_ms += _REFRESH_MS // len(tiles)
            self._to_refresh = (self._to_refresh + 1) % len(tiles)
            if not tiles[self._to_refresh].failures:
                tiles[self._to_refresh].refresh(SET_UP_STEPS if asleep else ALL_STEPS)
        if self._delay_ms > self._least_delay_ms:
            self._hasten_in_ms -= max(elapsed_ms, _REFRESH_MS // len(tiles))
            if self._hasten_in_ms <= 0:
                self._delay_ms, self._hasten_in_ms = self._delay_ms - 1, _HASTEN_MS

    def show_sign(self, leds: int, color: int) -> None:
        """Light the same LEDs (a bit each) on every tile, now. For when the loop has stopped."""
        if self.bus:
            self.bus.try_lock()  # an exception may have struck while the bus was locked
            self.bus.unlock()
        for tile in self._tiles:
            for led in range(16):
                tile.paint(led, color if leds >> led & 1 else 0)
            for _ in range(5):
                if tile.dirty and not tile.lost:
                    sleep(0.002)
                    tile.draw()

    def close(self) -> None:
        try:
            if self.bus:
                self.bus.deinit()
        except BUS_ERRORS:
            pass
        self.bus, self._tiles = None, []
