"""The electronic die."""

import secrets

from wahoo_pi.rules.house_rules import FACES


def roll() -> int:
    """A face from the operating system's generator, each as likely as the next."""
    return secrets.choice(FACES)
