"""These modules start the device, run its loop, and show why it cannot start."""
