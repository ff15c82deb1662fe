"""Installing, upgrading and uninstalling, on a scratch root."""

import tomllib

import pytest

from tests.support.card import CHECKOUT, STOCK_CONFIG_TXT, Card

pytestmark = pytest.mark.slow  # each runs the installer

CONFIG = "etc/wahoo-pi/config.toml"
UNIT = "etc/systemd/system/wahoo-pi.service"
GAMES = "var/lib/wahoo-pi/games.db"


def packages(card, installer):
    return card.ran(installer)[0].split()


def test_a_fresh_card_becomes_the_appliance(card):
    said = card.install()
    assert card.read(UNIT) == (CHECKOUT / "systemd/wahoo-pi.service").read_bytes()
    assert card.read(CONFIG) == (CHECKOUT / "firmware/config.toml").read_bytes()
    assert b"\ni2c-dev\n" in card.read("etc/modules-load.d/wahoo-pi.conf")
    assert card.has("opt/wahoo-pi/venv/__init__.py") and not card.has("opt/wahoo-pi/source")
    assert card.has("etc/systemd/system/wahoo-pi-root@.service") and not card.has(f"{UNIT}.d")
    assert card.ran("systemctl") == ["systemctl --quiet enable wahoo-pi.service"]
    assert "sudo reboot" in said.splitlines()[-1]

    program = (card.root / "usr/local/bin/wahoo-pi").readlink()
    assert f"\nExecStart={program}-service\n".encode() in card.read(UNIT)


def test_the_maker_can_read_the_games(card):
    card.install()
    assert card.ran("useradd --system --gid wahoo-pi")
    assert card.ran("usermod") == ["usermod --append --groups wahoo-pi pi"]
    assert card.ran("install -d -o wahoo-pi -g wahoo-pi -m 2770 /var/lib/wahoo-pi")


@pytest.mark.parametrize("number", [995, 1000], ids=["its own account", "the owner's login"])
def test_an_upgrade_leaves_the_name_wahoo_to_the_owner(card, number):
    card.write("etc/passwd", card.read("etc/passwd") + b"wahoo:x:%d:%d:::\n" % (number, number))
    card.write("etc/group", card.read("etc/group") + b"wahoo:x:%d:pi\n" % number)
    card.write(UNIT, b"[Service]\nUser=wahoo\n")
    card.write(f"{UNIT}.d/web.conf", b"[Service]\nPrivateNetwork=no\n")
    card.write(f"{UNIT}.d/mine.conf", b"[Service]\nGroup=wahoo\nEnvironment=NAME=wahoo\n")
    card.reboot()
    card.install()
    for accounts in (card.read("etc/passwd"), card.read("etc/group")):
        assert (b"\nwahoo-pi:x:995:" in accounts) == (number == 995)
        assert (b"\nwahoo:" in accounts) == (number == 1000) and b"\nwahoo-pi:" in accounts
    stop = card.ran().index("systemctl stop wahoo-pi-settings.service wahoo-pi.service")
    assert not any("usermod" in command for command in card.ran()[:stop])
    assert card.ran("chown -R wahoo-pi:wahoo-pi /var/lib/wahoo-pi")
    assert card.read(f"{UNIT}.d/mine.conf").endswith(b"\nGroup=wahoo-pi\nEnvironment=NAME=wahoo\n")
    assert not card.has(f"{UNIT}.d/web.conf")


def test_it_waits_for_a_new_cards_own_apt_but_not_for_ever(card):
    card.program("sleep", "#!/bin/sh\n")
    assert "Could not get lock" in card.install(status=1, BUSY="99")
    assert "Installed" in card.install(BUSY="2")
    assert len(card.ran("apt-get update")) == 3


def test_all_that_the_owner_may_switch_on_later_is_fetched_now(card):
    card.install()
    later = {"python3-aiohttp", "dnsmasq-base", "iw", "nftables", "espeak-ng", "alsa-utils"}
    assert later <= set(packages(card, "apt-get install")) and card.ran("segno>=")


def test_missing_groups_are_made_and_a_like_name_is_not_the_maker(card):
    card.write("etc/group", b"gpio:x:997:pip,api\n")
    card.install()
    assert card.read("etc/group").decode().splitlines() == [
        "gpio:x:997:pip,api,pi",
        *(f"{group}:x:900:pi" for group in ("wahoo-pi", "i2c", "spi")),
    ]


def test_a_second_run_changes_nothing_and_the_reboot_is_still_due(card):
    card.install("--profile", "waveshare", "--kiosk", "--web")
    before = card.snapshot()
    said = card.install("--profile", "waveshare", "--kiosk", "--web")
    assert card.snapshot() == before
    assert "sudo reboot" in said


def test_an_upgrade_keeps_the_config_and_the_games_and_restarts_the_service(card):
    card.install()
    card.reboot()
    mine = '[table]\r\nnames = ["Vovó"]\r\n'.encode("utf-16")
    for name, data in ((CONFIG, mine), (GAMES, b"games"), (UNIT, b"an older unit")):
        card.write(name, data)
    said = card.install()
    assert (card.read(CONFIG), card.read(GAMES)) == (mine, b"games")
    assert b"Type=notify" in card.read(UNIT)
    assert card.ran("systemctl")[-2:] == [
        "systemctl daemon-reload",
        "systemctl --no-block restart wahoo-pi.service",
    ]
    assert "no reboot is due" in said


@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize("options", [("--profile=waveshare", "--web"), ("--uninstall",)])
def test_a_dry_run_changes_nothing(card, installed, options):
    if installed:
        card.install()
        card.reboot()
    before = card.snapshot()
    said = card.install("--dry-run", *options)
    assert card.snapshot() == before
    assert card.ran() == card.ran("apt-cache policy")
    assert ("would " in said) == (installed or "--uninstall" not in options)


def test_uninstall_leaves_only_the_config_the_games_and_the_backups(card):
    card.install("--web")
    card.reboot()
    card.write(GAMES, b"games")
    card.write("var/lib/wahoo-pi-root/own-wifi", b"its password")
    card.install("--uninstall")
    assert card.ran("systemctl")[:4] == [
        "systemctl stop wahoo-pi-settings.service",
        "systemctl stop wahoo-pi.service",
        "systemctl stop wahoo-pi-root.socket",
        "systemctl --quiet disable wahoo-pi.service",
    ]
    files = {name for name, data in card.snapshot().items() if data is not None}
    assert files - {"etc/os-release", "etc/passwd", "etc/group"} == {
        CONFIG,
        GAMES,
        *(f"boot/firmware/config.txt{end}" for end in ("", ".bak1", ".bak2")),
    }
    assert card.read("boot/firmware/config.txt") == STOCK_CONFIG_TXT
    assert not card.has("usr/local/bin/wahoo-pi")

    before = card.snapshot()
    card.install("--uninstall")
    assert card.snapshot() == before


def test_hardware_libraries_come_from_apt_where_it_has_them_new_enough(card):
    card.install()
    hardware = {"python3-luma.oled", "python3-gpiozero", "python3-lgpio"}
    assert hardware <= set(packages(card, "apt-get install"))
    card.offer("python3-gpiozero", "1.6.2-1+b1")
    card.offer("python3-lgpio", "(none)")
    card.install()
    assert hardware & set(packages(card, "apt-get install")) == {"python3-luma.oled"}


def test_pip_can_fetch_neither_the_original_rpi_gpio_nor_the_empty_lgpio(card):
    card.install()
    libraries, program = (command.split() for command in card.ran("pip install"))
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    (luma,) = set(project["dependencies"]) - set(libraries)
    assert luma.startswith("luma.oled")  # Debian's luma.core names RPi.GPIO
    assert "--no-deps" in program
    assert {"--only-binary=:all:", "lgpio>=0.2.2", "rpi-lgpio>=0.6"} <= set(libraries)
    assert not card.ran("RPi.GPIO")


def test_an_original_rpi_gpio_put_there_on_purpose_is_not_overwritten(card):
    card.write("opt/wahoo-pi/venv/lib/python3.11/site-packages/RPi.GPIO-0.7.1.dist-info/x", b"")
    card.install()
    assert card.ran("lgpio>=") and not card.ran("rpi-lgpio")


@pytest.mark.parametrize("step", ["apt-get update", "apt-get install", "pip install"])
def test_a_failed_download_leaves_the_boot_settings_and_the_service_alone(card, step):
    said = card.install(status=1, FAILING=step)
    assert "no network" in said and "run the installer again" in said
    assert card.read("boot/firmware/config.txt") == STOCK_CONFIG_TXT
    assert not card.has(UNIT)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--kisok"], "--kisok is not an option"),
        (["--profile"], "--profile needs a value"),
        (["--profile", "--web"], "--profile needs a value"),
        (["--profile", "wavshare"], "waveshare"),
        (["--root", "nowhere"], "nowhere is not one"),
        (["--uninstall", "--web"], "does not go with --web"),
    ],
)
def test_a_bad_option_gets_one_line(card, options, message):
    before = card.snapshot()
    (line,) = card.install(*options, status=2).splitlines()
    assert message in line
    assert card.snapshot() == before and not card.ran()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("etc/os-release", b'VERSION_ID="11"\n', "older than Bookworm"),
        ("proc/mounts", b"overlayroot / overlay rw 0 0\n", "raspi-config nonint do_overlayfs 1"),
        (CONFIG, b"[display]\nrotat = 180\n", "rotate"),
    ],
)
def test_an_unfit_system_is_refused_untouched(card, name, data, message):
    card.write(name, data)
    before = card.snapshot()
    (line,) = card.install(status=2).splitlines()
    assert message in line
    assert card.snapshot() == before and not card.ran()


@pytest.mark.parametrize("options", [(), ("--uninstall",)])
def test_a_boot_partition_left_read_only_stops_it_before_any_change(card, options):
    card.install()
    card.write("proc/mounts", b"/dev/mmcblk0p1 /boot/firmware vfat ro,relatime 0 0\n")
    before = card.snapshot()
    assert "sudo mount -o remount,rw /boot/firmware" in card.install(*options, status=2)
    assert card.snapshot() == before and not card.ran()
    card.write("proc/mounts", b"/dev/mmcblk0p1 /boot/firmware vfat rw,errors=remount-ro 0 0\n")
    card.install(*options)


def test_off_a_pi_it_points_to_the_terminal_table(card):
    (card.root / "boot/firmware/config.txt").unlink()
    assert "make run" in card.install(status=2)


def test_trixie_is_accepted(card):
    card.write("etc/os-release", b'VERSION_ID="13"\n')
    assert "Installed" in card.install()


def test_apt_brings_its_libraries_before_the_config_is_read(tmp_path):
    card = Card(tmp_path, has_config_libraries=False)
    before = card.snapshot()
    assert "cannot be read until then" in card.install("--dry-run", "--kiosk")
    assert card.snapshot() == before
    card.install("--kiosk")
    assert card.ran("apt-get install")[0].endswith("normalizer python3-polib python3-tomlkit")
    assert b"\nenabled = true" in card.read(CONFIG)


def test_the_guide_names_an_imager_that_can_set_trixie_up():
    guide = " ".join((CHECKOUT / "docs/builder/install.md").read_text().split())
    assert "Imager **2.0 or later**" in guide
