"""`wahoo-pi doctor`: what is wrong with this build, and how to fix it."""

import sys
from pathlib import Path

import click

from wahoo_pi.cli.flags import config_option, state_dir_option
from wahoo_pi.doctor.checkup import checkup
from wahoo_pi.doctor.computer import Computer
from wahoo_pi.doctor.findings import Finding, Verdict
from wahoo_pi.words.spelling import printable

COLORS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAIL: "red"}


@click.command("doctor")
@config_option
@state_dir_option
def command(config: Path | None, state_dir: Path) -> None:
    """Check the config, pins, panel, voice, saved games and service.

    Each failed check prints the command that fixes it, and makes the exit status 1. Nothing is
    changed, and a game in play is not disturbed.
    """
    failed = 0
    for finding in checkup(Computer(), config, state_dir):
        _print(finding)
        failed += finding.verdict is Verdict.FAIL
    if failed:
        click.echo(f"\n{failed} failed. Fix the first, then run this again.")
        sys.exit(1)
    click.echo("\nNo fault found. To try each button and the picture, use Self-test in the menu.")


def _print(finding: Finding) -> None:
    verdict = click.style(f"{finding.verdict.value:<4}", fg=COLORS[finding.verdict])
    click.echo(f"{verdict}  {finding.topic:<12} {printable(finding.text)}")
    if finding.command:
        click.secho(f"      $ {printable(finding.command)}", bold=True)
