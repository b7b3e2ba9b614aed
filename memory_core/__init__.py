"""The game, with no hardware, clock or randomness of its own. Start at game.py."""
