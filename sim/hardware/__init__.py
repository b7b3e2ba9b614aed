"""The emulated hardware. docs/hardware.md lists the facts that it follows."""
