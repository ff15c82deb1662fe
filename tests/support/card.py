"""A scratch root for the installer, with stand-ins for the programs that it runs inside."""

import os
import subprocess
import sys
from pathlib import Path

import charset_normalizer
import polib
import tomlkit

CHECKOUT = Path(__file__).resolve().parents[2]

STOCK_CONFIG_TXT = b"""\
#dtparam=i2c_arm=on
dtparam=audio=on
dtoverlay=vc4-kms-v3d

[cm5]
dtoverlay=dwc2,dr_mode=host

[all]
"""

# The system test runs the real programs. These leave the traces that the installer looks for.
_CHROOT = r"""#!/bin/sh
root=$1 && shift
echo "$*" >>"$root/../commands"
for last; do :; done
case "$*" in
    *"${FAILING:-nothing fails}"*) echo "no network" >&2 && exit 100 ;;
    *"apt-get update"*) [ "$(grep -c "get update" "$root/../commands")" -gt "${BUSY:-0}" ] ||
        { echo "E: Could not get lock /var/lib/apt/lists/lock" >&2 && exit 100; } ;;
    "usermod --login"*) sed -i "s/^$last:/$3:/" "$root/etc/passwd" ;;
    groupmod*) sed -i "s/^$last:/$3:/" "$root/etc/group" ;;
    *apt-cache*) echo "  Candidate: $(cat "$root/../apt/$last" 2>/dev/null || echo '(none)')" ;;
    *"apt-get install"*python3-tomlkit*)
        cp -P "$root"/../deb/* "$root/usr/lib/python3/dist-packages" ;;
    groupadd*) echo "$last:x:900:" >>"$root/etc/group" ;;
    useradd*) echo "$last:x:900:900:::" >>"$root/etc/passwd" ;;
    usermod*) sed -i -E "/^$4:/{s/([^:])\$/\1,/;s/\$/$last/}" "$root/etc/group" ;;
    "install -d"* | *"-m venv"*) mkdir -p "$root$last" ;;
    *--force-reinstall*) cp "$root$last/wahoo_pi/__init__.py" "$root/opt/wahoo-pi/venv/" ;;
esac
"""


class Card:
    """A fresh card of Raspberry Pi OS Lite, whose first user is "pi"."""

    def __init__(self, folder, has_config_libraries=True):
        self._folder, self.root = folder, folder / "the card"
        self.write("boot/firmware/config.txt", STOCK_CONFIG_TXT)
        self.write("etc/os-release", b'VERSION_ID="12"\n')
        self.write("etc/passwd", b"root:x:0:0:::\npi:x:1000:1000:::\n")
        self.write("etc/group", b"gpio:x:997:pi\ni2c:x:998:pi\nspi:x:999:pi\n")
        self.offer("python3-gpiozero", "2.0.1-0+rpt1")
        self.offer("python3-lgpio", "0.2.2-1~rpt1")
        library = Path(charset_normalizer.__file__).parent
        packages = self.root / "usr/lib/python3/dist-packages"
        for place in (folder / "deb", packages):
            place.mkdir(parents=True)
            if has_config_libraries or place != packages:
                for path in (
                    library,
                    Path(polib.__file__),
                    Path(tomlkit.__file__).parent,
                    *library.parent.glob("*__mypyc*"),
                ):
                    (place / path.name).symlink_to(path)
        self.program("chroot", _CHROOT)
        # Without site-packages, as on a card where nothing is installed yet.
        self.program("python3", f'#!/bin/sh\nexec "{sys.executable}" -S "$@"\n')

    def install(self, *options, status=0, **environment):
        """What the installer printed."""
        command = [CHECKOUT / "firmware/install.sh", "--root", self.root, *options]
        return self._run(command, status, environment)

    def upkeep(self, step, status=0, **environment):
        """Runs the installed upkeep.sh as its unit does."""
        python = self.root / "opt/wahoo-pi/venv/bin/python"
        _write(
            python, f'#!/bin/sh\nPYTHONPATH="{CHECKOUT}" exec "{sys.executable}" "$@"\n'.encode()
        )
        python.chmod(0o755)
        script = self.root / "opt/wahoo-pi/firmware/upkeep.sh"
        return self._run([script, step, self.root], status, environment)

    def _run(self, command, status, environment):
        (self._folder / "commands").write_text("")
        path = f"{self._folder / 'bin'}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            command,
            env={"PATH": path, "SUDO_USER": "pi", "TMPDIR": self._folder, **environment},
            capture_output=True,
            text=True,
        )
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done.stdout + done.stderr

    def ran(self, words=""):
        """The commands with these words in them, of the latest run."""
        commands = (self._folder / "commands").read_text().splitlines()
        return [command for command in commands if words in command]

    def offer(self, package, version):
        _write(self._folder / "apt" / package, version.encode())

    def write(self, name, data):
        _write(self.root / name, data)

    def read(self, name):
        return (self.root / name).read_bytes()

    def has(self, name):
        return os.path.lexists(self.root / name)

    def reboot(self):
        (self.root / "run/reboot-required").unlink(missing_ok=True)
        (self.root / "run/systemd/system").mkdir(parents=True, exist_ok=True)

    def snapshot(self):
        return {
            str(path.relative_to(self.root)): path.read_bytes() if path.is_file() else None
            for path in self.root.rglob("*")
            if path.parent.name != "dist-packages"  # apt's, not the installer's
        }

    def program(self, name, text):
        _write(self._folder / "bin" / name, text.encode())
        (self._folder / "bin" / name).chmod(0o755)


def _write(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
