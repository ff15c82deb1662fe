"""A network's name and password stay text, and the password is never shown."""

from itertools import product

import pytest
from click.testing import CliRunner

from tests.support.card import CHECKOUT
from wahoo_pi.cli import config
from wahoo_pi.config import remembered
from wahoo_pi.config.config_file import load
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import PhoneMode
from wahoo_pi.config.syntax import read_toml, valid_toml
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
        ("""'it's "a"#b\\c'""", """it's "a"#b\\c"""),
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
        "[wifi]\n[hunter22]",
        "[web]\npass: hunter22",
        '[wifi]\nname = "Home" key: "hunter22"',
        '[wifi]\nname = "Home", "hunter22"',
        "[wifi]\nname = Home senha: hunter22",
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


@pytest.mark.parametrize(
    "typed",
    ["[hunter22]", "pass: hunter22", "hunter22 = 1", "{hunter22", "language = hunter22", "22222"],
)
def test_a_stray_password_anywhere_in_the_boot_file_is_told_by_its_line_alone(tmp_path, typed):
    lines = (CHECKOUT / "firmware" / BOOT_FILE_NAME).read_text().split("\n")
    for at in (0, *(at + 1 for at, line in enumerate(lines) if line.startswith("["))):
        (tmp_path / BOOT_FILE_NAME).write_text("\n".join([*lines[:at], typed, *lines[at:]]))
        with pytest.raises(WahooError) as refusal:
            load(tmp_path / BOOT_FILE_NAME)
        said = str(refusal.value.without(tmp_path / BOOT_FILE_NAME))
        assert said.startswith(f"line {at + 1}: ") and "hunter" not in said and "222" not in said


def test_a_refusal_keeps_its_hint_and_the_next_file_is_quoted_again(file):
    with pytest.raises(WahooError, match=r'line 5: unknown key .*did you mean "country"'):
        load(file('table.names = [\n"Ana",\n]\n[wifi]\ncontry = "US"'))
    with pytest.raises(WahooError, match='"rotat"'):
        load(file("[display]\nrotat = 0"))


@pytest.mark.parametrize("key", ["Pass word", "pass-word", "PASS_WORD", "“password”"])
@pytest.mark.parametrize("heading", ["[wifi]", "[Wi-Fi]", '["wi fi"]'])
def test_every_spelling_of_the_key_keeps_the_password_whole(file, heading, key):
    assert load(file(f"{heading}\n{key} = a#b’c")).wifi.password.text == "a#b’c"


@pytest.mark.parametrize(
    "text",
    [
        r'wifi.password = "two\\slashes"',
        r'wifi.password = "caf\u00e9"',
        'wifi.password = "hunter"#22"',
        "wifi.password = \"hunter22'",
        "wifi = { password = “it’s” }",
    ],
)
def test_a_password_with_two_readings_is_refused(file, text):
    with pytest.raises(WahooError, match="line 1"):
        load(file(text))


def test_a_name_may_have_escapes_since_the_config_command_prints_it_so(file):
    assert load(file(r'wifi.name = "say \"hi\" \\"')).wifi.name == 'say "hi" \\'


@pytest.mark.parametrize("quotes", ['""', "''", "“”"])
def test_a_password_in_quotes_is_kept_exactly_or_refused_and_can_be_read_back(quotes):
    kept = 0
    for letters in product("\"'\\# n’", repeat=3):
        password = f"a{''.join(letters)}z"
        try:
            mended = valid_toml(f"[wifi]\npassword = {quotes[0]}{password}{quotes[1]}")
        except WahooError:
            continue
        assert read_toml(mended)["wifi"]["password"] == password
        kept += 1
    assert kept > 250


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
