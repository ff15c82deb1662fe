"""Checks of a real build. They change nothing, and are safe while the service runs."""
