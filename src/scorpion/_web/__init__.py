"""The browser game: its page, a local server for it, and its export as a static site."""
