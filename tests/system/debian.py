"""The system as it comes on a new card, before the installer has run."""

import shutil
from pathlib import Path

from tests.system.host import cached, run

RELEASES = ("trixie", "bookworm")
BASE_PACKAGES = "systemd-sysv,udev,dbus,kmod,python3-venv,ca-certificates"
WIFI_PACKAGES = "network-manager,wpasupplicant,wireless-regdb,iw,rfkill,iproute2,nftables"
TEST_PACKAGES = "hostapd,busybox,curl,dosfstools"
"""The test's router and phone need these."""
CERTIFICATES = "etc/ssl/certs/ca-certificates.crt"
COMPILER = ("gcc", "libc6-dev", "python3-dev", "swig")
PIN_LIBRARIES = ("gpiozero==2.0.1", "lgpio==0.2.2.0", "rpi-lgpio==0.6")
"""Raspberry Pi OS Lite comes with these, and Debian has no such packages."""


def copy_new_system(release: str, root: Path) -> None:
    """Bookworm lacks the pin libraries and Trixie has them, so both ways to get them are tried."""
    debian = cached(f"{release}-lite", lambda folder: _bootstrap(release, folder))
    copy_root(debian, root)
    if release == "trixie":
        libraries = cached(f"{release}-pins", lambda folder: build_pin_libraries(debian, folder))
        shutil.copytree(libraries, root / "usr/lib/python3/dist-packages", dirs_exist_ok=True)


def _bootstrap(release: str, folder: Path) -> None:
    # It mounts /proc in the folder, which must not outlast a run that breaks off.
    debootstrap = ("unshare", "--mount", "debootstrap", "--variant=minbase")
    packages = f"{BASE_PACKAGES},{WIFI_PACKAGES},{TEST_PACKAGES}"
    if release == "bookworm":  # Its NetworkManager needs this by a name that debootstrap ignores.
        packages += ",libpam-systemd"
    run(*debootstrap, f"--include={packages}", release, folder)


def copy_root(debian: Path, root: Path) -> None:
    shutil.rmtree(root, ignore_errors=True)
    run("cp", "--archive", debian, root)
    # Downloads must get through whatever proxy this computer trusts.
    shutil.copy(Path("/", CERTIFICATES), root / CERTIFICATES)


def build_pin_libraries(debian: Path, folder: Path) -> None:
    """In a root of their own, so that the card has no compiler. lgpio has no wheel for Trixie."""
    workshop = folder / "workshop"
    copy_root(debian, workshop)
    run("chroot", workshop, "apt-get", "update")
    run("chroot", workshop, "apt-get", "install", "-y", "--no-install-recommends", *COMPILER)
    run("chroot", workshop, "/usr/bin/python3", "-m", "venv", "/venv")
    # PYPI=1 has lgpio build its C library in.
    pip = ("env", "PYPI=1", "/venv/bin/pip", "install", "--target", "/built")
    run("chroot", workshop, *pip, *PIN_LIBRARIES)
    shutil.copytree(workshop / "built", folder, dirs_exist_ok=True)
    shutil.rmtree(workshop)
