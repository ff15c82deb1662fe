"""Root's copy to the boot partition. The system test cuts the power on a real FAT one."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from types import SimpleNamespace

import pytest

from wahoo_pi.root import card

OLD, NEW = b"old" * 5000, b"new" * 9000
KILLED_AT_A_SYNC = """
import os, signal, sys
from pathlib import Path
from wahoo_pi.root import card
left = int(sys.argv[2])
def sync(_):
    global left
    if not (left := left - 1):
        os.kill(os.getpid(), signal.SIGKILL)
os.fsync = sync
card.write(Path(sys.argv[1]), card.COPY, b"new" * 9000)
"""


@pytest.fixture
def boot(tmp_path):
    (tmp_path / card.COPY).write_bytes(OLD)
    (tmp_path / "config.txt").write_bytes(b"boots")
    return tmp_path


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("step", range(1, 6))
def test_a_kill_at_any_step_leaves_a_whole_copy_and_the_next_write_tidies_up(boot, step):
    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_SYNC, boot, str(step)])
    assert killed.returncode == -signal.SIGKILL
    assert files(boot)[card.COPY] == (OLD if step < 3 else NEW)
    card.write(boot, card.COPY, b"next")
    assert files(boot) == {card.COPY: b"next", "config.txt": b"boots"}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_the_old_copy_keeps_its_clusters_until_its_name_points_at_the_new(boot, monkeypatch):
    old, steps = (boot / card.COPY).stat().st_ino, []

    def sync(file):
        held = {entry.stat().st_ino for entry in os.scandir("/proc/self/fd") if entry.is_file()}
        is_folder = os.path.samestat(os.fstat(file), boot.stat())
        steps.append(("folder" if is_folder else "file", files(boot)[card.COPY], old in held))

    monkeypatch.setattr(os, "fsync", sync)
    card.write(boot, card.COPY, NEW)
    assert steps == [
        ("folder", OLD, True),
        ("file", OLD, True),
        ("folder", NEW, True),
        ("file", NEW, True),
        ("folder", NEW, False),
    ]


def test_the_partition_is_never_filled_to_the_brim(boot, monkeypatch):
    before = files(boot)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(NEW) + 4096))
    with pytest.raises(OSError) as raised:
        card.write(boot, card.COPY, NEW)
    assert raised.value.errno == errno.ENOSPC and files(boot) == before


def test_a_write_that_fails_leaves_no_draft(boot, monkeypatch):
    before, real = files(boot), os.fsync

    def sync(file):
        if not os.path.samestat(os.fstat(file), boot.stat()):
            raise OSError(errno.EIO, "worn out")
        real(file)

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(OSError, match="worn out"):
        card.write(boot, card.COPY, NEW)
    assert files(boot) == before


def test_root_takes_only_a_plain_file_of_a_backups_size(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(card.MAX_ZIP_BYTES + 1)
    reading, writing = os.pipe()
    os.close(writing)
    for file in None, reading, os.open(tmp_path / "huge", os.O_RDONLY):
        with pytest.raises(OSError):
            card.read_given(file)
