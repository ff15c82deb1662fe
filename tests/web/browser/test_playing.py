"""A paired phone's controls in Chromium, against the real service on mock pins."""

from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    NARROW_PHONE,
    PHONE,
    SMALL_PHONE,
    TELEVISION,
    expect_accessible,
    expect_in_sight,
    expect_marbles,
    expect_shown,
    open_page,
    save,
)
from tests.support.games import game_at, new_setup, random_game
from tests.support.phones import control_settings, menu, pairing_code, press
from tests.support.touch import and_wait, drag, expect_at, middle, named, paired, tap
from tests.support.watching import serving, snapshot_of, url_of
from wahoo_pi.config.settings import PlayMode
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.events import Fixed
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS
from wahoo_pi.sim.rig import LiveRig
from wahoo_pi.ui.lock import OPENING_KEYS

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_rate_limit")]

TWO_OUT = "12,3,b,b/1,b,b,b/-/- 1"
SHORTCUT = replace(CLASSIC, shortcut=True)


def test_a_page_that_only_watches_loads_no_control(page):
    asked = []
    page.on("request", lambda sent: asked.append(sent.url))
    with serving(snapshot_of(game_at(TWO_OUT))) as view:
        page.goto(view.url())
        expect(page.locator(".marble")).to_have_count(8)
    assert not [url for url in asked if "controls" in url or url.endswith("/phone")]


def test_a_phone_pairs_sets_up_and_plays_a_whole_game_by_taps(page, box):
    rig = box(game_at(TWO_OUT))
    page.emulate_media(reduced_motion="reduce")
    page.goto(f"{url_of(rig.settings)}/#pair={pairing_code(rig)}")
    named(page, "New game").tap()
    assert "pair" not in page.url
    page.get_by_role("combobox", name="Board").select_option("compact")
    page.get_by_label("Marbles each").select_option("1")
    for seat in (2, 4):
        page.get_by_label(f"Seat {seat}: Player").select_option("nobody")
    named(page, "Start the game").tap()
    expect(page.locator(".marble")).to_have_count(2)
    while not rig.snapshot.game.state.over:
        if page.locator("#offered li").count():
            and_wait(
                page, lambda: tap(page, page.locator(".target").first.get_attribute("data-hole"))
            )
        else:
            and_wait(page, page.locator("#pad .main").tap)
    if page.locator("#go_on").count():
        and_wait(page, page.locator("#go_on").tap)
    expect(page.locator("#title")).to_contain_text("wins!")
    expect_shown(page, rig.snapshot)
    expect(page.locator("#chart")).to_be_visible()


def test_a_code_can_be_typed_and_a_wrong_one_is_told(page, box):
    rig = box(game_at(TWO_OUT))
    code = pairing_code(rig)
    page.goto(url_of(rig.settings))
    named(page, "Play from this phone").tap()
    expect(page.locator("#pad")).to_be_hidden()
    assert code not in page.content().replace(" ", "")
    page.keyboard.type(f"{(int(code) + 1) % 10**6:06}\n")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("code")
    expect_accessible(page)
    page.keyboard.type(f"{code[:3]} {code[3:]}\n")
    expect(page.locator("#pad .main")).to_be_focused()


@pytest.mark.parametrize("page", [SMALL_PHONE], indirect=True)
def test_a_marble_or_its_destination_is_tapped_and_undo_takes_it_back(page, box):
    rig = box(game_at(TWO_OUT, rules=SHORTCUT).roll(3))
    paired(page, rig)
    expect(page.locator("#offered li")).to_have_count(3)
    expect_in_sight(page, "#board, #title, #pad button")
    expect_accessible(page)
    tap(page, "b0.1")
    expect(page.locator("#told")).to_have_text("That marble cannot move: needs 1 or 6")
    tap(page, "t3")  # it has two ways
    expect(page.locator("#offered li")).to_have_count(2)
    tap(page, "c")
    expect_at(page, rig, "c,12,b,b/1,b,b,b/-/- 2")
    and_wait(page, named(page, "Undo").tap)
    expect(page.locator("#lines")).to_contain_text("Back to RED start +3")
    expect_marbles(page, rig.snapshot.game, game_at(TWO_OUT).position.marbles)
    and_wait(page, named(page, "Redo").tap)
    expect_at(page, rig, "c,12,b,b/1,b,b,b/-/- 2")


def test_a_long_undo_asks_first(page, box):
    start = game_at("h4,h3,54,53/b,b,b,b/-/- 1").take_seat(1, "greedy")
    game = start.roll(2)
    game = game.choose(game.moves[0])
    for _ in range(10):
        game = game.roll(5)
    rig = box(game)
    named(paired(page, rig), "Undo").tap()
    expect(page.get_by_role("dialog", name="Undo 11 rolls?")).to_be_visible()
    expect_accessible(page)
    and_wait(page, named(page, "Yes, all 11").tap)
    assert rig.snapshot.game.position == start.position


def test_a_helping_partner_may_pass(page, box):
    partners = replace(CLASSIC, partners=True)
    rig = box(game_at("b,b,b,b/b,b,b,b/2,b,b,b/b,b,b,b 1", rules=partners).roll(3))
    named(paired(page, rig), "Pass").tap()
    expect_at(page, rig, "b,b,b,b/b,b,b,b/2,b,b,b/b,b,b,b 2")


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_the_familys_die_is_entered_by_its_face(page, box):
    rig = box(game_at("12,b,b,b/1,b,b,b/-/- 1", own_die=True))
    paired(page, rig)
    expect_in_sight(page, "#board, #pad button")
    assert len({face.bounding_box()["y"] for face in page.locator(".face").all()}) == 1
    named(page, "5").tap()
    expect(page.locator("#history li").first).to_contain_text("RED moved to BLUE start +3")


def test_a_box_that_is_only_a_die_is_rolled(page, box):
    rig = box(settings=control_settings(way=PlayMode.DIE_ONLY))
    paired(page, rig)
    for rolls in 1, 2:
        and_wait(page, named(page, "Roll the die").tap)
        assert rig.snapshot.screen.rolls == rolls
        expect(page.locator("#die circle")).to_have_count(rig.snapshot.screen.face)
        expect_in_sight(page, "#die, #pad button")


def test_no_button_takes_the_place_of_roll_while_the_lone_die_tumbles(page, box):
    paired(page, box(settings=control_settings(way=PlayMode.DIE_ONLY, tumble=600)))
    named(page, "Roll the die").tap()
    expect(page.locator("#die.rolling")).to_be_visible()
    expect(page.locator("#pad button")).to_have_count(0)


def test_the_buttons_and_two_phones_play_one_game(browser, page, box):
    rig = box(game_at("30,12,3,b/20,1,b,b/9,7,b,b/40,2,b,b 1"))
    with open_page(browser, PHONE) as other:
        phones = [paired(page, rig), paired(other, rig)]
        for turn in range(9):
            before = len(rig.snapshot.game.log)
            if turn % 3 == 2:
                movable = (each.keys[0] for each in rig.snapshot.game.options if each.moves)
                press(rig, str(next(movable)) if rig.snapshot.game.state.roll else "r")
                expect(page.locator("#die.rolling")).to_have_count(0)
            else:
                phone = phones[turn % 3]
                and_wait(phone, phone.locator("#offered button, #roll").first.tap)
            assert len(rig.snapshot.game.log) > before
            for phone in phones:
                expect_shown(phone, rig.snapshot)


def test_a_fix_follows_the_moves_that_are_played_meanwhile(page, box):
    rig = box(game := game_at("12,3,b,b/1,9,b,b/-/- 2").roll(2))
    named(paired(page, rig), "Fix the board").tap()
    for hole in ("t3", "t12", "t30"):  # The second tap is a change of mind.
        tap(page, hole)
    expect_marbles(page, game, game_at("30,3,b,b/1,9,b,b/-/- 1").position.marbles)
    press(rig, "1")
    expect(page.locator("#told")).to_contain_text("your fix has followed it")
    expect_marbles(page, game, game_at("30,3,b,b/1,11,b,b/-/- 1").position.marbles)
    press(rig, "m")
    expect(page.locator("#speech")).to_contain_text("Menu")
    named(page, "Send the fix").tap()
    expect_at(page, rig, "30,3,b,b/11,1,b,b/-/- 1")


def test_a_lock_only_puts_a_fix_aside(page, box):
    rig = box(game := game_at(TWO_OUT))
    named(paired(page, rig), "Fix the board").tap()
    tap(page, "t12")
    tap(page, "t30")
    menu(rig, "Lock", "Yes, lock them")
    expect(page.locator("#pad")).to_contain_text("locked")
    expect_marbles(page, game, game.position.marbles)
    press(rig, [key.value for key in OPENING_KEYS])
    expect(named(page, "Send the fix")).to_be_visible()
    expect_marbles(page, game, game_at("30,3,b,b/1,b,b,b/-/- 1").position.marbles)


def test_a_double_tap_enters_one_face(page, box):
    game = game_at("12,b,b,b/1,b,b,b/-/- 1", own_die=True)
    rig = box(game, control_settings(roll_guard=2))
    press(rig, "r")  # A tap on Go on would make the next tap a double one.
    page.clock.install()
    face = named(paired(page, rig), "2")
    page.clock.fast_forward(2000)
    face.tap()
    expect(page.locator("#history li").first).to_contain_text("RED moved")
    face.tap()
    expect(page.locator("#told")).not_to_be_empty()
    assert len(rig.snapshot.game.log) == len(game.log) + 1


def test_the_demo_offers_only_to_stop(page, box):
    rig = box(game := game_at(TWO_OUT))
    paired(page, rig)
    menu(rig, "Settings...", "Demo")
    expect(page.locator(":is(#pad, #tools) button:enabled:visible").first).to_have_text(
        "Stop the demo"
    )
    for label in "Fix the board", "New game":
        expect(named(page, label)).to_be_disabled()
    named(page, "Stop the demo").tap()
    expect_at(page, rig, TWO_OUT)
    assert len(rig.snapshot.game.log) == len(game.log)


@pytest.mark.parametrize("page", [NARROW_PHONE, TELEVISION], indirect=True)
def test_the_steps_of_a_won_game_stay_under_the_finger(page, box):
    game = random_game(new_setup(replace(STANDARD, marbles=1), playing=(0, 2)), seed=1)
    back = paired(page, box(game)).locator("#previous")
    back.scroll_into_view_if_needed()
    place, last = back.bounding_box(), int(page.locator("#count").text_content().split()[0])
    for steps in 1, 2, 3:
        page.mouse.click(place["x"] + 20, place["y"] + 20)
        expect(page.locator("#count")).to_have_text(f"{last - steps} / {last}")
        assert back.bounding_box() == place


@pytest.mark.parametrize("page", [SMALL_PHONE], indirect=True)
def test_a_scrambled_board_is_copied_by_dragging_and_sent_as_one_fix(page, box):
    rig = box(game := game_at("12,3,b,b/1,b,b,b/5,b,b,b/b,b,b,b 1"))
    named(paired(page, rig), "Fix the board").tap()
    expect_in_sight(page, "#board, #fixing :is(select, button)")
    expect_accessible(page)
    drag(page, "t12", "h1.1")
    expect(page.locator("#told")).to_have_text("That color cannot stand there.")
    expect_marbles(page, game, game.position.marbles)
    drags = {"t12": "h0.4", "t3": "b0.1", "b3.2": "t15", "b1.1": "t40", "t33": "t0", "b0.2": "t9"}
    for origin, to in drags.items():
        drag(page, origin, to)
    page.get_by_label("Whose turn").select_option("GREEN")
    named(page, "Send the fix").tap()
    expect_at(page, rig, "h4,9,b,b/26,b,b,b/28,b,b,b/29,b,b,b 3")
    assert [type(entry.event) for entry in rig.snapshot.game.log][len(game.log) :] == [Fixed]


@pytest.mark.parametrize("page", [TELEVISION], indirect=True)
def test_a_mouse_moves_and_drags(page, box):
    rig = box(game_at(TWO_OUT).roll(2))
    paired(page, rig).mouse.click(*middle(page, "t3"))
    expect_at(page, rig, "12,5,b,b/1,b,b,b/-/- 2")
    named(page, "Fix the board").click()
    page.mouse.move(*middle(page, "t5"))
    page.mouse.down()
    page.mouse.move(*middle(page, "t30"), steps=2)
    page.mouse.up()
    expect_marbles(page, rig.snapshot.game, game_at("30,12,b,b/1,b,b,b/-/- 2").position.marbles)
    named(page, "Send the fix").click()
    expect_at(page, rig, "30,12,b,b/1,b,b,b/-/- 2")


def tab_to(page, control):
    for _ in range(30):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError("the keyboard cannot reach it")


def test_a_move_and_a_fix_by_keyboard_alone(page, box):
    rig = box(game_at(TWO_OUT).roll(2))
    tab_to(page, paired(page, rig).get_by_role("button", name="to RED start +5"))
    page.keyboard.press("Enter")
    expect(page.locator("#roll")).to_be_focused()
    tab_to(page, named(page, "Fix the board"))
    page.keyboard.press("Enter")
    tab_to(page, page.get_by_label("Where it is"))
    for _ in range(4):  # over BLUE's marble, which stays
        page.keyboard.press("ArrowDown")
    expect_marbles(page, rig.snapshot.game, game_at("16,5,b,b/1,b,b,b/-/- 2").position.marbles)
    tab_to(page, named(page, "Send the fix"))
    page.keyboard.press("Enter")
    expect_at(page, rig, "16,5,b,b/1,b,b,b/-/- 2")
    expect(page.locator("#pad .main")).to_be_focused()


def test_a_phone_plays_on_after_a_restart_without_pairing_again(page, tmp_path):
    settings = control_settings()
    save(game_at(TWO_OUT).roll(2), tmp_path)
    with LiveRig(settings, tmp_path) as rig:
        expect(paired(page, rig).locator("#offered li")).to_have_count(2)
    expect(page.locator("#gone")).to_be_visible()
    tap(page, "t3")
    expect(page.locator("#told")).to_contain_text("The device did not answer")
    with LiveRig(settings, tmp_path) as rig:
        expect(page.locator("#pad")).to_contain_text("RED rolled a 2")  # The box is coming back.
        tap(page, "t3")
        expect_at(page, rig, "12,5,b,b/1,b,b,b/-/- 2")


def test_a_locked_box_says_so_and_offers_nothing(page, box):
    rig = box(game_at(TWO_OUT))
    paired(page, rig)
    menu(rig, "Lock", "Yes, lock them")
    expect(page.locator("#pad")).to_contain_text("locked")
    expect(page.locator(":is(#pad, #tools) button:visible")).to_have_count(0)


def test_a_game_is_set_up_with_people_colors_a_board_and_rules(page, box):
    rig = box()
    expect(paired(page, rig).locator("#pad .main")).to_have_text("New game")
    named(page, "New game").tap()
    page.get_by_role("combobox", name="Board").select_option("six")
    expect(page.locator("dialog .paint")).to_have_count(6)
    page.get_by_label("Seat 1: Name").fill("<b>Ana</b>")
    page.get_by_label("Seat 1: Name").press("Enter")
    expect(page.get_by_label("Seat 2: Name")).to_be_focused()
    page.get_by_label("Seat 1: Color").select_option("BLUE")
    expect(page.get_by_label("Seat 2: Color")).to_have_value("red")
    page.get_by_text("The colors around the board").tap()
    page.locator("#paint-2").select_option("PINK")
    page.get_by_label("Seat 6: Player").select_option("expert robot")
    expect(page.locator("dialog .name")).to_contain_text(["RED", "<b>Ana</b>", "PINK"])
    page.get_by_role("button", name="Aggravation").tap()
    page.get_by_text("Rule by rule").tap()
    page.get_by_role("group", name="Get out on").get_by_label("2").check()
    expect_accessible(page)
    named(page, "Start the game").tap()
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#pad .main")).to_be_focused()
    setup = rig.snapshot.game.setup
    assert (setup.board, setup.colors[:3]) == (BOARDS["six"], ("red", "blue", "pink"))
    assert (setup.names[1], setup.bots[5]) == ("<b>Ana</b>", "expert")
    assert setup.rules == replace(PRESETS["aggravation"], enter_on=(1, 2, 6))


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_a_name_that_is_typed_over_another_asks_who_it_is(page, box):
    rig = box(settings=control_settings(names=("Bne", "Ana")))
    named(paired(page, rig), "New game").tap()
    question = page.get_by_role("group", name="Who is this?")
    page.get_by_label("Seat 1: Name").fill("Ben")
    named(page, "Start the game").tap()
    expect_in_sight(page, "#seat-0-name, #setup-seats legend:visible")
    assert rig.snapshot.game is None
    question.get_by_label("Bne, with the name mended").check()
    named(page, "Start the game").tap()
    expect(page.locator("#players b")).to_contain_text(["Ben", "Ana"])
    assert [person.name for person in rig.snapshot.chosen.roster.listed] == ["Ben", "Ana"]


def test_saved_games_are_counted_charted_downloaded_and_taken_up(page, box, tmp_path):
    names = ("Ana Carolina Silva", "", "Ana Carolina Souza", "")
    won = random_game(new_setup(replace(STANDARD, marbles=2), playing=(0, 2), names=names), seed=1)
    left = game_at(TWO_OUT).roll(5)
    left = left.choose(left.moves[0])
    save(won, tmp_path)
    save(left, tmp_path)
    rig = box(game_at("3,b,b,b/-/-/4,b,b,b/-/- 1", BOARDS["six"]), folder=tmp_path)
    named(paired(page, rig), "Standings and games").tap()
    games = page.locator("#saved li")
    expect(games).to_have_count(3)
    expect(page.get_by_role("table").last).to_contain_text(names[won.state.winners[0]])
    expect_accessible(page)
    with page.expect_download() as download:
        games.last.get_by_role("button", name="Download").tap()
    assert names[0] in download.value.path().read_text()

    games.last.get_by_role("button", name="Chart and moves").tap()
    expect(page.locator("#chart-title")).to_have_text("Chance to win")
    expect_marbles(page, won, won.position.marbles)
    points = page.locator("#turning-points button")
    assert page.locator("#marks b").count() == points.count() > 0
    marks = [mark.bounding_box() for mark in page.locator("#marks b").all()]
    assert all(one["x"] + one["width"] <= other["x"] for one, other in pairwise(marks))
    last = page.locator("#count").text_content()
    points.first.tap()
    expect(page.locator("#count")).not_to_have_text(last)
    expect_accessible(page)
    named(page, "Back to the game").tap()
    expect_shown(page, rig.snapshot)

    named(page, "Standings and games").tap()
    games.nth(1).get_by_role("button", name="Take it up").tap()
    expect(page.locator(".marble[data-seat='1']")).to_have_count(4)
    assert rig.snapshot.game.position == left.position


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_people_are_renamed_merged_separated_and_removed(page, box):
    rig = box(settings=control_settings(names=("Ana", "Anna", "Bne")))
    named(paired(page, rig), "People").tap()
    rows = page.locator(".people li")

    def change(name):
        rows.filter(has=page.get_by_text(name, exact=True)).get_by_role("button").tap()

    change("Bne")
    page.get_by_label("Name").fill("Ben")
    named(page, "Rename").tap()
    expect(rows.locator("b")).to_have_text(["Ana", "Anna", "Ben"])
    expect_accessible(page)
    change("Anna")
    page.get_by_label("Name").fill("Ana")
    named(page, "Rename").tap()
    expect(page.locator("#told")).to_have_text("Somebody else is called Ana.")
    named(page, "Merge them, with all their games").tap()
    expect(rows.locator("p")).to_have_text(["Anaalso Anna", "Ben"])
    change("Ana")
    named(page, "Separate Anna again").tap()
    expect(rows.locator("p")).to_have_text(["Ana", "Anna", "Ben"])
    change("Ana")
    named(page, "Remove from the list").tap()
    expect(rows.locator("button")).to_have_text(["Change", "Change", "Bring back"])
    assert [person.name for person in rig.snapshot.chosen.roster.listed] == ["Anna", "Ben"]


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_a_backup_is_downloaded_and_restored_on_another_box(page, box):
    old, new = box(game_at(TWO_OUT).roll(2)), box()
    named(paired(page, old), "Backup").tap()
    expect(page.locator("#backup-due")).to_have_text("Games that are in no backup yet: 1")
    with page.expect_download() as download:
        named(page, "Download a backup").tap()
    expect(page.locator("#backup-due")).to_have_text("Every game is in a backup.")
    named(paired(page, new), "Backup").tap()
    with page.expect_file_chooser() as chooser:
        named(page, "Restore a backup...").tap()
    chooser.value.set_files(download.value.path())
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#title")).to_have_text("Add backup?")
    expect(page.locator("#prompts")).to_contain_text("2 on the box: yes")
    expect_in_sight(page, "#title, #prompts")
    assert new.snapshot.game is None
    press(new, "2")
    expect(page.locator("#title")).to_have_text("Restored")
    expect_marbles(page, old.snapshot.game, old.snapshot.game.position.marbles)


def test_a_forgotten_phone_loses_its_buttons(page, box):
    rig = box(game_at(TWO_OUT))
    paired(page, rig)
    menu(rig, "Phones", "Forget phones", "Yes, forget them")
    expect(named(page, "Play from this phone")).to_be_visible()
    expect(page.locator("#pad")).to_be_hidden()
