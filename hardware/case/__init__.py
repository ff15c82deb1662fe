"""Models the printable case of the recommended build. Lengths are in millimetres."""
