"""Runs every check, in the order in which one fault leads to the next."""

from collections.abc import Iterator
from pathlib import Path

from wahoo_pi.config.config_file import read_config
from wahoo_pi.config.paths import config_files, default_config
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import PROFILES
from wahoo_pi.devices.panel_driver import checked
from wahoo_pi.doctor.check_games import check_games
from wahoo_pi.doctor.check_panel import check_panel
from wahoo_pi.doctor.check_pins import check_pins
from wahoo_pi.doctor.check_service import check_service, check_web
from wahoo_pi.doctor.check_voice import check_voice
from wahoo_pi.doctor.computer import Build, Computer
from wahoo_pi.doctor.findings import Finding, edit, fail, note, ok
from wahoo_pi.rules.errors import WahooError


def checkup(computer: Computer, config: Path | None, state_dir: Path) -> Iterator[Finding]:
    yield _check_model(computer)
    files = config_files(config)
    file = config or default_config()
    try:
        read = checked(read_config(config))
    except WahooError as error:
        yield fail("config", str(error), edit(Path(error.places[0]), "mend it"))
        guess = salvage(*files)
        # The broken config's buttons are left out, as they may be its fault.
        settings = PROFILES[guess.profile]._replace(display=guess.display)
        yield note("config", f"the checks below use its panel, and the pins of {guess.profile}")
    else:
        settings = read.settings
        # A cure belongs in the last file that says anything, as that one overrides the rest.
        file = next((each for each in reversed(files) if any(read.files[each].values())), file)
        source = ", then ".join(map(str, files)) or f"the defaults, as there is no {file}"
        yield ok("config", f"{source}, profile {settings.profile}")

    build = Build(computer, file, settings, state_dir.resolve(), computer.unit("wahoo-pi.service"))
    hardware = (check_pins, check_panel, check_service) if computer.model else ()
    for check in (*hardware, check_games, check_web, check_voice):
        yield from check(build)


def _check_model(computer: Computer) -> Finding:
    if computer.model is None:
        text = "not a Raspberry Pi, so there are no pins or panel to check"
        return fail("computer", text, "wahoo-pi sim  # plays in this terminal")
    kernel = computer.text("/proc/sys/kernel/osrelease").strip()
    return ok("computer", f"{computer.model}, Linux {kernel}")
