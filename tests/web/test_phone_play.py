"""What a paired phone can do and read, against the real service on loopback."""

import random

import pytest

from tests.support.games import game_at
from tests.support.phones import control_settings, menu, paired_phone, press
from tests.support.watching import snapshot_of
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.events import Fixed
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.notation import write_position
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.web import holes
from wahoo_pi.web.control import setup_form

pytestmark = pytest.mark.usefixtures("no_rate_limit")

TWO = "12,3,b,b/1,b,b,b/-/- 1"


def position(rig):
    game = rig.snapshot.game
    return write_position(game.setup.board, game.position)


def buttons(phone):
    return {button["id"]: button["action"] for button in phone.offer()["buttons"]}


def tap(phone, *ids):
    for each in ids:
        assert phone.act(buttons(phone)[each]).status == 200


def new_game(phone, *seats, **changes):
    form = phone.send("/page/setup").json["chosen"] | changes
    for seat, given in zip(form["seats"], seats, strict=False):
        seat.update(given)
    return phone.act({"do": "start", **form})


def play_to_the_win(phone, rng):
    for offer in iter(phone.offer, None):
        if any(button["id"] == "rematch" for button in offer["buttons"]):
            return
        chosen = rng.choice(offer["moves"] or offer["buttons"][:1])
        assert phone.act(chosen["action"], offer["state"]).status == 200


NOBODY = {"player": "nobody"}


@pytest.mark.slow
def test_a_whole_game_from_set_up_to_the_standings(box):
    rig = box()
    phone = paired_phone(rig)
    seats = {"name": "Ana  Júlia", "color": "pink"}, NOBODY, {"player": "expert"}, NOBODY
    assert new_game(phone, *seats, marbles=2, rules={"shortcut": True}).status == 200
    setup = rig.snapshot.game.setup
    assert (setup.names[0], setup.colors[0], setup.bots[2]) == ("Ana Júlia", "pink", "expert")
    assert (setup.playing, setup.board.marbles, setup.rules.shortcut) == ((0, 2), 2, True)
    play_to_the_win(phone, random.Random(1))
    game = rig.snapshot.game
    winner = game.state.winners[0]
    name = "expert robot" if winner else "Ana Júlia"

    record = phone.send("/page/games/1/record")
    assert record.body.decode() == write_record(game)
    assert Replay(record.body.decode()).play().state == game.state
    assert "attachment" in record.headers["Content-Disposition"]

    (saved,) = phone.send("/page/games").json["games"]
    assert (saved["title"], saved["current"], saved["takeUp"]) == (f"Won by {name}", True, None)

    review = phone.send("/page/games/1").json
    chances = [step["chances"] for step in review["steps"]]
    assert chances[-1][winner] == 1
    assert all(c[1] is None and c[0] + c[2] == pytest.approx(1, abs=0.002) for c in chances)
    gains = {n: abs(chances[n][0] - chances[n - 1][0]) for n in range(1, len(chances))}
    steps = [point["step"] for point in review["turningPoints"]]
    assert steps == sorted(steps) and max(gains, key=gains.get) in steps

    standings = phone.send("/page/standings").json
    assert "Second places" in standings["columns"] and "Third places" not in standings["columns"]
    rows = standings["periods"][0]["rows"]
    assert [row["figures"][:2] for row in rows] == [[1, 1], [0, 1]] and rows[0]["name"] == name
    menu(rig, "Games...", "Standings", "Tonight")
    assert [line.value for line in rig.snapshot.screen.lines] == ["won 1 of 1", "won 0 of 1"]
    tap(phone, "rematch")
    assert rig.snapshot.game.setup == setup and len(rig.snapshot.game.log) == 1


def test_a_phone_and_the_buttons_make_the_same_game_and_screens(box):
    by_phone, by_hand = box(game_at(TWO)), box(game_at(TWO))
    phone = paired_phone(by_phone)
    for _ in range(30):
        offer = phone.offer()
        chosen = (offer["moves"] or offer["buttons"])[0]
        phone.act(chosen["action"], offer["state"])
        press(by_hand, str(chosen["keys"][0]) if offer["moves"] else "r")
        assert by_phone.snapshot[:2] == by_hand.snapshot[:2]


def test_the_familys_die_is_entered_and_cannot_be_rolled(box):
    rig = box()
    phone = paired_phone(rig)
    new_game(phone, way="own_die")
    assert list(buttons(phone)) == [f"face{face}" for face in range(1, 7)]
    assert phone.act({"do": "roll"}).status == phone.act({"do": "face", "face": 7}).status == 422
    tap(phone, "face5")
    assert rig.snapshot.game.last.event.face == 5


def test_a_face_cannot_be_chosen_for_the_boxs_die(box):
    assert paired_phone(box(game_at(TWO))).act({"do": "face", "face": 6}).status == 422


def test_any_marble_in_base_comes_out_and_only_a_legal_move_is_played(box):
    rig = box(game_at(TWO).roll(6))
    phone = paired_phone(rig)
    assert ["b0.1", "b0.2"] in [move["from"] for move in phone.offer()["moves"]]
    for illegal in {"do": "move", "from": "t3", "to": "t8"}, {"do": "pass"}, {"do": "roll"}:
        assert phone.act(illegal).status == 422
    assert phone.act({"do": "move", "from": "b0.2", "to": "t0"}).status == 200
    assert position(rig) == "12,3,0,b/1,b,b,b/-/- 1"


def test_undo_and_redo_are_shown_on_the_box(box):
    rig = box(game_at("12,b,b,b/1,b,b,b/-/- 1").roll(2))
    phone, before = paired_phone(rig), position(rig)
    undo = phone.offer()["undo"]
    assert undo["question"] is None
    phone.act(undo["answers"][0]["action"])
    assert "back to" in one_line(rig.snapshot.screen) and position(rig) != before
    tap(phone, "redo", "go_on")
    assert position(rig) == before and "go_on" not in buttons(phone)


def test_a_long_undo_asks_first(box):
    game = game_at("h4,h3,54,53/b,b,b,b/-/- 1").take_seat(1, "greedy").roll(2)
    game = game.choose(game.moves[0])
    for _ in range(10):
        game = game.roll(5)
    phone = paired_phone(box(game))
    undo = phone.offer()["undo"]
    assert undo["question"] == "Undo 11 rolls?"
    assert [answer["action"]["steps"] for answer in undo["answers"]] == [11, 1]
    assert phone.act({"do": "undo", "steps": 5}).status == 422
    assert phone.act(undo["answers"][0]["action"]).status == 200


def test_dragged_marbles_and_the_turn_are_one_fix(box):
    rig = box(game_at(TWO))
    phone, entries = paired_phone(rig), len(rig.snapshot.game.log)
    marbles = [["b0.4", "h0.2", "t15", "t3"], ["t12", "b1.1", "b1.1", "t20"], [], []]
    assert phone.act({"do": "fix", "marbles": marbles, "turn": 1}).status == 200
    game = rig.snapshot.game
    assert position(rig) == "h2,15,3,b/54,6,b,b/-/- 2"
    assert len(game.log) == entries + 1 and isinstance(game.last.event, Fixed)
    assert "is now at" in one_line(rig.snapshot.screen)


@pytest.mark.parametrize(
    ("red", "turn", "said"),
    [
        (["t15", "b0.1", "b0.2", "b0.3"], None, "cannot share"),
        (["h1.1", "b0.1", "b0.2", "b0.3"], None, "never reaches"),
        (["t55", "b0.1", "b0.2", "b0.3"], None, "never reaches"),
        (["c", "b0.1", "b0.2", "b0.3"], None, "never reaches"),
        (["t1"], None, "did not understand"),
        (["t1", "b0.1", "b0.2", "b0.3"], 2, "did not understand"),
    ],
)
def test_an_impossible_fix_says_why_and_changes_nothing(box, red, turn, said):
    rig = box(game_at(TWO))
    marbles = [red, ["t15", "b1.1", "b1.2", "b1.3"], [], []]
    answer = paired_phone(rig).act({"do": "fix", "marbles": marbles, "turn": turn})
    assert said in answer.json["text"] and position(rig) == TWO


def test_going_on_past_a_win_and_playing_for_places(box):
    rig = box(game_at("h4,h3,h2,54/1,b,b,b/1,b,b,b/- 1").roll(1))
    phone = paired_phone(rig)
    tap(phone, "go_on")
    assert list(buttons(phone)) == ["rematch", "play_on"]
    tap(phone, "play_on")
    assert not rig.snapshot.game.state.over


@pytest.mark.parametrize(
    ("seats", "changes", "said"),
    [
        ([NOBODY] * 3, {}, "two colors"),
        ([NOBODY], {"rules": {"partners": True}}, "two pairs"),
        ([], {"rules": {"enter_on": []}}, "never end. Change this rule: Get out on."),
        ([{"name": "Ana"}, {"name": "ana"}], {}, "Ana has two rival colors"),
        ([{"color": "blue"}], {}, "own color"),
        ([{"name": "\ud800"}], {}, "cannot be shown"),
        ([{"name": "x" * 41}], {}, "too long"),
        ([], {"board": "six"}, "did not understand"),
    ],
)
def test_a_set_up_that_cannot_be_played_changes_nothing(box, seats, changes, said):
    rig = box(game_at(TWO))
    phone, chosen = paired_phone(rig), rig.snapshot.chosen
    assert said in new_game(phone, *seats, **changes).json["text"]
    assert (position(rig), rig.snapshot.chosen) == (TWO, chosen)


def test_every_board_and_rule_value_on_the_form_can_be_started(box):
    rig = box()
    phone = paired_phone(rig)
    form = phone.send("/page/setup").json
    for board in form["boards"]:
        seats = [{"player": "person", "name": "", "color": color} for color in board["colors"]]
        assert new_game(phone, board=board["value"], seats=seats).status == 200
        assert rig.snapshot.game.setup.board.track == len(board["table"]["track"])
    for rule in form["rules"]:
        value = rule["values"][-1]["value"]
        value = [value] if rule["kind"] == "faces" else value
        assert new_game(phone, rules={rule["key"]: value}).status == 200
        assert phone.send("/page/setup").json["chosen"]["rules"][rule["key"]] == value


def test_one_person_may_play_both_colors_of_a_team(box):
    rig = box()
    seats = [{"name": "Ana"}, {"name": "Ben"}] * 2
    assert new_game(paired_phone(rig), *seats, rules={"partners": True}).status == 200
    assert rig.snapshot.game.names == ("Ana", "Ben") * 2


def listed(rig):
    return [person.name for person in rig.snapshot.chosen.roster.listed]


@pytest.mark.parametrize(
    ("typed", "people"),
    [
        ({"name": "Ben", "mends": True}, ["Ben"]),
        ({"name": "BNE"}, ["BNE"]),
        ({"name": "Ben", "mends": False}, ["Bne", "Ben"]),
    ],
)
def test_a_name_that_is_typed_over_another_mends_it_or_is_somebody_new(box, typed, people):
    rig = box(settings=control_settings(names=("Bne",)))
    assert new_game(paired_phone(rig), typed).status == 200
    assert (listed(rig), rig.snapshot.game.names[0]) == (people, typed["name"])


def test_a_person_who_is_renamed_while_the_form_is_open_keeps_the_new_name(box):
    rig = box(settings=control_settings(names=("Bne",)))
    phone = paired_phone(rig)
    opened_earlier = phone.send("/page/setup").json["chosen"]
    new_game(phone, {"name": "Ben", "mends": True})
    assert phone.act({"do": "start", **opened_earlier}).status == 200
    assert (listed(rig), rig.snapshot.game.names[0]) == (["Ben"], "Ben")


def test_every_board_has_a_label_of_its_own_and_a_counted_one_stays_on_offer():
    counted = Board("custom", seats=4, step=12, first_corner=3, turn_off=45)
    settings = control_settings(board=Board("custom", 4, step=10, first_corner=4, turn_off=39))
    chosen = Preferences.of(settings)._replace(board=STANDARD, counted_board=counted)
    snapshot = snapshot_of()._replace(chosen=chosen)
    form = setup_form.form(settings, snapshot)
    assert len({board["label"] for board in form["boards"]}) == len(BOARDS) + 2
    picked = form["chosen"] | {"board": form["boards"][-1]["value"]}
    assert setup_form.read_form(picked, settings, snapshot).board == counted


def test_a_fix_that_changes_nothing_is_no_event_and_keeps_redo(box):
    rig = box(game := game_at("12,b,b,b/1,b,b,b/-/- 1").roll(2).undo(1))
    phone = paired_phone(rig)
    marbles = holes.occupied(game.referee, game.position.marbles)
    for turn in None, game.position.turn:
        assert phone.act({"do": "fix", "marbles": marbles, "turn": turn}).status == 200
    assert len(rig.snapshot.game.log) == len(game.log) and "redo" in buttons(phone)


def test_a_fix_outlasts_an_open_menu_but_not_a_move(box):
    rig = box(game_at(TWO))
    phone = paired_phone(rig)
    marbles = [["t20", "t3", "b0.1", "b0.2"], ["t15", "b1.1", "b1.2", "b1.3"], [], []]
    fix, state = {"do": "fix", "marbles": marbles, "turn": None}, phone.offer()["state"]
    press(rig, "m")
    assert phone.act(fix, state).status == 200
    assert phone.act(fix | {"turn": 1}, state).json["error"] == "stale"


def test_a_fault_in_a_phones_action_is_told_and_the_box_plays_on(box, monkeypatch, caplog):
    rig = box(game_at(TWO))
    phone, entries = paired_phone(rig), len(rig.snapshot.game.log)
    with monkeypatch.context() as patch:
        patch.setattr(Game, "undo", lambda *_: 1 / 0)
        answer = phone.act(phone.offer()["undo"]["answers"][0]["action"])
    assert "could not do that" in answer.json["text"] and "ZeroDivisionError" in caplog.text
    press(rig, "r")
    assert len(rig.snapshot.game.log) == entries + 1


def test_the_presets_are_named_in_the_boxs_language(box):
    phone = paired_phone(box(game_at(TWO), control_settings()._replace(language="pt-BR")))
    labels = [preset["label"] for preset in phone.send("/page/setup").json["presets"]]
    assert labels == [
        "Clássico",
        "Atalho",
        "Duplas",
        "Comum",
        "Aggravation",
        "Mensch ärgere Dich nicht",
    ]


def test_a_game_that_was_put_aside_is_taken_up(box):
    rig = box(game_at(TWO))
    phone = paired_phone(rig)
    new_game(phone)
    (aside,) = phone.send("/page/games").json["games"]
    assert phone.send("/page/games?before=1").json["games"] == []
    for number in 2, 3, -1, 10**30:
        assert phone.act({"do": "take_up", "game": number}).status == 422
    assert phone.send("/page/games/3").status == phone.send("/page/games/0").status == 404
    assert phone.act(aside["takeUp"]).status == 200
    assert position(rig) == TWO and "taken up" in one_line(rig.snapshot.screen)


def test_a_denial_is_in_the_boxs_language(box):
    rig = box(game_at(TWO))
    phone = paired_phone(rig)
    menu(rig, "Settings...", "Language")
    assert phone.act({"do": "redo"}).json["text"] == "Não dá para fazer isso agora."
