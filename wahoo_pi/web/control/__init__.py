"""This package holds all that only a paired phone may do or read."""
