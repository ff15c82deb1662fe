"""The table as a pure machine: state, an input and the time in; a frame and effects out."""
