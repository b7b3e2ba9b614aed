"""What a card looks like: a color and a rhythm."""

from __future__ import annotations

from memory_core import colors

# Small games take their colors from the front, so the easiest to tell apart come first.
STANDARD = (
    ("red", 0xFF0000),
    ("blue", 0x0000FF),
    ("green", 0x00FF00),
    ("yellow", 0xFFF000),
    ("purple", 0xA030FF),
    ("cyan", 0x00FFD0),
    ("orange", 0xFF7000),
    ("pink", 0xFF0028),
)
COLORBLIND = (("red", 0xD00000), ("blue", 0x000080), ("yellow", 0xFFD020), ("cyan", 0x00F0C0))

# Eight slots a second, on one clock for all keys. A 0 is a dip: dark means face down.
SLOT_MS = 125
RHYTHMS = (("steady", 0b11111111), ("slow", 0b11110000), ("fast", 0b11001100), ("wink", 0b11111110))


class Faces:
    """One set of cards. Faces are numbered through the colors, then through the rhythms."""

    def __init__(self, cards: str, own_colors: list[int] | None = None) -> None:
        self._palette = list(COLORBLIND if cards == "colorblind" else STANDARD)
        if own_colors and cards != "colorblind":
            names = {color: name for name, color in STANDARD}
            self._palette = [(names.get(color, f"#{color:06X}"), color) for color in own_colors]
        self.count = len(self._palette) * len(RHYTHMS)
        self.load = 0
        for _, color in self._palette:  # a generator would be one frame too deep
            self.load = max(self.load, colors.load(color))

    def name(self, face: int) -> str:
        name = self._palette[face % len(self._palette)][0]
        rhythm = face // len(self._palette)
        return name + ", " + RHYTHMS[rhythm][0] if rhythm else name

    def color(self, face: int, slot: int = 0) -> int:
        """The color in one slot of the second. Every rhythm is at full color in slot 0."""
        color = self._palette[face % len(self._palette)][1]
        if RHYTHMS[face // len(self._palette)][1] << slot & 0x80:
            return color
        return colors.dip(color)
