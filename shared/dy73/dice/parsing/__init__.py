"""Turns text into a syntax tree: `scanner` makes tokens, and `parser` builds the tree."""
