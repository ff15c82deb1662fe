"""A network's name and password stay text, and the password is never shown."""

import pytest
from click.testing import CliRunner

from wahoo_pi.cli import config
from wahoo_pi.config import remembered
from wahoo_pi.config.config_file import load
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import PhoneMode
from wahoo_pi.rules.errors import WahooError


@pytest.fixture
def file(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "settings.txt").write_text(text, encoding)
        return tmp_path / "settings.txt"

    return write


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((bare, bare) for bare in ("12345678", "00123456", "1_000_000", "0xCAFE1234", "1e100000")),
        *((bare, bare) for bare in ("true", "1999-12-31", "pa#ss;w=rd", "[a]{b}", "Ana’s iPhone")),
        ("a.b.c.d.e.f.g.h.i.j", "a.b.c.d.e.f.g.h.i.j"),
        ('" two  spaces " # a comment', " two  spaces "),
        (r'"C:\pass\word"', r"C:\pass\word"),
        (r'"say \"hi\" \\"', 'say "hi" \\'),
        ("'new\\name'", "new\\name"),
        ('"say "hi" twice"', 'say "hi" twice'),
        ("“Ana’s iPhone”", "Ana’s iPhone"),
        ('"$(reboot) `x` %s 🏠"', "$(reboot) `x` %s 🏠"),
        ('"Vovo\u0301"', "Vovo\u0301"),
    ],
)
def test_a_name_and_a_password_mean_what_was_typed(file, typed, meant):
    section = f"[wifi]\nname = {typed}\npassword = {typed}\n"
    for wifi in (
        load(file(section)).wifi,
        load(file(section.replace("\n", "\r\n"), "utf-16")).wifi,
        load(file(f"wifi.name = {typed}\nwifi.Password={typed}")).wifi,
        salvage(file(f"[display]\nrotat = 180\n{section}[")).wifi,
    ):
        assert (wifi.name, wifi.password.text) == (meant, meant)


@pytest.mark.parametrize(
    "text",
    [
        "[wifi]\npassword: hunter22",
        "[wifi]\nhunter22",
        "[wifi]\nhunter22 = x",
        "[wifi]\n# [old]\nhunter22",
        '[wifi]\nname = "Home" password = "hunter22"',
        "[wifi]\nname = Home, password: hunter22",
        '[wifi]\npassword = "hunter22" country = "US"',
        "[wifi]\npassword = “hunter22” # It was “old”",
        '[wifi]\npassword = "hunter22',
        "[wifi]\npassword = hunter22 # or is this part of it?",
        '[wifi]\npassword = "hunter22"\npassword = "hunter22"',
        '[wifi]\npassword = "hunter22\\n"',
        f'[wifi]\npassword = "{"hunter22" * 17}"',
        '[wifi]\ncountry = "hunter22"',
        '[wifi]\npasword = "hunter22"',
        '[[wifi]]\npassword = "hunter22"',
        '[wi-fi\nkey = "hunter22',
        '#[wifi]\nkey = "hunter22',
        '[network]\nkey "hunter22"',
        '[web]\npassword = "hunter22',
        '[web]\npassword = "hunter22"',
        'wifi = "Home, hunter22"',
        'wifi = { password = ["hunter22"] }',
        'wifi = { password = "hunter22"',
    ],
)
def test_no_refusal_quotes_the_password(file, text):
    with pytest.raises(WahooError) as refusal:
        load(file(text))
    assert "hunter" not in str(refusal.value)


def test_neither_the_config_command_nor_a_traceback_shows_the_password(file, tmp_path):
    path = file('[wifi]\nname = "Home"\npassword = "hunter22"\ncountry = "uk"')
    flags = ["--config", str(path), "--state-dir", str(tmp_path)]
    said = CliRunner().invoke(config.command, flags).output
    assert 'name = "Home"' in said and 'country = "GB"' in said and "password is set" in said
    assert "hunter" not in said + repr(load(path))


@pytest.mark.parametrize(
    ("web", "chosen", "mode", "pairs"),
    [
        ("", None, "off", False),
        ('listen = "0.0.0.0:8080"', None, "home", False),
        ('listen = "0.0.0.0:8080"\ncontrol = true', None, "home", True),
        ("", PhoneMode.HOME, "home", True),
        ("control = false", PhoneMode.OWN, "own", False),
        ('listen = "0.0.0.0:8080"', PhoneMode.OFF, "off", False),
    ],
)
def test_the_released_keys_keep_their_meaning_beside_a_choice(file, web, chosen, mode, pairs):
    web = load(file(f"[web]\n{web}")).web
    assert (web.mode(chosen).value, web.pairs(chosen)) == (mode, pairs)


def test_listen_added_after_phones_were_switched_off_switches_them_on(file):
    before = load(file(""))
    stored = remembered.to_store(before, Preferences.of(before)._replace(phones=PhoneMode.OFF))
    assert remembered.in_force(before, stored)[0].phones is PhoneMode.OFF
    after = load(file('[web]\nlisten = "0.0.0.0:8080"'))
    assert after.web.mode(remembered.in_force(after, stored)[0].phones) is PhoneMode.HOME
