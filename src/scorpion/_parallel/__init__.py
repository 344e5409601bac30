"""Work on many deals at once: spreading it over processes, and intervals for its rates."""
