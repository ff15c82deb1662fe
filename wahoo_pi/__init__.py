"""A die, referee and companion for a wooden Wahoo board."""

__version__ = "0.1.0"
