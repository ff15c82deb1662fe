"""What the test needs from the computer that runs it."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
GUEST_FILES = CHECKOUT / "tests" / "system" / "guest"
CACHE = Path(os.environ.get("SYSTEM_TEST_CACHE", CHECKOUT / "build" / "system-test")).resolve()

PACKAGE_OF = {
    "qemu-system-x86_64": "qemu-system-x86",
    "debootstrap": "debootstrap",
    "mke2fs": "e2fsprogs",
    "mcopy": "mtools",
    "fsck.fat": "dosfstools",
    "zbarimg": "zbar-tools",
    "cpio": "cpio",
    "xz": "xz-utils",
    "make": "make",
    "gcc": "gcc",
}


def require_tools(target: str = "system-test", package_of: dict[str, str] = PACKAGE_OF) -> None:
    if platform.machine() != "x86_64" or not shutil.which("apt-get"):
        sys.exit("This test needs an x86_64 computer with Debian 12 or 13.")
    if os.geteuid() != 0:
        sys.exit(f"This test builds a root file system, so run: sudo make {target}")
    if missing := [name for program, name in package_of.items() if not shutil.which(program)]:
        sys.exit(f"This test needs more programs. Run: apt-get install {' '.join(missing)}")


def run(*command: str | Path, cwd: Path | None = None, feed: str = "") -> str:
    """The command's output. If it fails, so does the test, with that output."""
    done = subprocess.run(command, cwd=cwd, input=feed, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\nThis failed: {' '.join(map(str, command))}")
    return done.stdout


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The folder that `build` fills, made once. A build that broke off is begun again."""
    folder, stamp = CACHE / name, CACHE / f"{name}.done"
    if not (stamp.exists() and folder.exists()):
        print(f"Building {folder}, once", flush=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        build(folder)
        stamp.touch()
    return folder
