"""Puts the game on a CIRCUITPY drive."""
