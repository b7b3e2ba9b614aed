"""What the menu can change, and where each value comes from at power-on."""

from __future__ import annotations

from memory_core.record import Record
from memory_core.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # pairs: int; players: "ask", "1", "2", "gentle" or "perfect"; cards: str; brightness: percent
    Choices = dict[str, Any]


def at_power_on(settings: Settings, record: Record, all_pairs: int) -> Choices:
    """The settings file first, then the last menu choice, then the default."""
    settings.check_pairs(all_pairs)
    players = settings["players"]
    return {
        "pairs": settings.get("pairs", min(record.pairs or all_pairs, all_pairs)),
        "players": settings.get("computer", record.computer) if players == "computer" else players,
        "cards": settings.get("cards", record.cards),
        "brightness": settings.get("brightness", record.brightness or settings["brightness"]),
    }


def remember(before: Choices, after: Choices, record: Record, all_pairs: int) -> None:
    """Keep only what the menu changed, so that a value from the file never sticks."""
    if after["pairs"] != before["pairs"]:
        record.pairs = 0 if after["pairs"] == all_pairs else after["pairs"]
    if after["players"] != before["players"] and after["players"] in ("gentle", "perfect"):
        record.computer = after["players"]
    if after["cards"] != before["cards"]:
        record.cards = after["cards"]
    if after["brightness"] != before["brightness"]:
        record.brightness = after["brightness"]
