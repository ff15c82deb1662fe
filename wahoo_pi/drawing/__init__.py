"""Lays a board out, and draws it in SVG and in character cells."""
