"""Set-up, the three ways to play, and what the device remembers."""

import random
from dataclasses import replace

import pytest

from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.spelling import Spell
from tests.support.tour import LAST_ONE, TRIANGLE, TWO
from tests.support.tour.setup import nobody
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.house_rules import (
    CLASSIC,
    FACE_SETS,
    NAMED_VALUES,
    PRESETS,
    RULE_KEYS,
    RULE_LINES,
    Rules,
)
from wahoo_pi.screens import Die, Tally

OWN_DIE = {"own_die": True}


@pytest.mark.parametrize("key", RULE_KEYS)
def test_every_house_rule_can_be_set(sit, key):
    rules = replace(CLASSIC, shortcut=True, partners=True, corner_hopping=True)
    label, default = RULE_LINES[key].label, getattr(rules, key)
    family = sit(rules=rules).press("rrr")
    on_first_page = label in [line.label for line in family.screen.lines]
    if not on_first_page:
        family.pick("House rules...")
    family.pick(label)
    if key in FACE_SETS:
        family.pick("a 2").press("m")
        value = tuple(sorted({*default} ^ {2}))
    else:
        values = NAMED_VALUES.get(key, (False, True))
        value = values[(values.index(default) + 1) % len(values)]
    family.press("r" if on_first_page else "mr")
    assert family.game.setup.rules == replace(rules, **{key: value})


def test_the_house_rules_leave_out_what_cannot_matter(sit):
    family = sit().press("rrr").pick("House rules...")
    labels = {line.label for _ in range(5) for line in family.press("r").screen.lines}
    assert "Jump own" in labels
    assert not labels & {"Into center", "Center exit", "Bump partner", "Hop, then walk"}


@pytest.mark.parametrize(
    ("answers", "preset"),
    [
        ("111222", "classic"),
        ("1112111222", "shortcut"),
        ("1211122212", "common"),
        ("121211211", "aggravation"),
    ],
)
@pytest.mark.parametrize("before", ["classic", "aggravation"])
def test_plain_questions_find_each_preset(sit, answers, preset, before):
    family = sit(rules=PRESETS[before]).press("rrr").pick("Find our rules...").press(answers)
    assert family.words.startswith("Rules set")
    rules = family.press("rr").game.setup.rules
    for key in RULE_KEYS:
        if RULE_LINES[key].matters(rules):
            assert getattr(rules, key) == getattr(PRESETS[preset], key), key


def test_a_question_that_is_skipped_or_backed_out_of_changes_nothing(sit):
    ours = Rules(enter_on=(1, 2), pass_own="track")
    family = sit(rules=ours).press("rrr").pick("Find our rules...").press("22mmm")
    family.pick("Find our rules...").press("r1rrrr" + "rr")
    assert family.game.setup.rules == ours


def test_the_configs_own_board_is_among_the_pictures(sit):
    family = sit(board=TRIANGLE).press("r").pick("Board", "Shape").press("1r")
    assert "56 holes" in family.words
    family.pick("Shape").press("11111r" + "rrrr")
    assert family.game.setup.board == TRIANGLE


def test_picking_a_board_keeps_the_direction_of_play(sit):
    family = sit(board=replace(STANDARD, clockwise=False)).press("r").pick("Board", "Shape")
    assert family.press("1").words.startswith("48 holes | on the track | arms 5 wide")
    assert family.press("r" + "rrrr").game.setup.board == replace(
        BOARDS["compact"], clockwise=False
    )


@pytest.mark.parametrize(
    ("keys", "board"),
    [
        ("r1111r2rrr", BOARDS["mensch"]),
        ("r1111111r2rr", Board("custom", 4, 7, 3, 27)),
        ("2rrrr2r", Board("custom", 5, 14, 5, 68, arm_width=7)),
        ("r11rrrr", BOARDS["compact"]),
    ],
)
def test_any_other_board_is_counted_and_remembered(sit, keys, board):
    family = sit().press("r").pick("Board", "Count our holes...").press(keys).pull_the_plug()
    while not family.game:
        family.press("r")
    assert family.game.setup.board == board


def test_an_impossible_count_is_refused_with_what_it_can_be(sit):
    family = sit().press("r").pick("Board", "Count our holes...").press("11")
    assert "can be 3 to 6" in family.words
    assert family.press("r").screen.title == "3?"


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_no_presses_count_a_board_that_cannot_be_drawn(sit, seed):
    rng, family = random.Random(seed), sit().press("r").pick("Board")
    for _ in range(3):
        family.pick("Count our holes...")
        while family.screen.title != "Our board":
            family.press(rng.choice("12") * rng.randrange(12) + "r")


def test_a_person_is_spelled_once_and_then_picked(sit):
    family = sit().press("rr").pick("RED", "Pick a name...").follow(Spell("João-Zé d'Á"), "r")
    family.pull_the_plug().press("rr").pick("GREEN", "Pick a name...", "João-Zé D'Á").press("rr")
    assert (family.game.names, family.game.people) == (
        ("", "", "João-Zé D'Á", ""),
        (None, None, 1, None),
    )


def test_menu_takes_back_a_press_then_a_letter_then_leaves(sit):
    family = sit().press("rr").pick("RED", "Pick a name...").follow(Spell("Bo"), "1mm")
    assert family.screen.title == "B_"
    assert family.press("mm").screen.title == "RED"


NAMES = [
    "Mary",
    "James",
    "Patricia",
    "John",
    "Linda",
    "Robert",
    "Elizabeth",
    "William",
    "Susan",
    "David",
    "Margaret",
    "Charles",
    "Grandma",
    "Grandpa",
    "Olivia",
    "Noah",
    "Zoë",
    "Jack",
    "Chloe",
    "Henry",
    "Maria",
    "José",
    "Ana",
    "João",
    "Antônio",
    "Francisca",
    "Conceição",
    "Sebastião",
    "Luís",
    "Márcia",
    "Vitória",
    "André",
    "Mônica",
    "Cauã",
    "Inês",
    "Júlia",
    "Gonçalo",
    "Vovó",
    "Vovô",
    "Letícia",
]


@pytest.mark.slow
def test_spelling_takes_at_most_three_presses_a_letter(sit):
    family = sit().press("rr").pick("RED", "Pick a name...")
    presses = 0
    for name in NAMES:
        before = family.presses
        presses += family.follow(Spell(name)).presses - before
        assert family.screen.title == f"{name[-7:]}_"
        family.press("m" * len(name))
    assert presses <= 3 * len("".join(NAMES))


def test_a_rename_shows_in_the_game_in_play_and_a_removal_can_be_taken_back(sit):
    family = sit(settings=settings_with({"names": ("Ana", "Bo")})).press(THROUGH_SETUP)
    family.menu("People...", "Ana", "Rename").follow("m", Spell("inha"), "r")
    assert (
        family.pick("Bo", "Remove").press("r").pull_the_plug().screen.lines[0].startswith("Aninha")
    )
    assert "Bo" not in family.menu("People...").words
    assert "Bo" in family.pick("Bring back...", "Bo").words


@pytest.mark.parametrize("empty", [("GREEN", "YELLOW"), ("BLUE", "YELLOW")])
def test_two_people_are_offered_two_colors_each(sit, empty):
    names = ("Ana", "Bo", "Bo")
    family = sit(settings=settings_with({"names": names})).follow("rr", nobody(*empty), "r")
    family.pick("Two colors each").press("r")
    assert "Ana: RED + GREEN | Bo: BLUE + YELLOW" in family.words
    assert family.game.setup.rules.partners
    assert family.game.people == (1, 2, 1, 2)


def test_the_demo_has_two_colors_where_people_play_two_each(sit):
    family = sit().follow("rr", nobody("GREEN", "YELLOW"), "r").pick("Two colors each").press("rr")
    assert {dot.seat for dot in family.menu("Demo").screen.map.dots} == {0, 2}
    family.press("r")
    assert family.game.position.playing == (0, 1, 2, 3)


def test_a_person_with_two_colors_wins_once_and_keeps_them_in_a_rematch(sit):
    settings = settings_with({"names": ("Ana", "Bo"), "board": replace(STANDARD, marbles=1)})
    family = sit(settings=settings).follow("rr", nobody("GREEN", "YELLOW"), "r2rr")
    setup = family.play_to_the_win(random.Random(1)).game.setup
    assert (len(family.screen.who), family.screen.cheer) == (1, "wins!")
    assert rematch(family) == setup


def test_a_late_arrival_takes_an_empty_seat_and_undo_takes_it_back(sit):
    family = sit(TWO).menu("Players", "BLUE", "Pick a name...").follow(Spell("Cy"), "r")
    assert family.words.startswith("BLUE | Cy | Put these marbles in base.")
    assert (family.game.position.playing, family.game.people[1]) == ((0, 1, 2), 1)
    assert family.menu("Undo").game.position.playing == (0, 2)


def rematch(family):
    while family.game.state.over:
        family.press("r")
    return family.game.setup


def test_a_rematch_uses_the_settings_in_force_and_says_so(sit):
    table = {"board": BOARDS["compact"], "names": ("Cy", "", "Di")}
    settings = settings_with(table, rules=PRESETS["common"])
    family = sit(LAST_ONE, [3], setup={"names": ("Ana", "", "Bo", "")}, settings=settings)
    setup = rematch(family.press("r"))
    assert (setup.board, setup.rules) == (BOARDS["compact"], PRESETS["common"])
    assert (setup.names, setup.playing) == (("Ana", "", "Bo", ""), (0, 2))
    assert family.words.startswith("New settings | Changed: board, rules")


def test_a_rematch_keeps_a_late_arrival_and_has_nothing_to_say(sit):
    family = sit(LAST_ONE, [3]).menu("Players", "BLUE", "Pick a name...")
    setup = rematch(family.follow(Spell("Cy"), "rrr"))
    assert (setup.names, setup.playing) == (("", "Cy", "", ""), (0, 1, 2))
    assert "New settings" not in family.words
    assert family.rig.snapshot.chosen.setup() == setup


def test_two_dice_are_rolled_together_and_each_is_counted(sit):
    family = sit(faces=[5, 2, 6, 6]).press("r").pick("Play", "Play", "Dice").press("r")
    assert [family.press("r").words for _ in range(2)] == ["[5] | [2] | #1", "[6] | [6] | #2"]
    assert family.menu("Die tally").screen.counts == (0, 1, 0, 0, 1, 2)


def test_rules_that_could_never_end_are_refused(sit):
    family = sit().press("rrr").pick("House rules...", "Get out on", "a 1", "a 6")
    assert "could never end" in family.words
    assert family.press("rmmr").game.setup.rules.enter_on == (6,)


@pytest.mark.parametrize(
    ("keys", "reason"), [("rr142434rr", "needs two colors"), ("rr14r2r", "Teams need two pairs")]
)
def test_seats_that_cannot_play_are_refused(sit, keys, reason):
    family = sit().press(keys)
    assert reason in family.words
    assert family.game is None


def test_choices_are_remembered_until_the_config_changes(sit, tmp_path):
    def next_game(settings):
        family = sit(settings=settings, state_dir=tmp_path)
        saved = family.game.setup
        family.menu("New game").press("rrr").rig.close()
        return saved, family.game.setup

    sit(state_dir=tmp_path).press("r211rr" + "r24r1r").rig.close()
    _, setup = next_game(settings_with())
    assert (setup.board, setup.playing) == (BOARDS["compact"], (0, 2, 3))
    saved, setup = next_game(settings_with({"board": BOARDS["narrow"]}))
    assert (saved.board, setup.board) == (BOARDS["compact"], BOARDS["narrow"])
    assert setup.rules.shortcut


def test_the_language_is_chosen_on_the_first_screen_and_kept(sit):
    family = sit()
    assert "1: Português" in family.words
    family.press("1" + THROUGH_SETUP).pull_the_plug()
    assert family.words.startswith("De volta ao jogo | VERMELHO, AZUL")


def test_names_are_used_for_people_and_colors_for_the_wood(sit):
    settings = settings_with({"colors": ("teal", "pink"), "names": ("Grandma", "Maximiliano")})
    family = sit(faces=[6, 1, 1, 1, 1], settings=settings).press(THROUGH_SETUP + "r" * 5)
    assert (
        family.words == "Grandma | [1] | come out | from base to TEAL start | "
        "on 1 or 6 bring one out | ROLL: Maximil. next"
    )
    assert family.menu("Board", "TEAL").words.startswith("TEAL | 1: TEAL start")


@pytest.mark.parametrize(("face", "keys"), list(enumerate(["1", "2", "3", "4", "r1", "r2"], 1)))
def test_the_familys_own_die_takes_at_most_two_presses(sit, face, keys):
    family = sit("h2,12/-/b,b/- 1", setup=OWN_DIE).press(keys)
    assert family.position.startswith(f"h2,{12 + face}/")


def test_a_face_entered_wrongly_is_discarded(sit):
    family = sit(TWO, setup=OWN_DIE).press("1m1r4")
    assert family.position == "16,b,b,b/-/b,b,b,b/- 3"
    assert family.game.last.tally == (0, 0, 0, 1, 0, 0)


def test_a_double_tap_on_a_choice_is_not_a_face(sit):
    family = sit("12,3,b,b/-/9,b,b,b/- 1", setup=OWN_DIE).press("2")
    family.rig.tap("2")
    assert family.press("2").position == "12,5,b,b/-/9,b,b,b/- 3"


def test_the_own_die_is_picked_at_set_up(sit):
    family = sit().press("r").pick("Play").press("rrr" + "1231")
    assert (family.game.setup.board, family.game.setup.rules) == (STANDARD, CLASSIC)
    assert "GREEN starts!" in family.words


def test_a_die_only_tracks_nothing_and_is_remembered(sit):
    family = sit(faces=[5, 5, 2]).press("r").pick("Play", "Play").press("r")
    assert [family.press("r").screen for _ in range(2)] == [Die(5, 1), Die(5, 2)]
    tally = family.menu("Die tally").screen
    assert tally == Tally("Die tally", (0, 0, 0, 0, 2, 0), "too few rolls to tell")
    assert family.pull_the_plug().press("r").screen.face == 2
    assert family.game is None


@pytest.mark.parametrize(
    ("keys", "verdict"), [("r1234m", "All good"), ("r2134m", "Check wiring | key 1, key 2")]
)
def test_the_self_test_names_crossed_buttons(sit, keys, verdict):
    assert sit().menu("Self-test").press("r" + keys).words.startswith(verdict)


def test_an_arms_width_outlives_a_restart_and_a_record(sit, tmp_path):
    board = Board("custom", 4, 14, 4, 53, arm_width=7)
    game = sit(board=board, state_dir=tmp_path).press(THROUGH_SETUP).pull_the_plug().game
    record = write_record(game)
    assert record.startswith("wahoo-pi record 3")
    assert game.setup.board == Replay(record).game.setup.board == board
