"""Reading and writing moves, positions and saved games, and explaining illegal moves."""
