"""Choosing among legal moves: the computer players, hints and matches."""
