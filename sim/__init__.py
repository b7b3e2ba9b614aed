"""The desktop side: emulated hardware under unchanged CircuitPython programs."""

from sim.errors import ExpectationError, UserError
from sim.simulator import Simulator

__all__ = ["ExpectationError", "Simulator", "UserError"]
