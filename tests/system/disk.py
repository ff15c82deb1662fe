"""A card image: Debian dressed as Raspberry Pi OS, with the real installer run inside it."""

import os
import re
import shutil
from pathlib import Path

from tests.system.debian import copy_new_system, copy_root
from tests.system.host import CACHE, CHECKOUT, GUEST_FILES, cached, run
from tests.system.kernel import Kernel

MAKER = "maker"
VENV = "/opt/wahoo-pi/venv"
NEW_CHECKOUT = f"/home/{MAKER}/wahoo-pi"
BOOT_FILE = "wahoo-pi-settings.txt"
FAULT_FILE = "/boot/firmware/wahoo-pi-settings-error.txt"
RELEASED_UNITS = "/root/released"
"""The last release's unit is in `off` here, and in `on` with the drop-in for its page."""
OVERRIDE = "[Service]\nGroup=wahoo\nNice=3\n"
"""A maker gave the last release this override."""
NEEDED_DRIVERS = re.compile(
    r"/(extra|net|crypto|lib|fs/fat|fs/nls|fs/configfs|wireless/virtual)/|/(i2c-dev|veth)\.ko"
)
DROP_INS = "etc/systemd/system/wahoo-pi.service.d"
LAST_RELEASE = "1aa9aa5"
KEYS_OF_LAST_RELEASE = "rrr1rrrrrrrrrrrrrrr12rrrr2rr1rrr3rr1rr22r4r"


def build_disk(release: str, kernel: Kernel) -> Path:
    root = CACHE / "root"
    copy_new_system(release, root)
    _make_installable(root)
    print("Running the installer", flush=True)
    _install(CHECKOUT, root)
    shutil.copytree(CHECKOUT / "firmware", root / "root/firmware")  # for the uninstall
    _copy_released_units(root / RELEASED_UNITS.lstrip("/"))
    _dress_as_pi(root, kernel)
    return _image_of(root, "card.img")


def build_released_disk(release: str, kernel: Kernel) -> Path:
    """The last release's card, with a game in play, and today's checkout ready to install."""
    root = CACHE / "released"
    copy_root(last_release(release) / "root", root)
    print(f"Fetching what an upgrade of {LAST_RELEASE} needs", flush=True)
    _fetch_for_upgrade(root)
    (checkout := root / NEW_CHECKOUT.lstrip("/")).mkdir()
    parts = ("firmware", "systemd", "wahoo_pi", "pyproject.toml", "README.md")
    run("cp", "--recursive", *parts, checkout, cwd=CHECKOUT)
    _dress_as_pi(root, kernel)
    return _image_of(root, "released.img")


def _fetch_for_upgrade(root: Path) -> None:
    """The machine has no network, so it gets what an upgrade of a copy of it has downloaded."""
    copy = CACHE / "upgraded"
    copy_root(root, copy)
    _install(CHECKOUT, copy)
    for folder in "var/lib/apt/lists", "var/cache/apt/archives":
        shutil.copytree(copy / folder, root / folder, dirs_exist_ok=True)
    pip = ("chroot", copy, f"{VENV}/bin/python", "-m", "pip")
    wanted = run(*pip, "list", "--local", "--format=freeze", "--exclude=wahoo-pi").split()
    run(*pip, "download", "--no-deps", "--dest=/wheels", *wanted)
    run(*pip, "download", "--dest=/wheels", "hatchling")
    (copy / "wheels").rename(root / "wheels")
    (root / "etc/pip.conf").write_text("[global]\nno-index = true\nfind-links = /wheels\n")
    shutil.rmtree(copy)


def last_release(release: str) -> Path:
    """A folder with its installed `root`, and the `status.json` that it gave of its game."""

    def build(folder: Path) -> None:
        root, source = folder / "root", folder / "source"
        copy_new_system(release, root)
        _make_installable(root)
        source.mkdir()
        run("git", "archive", "--output", folder / "source.tar", LAST_RELEASE, cwd=CHECKOUT)
        run("tar", "-xf", folder / "source.tar", "-C", source)
        _install(source, root, "--web")
        (root / DROP_INS / "override.conf").write_text(OVERRIDE)
        program = ("chroot", "--userspec=wahoo:wahoo", root, "env", "HOME=/", "wahoo-pi")
        # `sim` runs the service's own loop and store, and needs no pins.
        game = ("--seed", "7", "--state-dir", "/var/lib/wahoo-pi", "--keys", "-")
        run(*program, "sim", *game, feed=KEYS_OF_LAST_RELEASE)
        (folder / "status.json").write_text(run(*program, "status", "--json"))

    return cached(f"{release}-{LAST_RELEASE}", build)


def _make_installable(root: Path) -> None:
    shutil.copytree(GUEST_FILES / "root/boot", root / "boot", dirs_exist_ok=True)
    run("chroot", root, "useradd", "--create-home", MAKER)


def _install(checkout: Path, root: Path, *options: str) -> None:
    run("env", f"SUDO_USER={MAKER}", checkout / "firmware/install.sh", "--root", root, *options)


def _copy_released_units(folder: Path) -> None:
    def released(name: str) -> str:
        return run("git", "show", f"{LAST_RELEASE}:systemd/{name}", cwd=CHECKOUT)

    for name, drop_in in ("off", ""), ("on", released("web.conf")):
        (folder / name).mkdir(parents=True)
        (folder / name / "wahoo-pi.service").write_text(released("wahoo-pi.service") + drop_in)


def _dress_as_pi(root: Path, kernel: Kernel) -> None:
    but_boot = shutil.ignore_patterns("boot")
    shutil.copytree(GUEST_FILES / "root", root, dirs_exist_ok=True, ignore=but_boot)
    modules = root / "usr/lib/modules" / kernel.modules.name
    shutil.copytree(kernel.modules, modules, copy_function=os.link, ignore=_unused_drivers)
    run("chroot", root, "depmod", kernel.modules.name)
    units = ("test-hands", "test-radios", "test-router", "cloud-init")
    run("chroot", root, "systemctl", "enable", *units)


def _unused_drivers(folder: str, names: list[str]) -> list[str]:
    """List the drivers to leave out. Probing a PC's hardware would take most of each boot."""
    inside = folder.partition("/modules/")[2].replace("drivers/net", "drivers")
    drivers = (name for name in names if ".ko" in name)
    return [name for name in drivers if not NEEDED_DRIVERS.search(f"{inside}/{name}")]


def boot_partition(card: Path) -> Path:
    """Return the card's FAT partition, which the machine is given as a second disk."""
    return card.with_suffix(".boot")


def write_boot_file(card: Path, *lines: str) -> None:
    """Save the boot file as Notepad does, while the card is out of the box."""
    (CACHE / BOOT_FILE).write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    run("mcopy", "-o", "-i", boot_partition(card), CACHE / BOOT_FILE, "::")


def _image_of(root: Path, name: str) -> Path:
    image = CACHE / name
    boot = boot_partition(image)
    for file in image, boot:
        file.unlink(missing_ok=True)
    run("mformat", "-C", "-F", "-T", str(64 * 2048), "-i", boot, "::")
    run("mcopy", "-s", "-i", boot, *(root / "boot/firmware").iterdir(), "::")
    shutil.rmtree(root / "boot/firmware")
    (root / "boot/firmware").mkdir()
    run("mke2fs", "-q", "-t", "ext4", "-E", "lazy_itable_init=0", "-d", root, image, "2G")
    return image
