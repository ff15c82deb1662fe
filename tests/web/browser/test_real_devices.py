"""The page meets old browsers, screens that lock themselves, and upgrades of the box."""

import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, expect_shown
from tests.support.games import game_at
from tests.support.phones import pairing_code
from tests.support.touch import drag, expect_at, named
from tests.support.watching import serving, snapshot_of, url_of, web_settings
from wahoo_pi.screens import Card
from wahoo_pi.web import site
from wahoo_pi.web.server import WebView

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_rate_limit")]

TWO_OUT = "12,3,b,b/1,b,b,b/-/- 1"
AS_SAFARI_15 = """
  for (const name of ["BroadcastChannel", "structuredClone"]) delete window[name];
  for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
  delete AbortSignal.timeout;
  delete Array.prototype.at;
  delete Array.prototype.findLast;
"""


def test_it_pairs_and_fixes_without_what_safari_15_lacks(page, box):
    rig = box(game_at(TWO_OUT))
    page.add_init_script(AS_SAFARI_15)
    page.goto(url_of(rig.settings))
    named(page, "Play from this phone").tap()
    page.keyboard.press("Escape")
    expect(named(page, "Play from this phone")).to_be_focused()
    page.keyboard.press("Enter")
    page.keyboard.type(f"{pairing_code(rig)}\n")
    named(page, "Fix the board").tap()
    drag(page, "t12", "t30")
    named(page, "Send the fix").tap()
    expect_at(page, rig, "30,3,b,b/1,b,b,b/-/- 1")
    expect(page.locator("#too-old")).to_be_hidden()


def test_an_older_browser_is_told_so_in_the_boxs_language(browser):
    with (
        serving(snapshot_of(language="pt-BR")) as view,
        closing(browser.new_context(**PHONE)) as context,
    ):
        old_styles, old_syntax = context.new_page(), context.new_page()
        old_styles.add_init_script("CSS.supports = () => false")
        unreadable = {"body": "syntax of the future", "content_type": "text/javascript"}
        old_syntax.route("**/marbles.js", lambda route: route.fulfill(**unreadable))
        for page in old_styles, old_syntax:
            page.goto(view.url())
            expect(page.get_by_text("antigo demais")).to_be_visible()
            expect(page.locator("#board")).to_be_hidden()


@pytest.mark.parametrize("script", ["marbles.js", "controls.js"])
def test_a_script_that_is_lost_on_the_way_is_fetched_again(page, box, script):
    rig = box(game_at(TWO_OUT))
    page.route(f"**/{script}", lambda route: route.abort(), times=1)
    page.goto(url_of(rig.settings))
    expect(named(page, "Play from this phone")).to_be_visible()


def test_a_video_keeps_the_screen_lit_only_during_a_game(page):
    video = page.locator("#awake")
    page.clock.install()
    with serving(snapshot_of()) as view:
        page.goto(view.url())
        expect(page.locator("#title")).to_have_text("Hello")
        expect(video).to_have_js_property("paused", True)
        view.publish(snapshot_of(game_at(TWO_OUT)))
        expect(video).to_have_js_property("paused", False)
        expect(video).to_have_js_property("videoWidth", 64)
        expect(video).to_be_in_viewport(ratio=0.9)
        for paused in True, False:
            page.get_by_role("switch", name="Keep the screen on").tap()
            expect(video).to_have_js_property("paused", paused)
        page.clock.fast_forward("21:00")
        expect(video).to_have_js_property("paused", True)


def test_an_open_page_reloads_after_an_upgrade_but_not_after_a_restart(page, tmp_path, monkeypatch):
    settings, loads = web_settings(), []
    monkeypatch.setattr(site, "STATIC", shutil.copytree(site.STATIC, tmp_path / "static"))
    page.on("load", loads.append)
    for title, loads_so_far in ("First", 1), ("Restarted", 1), ("Upgraded", 2):
        if title == "Upgraded":
            with (site.STATIC / "main.js").open("a") as script:
                script.write('document.title = "New code";')
        with closing(WebView(settings.web.listen, settings)) as view:
            view.publish(snapshot := snapshot_of(game_at(TWO_OUT), Card(title, ())))
            view.start()
            if not loads:
                page.goto(view.url())
            expect_shown(page, snapshot)
            assert len(loads) == loads_so_far
    expect(page).to_have_title("New code")
