"""`wahoo-pi config`: the settings in force, written as a config file."""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from wahoo_pi.cli.flags import config_option, state_dir_option
from wahoo_pi.config.config_file import Config, read_config
from wahoo_pi.config.origins import DEVICE, Setting, settings_in_force
from wahoo_pi.config.paths import default_config
from wahoo_pi.config.remembered import in_force
from wahoo_pi.config.wifi import Secret
from wahoo_pi.devices.panel_driver import checked
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.read_only import remembered
from wahoo_pi.words.spelling import printable


@click.command("config")
@config_option
@state_dir_option
def command(config: Path | None, state_dir: Path) -> None:
    """Show the settings in force, and where each came from.

    A setting comes from its default, a profile, a board, a rules preset, the config file, the
    boot file, or a choice made on the device. What is printed is itself a valid config. A config
    with a fault gets its message and exit status 2, so this also checks one before a restart.
    """
    lines = _lines(checked(read_config(config)), state_dir)
    # As bytes, since TOML is UTF-8 whatever the terminal's language.
    click.echo("\n".join(lines).encode())


def _lines(file: Config, state_dir: Path) -> Iterator[str]:
    read = ", then ".join(map(str, file.files)) or f"nowhere, as there is no {default_config()}"
    yield _comment(f"Read from: {read}")
    try:
        stored = remembered(state_dir)
        yield _comment(f"State folder: {state_dir}")
    except WahooError as error:
        stored = {}
        yield _comment(f"The device's own choices are left out: {error}")
    for section, settings in groupby(settings_in_force(file, stored), lambda s: s.section):
        yield f"\n[{section}]" if section else ""
        for setting in settings:
            yield f"{_assignment(setting):<34}  # {setting.origin}"
    preferences, chosen = in_force(file.settings, stored)
    if "players" in chosen:
        yield ""
        yield _comment(f"Players, {DEVICE}: {', '.join(preferences.players)}")
    if "two_colors_each" in chosen:
        yield _comment(f"Two colors each where two play, {DEVICE}")
    if people := preferences.roster.listed:
        yield _comment(f"People: {', '.join(person.name for person in people)}")


def _comment(text: str) -> str:
    return f"# {printable(text)}"


def _assignment(setting: Setting) -> str:
    _, key, value, _ = setting
    if value is None:
        return f"# {key} is not set"
    if isinstance(value, Secret):
        return f"# {key} is {'set, and never shown' if value.text else 'not set'}"
    if key == "address":
        return f"{key} = 0x{value:02X}"
    text = json.dumps(value, ensure_ascii=False)
    return f"{key} = " + "".join(c if c.isprintable() else f"\\U{ord(c):08X}" for c in text)
