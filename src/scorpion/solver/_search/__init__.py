"""The searches that decide a whole position, and the tidying of the lines that they find."""
