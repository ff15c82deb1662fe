"""The real service without a Pi: mock pins, a model of the panel, and a table in the terminal."""
