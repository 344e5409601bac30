"""Errors, argument checks, cards, moves, rules, presets and deals: values with no table in them."""
