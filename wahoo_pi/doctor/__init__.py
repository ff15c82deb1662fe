"""Checks a real build. The checks change nothing, and are safe while the service runs."""
