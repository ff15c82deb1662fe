"""Rolls the electronic die."""

import secrets

from wahoo_pi.rules.house_rules import FACES


def roll() -> int:
    """Return a face from the operating system's generator. All are equally likely."""
    return secrets.choice(FACES)
