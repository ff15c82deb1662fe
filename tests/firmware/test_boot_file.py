"""What the boot file asks of root happens with no login."""

import re

import pytest

from tests.support.card import CHECKOUT
from wahoo_pi.config.config_file import load
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.config.settings import Settings

pytestmark = pytest.mark.slow  # each runs the installer

SHIPPED = CHECKOUT / "firmware" / BOOT_FILE_NAME
BOOT_FILE = f"boot/firmware/{BOOT_FILE_NAME}"
FAULT_FILE = "boot/firmware/wahoo-pi-settings-error.txt"
FRAGMENT = "boot/firmware/wahoo-pi.txt"
DROP_IN = "etc/systemd/system/wahoo-pi.service.d/voice.conf"


@pytest.fixture
def card(card):
    card.install()
    card.reboot()
    return card


def test_as_shipped_it_sets_nothing_and_its_examples_load(tmp_path):
    assert not load(SHIPPED).given.keys
    (tmp_path / "all").write_text(re.sub(r"(?m)^#(?=\w)", "", SHIPPED.read_text()))
    assert load(tmp_path / "all") != Settings()


def test_an_ordinary_boot_writes_nothing_and_restarts_nothing(card):
    assert card.read(BOOT_FILE) == SHIPPED.read_bytes()
    assert card.upkeep("settings") == "" and not card.ran()


def test_spi_is_switched_on_now_and_for_every_boot(card):
    card.write(BOOT_FILE, b'profile = "waveshare"')
    card.upkeep("settings")
    assert card.ran() == ["dtparam spi=on"] and b"spi=on" in card.read(FRAGMENT)


def test_the_sandbox_follows_the_voice_with_one_restart_each_way(card):
    for text in (b"[voice]\nenabled = true", b""):
        card.write(BOOT_FILE, text)
        card.upkeep("settings")
        assert card.has(DROP_IN) == bool(text) and card.ran("restart wahoo-pi.service")
        card.upkeep("settings")
        assert not card.ran()


def test_a_fault_is_written_beside_it_until_mended_and_the_panel_gets_its_bus(card):
    card.write(BOOT_FILE, b'profile = "waveshare"\r\n[display]\r\nrotat = 0\r\n')
    card.upkeep("settings")
    said = card.read(FAULT_FILE).decode("utf-8-sig")
    assert BOOT_FILE_NAME in said and "rotate" in said and said.endswith("\r\n")
    assert card.ran("dtparam spi=on")
    card.write(BOOT_FILE, b"")
    card.upkeep("settings")
    assert not card.has(FAULT_FILE)


def test_the_faults_file_never_holds_the_password(card):
    card.write(BOOT_FILE, b"[wifi]\npassword: hunter22")
    assert "hunter22" not in card.upkeep("settings")
    assert b"line 2" in card.read(FAULT_FILE) and b"hunter22" not in card.read(FAULT_FILE)


def test_a_read_only_boot_partition_is_left_alone(card):
    card.write("proc/mounts", b"/dev/mmcblk0p1 /boot/firmware vfat ro,relatime 0 0\n")
    card.write(BOOT_FILE, b'profile = "waveshare"\n[')
    card.upkeep("settings")
    assert not card.has(FAULT_FILE) and card.ran("dtparam spi=on")


def test_the_installer_heeds_it_and_neither_an_upgrade_nor_the_uninstall_touches_it(card):
    card.write(BOOT_FILE, mine := b'profile = "waveshare"')
    assert "would override this option" in card.install("--profile", "bonnet", status=2)
    card.install()
    assert b"spi=on" in card.read(FRAGMENT)
    card.install("--uninstall")
    assert card.read(BOOT_FILE) == mine
