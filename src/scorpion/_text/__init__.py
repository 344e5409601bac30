"""Reading and writing moves, positions and saved games, and the sentences for refusals."""
