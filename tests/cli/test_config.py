"""`wahoo-pi config`."""

from contextlib import closing
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.fuzz.targets import CONFIG
from wahoo_pi.cli.commands import commands
from wahoo_pi.config.config_file import load
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.remembered import to_store
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.storage.store import open_store


@pytest.fixture
def show(tmp_path):
    def output(text, exit_code=0):
        (tmp_path / "c.toml").write_text(text, "utf-8")
        flags = ["--config", str(tmp_path / "c.toml"), "--state-dir", str(tmp_path / "state")]
        result = CliRunner().invoke(commands, ["config", *flags], catch_exceptions=False)
        assert result.exit_code == exit_code
        return result.output

    return output


def lines(output):
    return {" ".join(line.split()) for line in output.splitlines()}


def test_each_setting_says_where_it_came_from(show, tmp_path):
    text = "profile = 'waveshare'\ntable.board = 'six'\n[rules]\npreset = 'common'\npartners = true"
    assert lines(show(text)) >= {
        "address = 0x3C # default",
        'controller = "sh1106" # profile waveshare',
        "seats = 6 # board six",
        'pass_own = "never" # preset common',
        "partners = true # config file",
        "# listen is not set # default",
    }
    assert not (tmp_path / "state").exists()


def test_choices_on_the_device_show_until_the_config_changes(show, tmp_path):
    show("")
    settings = load(tmp_path / "c.toml")
    plain = Preferences.of(settings)
    choices = plain._replace(
        mute=True,
        board=replace(plain.board, marbles=2),
        rules=replace(plain.rules, pass_own="never"),
        players=("person", "nobody", "expert", "nobody"),
    )
    with closing(open_store(tmp_path / "state")) as store:
        store.remember(to_store(settings, choices))
        assert lines(show("")) >= {
            "mute = true # chosen on the device",
            "marbles = 2 # chosen on the device",
            "step = 14 # default",
            'pass_own = "never" # chosen on the device',
            "# Players, chosen on the device: person, nobody, expert, nobody",
        }
        assert 'pass_own = "track" # config file' in lines(show("rules.pass_own = 'track'"))


@pytest.mark.parametrize("text", ["", CONFIG, r'table.names = ["\"#[b]\\", "a\u202e", "🎲"]'])
def test_what_is_printed_is_the_same_config(show, tmp_path, text):
    output = show(text)
    (tmp_path / "again.toml").write_text(output, "utf-8")
    assert load(tmp_path / "again.toml") == load(tmp_path / "c.toml")
    assert output.replace("\n", "").isprintable()


def test_what_is_printed_is_utf_8_in_any_locale(tmp_path):
    (tmp_path / "c.toml").write_text('table.names = ["João", "李明"]', "utf-8")
    result = CliRunner("latin-1").invoke(commands, ["config", "--config", str(tmp_path / "c.toml")])
    assert '["João", "李明"]' in result.stdout_bytes.decode()


def test_unreadable_games_do_not_hide_the_config(show, tmp_path):
    open_store(tmp_path / "state").close()
    (tmp_path / "state/games.db").write_text("not a database, " * 100)
    output = show("kiosk.pace = 3")
    assert "own choices are left out" in output
    assert "pace = 3.0 # config file" in lines(output)


def test_a_fault_is_one_line(show):
    assert show("kiosk.paec = 3", exit_code=2).count("\n") == 1


def test_a_board_chosen_on_the_device_leaves_the_direction_to_the_config(show, tmp_path):
    text = "board.direction = 'counterclockwise'"
    show(text)
    settings = load(tmp_path / "c.toml")
    choices = Preferences.of(settings).on_board(replace(BOARDS["compact"], clockwise=False))
    with closing(open_store(tmp_path / "state")) as store:
        store.remember(to_store(settings, choices))
        assert lines(show(text)) >= {
            'board = "compact" # chosen on the device',
            'direction = "counterclockwise" # config file',
        }
