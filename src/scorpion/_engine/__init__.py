"""The packed position, the rules of play on it, and the checks on one from outside."""
