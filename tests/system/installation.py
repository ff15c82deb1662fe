"""Checks of what the real installer left behind, and of taking it away again."""

import json
from pathlib import Path
from unittest.mock import patch

from tests.system.appliance import CONFIG, Appliance
from tests.system.disk import LAST_RELEASE, MAKER, NEW_CHECKOUT, VENV
from tests.system.machine import as_maker, expect, wait_for
from tests.system.panel import Panel
from tests.system.upkeep import STATUS_URL
from wahoo_pi.storage.read_only import saved_game

UPGRADE_SECONDS = 1800
VERSIONS = (
    "import platform, importlib.metadata as m; print('Python ' + platform.python_version(), "
    "*(f'{n} {m.version(n)}' for n in 'luma.oled Pillow gpiozero lgpio rpi-lgpio aiohttp'.split()),"
    " sep=', ')"
)


def nothing_is_compiled(box: Appliance) -> str:
    """PyPI has few builds for ARM. lgpio is excused, since Raspberry Pi OS has its own."""
    compiled = box.machine.run(f"find {VENV} -name '*.so' ! -name '_lgpio.*'")
    expect(not compiled, f"pip to bring nothing that a Pi Zero cannot have:\n{compiled}")
    versions = box.machine.run(f'{VENV}/bin/python -c "{VERSIONS}"')
    return f"pip brought only what runs on any Pi. {versions}"


def upgrade(released: Path, box: Appliance) -> str:
    """`released` is the last release's folder, and the box has its card."""
    before = json.loads((released / "status.json").read_text())
    box.machine.plug_in()
    box.panel = Panel()
    wait_for(lambda: box.unit("ActiveState") == "active", "the last release to start")
    box.await_settings()
    box.fetch(STATUS_URL)
    expect(box.unit("User") == "wahoo", "the last release's account")
    with patch("tests.system.machine.PATIENCE", UPGRADE_SECONDS):
        box.machine.run(f"SUDO_USER={MAKER} {NEW_CHECKOUT}/firmware/install.sh")
    box.await_start(saved_game(released / "root/var/lib/wahoo-pi").game)
    after = json.loads(box.machine.run(as_maker("wahoo-pi status --json")))
    expect(before["history"] and not before["winners"], "a game in play")
    for key in ("position", "roll"):
        expect(after[key] == before[key], f"the {key} {before[key]}, not {after[key]}")
    expect(box.rolls == len(before["history"]), "every roll to be kept")
    box.play(rolls=2)
    box.fetch(STATUS_URL)
    box.replug()
    box.expect_saved_as_shown()
    account = box.unit("User"), box.unit("Group"), box.unit("Nice")
    expect(account == ("wahoo-pi", "wahoo-pi", "3"), f"the override to be kept, not {account}")
    served = json.loads(box.fetch(STATUS_URL))
    expect(len(served["history"]) == box.rolls, "its config to go on serving the page")
    box.machine.run("! id wahoo && grep -F '[wifi]' /boot/firmware/wahoo-pi-settings.txt")
    return (
        f"{LAST_RELEASE}, upgraded as it runs, plays on with its game of {len(before['history'])} "
        "rolls, its page and its service override, also after a power cut"
    )


def uninstall(box: Appliance) -> str:
    box.machine.run("/root/firmware/install.sh --uninstall")
    expect(box.panel.is_dark(), "a dark panel")
    expect(box.unit("LoadState") == "not-found", "no service")
    box.machine.run("! ls /opt/wahoo-pi && ! grep wahoo-pi /boot/firmware/config.txt")
    box.machine.run("! ls /var/backups/wahoo-pi* && test -s /etc/netplan/90-NM-home.yaml")
    box.machine.run(f"test -s {CONFIG} && test -s /var/lib/wahoo-pi/games.db")
    return "the uninstall stops the game, and keeps the config, the games and the Wi-Fi"
