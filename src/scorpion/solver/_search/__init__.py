"""The searches that decide a whole position, and the shortening of their winning lines."""
