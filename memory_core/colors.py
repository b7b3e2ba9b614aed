"""Colors as 0xRRGGBB in linear light, the way the LEDs take them."""

DARK = 0x000000
MATCHED = 0x303030
FULL = 256  # levels are in 256ths, as in CircuitPython's own pixel buffer
_DIP_LEVEL = 56


def dim(color: int, level: int) -> int:
    """Scale a color. A lit channel stays lit, so hues hold and no card turns dark."""
    if not (color and level):
        return DARK
    dimmed = 0
    for shift in (16, 8, 0):
        channel = color >> shift & 0xFF
        if channel:
            dimmed |= (channel * level >> 8 or 1) << shift
    return dimmed


def dip(color: int) -> int:
    return dim(color, _DIP_LEVEL)


def add(color: int, other: int) -> int:
    total = 0
    for shift in (16, 8, 0):
        total |= min(0xFF, (color >> shift & 0xFF) + (other >> shift & 0xFF)) << shift
    return total


def load(color: int) -> int:
    """The sum of the channels, to which an LED's current is proportional."""
    return (color >> 16) + (color >> 8 & 0xFF) + (color & 0xFF)
