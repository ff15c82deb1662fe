"""Settings as people type them."""
