"""Coverage-guided fuzzing of everything that reads a user's text: `python -m fuzz SECONDS`."""
