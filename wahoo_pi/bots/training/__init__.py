"""This package teaches the expert by self-play. Run `python -m wahoo_pi.bots.training`."""
