"""Saved games and remembered settings, in SQLite. docs/records.md describes the format."""
