"""The only device code that touches hardware. Start at loop.py."""
