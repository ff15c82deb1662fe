"""Boots the arm64 image on QEMU's Raspberry Pi 3, which has no panel and no way to press a pin."""

import json
import os
import shutil
from pathlib import Path
from unittest.mock import patch

from tests.arm.games import game_in_play, new_folder
from tests.arm.images import PI_3, extract, in_image, installed_image
from tests.system.host import CACHE, GUEST_FILES, cached, run
from tests.system.machine import NOT_NEEDED, Fault, Machine, as_maker, expect
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices.buttons import pin_numbers

CONSOLE = CACHE / "pi3-console.log"
OWN_FILES = Path(__file__).parent / "guest"
CARD_DRIVERS = ("bcm2835", "mmc_block", "crc32c_generic", "ext4")
LATER_DRIVERS = ("i2c-bcm2835", "i2c-dev", "spidev", "vfat", "nls_cp437", "nls_ascii")
IDLE_HERE = (
    *(f"modprobe@{name}.service" for name in ("configfs", "dm_mod", "drm", "efi_pstore", "fuse")),
    *("modprobe@loop.service", "dev-hugepages.mount", "sys-kernel-tracing.mount"),
    *("ldconfig.service", "systemd-journal-catalog-update.service", "systemd-logind.service"),
)
PATIENCE = 1200
"""Seconds. This machine is several times slower to emulate than the system test's."""
REVISION = "a02082"
CARD_SIZE = 2 * 2**30  # QEMU wants a power of two


class Pi3(Machine):
    def __init__(self, kernel: Path, card: Path) -> None:
        boot = "console=ttyS1,115200 rw quiet mitigations=off systemd.getty_auto=no"
        boot += "".join(f" systemd.mask={unit}" for unit in (*NOT_NEEDED, *IDLE_HERE))
        self._command = [
            *("qemu-system-aarch64", "-machine", "raspi3b", "-nic", "none", "-nodefaults"),
            # Its clock counts instructions, so a busy computer cannot trip the unit's time limits.
            *("-icount", "shift=0"),
            *("-display", "none", "-no-reboot", "-dtb", kernel / "pi3.dtb", "-append", boot),
            *("-kernel", kernel / "vmlinuz", "-initrd", kernel / "initrd.cpio"),
            *("-drive", f"file={card},format=raw,if=sd"),
            *("-serial", "stdio", "-serial", f"file:{CONSOLE}"),
        ]

    def unit(self, name: str, of: str = "wahoo-pi") -> str:
        return self.run(f"systemctl show --value --property {name} {of}")


@patch("tests.system.machine.PATIENCE", PATIENCE)
def boot() -> str:
    kernel = cached("pi3-kernel", _build_kernel)
    games, status = game_in_play()
    pi = Pi3(kernel, _card(kernel, games))
    try:
        pi.plug_in()
        _check_service(pi, status)
    except Fault as fault:
        raise Fault(f"{fault}\nThe machine's console is in {CONSOLE}.") from None
    finally:
        pi.unplug()
    return (
        "QEMU's Pi 3: the shipped unit comes up at the first try with x86's game, holds its six "
        "lines, feeds the watchdog without a panel, and stops cleanly"
    )


def _check_service(pi: Pi3, status: dict) -> None:
    pi.run("systemctl start wahoo-pi")  # joins the start at boot, and waits until it is ready
    expect("wahoo-pi.service" in pi.unit("Wants", "multi-user.target"), "it to start at boot")
    fed = pi.unit("WatchdogTimestampMonotonic")
    pi.run("sleep 20")  # asking again and again would take far longer to emulate
    expect(pi.unit("WatchdogTimestampMonotonic") != fed, "the watchdog to be fed")
    log = pi.run("journalctl --boot --unit wahoo-pi")
    (CACHE / "pi3-journal.log").write_text(log)
    expect("Traceback" not in log and pi.unit("NRestarts") == "0", f"a clean start:\n{log}")
    expect(not pi.unit("DropInPaths"), "the unit as it is shipped")
    lines = pi.run("cat /sys/kernel/debug/gpio")
    held = [line for line in lines.splitlines() if "|lg " in line]
    for pin in pin_numbers(Settings().buttons).values():
        expect(any(f"(GPIO{pin} " in line for line in held), f"lgpio to hold {pin}:\n{lines}")
    saved = json.loads(pi.run(as_maker("wahoo-pi status --json")))
    expect(saved == status, f"the saved game {saved} to be {status}")
    pi.run("systemctl stop wahoo-pi")
    expect(pi.unit("Result") == "success", "a clean stop")


def _card(kernel: Path, games: Path) -> Path:
    card, extras = CACHE / "pi3.img", new_folder("extras")
    run("cp", "--sparse=always", installed_image(PI_3), card)
    os.truncate(card, CARD_SIZE)
    shutil.copytree(games, extras / "games")
    shutil.copytree(kernel / "modules", extras / "modules")
    shutil.copy(GUEST_FILES / "root/usr/local/sbin/take-orders", extras)
    shutil.copy(OWN_FILES / "test-hands.service", extras)
    script = """
        cp -r games/* /var/lib/wahoo-pi
        chown -R wahoo-pi: /var/lib/wahoo-pi && chmod -R g+w /var/lib/wahoo-pi
        cp -r modules /usr/lib && depmod $(ls modules)
        cp take-orders /usr/local/sbin
        cp test-hands.service /etc/systemd/system && systemctl enable test-hands
    """
    os.environ["QEMU_CPU"] = PI_3.cpu
    in_image(card, script, extras, mode="rw")
    return card


def _build_kernel(folder: Path) -> None:
    """Debian's kernel, with only the drivers that QEMU's model has a use for."""
    unpacked = folder / "unpacked"
    extract(PI_3, "linux-image-arm64,busybox-static", unpacked)
    shutil.copy(next(unpacked.glob("boot/vmlinuz-*")), folder / "vmlinuz")
    _device_tree(next(unpacked.rglob("bcm2837-rpi-3-b.dtb")), folder / "pi3.dtb")
    modules = next(unpacked.glob("lib/modules/*"))
    run("depmod", "--basedir", unpacked, modules.name)
    (kept := folder / "modules" / modules.name).mkdir(parents=True)
    for file in (*_driver_files(modules, LATER_DRIVERS), *modules.glob("modules.builtin*")):
        shutil.copy(file, kept)

    (tree := unpacked / "initrd").mkdir()
    shutil.copy(unpacked / "bin/busybox", tree)
    shutil.copy(OWN_FILES / "init", tree)
    for order, file in enumerate(_driver_files(modules, CARD_DRIVERS)):
        shutil.copy(file, tree / f"{order:02}-{file.name}")
    names = "\n".join(path.name for path in tree.iterdir())
    run("cpio", "--create", "--format=newc", "-O", folder / "initrd.cpio", cwd=tree, feed=names)
    shutil.rmtree(unpacked)


def _driver_files(modules: Path, names: tuple[str, ...]) -> list[Path]:
    """In the order to load them, with those that they need."""
    system = ("--dirname", modules.parents[2], "--set-version", modules.name)
    steps = run("modprobe", *system, "--show-depends", "--all", *names).splitlines()
    return list(dict.fromkeys(Path(s.split()[1]) for s in steps if s.startswith("insmod")))


def _device_tree(source: Path, tree: Path) -> None:
    """Does what a Pi's boot firmware would: QEMU starts the kernel without it."""
    shutil.copy(source, tree)
    run("fdtput", "--auto-path", "--type", "x", tree, "/system", "linux,revision", REVISION)
    # The test needs the serial port that Bluetooth has.
    run("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")
