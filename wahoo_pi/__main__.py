"""`python -m wahoo_pi` is the `wahoo-pi` command."""

from wahoo_pi.cli import main

main()
