"""Between the config and the device, the one changed last wins."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.games import setups
from wahoo_pi.config.config_file import load
from wahoo_pi.config.preferences import CONFIG_KEYS, DEVICE_SETTINGS, Preferences
from wahoo_pi.config.remembered import in_force, to_store
from wahoo_pi.config.settings import NOBODY, PERSON, PlayMode, Settings, TableSettings
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.house_rules import CLASSIC, Rules
from wahoo_pi.rules.position import check_seats
from wahoo_pi.words.values import read_rules, write_rules

PLAIN = Settings()
FIVE = Board("custom", 5, 10, 3, 48)
TWO_PLAY = (PERSON, NOBODY, "expert", NOBODY)


def config(board=STANDARD, rules=CLASSIC):
    return Settings(table=TableSettings(board), rules=read_rules(write_rules(rules, board), board))


def chosen(settings=PLAIN, **choices):
    stored = to_store(settings, Preferences.of(settings)._replace(**choices))
    return json.loads(json.dumps(stored))


def test_what_was_never_changed_is_not_stored():
    assert chosen() == {}
    assert chosen(rules=Rules(shortcut=True)) == {
        "rules.shortcut": {"chosen": True, "config": False}
    }


def test_a_later_change_of_the_config_wins_for_that_key_alone():
    stored = chosen(rules=Rules(shortcut=True, pass_own="never"), way=PlayMode.DIE_ONLY)
    preferences, valid = in_force(config(rules=Rules(pass_own="track")), stored)
    assert preferences.rules == Rules(shortcut=True, pass_own="track")
    assert (preferences.way, set(valid)) == (PlayMode.DIE_ONLY, {"way", "rules.shortcut"})


@pytest.fixture
def written(tmp_path):
    def settings(text):
        (tmp_path / "config.toml").write_text(text)
        return load(tmp_path / "config.toml")

    return settings


@pytest.mark.parametrize(
    ("choices", "line"),
    [
        ({"language": "pt-BR"}, "language = 'en'"),
        ({"mute": True}, "outputs.mute = false"),
        ({"way": PlayMode.DIE_ONLY}, "table.way = 'referee'"),
        ({"board": BOARDS["narrow"]}, "table.board = 'standard'"),
        ({"board": replace(STANDARD, marbles=2)}, "board.marbles = 4"),
        ({"rules": Rules(shortcut=True)}, "rules.shortcut = false"),
        ({"rules": Rules(shortcut=True)}, "rules.preset = 'classic'"),
    ],
)
def test_a_default_written_into_the_config_wins_until_it_is_chosen_again(written, choices, line):
    wish = Preferences.of(PLAIN)._replace(**choices)
    assert in_force(written("kiosk.pace = 3"), chosen(**choices))[0] == wish
    assert in_force(written(line), chosen(**choices)) == (Preferences.of(PLAIN), {})
    again = chosen(written(line), **choices)
    assert in_force(written(line), again) == (wish, again)
    assert in_force(PLAIN, again) == (wish, chosen(**choices))


def test_a_rule_written_under_its_preset_is_a_change(written):
    preset = "rules.preset = 'classic'\n"
    stored = chosen(written(preset), rules=Rules(shortcut=True, partners=True))
    preferences, _ = in_force(written(preset + "rules.partners = false"), stored)
    assert preferences.rules == Rules(shortcut=True)


def test_an_overruled_choice_does_not_return_when_the_config_goes_back():
    _, valid = in_force(config(BOARDS["compact"]), chosen(board=BOARDS["narrow"]))
    assert in_force(PLAIN, valid)[0].board == STANDARD


def test_a_short_game_outlasts_a_change_of_board():
    preferences, _ = in_force(config(BOARDS["six"]), chosen(board=replace(STANDARD, marbles=2)))
    assert preferences.board == replace(BOARDS["six"], marbles=2)


@pytest.mark.parametrize(
    ("choices", "later"),
    [
        ({"rules": Rules(partners=True)}, config(FIVE)),
        ({"players": TWO_PLAY}, config(BOARDS["six"])),
        ({"players": TWO_PLAY}, config(rules=Rules(partners=True))),
    ],
)
def test_a_choice_that_no_longer_fits_is_dropped(choices, later):
    assert in_force(later, chosen(**choices)) == (Preferences.of(later), {})


def wished(setup):
    board = setup.board
    players = tuple("greedy" if seat in setup.playing else NOBODY for seat in range(board.seats))
    preferences = Preferences.of(config(board, setup.rules))
    return preferences._replace(language="pt-BR", mute=True, way=PlayMode.OWN_DIE, players=players)


@given(setups(), setups())
def test_choices_come_back_while_the_config_stays(written, picked):
    settings = config(written.board, written.rules)
    wish = wished(picked)._replace(colors=Preferences.of(settings).colors)
    stored = chosen(settings, **wish._asdict())
    assert in_force(settings, stored) == (wish, stored)


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


@given(setups(), setups(), JUNK, st.randoms(use_true_random=True))
def test_whatever_is_stored_the_result_can_be_played(picked, later, junk, rng):
    stored = chosen(**wished(picked)._asdict()) | {"unknown": junk}
    for key in rng.sample(sorted(stored.keys() - {"unknown"}), 2):
        stored[key] = rng.choice([junk, stored[key] | {"chosen": junk}])
    settings = config(later.board, later.rules)
    preferences, valid = in_force(settings, stored)
    board, rules, players = preferences.board, preferences.rules, preferences.players
    assert len(players) == board.seats
    check_seats(board, rules, [seat for seat, who in enumerate(players) if who != NOBODY])
    assert "unknown" not in valid
    assert in_force(settings, valid) == (preferences, valid)


def test_a_store_that_is_no_table_is_dropped():
    assert in_force(PLAIN, ["junk"]) == (Preferences.of(PLAIN), {})


@pytest.mark.parametrize("name", DEVICE_SETTINGS)
def test_every_value_of_a_device_setting_is_remembered(name):
    for value in DEVICE_SETTINGS[name].values():
        assert getattr(in_force(PLAIN, chosen(**{name: value}))[0], name) == value


@pytest.mark.parametrize("name", CONFIG_KEYS)
def test_every_value_of_a_device_setting_can_be_configured(name, tmp_path):
    setting, path = DEVICE_SETTINGS[name], tmp_path / "config.toml"
    key = ".".join(filter(None, CONFIG_KEYS[name]))
    for value in setting.values():
        path.write_text(f"{key} = {json.dumps(setting.write(value))}")
        assert getattr(Preferences.of(load(path)), name) == value


def test_a_board_that_the_last_release_remembered_loads_and_follows_the_configs_direction():
    mirrored = {"name": "standard", "seats": 4, "step": 14, "first_corner": 5, "turn_off": 54}
    mirrored |= {"marbles": 4, "direction": "counterclockwise"}
    stored = {"board": {"chosen": "compact", "config": mirrored, "given": ["direction"]}}
    settings = config(replace(BOARDS["standard"], clockwise=False))
    preferences, valid = in_force(settings, stored)
    assert preferences.board == replace(BOARDS["compact"], clockwise=False)
    assert list(valid) == ["board"]


def test_a_board_of_five_outlives_a_config_that_asks_for_teams():
    settings = config(rules=Rules(partners=True))
    stored = to_store(settings, Preferences.of(settings).on_board(FIVE))
    assert in_force(settings, stored)[0].board == FIVE
