"""This package is the game itself. It has frozen values, and no I/O, clock or randomness."""
