"""The basic types that need no position: errors, cards, moves, rules, deals and languages."""
