"""Milliseconds that stay exact for ever.

time.monotonic() is a float that loses milliseconds after an hour. The tick
counter does not, but it wraps: first about 65 s after boot, then every 6.2 days.
"""

MASK = (1 << 29) - 1

try:
    from supervisor import ticks_ms
except ImportError:  # Blinka
    from time import monotonic_ns

    def ticks_ms() -> int:
        return monotonic_ns() // 1_000_000 & MASK


__all__ = ["MASK", "since", "ticks_ms"]


def since(stamp: int) -> int:
    now: int = ticks_ms()
    return (now - stamp) & MASK
