"""These tests look at the page after each step, and not only at the box after the last."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.support.browser import (
    NARROW_PHONE,
    TELEVISION,
    expect_in_sight,
    expect_marbles,
)
from tests.support.games import game_at, new_setup, random_game
from tests.support.phones import press
from tests.support.touch import and_wait, carrying, drag, expect_at, named, paired, tap
from tests.support.watching import serving, snapshot_of
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.screens import Card, Choose, Die, Prompt
from wahoo_pi.ui.as_words import speech
from wahoo_pi.ui.play import win
from wahoo_pi.words.language import say_in
from wahoo_pi.words.vocabulary import WholeWords

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_rate_limit")]

NAMES = (
    "Ana Carolina Vasconcelos",
    "Maria Aparecida Nogueira",
    "Bartholomew Washington",
    "Jean-Christophe Beaumont",
    "Bo",
    "Wolfeschlegelsteinhausen",
)
TEAMS_OF_SIX = new_setup(
    replace(BOARDS["six"], marbles=1), rules=replace(CLASSIC, partners=True), names=NAMES
)

# This lists each word that is split over two lines, or that leaves its box or the screen.
BROKEN_WORDS = """() => {
  const broken = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode, box = text.parentElement.closest("button, h1, p, li");
    if (!box || box.matches(".unseen")) continue;
    for (const { 0: word, index } of text.data.matchAll(/\\p{L}{2,}/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const parts = [...range.getClientRects()];
      const edge = Math.min(box.getBoundingClientRect().right, document.body.clientWidth) + 1;
      if (parts.length > 1 || parts[0]?.right > edge) broken.push(word);
    }
  }
  return broken;
}"""
LINES_OF_TEXT = """(part) => {
  const range = new Range();
  range.selectNodeContents(part);
  return range.getClientRects().length;
}"""
NAME_SIZES = """names =>
  names.map((name) => name.getAttribute("font-size") * name.getScreenCTM().a)"""


def expect_drawn(page, position):
    game = game_at(position)
    expect_marbles(page, game, game.position.marbles)


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_a_fix_is_drawn_after_each_drag_and_tap(page, box):
    rig = box(game_at(start := "12,3,b,b/1,b,b,b/-/- 1"))
    named(paired(page, rig), "Fix the board").tap()
    send, board = named(page, "Send the fix"), page.locator("#board").bounding_box()
    expect(send).to_be_disabled()

    drag(page, "t12", "t3")
    expect(page.locator("#told")).to_have_text("A marble of that color is there already.")
    assert page.locator("#told").bounding_box()["y"] >= board["y"] + board["height"]
    expect_drawn(page, start)
    drag(page, "b0.1", "b0.2")
    expect_drawn(page, start)
    expect(send).to_be_disabled()

    with carrying(page, "t12", "t30"):
        expect_drawn(page, "30,3,b,b/1,b,b,b/-/- 1")
    expect_drawn(page, "30,3,b,b/1,b,b,b/-/- 1")
    drag(page, "t3", "t15")
    expect_drawn(page, "30,15,b,b/b,b,b,b/-/- 1")
    tap(page, "t30")
    expect(page.locator(".pointed")).to_have_attribute("data-hole", "t30")
    tap(page, "h0.2")
    expect_drawn(page, fixed := "h2,15,b,b/b,b,b,b/-/- 1")
    assert page.locator("#board").bounding_box() == board
    send.tap()
    expect_at(page, rig, fixed)


def test_each_marble_that_an_undo_sends_back_is_named_and_ringed(page, box):
    game = game_at("12,3,b,b/20,b,b,b/-/- 1").take_seat(1, "greedy").roll(2)
    game = game.choose(next(move for move in game.moves if move.origin == 3)).roll(4)
    and_wait(page, named(paired(page, box(game)), "Undo").tap)
    told = {}
    while not page.locator("#offered li").count():
        expect(page.locator("#lines")).to_be_visible()
        expect(page.locator(".marble.keyed")).to_have_count(0)  # The keys mean other things here.
        told[page.locator(".pointed").get_attribute("data-hole")] = page.inner_text("#lines")
        and_wait(page, named(page, "Go on").tap)
    assert set(told) == {"t3", "t34"}
    assert "RED start +3" in told["t3"].replace("\N{NO-BREAK SPACE}", " ")


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_long_names_stay_whole_on_the_narrowest_phone_with_large_text_too(page, box):
    paired(page, box(random_game(TEAMS_OF_SIX._replace(names=(*NAMES[:5], "Cy")), events=20)))
    expect(page.locator("#history")).to_contain_text("Vasconcelos")
    assert min(page.locator("#surface .name").evaluate_all(NAME_SIZES)) > 8
    for pixels, least in (16, 16), (32, 22):  # Type stops growing where a name would break.
        sizes = {"fontSizes": {"standard": pixels}}
        page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
        size = page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)")
        assert size >= least
        assert page.evaluate(BROKEN_WORDS) == []


@pytest.mark.parametrize("page", [TELEVISION], indirect=True)
def test_three_teams_fit_a_paired_television_at_the_win(page, box):
    paired(page, box(random_game(TEAMS_OF_SIX)))
    expect(page.locator("#chart")).to_be_visible()
    expect_in_sight(page, "#board, #title, #chart, #players button")
    assert page.evaluate(BROKEN_WORDS) == []


def test_looking_back_shows_no_winner_yet(page):
    game = random_game(new_setup(replace(STANDARD, marbles=1), playing=(0, 2)), seed=1)
    with serving(snapshot_of(game)) as view:
        page.goto(view.url())
        expect(page.get_by_text("winner")).to_be_visible()
        named(page, "Previous move").tap()
        expect(page.get_by_text("winner")).to_be_hidden()


def test_the_boxs_buttons_are_named_in_words_and_two_dice_are_drawn(page):
    with serving(snapshot_of(screen=Card("Hello", (), Prompt("ROLL", "go on")))) as view:
        page.goto(view.url())
        expect(page.locator("#prompts")).to_have_text("ROLL on the box: go on")
        view.publish(snapshot_of(screen=Die(5, 1, others=(2,))))
        expect(page.locator("#die svg")).to_have_count(2)
        assert [die.locator("circle").count() for die in page.locator("#die svg").all()] == [5, 2]
        expect_in_sight(page, "#die svg")


@pytest.mark.parametrize("page", [NARROW_PHONE], indirect=True)
def test_at_a_win_the_main_button_plays_again_and_no_label_is_squeezed(page, box, monkeypatch):
    monkeypatch.setattr(win, "HIGHLIGHTS_AFTER", 3600)
    rig = box(game_at("h4,h3,h2,54/20,b,b,b/9,b,b,b/- 1"))
    page.goto(rig.service.paired_link())
    expect(page.locator("#pad .bar button")).to_have_text(["Roll the die", "Go on", "Undo"])
    expect(page.locator("#pad")).to_have_css("display", "flex")  # Its style sheet has come.
    assert page.locator("#roll").evaluate(LINES_OF_TEXT) == 1
    paired(page, box(random_game(new_setup(replace(STANDARD, marbles=1)), seed=1)))
    named(page, "Go on").tap()
    expect(page.locator("#pad .main")).to_have_text("Play again")
    assert page.locator("#rematch").evaluate(LINES_OF_TEXT) == 1
    assert page.locator("#play_on").evaluate(LINES_OF_TEXT) <= 2
    named(page, "Backup").tap()
    expect(page.get_by_text("Restoring adds the games")).to_be_visible()


@pytest.mark.parametrize("page", [TELEVISION], indirect=True)
def test_long_names_do_not_move_the_players_on_a_television(page, box):
    rig = box(game_at("12,b,b,b/30,b,b,b/9,b,b,b/5,b,b,b 1", names=NAMES[:4]))
    page.goto(rig.service.paired_link().partition("#")[0])
    # The controls load after the rest of the page, and take their room once.
    expect(named(page, "Play from this phone")).to_be_visible()
    expect(page.locator("link[href$='controls.css']")).not_to_have_js_property("sheet", None)
    tops = set()
    for _ in range(8):
        press(rig, "1" if isinstance(rig.snapshot.screen, Choose) else "r")
        spoken = speech(say_in("en"), rig.snapshot.screen_in(WholeWords))
        expect(page.locator("#speech")).to_have_text(spoken)
        tops.add(page.locator("#players").bounding_box()["y"])
    assert len(tops) == 1
    expect_in_sight(page, "#players button, #history li:first-child, footer")


def test_no_empty_banner_shows_while_the_controls_styles_are_on_their_way(page, box):
    page.route("**/controls.css", lambda route: route.fulfill(content_type="text/css", body=""))
    paired(page, box())
    assert page.locator("#told").bounding_box()["height"] == 0


def test_a_marbles_ways_have_the_numbers_that_the_box_gives_them(page, box):
    rig = box(game_at("12,3,b,b/1,b,b,b/-/- 1", rules=replace(CLASSIC, shortcut=True)).roll(3))
    paired(page, rig)
    expect(page.locator("#offered kbd")).to_have_text(["1", "2", "2"])
    press(rig, "2")
    expect(page.locator("#offered kbd")).to_have_text(["1", "2"])
    for hole, key in {"t15": "", "t6": "1", "c": "2"}.items():
        expect(page.locator(f'.target[data-hole="{hole}"] text')).to_have_text(key)
    press(rig, "2")
    expect_at(page, rig, "c,12,b,b/1,b,b,b/-/- 2")
