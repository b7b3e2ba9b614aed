"""How far apart the cards look, by a model of the LEDs. docs/cards.md describes it."""

from itertools import combinations

from coloraide import Color

from memory_core import colors, faces
from sim.looks import VISIONS

LEVEL = 51  # brightness 0.2
CHROMATICITIES = ((0.696, 0.304), (0.133, 0.763), (0.136, 0.046))  # red, green and blue dies
INTENSITIES_MCD = ((405, 690, 190), (360, 1150, 220))  # two makes of LED, at 255
ROOM_MCD = (9.5047, 10, 10.8883)  # daylight on an unlit key, as XYZ


def _light(color, intensities):
    total = list(ROOM_MCD)
    channels = colors.dim(color, LEVEL).to_bytes(3)
    for value, (x, y), mcd in zip(channels, CHROMATICITIES, intensities, strict=True):
        for axis, share in enumerate((x, y, 1 - x - y)):
            total[axis] += value / 255 * mcd * share / y
    return total


def _seen(color, intensities, vision):
    white = _light(0xFFFFFF, intensities)[1]
    seen = Color("xyz-d65", [part / white for part in _light(color, intensities)])
    return seen if vision == "typical" else seen.filter(vision, method="brettel")


def distance(palette, vision):
    """The smallest CIEDE2000 between any two of the cards, matched and dark, on either LED."""
    shown = [*palette, colors.MATCHED, colors.DARK]
    return min(
        one.delta_e(other, method="2000")
        for intensities in INTENSITIES_MCD
        for one, other in combinations([_seen(color, intensities, vision) for color in shown], 2)
    )


def distances():
    cases = [("standard", faces.STANDARD, "typical")]
    cases += [("color-blind", faces.COLORBLIND, vision) for vision in VISIONS]
    return {
        (name, vision): distance([color for _, color in palette], vision)
        for name, palette, vision in cases
    }
