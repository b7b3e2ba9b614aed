"""Ways to look at the emulated keypad: a window, a terminal, and picture files."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
