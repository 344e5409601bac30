"""Plays bots over many deals, and summarises and stores the results."""
