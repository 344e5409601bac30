"""The built-in bots, and the ways of choosing a move that they share with hints."""
