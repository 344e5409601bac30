"""Playing bots over many deals, and summing up and storing the results."""
