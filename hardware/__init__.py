"""Makes the builder's drawings from the pin profiles and boards that the device itself uses."""
