"""The game itself, as frozen values: no I/O, clock or randomness."""
