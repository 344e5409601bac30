"""Positions and games as users hold them, with events, card ids and the picker."""
