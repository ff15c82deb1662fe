"""The page in Chromium, against the real service on mock pins, or a server given set scenes."""

import time
from dataclasses import replace
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    PHONE,
    SMALL_PHONE,
    TELEVISION,
    Device,
    expect_accessible,
    expect_in_sight,
    expect_marbles,
    expect_shown,
    save,
)
from tests.support.family import Family
from tests.support.games import game_at, new_setup, random_game
from tests.support.watching import get_json, serving, snapshot_of, url_of, web_settings
from wahoo_pi.config.settings import Kiosk, Settings
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS
from wahoo_pi.screens import Card, Choose, Die, Tumble
from wahoo_pi.web import holes
from wahoo_pi.words.narration import finished_steps

pytestmark = pytest.mark.slow


def test_presses_on_the_pins_move_the_marbles_and_a_restart_is_survived(page, tmp_path):
    settings, start = web_settings(), game_at("30,12,3,b/20,1,b,b/9,7,b,b/40,2,b,b 1")
    save(start, tmp_path)
    with Device(settings, tmp_path) as device:
        page.goto(url_of(settings))
        expect_shown(page, device.snapshot)
        for _ in range(10):
            device.play_on()
            expect_shown(page, device.snapshot)
        moved = device.snapshot.game.position.marbles
        assert all(now != then for now, then in zip(moved, start.position.marbles, strict=True))
        expect(page.locator("#gone")).to_be_hidden()
    expect(page.get_by_role("alert")).to_have_text("The device is not answering. Trying again...")
    with Device(settings, tmp_path) as device:
        device.play_on()
        expect(page.locator("#gone")).to_be_hidden()
        expect_shown(page, device.snapshot)


def test_a_name_made_of_markup_shows_as_text(page, tmp_path):
    names = ("<b>x</b>", "<img src=x>", "</svg>&lt;", '"><i>')
    settings = web_settings(names=names)
    with Device(settings, tmp_path) as device:
        page.goto(url_of(settings))
        while not device.snapshot.game or len(device.snapshot.game.log) < 2:
            device.press("r")
        expect(page.locator("#title")).to_contain_text("<b>x</b> rolled a")
        expect(page.locator("#history")).to_contain_text("<b>x</b> rolled")
        expect(page.locator("#players b")).to_have_text(list(names))
        expect(page.locator("#surface .name")).to_have_text(list(names))
        assert page.locator("img, i, b b, h1 *").count() == 0


@pytest.mark.parametrize("page", [TELEVISION], indirect=True)
def test_a_kiosk_shows_its_demo_and_never_the_familys_game(page, tmp_path):
    save(game_at("h4,h3,h2,50/b,b,b,b/-/- 1", names=("Grandma", "", "", "")), tmp_path)
    settings = web_settings()._replace(kiosk=Kiosk(enabled=True, pace=1))
    with Device(settings, tmp_path):
        page.goto(url_of(settings))
        expect(page.locator("#title")).to_contain_text("rolled a")
        expect(page.locator("#players")).to_contain_text("expert robot")
        expect(page.locator("#history")).to_be_hidden()
        assert page.locator("#board").bounding_box()["height"] > 0.9 * 1080
        assert "Grandma" not in page.content()
        seats = get_json(url_of(settings), "/api/status")["position"].split("/")
        assert seats[1] == "-"  # the family's BLUE does not play in the demo


def test_a_device_that_falls_silent_is_reported_and_found_again(page):
    page.clock.install()
    with serving(snapshot_of()) as view:
        page.goto(view.url())
        expect(page.locator("#title")).to_have_text("Hello")
        page.clock.pause_at(time.time() + 60)  # as a pulled plug does, this closes no connection
        expect(page.locator("#gone")).to_be_visible()
        page.clock.resume()
        expect(page.locator("#gone")).to_be_hidden()


def test_one_viewer_too_many_is_told_so(page):
    with serving(
        viewers=0,
    ) as view:
        page.goto(view.url())
        expect(page.get_by_role("alert")).to_contain_text("Too many people are watching")


def test_a_choice_shows_the_keys_and_where_each_leads(page):
    game = game_at("12,3,b,b/1,b,b,b/-/- 1").roll(3)
    with serving(snapshot_of(game, Choose(3, "RED", ("which one?",), ()))) as view:
        page.goto(view.url())
        expect(page.locator("#choices li")).to_have_count(3)
        expect(page.locator("#die circle")).to_have_count(3)
        expect(page.locator("#players .lit")).to_contain_text("RED")
        for part, key in {"t12": "1", "t3": "2", "t15": "1", "t6": "2"}.items():
            expect(page.locator(f':is(.keyed, .target)[data-hole="{part}"]')).to_have_text(key)

        view.publish(snapshot_of(game.choose(game.moves[0])))
        expect(page.locator(".target")).to_have_count(0)
        expect(page.locator('.landed[data-hole="t15"]')).to_be_visible()
        expect(page.locator("#history li").first).to_contain_text("BLUE back to base")


def test_a_marble_glides_hole_by_hole_and_a_bumped_one_waits_for_it(page):
    game = game_at("12,b,b,b/1,b,b,b/-/- 1")
    page.add_init_script(
        "window.glides = []; Element.prototype.animate = function (frames, { delay }) {"
        "  glides.push([this.dataset.hole, frames.length, delay > 0]) }"
    )
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        expect(page.locator(".marble")).to_have_count(8)
        view.publish(snapshot_of(game.roll(3)))
        expect(page.locator(".landed")).to_be_visible()
        assert page.evaluate("glides") == [["t15", 4, False], ["b1.4", 2, True]]


SHAPES = [STANDARD, BOARDS["six"], Board("custom", 5, 7, 2, 33, marbles=1, clockwise=False)]


@pytest.mark.parametrize("page", [PHONE, TELEVISION], indirect=True, ids=["phone", "television"])
def test_every_shape_fits_the_screen_and_turns_to_the_viewers_seat(page):
    def middle(hole):
        box = page.locator(f'#surface [data-hole="{hole}"]').bounding_box()
        return pytest.approx((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), abs=2)

    page.emulate_media(reduced_motion="reduce")
    with serving() as view:
        page.goto(view.url())
        for board in SHAPES:
            snapshot = snapshot_of(random_game(new_setup(board), events=90), Card(board.name, ()))
            view.publish(snapshot)
            expect_shown(page, snapshot)
            page.locator("#players button").nth(0).dispatch_event("click")
            nearest = middle("h0.1")
            page.locator("#players button").nth(2).dispatch_event("click")
            assert middle("h2.1").expected == nearest
            expect_shown(page, snapshot)
            box, screen = page.locator("#board").bounding_box(), page.viewport_size
            assert box["x"] + box["width"] <= screen["width"]
            assert box["y"] + box["height"] <= screen["height"]
            marks = page.locator("#players .mark").evaluate_all("m => m.map(p => p.outerHTML)")
            assert len({mark.split('"')[1] for mark in marks}) == board.seats
        page.reload()
        expect(page.get_by_role("button", pressed=True)).to_contain_text("GREEN")


def test_a_finished_game_can_be_stepped_through(page):
    game = random_game(new_setup(replace(STANDARD, marbles=2), playing=(0, 2)), seed=1)
    *_, second, first = steps = [step for step in game.steps_back() if not step.after.roll]
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        expect(page.locator("#count")).to_have_text(f"{len(steps)} / {len(steps)}")
        expect(page.locator("#race polyline[stroke]")).to_have_count(2)
        expect(page.locator("#past")).to_be_hidden()
        for name, step in {"Previous": steps[1], "First": first, "Next": second}.items():
            page.get_by_role("button", name=f"{name} move").click()
            expect_marbles(page, game, step.after.position.marbles)
        page.get_by_role("slider").fill("40")
        expect_marbles(page, game, steps[-41].after.position.marbles)
        expect(page.locator("#past")).to_be_visible()

        view.publish(rematch := snapshot_of(game.start(game.setup), Card("Again", ())))
        expect_shown(page, rematch)
        expect(page.locator("#review")).to_be_hidden()


def test_a_game_under_way_can_be_looked_back_on(page):
    game, later = random_game(events=60), snapshot_of(random_game(events=70), Card("Later", ()))
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        page.get_by_role("button", name="Whole game").click()
        expect(page.locator("#past")).to_be_visible()
        view.publish(later)
        expect(page.locator("#title")).to_have_text("Later")
        then, now = (len(list(finished_steps(each))) for each in (game, later.game))
        expect(page.locator("#count")).to_have_text(f"{then} / {now}")
        expect_marbles(page, game, game.position.marbles)
        page.get_by_role("button", name="Back to the game").click()
        expect_shown(page, later)


def test_an_undo_ends_the_look_back_so_that_no_roll_to_come_stays_on_show(page):
    game = game_at("12,b,b,b/1,b,b,b/-/- 1").roll(2).roll(5)
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        page.get_by_role("button", name="Whole game").click()
        expect(page.locator("#count")).to_have_text("3 / 3")
        view.publish(undone := snapshot_of(game.undo(), Card("Undone", ())))
        expect_shown(page, undone)
        assert page.locator("#history li").count() == 2
        assert page.locator("#review").is_hidden()


def test_two_keys_that_lead_to_one_hole_do_not_read_as_one_number(page):
    game = game_at("c,19,b,b/b,b,b,b/-/- 1", rules=PRESETS["aggravation"]).roll(1)
    with serving(snapshot_of(game, Choose(1, "RED", (), ()))) as view:
        page.goto(view.url())
        expect(page.locator('.target[data-hole="t33"]')).to_have_text("1,2")


def test_the_voice_is_opt_in_and_follows_the_devices_language(page):
    page.add_init_script(
        "window.said = []; speechSynthesis.speak = ({ text, lang }) => said.push([text, lang])"
    )
    with serving(snapshot_of()) as view:
        page.goto(view.url())
        expect(page.locator("#speech[role=status]")).to_have_text("Hello.")
        assert page.evaluate("said") == []
        page.get_by_role("switch", name="Read aloud").click()
        view.publish(snapshot_of(screen=Tumble("RED", 0)))
        expect(page.locator("#die.rolling")).to_be_visible()
        expect(page.locator("#die circle")).to_have_count(0)
        view.publish(snapshot_of(Game.start(new_setup()), Card("Olá", ()), "pt-BR"))
        expect(page.locator("#players b").first).to_have_text("VERMELHO")
        expect(page.locator("#speech")).to_have_text("Olá.")
        expect(page.locator("#players [aria-current=true] small")).to_have_text("sua vez")
        assert page.evaluate("said") == [["hello.", "en"], ["olá.", "pt-BR"]]


def test_with_the_die_alone_there_is_no_board(page):
    with serving(snapshot_of(screen=Die(5, 1))) as view:
        page.goto(view.url())
        expect(page.locator("#die circle")).to_have_count(5)
        expect(page.locator("#board")).to_be_hidden()


NAMES = ("Ana Carolina Silva", "Ana Carolina Souza", "Maria Aparecida", "Bartholomew", "Bo", "Cy")


def as_the_device_shows(game, language="en"):
    family = Family(Settings(language=language), game)
    with family.rig:
        return family.rig.snapshot


@pytest.mark.parametrize("page", [SMALL_PHONE], indirect=True)
@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_the_smallest_phone_shows_the_board_and_every_choice_at_once(page, language):
    position = "c,19,12,5/b,b,b,b/b,b,b,b/b,b,b,b 1"
    game = game_at(position, rules=PRESETS["aggravation"], names=NAMES[:4]).roll(1)
    with serving(as_the_device_shows(game, language)) as view:
        page.goto(view.url())
        expect(page.locator("#title")).to_contain_text("Ana Carolina Silva")
        assert page.locator("#choices li").count() > 4
        expect_in_sight(page, "#board, #title, #choices li")
        assert page.locator("#board").bounding_box()["width"] > 240
        expect(page.locator("#surface .name")).to_have_text(list(NAMES[:4]))
        assert page.locator("#players b").evaluate_all(
            "names => names.every(name => name.scrollWidth <= name.clientWidth)"
        )
        expect_accessible(page)


@pytest.mark.parametrize("page", [SMALL_PHONE], indirect=True)
def test_looking_back_keeps_the_board_the_buttons_and_the_focus(page):
    with serving(snapshot_of(random_game(events=60))) as view:
        page.goto(view.url())
        page.get_by_role("button", name="Whole game").press("Enter")
        expect(page.get_by_role("slider")).to_be_focused()
        expect_in_sight(page, "#board, #chart, #stepper button, #step-text, #live")
        expect_accessible(page)
        page.get_by_role("button", name="Back to the game").press("Enter")
        expect(page.get_by_role("button", name="Whole game")).to_be_focused()


def test_partners_sit_side_by_side_under_their_teams_name(page):
    game = Game.start(new_setup(rules=replace(CLASSIC, partners=True)))
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        expect(page.locator("#players b")).to_have_text(["RED", "GREEN", "BLUE", "YELLOW"])
        expect(page.locator("#players small")).to_contain_text([f"Team {n}" for n in (1, 1, 2, 2)])


def test_a_late_arrival_is_given_a_place_and_marbles(page):
    game = game_at("3,b,b,b/-/5,b,b,b/- 1")
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        expect(page.locator("#players b:visible")).to_have_text(["RED", "GREEN"])
        view.publish(joined := snapshot_of(game.take_seat(1, name=NAMES[0]), Card("Joined", ())))
        expect(page.locator("#players b:visible")).to_have_text(["RED", NAMES[0], "GREEN"])
        expect_shown(page, joined)


def test_only_what_a_color_owns_is_painted(page):
    with serving(snapshot_of()) as view:
        page.goto(view.url())
        expect(page.locator(".paint")).to_have_count(4)
        painted = page.evaluate(
            """[...document.querySelectorAll("#surface [data-hole^=t]")].filter((hole) => {
              const { x, y, width, height } = hole.getBoundingClientRect();
              const under = document.elementsFromPoint(x + width / 2, y + height / 2);
              return under.some((shape) => shape.closest(".paint"));
            }).map((hole) => hole.dataset.hole)"""
        )
        assert painted == [holes.hole(STANDARD, seat, 0) for seat in range(4)]


@pytest.mark.parametrize("page", [TELEVISION], indirect=True)
def test_a_finish_of_six_fits_a_television_and_no_runner_hides_another(page):
    game = random_game(new_setup(replace(BOARDS["six"], marbles=1), names=NAMES))
    with serving(as_the_device_shows(game)) as view:
        page.goto(view.url())
        expect(page.locator("#shares span")).to_have_text(["100%", "50%", "0%"])
        expect(page.locator("#runners span:visible")).to_have_count(6)
        expect_in_sight(page, "#board, #title, #chart, #players button, footer button:visible")
        expect_accessible(page)
        page.get_by_role("button", name="First move").click()  # where all six are level
        boxes = [runner.bounding_box() for runner in page.locator("#runners span").all()]
        assert all(one["x"] + one["width"] <= other["x"] + 1 for one, other in pairwise(boxes))


def test_seven_tabs_share_one_stream_and_outlive_the_tab_that_held_it(page):
    with serving(snapshot_of()) as view:
        tabs = [page, *(page.context.new_page() for _ in range(6))]
        for tab in tabs:
            tab.goto(view.url())
            expect(tab.locator("#title")).to_have_text("Hello")
        for title in ("All seven", "Six left"):
            view.publish(snapshot_of(screen=Card(title, ())))
            for tab in tabs:
                expect(tab.locator("#title")).to_have_text(title)
            tabs.pop().close()
