"""Describes moves and positions in numbers, using only what a player sees."""
