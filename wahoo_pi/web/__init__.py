"""Serves the game as a page for any phone or television. `control` lets paired phones play."""
