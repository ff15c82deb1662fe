"""The `wahoo-pi` command."""

from wahoo_pi.cli import commands


def main(args: list[str] | None = None) -> None:
    commands.commands(args, prog_name="wahoo-pi")
