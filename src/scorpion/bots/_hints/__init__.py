"""Moves to suggest, with their reasons."""
