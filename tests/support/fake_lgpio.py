"""Enough of lgpio for gpiozero's own lgpio pins to run on, with the real one's bad habits."""

from types import SimpleNamespace

OUTPUT, PULL_UP = 1 << 1, 1 << 5


class FakeLgpio:
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = PULL_UP, 1 << 6, 1 << 7

    class error(Exception):
        """Not an OSError."""

    def __init__(self, labels):
        """`labels` is by chip number. None is a chip that may not be opened."""
        self.labels, self.open_chips, self.busy = labels, [], set()
        self.modes, self.levels, self.debounce, self.callbacks, self.tones = {}, {}, {}, {}, {}

    def gpiochip_open(self, chip):
        if self.labels.get(chip) is None:
            raise self.error("can not open gpiochip")
        self.open_chips.append(chip)
        return chip

    def gpiochip_close(self, chip):
        self.open_chips.remove(chip)

    def gpio_get_chip_info(self, chip):
        return [0, 54, f"gpiochip{chip}", self.labels[chip]]

    def gpio_claim_input(self, chip, pin, flags=0):
        if pin in self.busy:
            raise self.error("GPIO busy")
        self.modes[pin] = flags
        if flags & PULL_UP:
            self.levels[pin] = 1

    def gpio_claim_output(self, chip, pin):
        self.modes[pin], self.levels[pin] = OUTPUT, 0

    def gpio_claim_alert(self, chip, pin, edges, flags):
        pass

    def gpio_free(self, chip, pin):
        pass

    def gpio_get_mode(self, chip, pin):
        return self.modes[pin]

    def gpio_read(self, chip, pin):
        return self.levels[pin]

    def gpio_write(self, chip, pin, level):
        self.levels[pin] = int(level)

    def gpio_set_debounce_micros(self, chip, pin, micros):
        self.debounce[pin] = micros / 1e6

    def tx_pwm(self, chip, pin, hertz, duty):
        """A wave that is stopped stays where it was, and here that is always high."""
        self.tones[pin] = hertz
        if duty:
            self.levels[pin] = 1

    def callback(self, chip, pin, edges, function):
        self.callbacks[pin] = lambda level: function(chip, pin, level, 0)
        return SimpleNamespace(cancel=lambda: self.callbacks.pop(pin))

    def pulse(self, pin, seconds):
        """Low for so long. An edge is reported only if the level outlasts the debounce."""
        if seconds >= self.debounce[pin]:
            self.callbacks[pin](0)
            self.callbacks[pin](1)
