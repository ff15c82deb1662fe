"""`wahoo-pi sim`: the device in a terminal, or played from a script of keys."""

import logging
import os
import signal
import sys
import zlib
from contextlib import ExitStack, closing
from importlib.util import find_spec
from io import BufferedIOBase
from pathlib import Path

import click
from PIL import Image

from wahoo_pi.cli.flags import (
    STANDARD_INPUT,
    config_option,
    optional_state_dir_option,
    standard_input,
)
from wahoo_pi.config.config_file import read_config
from wahoo_pi.config.paths import sim_state_dir
from wahoo_pi.config.settings import Settings, Web
from wahoo_pi.devices.panel_driver import checked
from wahoo_pi.devices.workers import NEVER, Stop
from wahoo_pi.render.frames import enlarged
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.sim import script
from wahoo_pi.sim.rig import LiveRig, Rig
from wahoo_pi.sim.terminal import TerminalTable


@click.command("sim")
@click.option("--kiosk", is_flag=True, help="Show the demo, which saves nothing.")
@click.option(
    "--phone", is_flag=True, help="Serve the page to this machine, with a link that can play."
)
@click.option("--seed", type=int, metavar="N", help="Make the die and the bots repeatable.")
@click.option(
    "--keys",
    metavar="FILE",
    help="Play these keys (r, 1-4, m) and print one line a screen. - is standard input.",
)
@click.option(
    "--screenshot",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="PNG",
    help="Save a picture of the last screen.",
)
@config_option
@optional_state_dir_option
def command(
    kiosk: bool,
    phone: bool,
    seed: int | None,
    keys: str | None,
    screenshot: Path | None,
    config: Path | None,
    state_dir: Path | None,
) -> None:
    """Play in the terminal, with no Raspberry Pi.

    Press r or the space bar for ROLL, 1 to 4 for the keys, m for MENU and q to quit, or click
    them. With no terminal, keys are read from standard input, as with --keys -.

    The simulator keeps its games apart from the device's, unless you give --state-dir.
    """
    settings = checked(read_config(config)).settings
    if kiosk:
        settings = settings._replace(kiosk=settings.kiosk._replace(enabled=True))
    if screenshot and not screenshot.parent.is_dir():
        raise WahooError(f"cannot write {screenshot}", "make its folder first")
    folder = state_dir or sim_state_dir()
    if phone:
        if keys is not None or settings.kiosk.enabled:
            raise WahooError("--phone cannot go with --keys or a kiosk", "leave one of them out")
        port = settings.web.listen[1] if settings.web.listen else _port_of(folder)
        settings = settings._replace(web=Web(("127.0.0.1", port), control=True))
    if keys is None and _has_terminal():
        pixels = _play_live(settings, folder, seed, phone)
    elif phone:
        pixels = _serve_only(settings, folder, seed)
    else:
        pixels = _play_script(settings, folder, seed, STANDARD_INPUT if keys is None else keys)
    if screenshot:
        _save(pixels, screenshot)


def _port_of(folder: Path) -> int:
    """Give each state folder its own lasting port, so that an open page outlives a restart."""
    return 20_000 + zlib.crc32(os.fsencode(folder.absolute())) % 10_000


def _has_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _play_live(settings: Settings, folder: Path, seed: int | None, phone: bool) -> Image.Image:
    table = TerminalTable()
    logging.basicConfig(handlers=[table.notes], force=True)
    signal.signal(signal.SIGTERM, lambda *_: table.stop())
    with closing(LiveRig(settings, folder, seed, on_change=table.changed)) as table.rig:
        if phone:
            table.link = _print_link(table.rig)
        table.run()
        if table.return_code:
            raise SystemExit(table.return_code)
        return table.rig.pixels()


def _serve_only(settings: Settings, folder: Path, seed: int | None) -> Image.Image:
    """With no terminal there are no buttons, and the page plays alone until a signal."""
    stop = Stop()
    stop.on_signals(signal.SIGTERM, signal.SIGINT)
    with closing(LiveRig(settings, folder, seed, on_change=stop.wakeup.notify)) as rig:
        _print_link(rig)
        while not (stop.asked or rig.has_failed):
            stop.wakeup.wait_until(NEVER)
        return rig.pixels()


def _print_link(rig: LiveRig) -> str:
    if not find_spec("aiohttp"):
        raise WahooError(
            "--phone needs the web extra", "run `pip install '.[web]'` in the checkout"
        )
    if not (link := rig.service.paired_link()):
        raise WahooError("the page cannot be served", "set another port in [web] listen")
    click.echo(link)
    return link


def _play_script(settings: Settings, folder: Path, seed: int | None, source: str) -> Image.Image:
    with ExitStack() as opened:
        if source == STANDARD_INPUT:
            keys = script.read_keys(standard_input(), "standard input")
        else:
            keys = script.read_keys(opened.enter_context(_open(source)), source)
        rig = opened.enter_context(Rig(settings, folder, seed))
        for line in script.play(rig, keys):
            click.echo(line)
        return rig.pixels()


def _open(name: str) -> BufferedIOBase:
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise WahooError(
            f"cannot read keys from {name!r}: {error.strerror}", "give a file, or - for a pipe"
        ) from error


def _save(pixels: Image.Image, path: Path) -> None:
    try:
        enlarged(pixels).save(path, "PNG")
    except OSError as error:
        raise WahooError(
            f"cannot write {path}: {error.strerror}", "choose another place"
        ) from error
