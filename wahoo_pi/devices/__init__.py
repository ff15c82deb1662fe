"""Buttons, OLED, buzzer, lamps and watchdog: the only importers of gpiozero and luma."""
