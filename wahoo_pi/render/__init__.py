"""Draws screens as 1-bit pictures."""
