"""Teaches the expert by self-play. Run `python -m training`."""
