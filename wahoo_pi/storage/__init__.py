"""Saved games and remembered settings, in SQLite. See docs/programmers/formats.md."""
