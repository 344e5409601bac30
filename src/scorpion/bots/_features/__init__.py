"""Moves and positions described in numbers, from what a player sees."""
