"""Easier games, in which a loss is quick to show and proves a real one."""
