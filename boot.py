"""Runs once, before USB starts: the game is neither a keyboard nor a MIDI device.

The drive and the serial console stay as they are, so the owner is never locked out.
"""

for name in ("usb_hid", "usb_midi"):
    try:
        __import__(name).disable()
    except ImportError:
        pass  # this board has no such device
