"""The game told to people and programs: words, landmarks, hole coordinates, JSON, records."""
