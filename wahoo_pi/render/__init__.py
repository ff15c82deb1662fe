"""Screen values drawn as 1-bit pictures."""
