from io import BytesIO

import pytest

from tests.support import histories
from tests.support.family import THROUGH_SETUP, menu, settings_with
from tests.support.folders import keep, opened, run_sql
from tests.support.games import game_at, new_setup, random_game
from tests.support.lettering import reads
from wahoo_pi.config.settings import Kiosk
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Winner
from wahoo_pi.service.evening import EVENING_ENDS_AFTER
from wahoo_pi.storage.backup import write_backup
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui.signals import Trouble
from wahoo_pi.words.language import say_in

TWO = "12,b,b,b/-/b,b,b,b/- 1"
LAST_ONE = "h4,h3,h2,52/-/9,b,b,b/- 1"
NAMED = {"names": ("Ana", "", "Bo", "")}
DICE_AND_TURNS = Game.start(new_setup(dice=Dice(2, DOUBLES))).skip()


@pytest.fixture
def winner(sit, tmp_path):
    return sit(LAST_ONE, (3,), setup=NAMED, state_dir=tmp_path).press("rr")


def wins(family, period):
    screen = family.menu("Standings", period).screen
    return [line.text for line in screen.lines] if "Nobody" not in family.words else []


def test_a_game_put_aside_is_taken_up_after_a_restart_and_is_then_the_current_one(sit, tmp_path):
    family = sit(TWO, setup=NAMED, state_dir=tmp_path)
    aside = family.game
    family.menu("New game").press(THROUGH_SETUP[1:]).pull_the_plug().menu("Unfinished games")
    assert family.game != aside
    assert (family.screen.title, family.screen.lines) == ("Left at 5%", ("Ana, Bo",))
    assert family.press("1").game == family.pull_the_plug().game == aside
    assert "No other game" in family.menu("Unfinished games").words


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("from_the_list", [False, True])
def test_ending_a_game_can_be_taken_back(sit, tmp_path, restart, from_the_list):
    family = sit(TWO, state_dir=tmp_path).menu("End this game", "Yes, end it")
    assert (family.pull_the_plug() if restart else family).game is None
    (family.menu("Unfinished games") if from_the_list else family.press("m")).press("1")
    assert family.position == family.pull_the_plug().position == TWO


def test_an_old_game_with_a_damaged_log_is_mended_while_nobody_presses(sit, tmp_path):
    games = [random_game(seed=seed, events=40) for seed in range(7)]
    run_sql(keep(tmp_path, *games), "UPDATE entries SET line = x'00' WHERE id = 1000000020")
    family = sit(state_dir=tmp_path)
    family.rig.wait(10)
    assert family.look().title == "Save damaged"
    assert family.press("r").menu("Unfinished games").press("rrrrr1").game == games[0]


def told_of_damage(family):
    family.rig.hardware.inbox.post(Trouble.DAMAGED)
    family.rig.wait(1)
    return family.look().lines


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize(
    ("game", "advice", "line"),
    [
        (game_at(TWO), "Check the Board", "Board"),
        (game_at("h4,h3,h2,h1/-/9,b,b,b/- 1"), "Check the Board", "Board"),
        (DICE_AND_TURNS, "Check whose turn", "Whose turn?"),
    ],
)
def test_the_notice_of_damage_names_what_menu_2_opens(sit, language, game, advice, line):
    family, say = sit(game=game, settings=settings_with(language=language)), say_in(language)
    assert told_of_damage(family) == (say(f"What was left is kept. {advice}: MENU, 2."),)
    assert family.press("rm").pick(line).pressed[-1].digit == 2


@pytest.mark.parametrize(
    ("game", "steps"),
    [
        (None, []),
        (DICE_AND_TURNS, [menu("Who won?"), "1"]),
        (game_at(TWO), ["m"]),
        (game_at(TWO), [menu("Lock", "Yes, lock them")]),
    ],
)
def test_the_notice_of_damage_names_no_keys_that_would_lead_elsewhere(sit, game, steps):
    family = sit(game=game)
    family.follow(*steps)
    assert told_of_damage(family) == ("What was left is kept.",)


def test_undo_in_rematches_with_no_move_returns_to_the_win(winner):
    won = winner.game
    winner.press("rr").menu("New game").press(THROUGH_SETUP[1:]).pull_the_plug().press("m1")
    assert isinstance(winner.screen, Winner)
    assert winner.game == winner.pull_the_plug().game == won


def test_the_die_alone_stays_on_after_a_restart_and_the_game_waits(sit, tmp_path):
    family = sit(TWO, state_dir=tmp_path).menu("New game", "Play", "Play").press("r")
    assert family.pull_the_plug().game is None
    assert family.menu("Unfinished games").press("1").position == TWO


def test_a_pulled_plug_does_not_end_the_evening_and_an_undone_win_does_not_count(winner):
    assert wins(winner.pull_the_plug(), "Tonight") == ["Ana: won 1 of 1", "Bo: won 0 of 1"]
    assert wins(winner.menu("Undo"), "Ever") == []


@pytest.mark.parametrize(
    "end",
    [
        lambda family: family.menu("Power off", "Yes, power off").pull_the_plug(),
        lambda family: (family.rig.wait(EVENING_ENDS_AFTER), family.press("m")),
        lambda family: family.menu("Standings", "Count afresh...", "New evening"),
    ],
)
def test_an_evening_ends_and_that_can_be_taken_back(winner, end):
    end(winner)
    assert (wins(winner, "Tonight"), len(wins(winner, "This season"))) == ([], 2)
    winner.menu("Standings", "Count afresh...", "Undo new evening")
    assert len(wins(winner, "Tonight")) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], ["rr"]),
        (["r"], ["r"]),
        (["r", "rrrr"], [menu("New game"), THROUGH_SETUP[1:]]),
        (["r", "rrrr"], [menu("End this game", "Yes, end it"), THROUGH_SETUP]),
        (["r", "rrrr"], ["r", menu("New game"), THROUGH_SETUP[1:]]),
    ],
    ids=["a rematch", "a rematch not yet begun", "another game", "ended first", "the same game"],
)
def test_after_a_pulled_plug_play_begins_a_new_evening_which_can_be_taken_back(
    sit, tmp_path, before, after
):
    family = sit(LAST_ONE, (3, 5, 2, 3, 3, 3), setup=NAMED, state_dir=tmp_path)
    family.follow("rr", *before).pull_the_plug()
    assert len(wins(family, "Tonight")) == 2
    family.pull_the_plug().follow(*after).menu("Standings", "Tonight")
    assert family.screen.title == "Same evening?"
    assert len(wins(family.press("1"), "Tonight")) == 0
    family.menu("Standings", "Count afresh...", "Undo new evening")
    assert len(wins(family, "Tonight")) == 2


def test_after_a_win_in_dice_and_turns_the_standings_are_on_the_menus_first_page(sit):
    family = sit().press("r111rr" + "r41m")
    assert reads(family.rig.frame, "Standings")
    assert reads(family.press("21").rig.frame, "won 1 of 1")


def test_a_new_season_deletes_nothing_and_can_be_taken_back(winner):
    ever = wins(winner, "Ever")
    winner.menu("Standings", "Count afresh...", "New season").pull_the_plug()
    assert (wins(winner, "This season"), wins(winner, "Ever")) == ([], ever)
    winner.menu("Standings", "Count afresh...", "Undo new season")
    assert wins(winner, "This season") == ever


@pytest.mark.parametrize(
    ("board", "position", "names"),
    [
        ("standard", LAST_ONE, ("Ana", "", "Ben", "")),
        ("standard", LAST_ONE, ("", "", "", "")),
        ("six", "h4,h3,h2,h1/-/-/-/-/9,b,b,b 1", ("Ana", "", "", "", "", "Ben")),
    ],
)
def test_a_rematch_of_a_game_taken_up_seats_its_own_people(sit, board, position, names):
    settings = settings_with({"names": ("Rui", "Tia")})
    family = sit(position, (3,), board=BOARDS[board], setup={"names": names}, settings=settings)
    first = family.game
    while family.game.setup == first.setup and len(family.game.log) > 1:
        family.press("r")
    assert (family.game.names, family.game.setup.playing) == (names, first.setup.playing)


def test_two_people_are_made_one_by_renaming_and_can_be_separated(sit, tmp_path):
    with opened(tmp_path) as store:
        histories.play(store, "Ana", "Bo")
        histories.play(store, "Anaa", "Bo")
    family = sit(state_dir=tmp_path)
    apart = wins(family, "Ever")
    assert family.menu("People...", "Anaa", "Rename").press("mr").screen.title == "One person?"
    assert wins(family.press("1mmmm"), "Ever") == apart
    family.menu("People...", "Anaa", "Rename").press("mr2").pull_the_plug()
    assert wins(family, "Ever") == ["Ana: won 2 of 2", "Bo: won 0 of 2"]
    family.menu("People...", "Ana", "Separate...", "Anaa").pull_the_plug()
    assert wins(family, "Ever") == apart


@pytest.mark.parametrize("plays_meanwhile", [False, True])
def test_what_could_not_be_read_at_the_start_all_comes_back(sit, tmp_path, plays_meanwhile):
    with opened(tmp_path) as store:
        store.remember({"mute": {"chosen": True, "config": False}})
        histories.play(store, "Cy", "Di", "Ana")
        left = histories.begun(store, ["Di", "Ana"])
    database = tmp_path / "games.db"
    database.rename(tmp_path / "away")
    database.mkdir()  # Not even root can read this as a file.
    family = sit(state_dir=tmp_path, settings=settings_with({"names": ("Xia", "Ana")}))
    assert family.screen.title == "Not saving"
    family.press("r").menu("Screen")
    if plays_meanwhile:
        family.menu("New game").press(THROUGH_SETUP[1:])
        family.rig.store.save(histories.won_by(family.game.fix(family.game.position.marbles, 0), 1))
    database.rmdir()
    (tmp_path / "away").rename(database)
    family.rig.wait(6)
    for _ in range(2):
        chosen = family.rig.snapshot.chosen
        assert [person.name for person in chosen.roster.listed] == ["Cy", "Di", "Ana", "Xia"]
        assert (chosen.mute, chosen.style.value) == (True, "large")
        assert chosen.setup().names[:2] == ("Xia", "Ana")
        assert plays_meanwhile or family.game == left
        family.pull_the_plug()
    won = {name for name, (wins, _) in histories.wins(tmp_path).items() if wins}
    assert won == ({"Cy", "Ana"} if plays_meanwhile else {"Cy"})
    assert not plays_meanwhile or "Cy: won 1 of 1" not in wins(family, "Tonight")


@pytest.fixture
def backup():
    other = open_store(None)
    other.remember({"mute": {"chosen": True, "config": False}})
    histories.play(other, "Ana", "Cy")
    histories.begun(other, ["Cy", "Di"])
    write_backup(other, file := BytesIO())
    return file


def test_a_new_box_restores_a_backup_once_somebody_says_yes(sit, backup, tmp_path):
    family = histories.offer(sit(state_dir=tmp_path), backup)
    assert family.words.startswith("Add backup? | Games: 2, people: 3")
    assert family.press("r1").screen.title == "WAHOO"
    histories.offer(family, backup).rig.hold("2")
    assert family.look().title == "Restoring"
    family.rig.release("2")
    family.rig.wait(2)
    assert family.look()[:2] == ("Restored", ("Games: 2, people: 3",))
    assert family.press("r").words.startswith("Coming back | Cy, Di")
    assert family.rig.snapshot.chosen.mute
    assert histories.offer(family, backup).screen.title == "Nothing new"
    assert wins(family.press("rr"), "Ever") == ["Ana: won 1 of 1", "Cy: won 0 of 1"]


def test_a_restore_beside_a_game_leaves_that_game_where_it_was(sit, backup, tmp_path):
    family = sit("12,3,b,b/-/b,b,b,b/- 1", (2,), setup=NAMED, state_dir=tmp_path).press("r")
    game, screen = family.game, family.screen
    assert histories.offer(family, backup).press("2r").screen == screen
    assert family.press("1").pull_the_plug().game == game.choose(game.moves[0])
    assert wins(family, "Ever") == ["Ana: won 1 of 1", "Cy: won 0 of 1"]
    assert (wins(family, "Tonight"), family.rig.snapshot.chosen.mute) == ([], False)


@pytest.mark.parametrize("kiosk", [False, True])
def test_a_locked_box_and_a_kiosk_are_offered_nothing(sit, backup, kiosk):
    family = sit(settings=settings_with(kiosk=Kiosk(enabled=True))) if kiosk else sit(TWO)
    if not kiosk:
        family.menu("Lock").press("2")
        assert family.rig.snapshot.locked
    assert "backup" not in histories.offer(family, backup).words


def test_the_cards_follow_a_win_once_and_roll_skips_them(sit):
    family, titles = sit(game=random_game(seed=1)), []
    family.press("r")
    for _ in range(5):
        family.rig.wait(6)
        titles.append(getattr(family.look(), "title", "winner"))
    assert titles == ["Most bumps", "The comeback", "Luckiest die", "winner", "winner"]
    family.pull_the_plug().press("r").rig.wait(6)
    assert family.screen.title == "Most bumps"
    assert len(family.press("r").game.log) == 1
