"""What the page is given to draw."""

import asyncio
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from math import cos, dist, radians, sin
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.family import Family, settings_with
from tests.support.games import boards, game_at, new_setup, played_on, random_game, setups
from tests.support.player import next_key
from tests.support.watching import snapshot_of
from wahoo_pi import screens
from wahoo_pi.config.settings import Kiosk, Settings, TableSettings
from wahoo_pi.drawing import board_cells
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import BASE, BOARDS, STANDARD
from wahoo_pi.rules.events import Log
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS
from wahoo_pi.rules.routes import center_rank
from wahoo_pi.screens import Dot, Map, MenuLine, Prompt
from wahoo_pi.ui.as_words import speech
from wahoo_pi.web import holes
from wahoo_pi.web.history import race, whole_game
from wahoo_pi.web.labels import labels
from wahoo_pi.web.scene import RECENT_LINES, describe
from wahoo_pi.web.site import STATIC
from wahoo_pi.words.language import say_in

SHORTCUT = replace(CLASSIC, shortcut=True)
PARTNERS = replace(CLASSIC, partners=True)
ROLL = Prompt("ROLL", "BLUE next")


def scene_of(game=None, screen=None, **snapshot):
    return describe(Settings(), snapshot_of(game, screen or asking(game), **snapshot))["scene"]


def asking(game):
    return screens.Choose(game.state.roll, "RED", (), ()) if game and game.state.roll else None


def steps_of(game):
    return json.loads(asyncio.run(whole_game(snapshot_of(game))))


def test_marbles_are_listed_in_the_order_of_the_keys():
    scene = scene_of(game_at("h2,c,40,b/3,b,b,b/-/- 2", rules=SHORTCUT))
    assert scene["marbles"] == [
        ["h0.2", "t40", "c", "b0.1"],
        ["t17", "b1.1", "b1.2", "b1.3"],
        [],
        [],
    ]
    assert (scene["turn"], scene["keyed"]) == (1, 1)


def test_each_key_says_where_it_leads_or_why_it_cannot():
    scene = scene_of(game_at("12,3,b,b/1,b,b,b/-/- 1", rules=SHORTCUT).roll(3))
    assert [tuple(choice.values()) for choice in scene["choices"]] == [
        ([1], "to BLUE start +1; BLUE back to base", ["t12", "t13", "t14", "t15"]),
        ([2], "to RED start +6", ["t3", "t4", "t5", "t6"]),
        ([2], "into the center", ["t3", "t4", "t5", "c"]),
        ([3, 4], "needs 1 or 6", []),
    ]


@pytest.mark.parametrize(
    ("marbles", "face", "keys", "ways"),
    [
        ("c,19,5,b", 1, "", 3),
        ("c,19,5,b", 1, "1", 2),
        ("c,19,5,b", 1, "2", 2),
        ("c,b,b,b", 1, "1", 4),
        ("30,3,b,b", 3, "2", 2),
    ],
)
def test_the_key_on_a_hole_leads_to_that_hole(marbles, face, keys, ways):
    game = game_at(f"{marbles}/b,b,b,b/-/- 1", rules=PRESETS["aggravation"]).roll(face)

    def scene_after(presses):
        family = Family(game=game).press(presses)
        with family.rig:
            return describe(Settings(), family.rig.snapshot)["scene"]

    offered = [choice for choice in scene_after(keys)["choices"] if choice["path"]]
    assert len(offered) >= ways
    for choice in offered:
        then = scene_after(f"{keys}{choice['keys'][0]}")
        asked_next = [way["path"][-1] for way in then["choices"]]
        assert choice["path"][-1] in (asked_next or then["history"][0]["path"][-1:])


def test_in_the_menu_no_key_is_shown_on_the_board():
    family = Family(game=game_at("12,3,b,b/1,b,b,b/-/- 1", rules=SHORTCUT).roll(3)).press("m")
    with family.rig:
        scene = describe(Settings(), family.rig.snapshot)["scene"]
    assert (scene["keyed"], scene["choices"]) == (None, [])


def test_helping_a_partner_numbers_the_partners_marbles():
    scene = scene_of(game_at("b,b,b,b/b,b,b,b/9,2,b,b/b,b,b,b 1", rules=PARTNERS).roll(3))
    assert (scene["turn"], scene["keyed"]) == (0, 2)
    assert scene["choices"][0]["path"][-1] == "t40"


def test_no_keys_are_numbered_for_a_robot_or_in_the_opening():
    robots_turn = game_at("12,3,b,b/1,b,b,b/-/- 1").seat_for_good(0, "expert")
    assert scene_of(robots_turn)["robots"][0] == "expert robot"
    assert scene_of(robots_turn)["keyed"] is scene_of(Game.start(new_setup()))["keyed"] is None


def test_with_no_game_the_familys_board_stands_ready():
    table = TableSettings(board=BOARDS["six"], colors=("pink", "teal"), names=("Ana",))
    events = describe(Settings(table=table), None)
    assert [seat["name"] for seat in events["table"]["seats"]][:3] == ["Ana", "TEAL", "RED"]
    assert events["scene"]["marbles"] == [seat["base"] for seat in events["table"]["seats"]]
    assert events["scene"]["turn"] is None


def test_the_page_and_the_terminal_agree_on_which_marks_are_dark():
    table = TableSettings(colors=("gray", "black", "yellow", "blue"))
    seats = describe(Settings(table=table), None)["table"]["seats"]
    assert [seat["light"] for seat in seats] == [True, False, True, False]
    marks = [board_cells.marble(seat["hue"], "1") for seat in seats]
    assert ["#ffffff" not in mark for mark in marks] == [True, False, True, False]


def test_a_menu_that_only_reads_like_destinations_marks_no_hole():
    game = game_at("30,3,b,b/b,b,b,b/-/- 1", rules=SHORTCUT).roll(3)
    assert scene_of(game, screens.Menu("Where?", (MenuLine("center"),)))["choices"] == []


def test_in_the_race_the_center_is_just_behind_its_exit():
    def share(place):
        game = game_at(f"{place},b,b,b/b,b,b,b/-/- 1", rules=SHORTCUT)
        return race(game.referee, game.position.marbles)[0]

    corner = center_rank(STANDARD, SHORTCUT)
    assert 0 == share("b") < share(0) < share(corner - 1) < share("c") < share(corner)


def test_show_board_points_at_a_hole():
    dots = (Dot(1, 3, pointed=True), Dot(1, BASE))
    spot = screens.Spot("BLUE", (), Map(STANDARD, dots), "1/2", (ROLL,))
    assert scene_of(game_at("b,b,b,b/3,b,b,b/-/- 1"), spot)["pointed"] == ["t17"]


def _three_sixes(rule):
    rules = replace(CLASSIC, three_sixes=rule, enter_on=(1,))
    return game_at("1,b,b,b/b,b,b,b/-/- 1", rules=rules).roll(6).roll(6).roll(6)


def _helped():
    game = game_at("b,b,b,b/b,b,b,b/2,b,b,b/b,b,b,b 1", rules=PARTNERS).roll(3)
    return game.choose(game.moves[0])


HISTORY = {
    "RED rolled to see who starts": Game.start(new_setup()).roll(3),
    "The marbles were put in place": game_at("3,b,b,b/b,b,b,b/-/- 1"),
    "Ana had no move": game_at("b,b,b,b/b,b,b,b/-/- 1", names=("Ana", "", "", "")).roll(3),
    "RED brought a marble out": game_at("b,b,b,b/b,b,b,b/-/- 1").roll(1),
    "RED moved to BLUE start +1; BLUE back to base": game_at("12,b,b,b/1,b,b,b/-/- 1").roll(3),
    "RED moved a GREEN marble to GREEN start +5": _helped(),
    "RED passed": game_at("b,b,b,b/b,b,b,b/2,b,b,b/b,b,b,b 1", rules=PARTNERS).roll(3).choose(None),
    "RED rolled a third 6 and lost the turn": _three_sixes("lose_turn"),
    "RED rolled a third 6 and lost the turn; RED back to base": _three_sixes("send_back"),
    "GREEN left the game": game_at("b,b,b,b/b,b,b,b/b,b,b,b/- 1").leave(2),
}


@pytest.mark.parametrize("text", HISTORY)
def test_the_history_tells_each_kind_of_event(text):
    assert scene_of(HISTORY[text])["history"][0]["text"] == text


def test_a_marble_sent_back_goes_to_the_hole_that_it_is_then_shown_in():
    scene = scene_of(_three_sixes("send_back"))
    assert scene["history"][0]["path"] == ["t13", "b0.4"]
    assert "b0.4" in scene["marbles"][0]


SPEECH = {
    "": screens.Tumble("RED", 1),
    "RED rolled a 3. Which marble?": screens.Choose(3, "RED", ("which marble?",), ()),
    "Ana rolled a 4. To RED start +3. BLUE back to base. Press ROLL: BLUE next.": (
        screens.Result(4, "Ana", None, ("to RED start +3",), ROLL, "BLUE back to base")
    ),
    "RED. Your turn. Robot next.": (
        screens.Result(None, "RED", None, ("your turn",), Prompt("", "robot next"))
    ),
    "Menu. Press 1: Undo. Press 2: Sound: yes.": (
        screens.Menu("Menu", (MenuLine("Undo"), MenuLine("Sound", "yes")))
    ),
    "Goodbye. Unplug now.": screens.Card("Goodbye", ("Unplug now.",)),
    "RED. Home 2. Press 1: fix.": (
        screens.Spot("RED", ("home 2",), Map(STANDARD, ()), "1/4", (Prompt("1", "fix"),))
    ),
    "RED and GREEN win! Press ROLL: BLUE next.": screens.Winner(("RED", "GREEN"), "win!", ROLL),
    "RED rolled. Press 1: a roll of 5. Press ROLL: BLUE next.": (
        screens.Faces("RED rolled", (5,), ROLL)
    ),
    "Question 1. Jump? Press 1: yes.": screens.Question(
        "Question 1", ("Jump?",), (screens.Prompt("1", "yes"),)
    ),
    "The dice show 5 and 2. Roll number 3.": screens.Die(5, 3, others=(2,)),
    "Ana rolled 5 and 2. Total 7. Press ROLL: Ben next.": screens.Throw(
        (5, 2), "Ana", "total 7", screens.Prompt("ROLL", "Ben next")
    ),
    "The die shows 5. Roll number 12.": screens.Die(5, 12),
    "Tally. 1: 7, 2: 9. Looks fair.": screens.Tally("Tally", (7, 9), "looks fair"),
    "Join. Wahoo-1234.": screens.WifiCode(
        "Join", "Wahoo-1234", "password:", "secret", screens.Prompt("", "")
    ),
    "Phone view. http://wahoo.local.": screens.Address("Phone view", "http://wahoo.local"),
    "TOP. Is it whole?": screens.Pattern("TOP", ("Is it whole?",)),
}


@pytest.mark.parametrize("text", SPEECH)
def test_screens_are_spoken_in_sentences(text):
    assert speech(say_in("en"), SPEECH[text]) == text


def test_every_kind_of_screen_is_spoken_above():
    assert {type(screen) for screen in SPEECH.values()} == set(get_args(screens.Screen))


def test_the_page_uses_every_label_and_no_other():
    text = "".join(path.read_text() for path in STATIC.iterdir() if path.suffix != ".mp4")
    used = re.findall(r'(?:data-label="|data-name="|labels\.)(\w+)', text)
    assert set(used) == set(labels(say_in("en")))


@settings(max_examples=40)
@given(setups(), st.integers(0, 999), st.integers(0, 150))
def test_any_game_is_drawn_on_holes_that_exist(setup, seed, events):
    game = random_game(setup, seed, events)
    table, scene = describe(Settings(), snapshot_of(game, asking(game))).values()
    lying = [hole for own in scene["marbles"] for hole in own]
    assert len(set(lying)) == len(setup.playing) * setup.board.marbles
    assert set(lying) <= set(table["holes"])
    ways = [choice for choice in scene["choices"] if choice["path"]]
    assert sorted(way["path"][-1] for way in ways) == sorted(
        holes.hole(setup.board, move.seat, move.to) for move in game.moves
    )
    for way in ways:
        assert way["path"][0] == scene["marbles"][scene["keyed"]][way["keys"][-1] - 1]
        assert set(way["path"]) <= set(table["holes"])


@settings(max_examples=40)
@given(boards())
def test_any_board_turns_to_any_seat(board):
    points = holes.points(board)
    assert len(set(points.values())) == len(layout(board).holes)
    for seat in range(board.seats):
        angle = radians(holes.turn_to(board, seat))
        x, y = points[holes.hole(board, seat, 0)]
        turned = (x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle))
        assert dist(turned, points["t0"]) < 0.01


class Counted(Sequence):
    def __init__(self, entries):
        self.entries, self.read = list(entries), set()

    def __len__(self):
        return len(self.entries)

    def __getitem__(self, index):
        self.read.add(index)
        return self.entries[index]


def test_a_scene_reads_only_the_end_of_a_long_game():
    game = random_game(new_setup(BOARDS["six"]), events=800)
    entries = Counted(game.log)
    assert len(scene_of(Game(game.setup, Log(entries)))["history"]) == RECENT_LINES
    assert len(entries) > 800
    assert len(entries.read) <= 2 * RECENT_LINES + 2


def test_the_whole_game_runs_from_the_opening_to_the_win():
    game = random_game(new_setup(rules=SHORTCUT, playing=(0, 2)), seed=4)
    steps, scene = steps_of(game), scene_of(game)
    assert steps[0]["race"] == [0, None, 0, None]
    assert [seat for seat, way in enumerate(steps[-1]["race"]) if way == 100] == [*scene["winners"]]
    assert steps[-1]["marbles"] == scene["marbles"]
    for before, step in pairwise(steps):
        if step.get("path"):
            assert step["path"][0] in before["marbles"][step["seat"]]
            assert step["path"][-1] in step["marbles"][step["seat"]]


def test_with_no_game_there_are_no_steps():
    assert steps_of(None) == []


ANAS = ("Ana Carolina Silva", "Ana Carolina Souza", "maria aparecida", "")


def on_the_page(family):
    return describe(family.rig.settings, family.rig.snapshot)


def test_names_that_the_panel_shortens_are_whole_on_the_page():
    family = Family(game=game_at("3,b,b,b/4,b,b,b/5,b,b,b/- 1", names=ANAS), faces=(2, 2, 2))
    with family.rig:
        for name, following in pairwise((*ANAS[:3], ANAS[0])):
            scene = on_the_page(family.press("r"))["scene"]
            assert name not in family.words
            assert scene["notice"]["title"].casefold() == f"{name} rolled a 2".casefold()
            assert scene["notice"]["speech"].startswith(scene["notice"]["title"])
            assert following in scene["notice"]["prompts"][0]["text"]
            assert scene["history"][0]["text"].startswith(f"{name} moved")


def test_a_name_is_whole_in_a_tumble_and_is_put_into_no_other_sentence():
    names = ("Washington Roosevelt", "Da Silva Figueiredo", "", "")
    game = game_at("3,b,b,b/4,b,b,b/-/- 1", names=names)
    with (family := Family(settings_with(language="pt-BR"), game, faces=(1,))).rig:
        family.rig.tap("r")
        assert names[0] in on_the_page(family)["scene"]["notice"]["title"]
        family.rig.wait(2)
        assert on_the_page(family.press("3"))["scene"]["notice"]["speech"].count(names[1]) == 1


def test_a_partners_marble_that_is_in_the_way_is_named_by_its_color():
    game = game_at("b,b,b,b/b,b,b,b/30,27,10,b/b,b,b,b 1", rules=PARTNERS).roll(3)
    assert {"keys": [2], "text": "GREEN is there", "path": []} in scene_of(game)["choices"]


def test_a_player_who_has_given_up_their_seat_keeps_a_whole_name_in_the_history():
    game = game_at("3,b,b,b/4,b,b,b/-/- 1", names=ANAS).roll(2).take_seat(0, name="Bo")
    assert scene_of(game)["history"][1]["text"].startswith("Ana Carolina Silva moved")


def test_a_long_color_is_whole_too():
    game = game_at("3,b,b,b/b,b,b,b/-/- 1", colors=("midnight blue", "red", "pink", "gray"))
    family = Family(game=game, faces=(2,)).press("r")
    with family.rig:
        notice = on_the_page(family)["scene"]["notice"]
    assert notice["title"] == "MIDNIGHT BLUE rolled a 2"
    assert "to MIDNIGHT BLUE start +5" in notice["speech"]


def test_a_kiosk_shows_the_visitors_game_from_the_goal_to_the_winner():
    table = TableSettings(board=BOARDS["six"], names=("Grandma", "Bo"))
    family, rng = Family(Settings(table=table, kiosk=Kiosk(enabled=True))), Random(0)
    with family.rig:
        assert "Grandma" not in str(describe(family.rig.settings, None))
        family.press("r")
        while not isinstance(family.screen, screens.Winner):
            events = on_the_page(family)
            assert "Grandma" not in str(events)
            assert [len(own) for own in events["scene"]["marbles"]] == [2, 0, 2, 0]
            if family.game.bot_to_play and not family.game.state.over:
                family.rig.wait(5)
            else:
                asked = isinstance(family.screen, screens.Choose)
                family.press([next_key(family.screen, family.game, rng)] if asked else "r")
        assert on_the_page(family)["scene"]["winners"]


def test_the_devices_last_moves_read_as_sentences():
    family = Family(game=game_at("1,b,b,b/b,b,b,b/-/- 1").roll(2)).menu("Last moves")
    with family.rig:
        notice = on_the_page(family)["scene"]["notice"]
    assert notice["title"] == "RED rolled a 2"
    assert "From RED start +1 to RED start +3" in notice["lines"]
    assert not re.search(r"[:,.][:,.]", notice["speech"])


def test_playing_on_shows_each_place_and_the_game_as_not_over():
    game, rng = random_game(new_setup(replace(STANDARD, marbles=1))).play_on(), Random(0)
    (first,) = game.state.winners
    assert (scene_of(game)["over"], scene_of(game)["finishes"]) == (False, {first: "winner"})
    while not game.state.over:
        game = played_on(game, rng)
    assert scene_of(game)["finishes"] == {first: "winner", game.state.places[1][0]: "2nd place"}


@given(boards())
def test_every_hole_has_a_place_to_be_named_by(board):
    places = holes.places(board)
    assert set(places) == set(holes.points(board))
    assert all(holes.hole(board, *at) == hole for hole, at in places.items() if at[1] != BASE)
