"""These modules read the config, and join it with the choices that were made on the device."""
