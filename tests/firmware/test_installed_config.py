"""The commented config, and the options that the installer writes into it."""

import re

import pytest

from tests.support.card import CHECKOUT
from wahoo_pi.config.config_file import load
from wahoo_pi.config.settings import PROFILES, RECOMMENDED_OUTPUTS, Kiosk, Settings

pytestmark = pytest.mark.slow  # each runs the installer

SHIPPED = CHECKOUT / "firmware/config.toml"
CONFIG = "etc/wahoo-pi/config.toml"
OFF_BY_DEFAULT = "buzzer|lamps|names|listen|phones"


def uncommented(tmp_path, keys):
    file = tmp_path / "config.toml"
    file.write_text(re.sub(rf"(?m)^#(?=({keys}) = )", "", SHIPPED.read_text()))
    return load(file)


def test_it_loads_to_the_defaults():
    assert load(SHIPPED) == Settings()


def test_each_commented_line_shows_its_default(tmp_path):
    assert uncommented(tmp_path, rf"(?!{OFF_BY_DEFAULT})\w+") == Settings()


def test_the_examples_load_and_use_the_recommended_pins(tmp_path):
    assert uncommented(tmp_path, r"\w+").outputs == RECOMMENDED_OUTPUTS["hand_wired"]
    assert str(list(RECOMMENDED_OUTPUTS["waveshare"].lamps)) in SHIPPED.read_text()


def test_the_options_add_their_own_lines_and_keep_every_comment(card):
    card.install("--profile", "waveshare", "--kiosk", "--web")
    old, new = SHIPPED.read_bytes().splitlines(), card.read(CONFIG).splitlines()
    assert [line for line in new if line and line in old] == [line for line in old if line]
    assert [line for line in new if line not in old] == [
        b'profile = "waveshare"',
        b"enabled = true",
        b'listen = "0.0.0.0:8080"',
    ]


def test_help_names_every_profile(card):
    said = card.install("--help")
    assert all(name in said for name in PROFILES)


@pytest.mark.parametrize(
    "mine",
    [
        b'[table]\nnames = ["Vov\xf3"]',
        '[Kiosk]\r\n#enabled = true\r\nEnabled = "no"\r\n[table]\r\nnames = ["Vovó"]'.encode(
            "utf-16"
        ),
        'profile = "waveshare"\n[web]\n[kiosk] # fair\n[table]\nnames = ["Vovó"]'.encode(),
    ],
    ids=["no such sections", "saved on Windows", "set otherwise"],
)
def test_options_go_into_the_users_own_config_which_is_backed_up(card, mine):
    card.write(CONFIG, mine)
    card.install("--profile", "bonnet", "--kiosk", "--web")
    settings = load(card.root / CONFIG)
    assert (settings.profile, settings.kiosk.enabled) == ("bonnet", True)
    assert (settings.web.listen, settings.table.names) == (("0.0.0.0", 8080), ("Vovó",))
    assert card.read(f"{CONFIG}.bak1") == mine


def test_a_profile_that_would_short_a_lamp_is_refused(card):
    card.write(CONFIG, mine := b"[outputs]\nlamps = [16, 26, 20, 21]\n")
    assert "edit it first" in card.install("--profile", "waveshare", status=2)
    assert card.read(CONFIG) == mine


def test_a_config_with_a_password_keeps_its_mode_and_its_copy_is_roots_alone(card):
    card.write(CONFIG, b'[wifi]\npassword = "hunter22"')
    (card.root / CONFIG).chmod(0o640)
    assert "hunter22" not in card.install("--kiosk")
    modes = [(card.root / name).stat().st_mode & 0o777 for name in (CONFIG, f"{CONFIG}.bak1")]
    assert modes == [0o640, 0o600]


@pytest.mark.parametrize(
    "mine",
    [
        b"kiosk.pace = 2",
        b"Kiosk.pace = 2\nKiosk.enabled = false\n[table]",
        b"kiosk = { enabled = false, pace = 2 } # fair",
        b'["kiosk"]\npace = 2\n"enabled" = false',
    ],
)
def test_an_option_joins_its_section_however_that_is_written(card, mine):
    card.write(CONFIG, mine)
    card.install("--kiosk")
    assert load(card.root / CONFIG).kiosk == Kiosk(enabled=True, pace=2)


@pytest.mark.parametrize("line", ["Добро пожаловать", "欢迎来到图书馆"])
def test_a_venues_line_in_another_script_does_not_stop_the_installer(card, line):
    card.write("boot/firmware/wahoo-pi-settings.txt", f'[kiosk]\nmessage = "{line}"'.encode())
    assert "Installed" in card.install("--kiosk")


def test_the_installer_refuses_a_line_that_no_font_could_fit(card):
    card.write("boot/firmware/wahoo-pi-settings.txt", f'[kiosk]\nmessage = "{"я" * 22}"'.encode())
    assert "3 rows of 21 characters" in card.install("--kiosk", status=2)
