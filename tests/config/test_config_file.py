"""From a config file to settings."""

import pytest

from wahoo_pi.config import paths
from wahoo_pi.config.config_file import load
from wahoo_pi.config.pin_checks import check_pins
from wahoo_pi.config.settings import (
    PROFILES,
    RECOMMENDED_OUTPUTS,
    ButtonSettings,
    Display,
    Kiosk,
    Outputs,
    PlayMode,
    Settings,
    TableSettings,
    Web,
)
from wahoo_pi.rules.board import BOARDS, Board
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import Rules

EVERY_KEY = """\
# Mesa da família
language = "pt-BR"
profile = "bonnet"
[display]
controller = "sh1106"
address = 0x3D
rotate = 180
bus = "spi"
port = 3
dc = 14
reset = 15
[buttons]
roll = 6
menu = 5
keys = [17, 27, 23, 22]
joystick = false
library = "rpigpio"
[outputs]
buzzer = 12
lamps = [16, 26]
mute = true
[table]
board = "custom"
colors = ["blue", "Lilás"]
names = ["João", "", "D’Arcy"]
way = "own_die"
roll_guard = 1
tumble = 0
dim_after = 30
sleep_after = 90.5
[board]
seats = 3
step = 12
first_corner = 4
turn_off = 34
marbles = 3
direction = "counterclockwise"
[rules]
pass_own = "track"
preset = "aggravation"
[kiosk]
enabled = true
pace = 2.5
[web]
listen = "0.0.0.0:8080"
"""

ITS_SETTINGS = Settings(
    "pt-BR",
    "bonnet",
    Display("sh1106", 0x3D, 180, "spi", 3, 14, 15),
    ButtonSettings(6, 5, (17, 27, 23, 22), False, "rpigpio"),
    Outputs(12, (16, 26), True),
    TableSettings(
        Board("custom", 3, 12, 4, 34, marbles=3, clockwise=False),
        ("blue", "Lilás", "red"),
        ("João", "", "D’Arcy"),
        PlayMode.OWN_DIE,
        *(1.0, 0.0, 30.0, 90.5),
    ),
    Rules(True, pass_own="track", corner_hopping=True, center_exit_on=(1,), center_exit="any"),
    Kiosk(True, 2.5),
    Web(("0.0.0.0", 8080)),
)

COUNTS = "[board]\nseats = 5\nstep = 10\nfirst_corner = 3\nturn_off = 48\n"


@pytest.fixture
def read(tmp_path):
    def settings(text):
        path = tmp_path / "table.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(path)

    return settings


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "  \n\n\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_every_key_however_the_file_was_saved(read, encoding, newline):
    assert read(EVERY_KEY.replace("\n", newline).encode(encoding)) == ITS_SETTINGS


def test_a_file_in_capitals(read):
    table = ITS_SETTINGS.table._replace(
        colors=("blue", "LILÁS", "red"), names=("JOÃO", "", "D’ARCY")
    )
    assert read(EVERY_KEY.upper()) == ITS_SETTINGS._replace(table=table)


def test_an_empty_file_and_no_file_give_the_defaults(read):
    assert read("") == load(None) == Settings()


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('rules.shortcut = "true"', "rules.shortcut = true"),
        ("rules.shortcut = True  # on", "rules.shortcut = true"),
        ("rules.shortcut = yes", "rules.shortcut = true"),
        ('display.address = "0x3D"', "display.address = 61"),
        ("display.address = 3d", "display.address = 61"),
        ("display.rotate = 180.0", "display.rotate = 180"),
        ("table.roll-guard = 0,25", "table.roll_guard = 0.25"),
        ("[table]\nRoll Guard = .25", "table.roll_guard = 0.25"),
        ("rules.center_exit = 'Nearest Home'", 'rules.center_exit = "nearest_home"'),
        ("rules.enter_on = 6", "rules.enter_on = [6]"),
        ("rules.enter_on = 6, 2", "rules.enter_on = [2, 6]"),
        ('rules.roll_again_on = "none"', "rules.roll_again_on = []"),
        ('buttons.roll = "GPIO4"', "buttons.roll = 4"),
        ('buttons.library = "RPi.GPIO"', 'buttons.library = "rpigpio"'),
        ("table.board\u00a0= “six”", 'table.board = "six"'),
        ("table.colors = [Vermelho, GREY]", 'table.colors = ["red", "gray"]'),
        ("table.names = Ana; Bo  # kids; first", 'table.names = ["Ana", "Bo"]'),
        ('table.names = [" Jose\u0301 "]', 'table.names = ["José"]'),
        ('board.direction = "Anti-horário"', 'board.direction = "counterclockwise"'),
        ('web.listen = "http://localhost:80/"', 'web.listen = "localhost:80"'),
        *(
            (f'language = "{name}"', 'language = "pt-BR"')
            for name in ("pt", "pt_BR", "PT-br", "ptbr", "pt_BR.UTF-8", "Português")
        ),
    ],
)
def test_where_the_meaning_is_plain(read, typed, clean):
    assert read(typed) == read(clean) != Settings()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tabel]", 'unknown key "tabel" in the top of the file: did you mean "table"'),
        ("rules.shortcutt = true", 'unknown key "shortcutt" in [rules]: did you mean "shortcut"'),
        ("display.controller = 1306", 'such as "ssd1306"'),
        ("language = 'fr'", 'language cannot be "fr": use one of en, pt-BR'),
        ("board.arms = 5", '"arms" in [board]: use one of seats, step, first_corner'),
        ("display.address = 0x78", "0x3C (for a panel marked 0x78)"),
        ("shortcut = true", "move it under [rules]"),
        ("board = 'six'", "move it under [table]"),
        ("[table]\nlanguage = 'en'", "move it to the top"),
        ("display = 1", "[display] must be a table"),
        ("[[rules]]", "[rules] must be a table"),
        ("[table]\ntumble = 0\nTumble = 1", "tumble is given twice"),
        (
            "[table]\ntumble = 0\ntumble = 1\n",
            'line 3: cannot read "tumble = 1": it is given twice',
        ),
        (
            "[table]\ntumble = 0\n[kiosk]\n[table]  # pasted\nboard = 'six'",
            'line 4: cannot read "[table]  # pasted": that section began on line 1: move the keys',
        ),
        ("[table]\ntumble = 0\n[Table]\nboard = 'six'", "put all its keys under one"),
        *(
            (f"[table]\n{line}", '";" could start a comment or part a list: use "#" or ","')
            for line in (
                "names = Ana, Bo ; kids first",
                "names = Ana, Bo; kids",
                "names = Ana; kids first",
                "names = [Ana, Bo] ; kids",
                "names = ['Ana'] ; kids",
                "; kids first",
            )
        ),
        ("\n[table\n", "line 2: cannot read"),
        ("\n\nlanguage = ", "line 3: cannot read"),
        ("table.names = ['Ana',\n\n", "line 1: cannot read"),
        ("table.tumble = nan", "table.tumble must be a number of seconds from 0 to 10, not nan"),
        ("kiosk.pace = inf", "not inf"),
        ("kiosk.pace = 0", "from 0.01 to 60"),
        ("table.roll_guard = -1", "not -1"),
        ("table.dim_after = 1,200", 'not "1,200"'),
        ("table.tumble = true", "not true"),
        ("display.rotate = false", "0 or 180, not false"),
        ("display.rotate = 90", "0 or 180, not 90"),
        ("display.address = 0x" + "F" * 4000, "not a huge number"),
        ("buttons.roll = 29", "BCM pin number"),
        ("buttons.roll = 4.5", "not 4.5"),
        ("buttons.keys = [27, 17, 22]", "needs 4 pins"),
        ("rules.shortcut = 2", "true or false"),
        ("rules.enter_on = []", "no marble could leave base"),
        ("rules.enter_on = [7]", "die faces"),
        ("table.colors = ['red', 'Vermelho']", '"red" twice'),
        ("table.colors = ['Lilás', 'lilas']", '"lilas" twice'),
        ("table.colors = ['red', ' ']", "empty color"),
        ("table.names = [1]", "names in quotes"),
        ("table.names = 'a,b,c,d,e,f,g'", "at most 6"),
        ('table.names = ["\\u001b[2J"]', '"\\x1b[2J" has a control character'),
        (f"table.names = ['{'a' * 201}']", "limit of 200"),
        ("web.listen = 8080", '"127.0.0.1:8080"'),
        ("web.listen = 'localhost:65536'", '"127.0.0.1:8080"'),
        ("table.board = 'custom'", "add seats, step, first_corner, turn_off"),
        ("[board]\nseats = 5\nstep = 10", "add first_corner, turn_off"),
        (COUNTS.replace("5", "8"), "board seats must be from 3 to 6, not 8"),
        (COUNTS.replace("10", "1000000"), "board step must be from 6 to 30, not 1000000"),
        (COUNTS.replace("10", "inf"), "a small whole number, as counted, not inf"),
        (COUNTS + "[rules]\npartners = true", "has no opposites"),
        (COUNTS + "[rules]\ncenter_exit = 'diagonal'", "no corner is opposite"),
        ("buttons.roll = 6", "pin 6 is used twice, in buttons.roll and buttons.menu"),
        ("outputs.lamps = [16, 16]", "pin 16 is used twice, in outputs.lamps:"),
        ("outputs.buzzer = 3", "belongs to the I2C bus"),
        ("buttons.menu = 0", "identifies a HAT"),
        ("profile = 'waveshare'\noutputs.buzzer = 10", "belongs to the SPI bus"),
        ("profile = 'waveshare'\noutputs.buzzer = 25", "display.reset and outputs.buzzer"),
        ("profile = 'waveshare'\noutputs.lamps = [20]", "a press would short it"),
        ("a = " + "[" * 4000, "nested deeper than the limit of 8"),
        ("a = ['''\n''', " + "[" * 4000, "nested deeper"),
        ("\n" + "a." * 2000 + "a = 1", "line 2: nested deeper"),
        ("\n#" + "a" * 4096, "line 2: longer than the limit of 4,096"),
        ("#\n" * 40_000, "limit of 65,536 bytes"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_refusal_names_the_file_the_place_and_the_cause(read, tmp_path, text, message):
    with pytest.raises(WahooError) as refusal:
        read(text)
    assert str(refusal.value).startswith(f"{tmp_path / 'table.toml'}: ")
    assert message in str(refusal.value)


def test_counts_outrank_the_board_named_in_the_sample_config(read):
    settings = read(f"table.board = 'standard'\n{COUNTS}")
    assert settings.table.board == Board("custom", 5, 10, 3, 48)
    assert settings.table.colors == ("red", "blue", "green", "yellow", "white")
    assert settings.rules.center_exit == "nearest_home"


def test_a_named_board_with_fewer_marbles(read):
    board = read("table.board = 'six'\nboard.marbles = 2").table.board
    assert (board.name, board.track, board.marbles) == ("six", BOARDS["six"].track, 2)


def test_spi_pins_are_free_on_an_i2c_build(read):
    assert read("outputs.lamps = [7, 8, 24, 25]").outputs.lamps == (7, 8, 24, 25)


@pytest.mark.parametrize("name", PROFILES)
def test_a_profile_drives_nothing_but_has_room_for_its_outputs(read, name):
    settings = read(f"profile = '{name}'")
    assert (settings, settings.outputs) == (PROFILES[name], Outputs())
    check_pins(settings._replace(outputs=RECOMMENDED_OUTPUTS[name]))


@pytest.mark.parametrize(("name", "cause"), [("absent", "No such file"), (".", "Is a directory")])
def test_a_file_that_was_asked_for_must_be_there(tmp_path, name, cause):
    with pytest.raises(WahooError, match=cause):
        load(tmp_path / name)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "INSTALLED_CONFIG", tmp_path / "etc" / "config.toml")
    monkeypatch.setattr(paths, "INSTALLED_STATE_DIR", tmp_path / "var")
    return tmp_path


def test_on_a_laptop_the_users_config_is_read_and_status_sees_the_simulator(pi):
    paths.default_config().parent.mkdir(parents=True)
    paths.default_config().write_text("kiosk.pace = 3")
    assert load(None).kiosk.pace == 3
    assert paths.default_state_dir() == paths.sim_state_dir()


def test_on_an_installed_pi_the_services_files_are_found_and_the_simulator_keeps_apart(pi):
    (pi / "var").mkdir()
    (pi / "etc").mkdir()
    (pi / "etc" / "config.toml").write_text("kiosk.pace = 4")
    assert load(None).kiosk.pace == 4
    assert paths.default_state_dir() == pi / "var" != paths.sim_state_dir()


@pytest.mark.parametrize(
    "typed", ['["Ana", "Bo”, “Vovó"]', '["Ana”, “Bo”,“Vovó"]', "['Ana’, ‘Bo', 'Vovó']"]
)
def test_curly_quotes_between_straight_ones_still_part_the_names(tmp_path, typed):
    (tmp_path / "config.toml").write_text(f"[table]\nnames = {typed}", encoding="utf-8")
    assert load(tmp_path / "config.toml").table.names == ("Ana", "Bo", "Vovó")
