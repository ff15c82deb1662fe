"""This package chooses among legal moves, for the robots, for hints and for matches."""
