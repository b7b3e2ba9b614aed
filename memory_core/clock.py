"""Game time, built from the elapsed milliseconds that the game is told."""

# Under 2**30, so that time never becomes a heap-allocated long integer, and a
# whole number of every rhythm's period, so that none skips a beat at the wrap.
WRAP_MS = 480_000_000


class Clock:
    def __init__(self) -> None:
        self.now = 0

    def since(self, stamp: int) -> int:
        """Milliseconds from an earlier `now`. Good for five days."""
        return (self.now - stamp) % WRAP_MS
