"""Chromium under Playwright, the service for it to talk to, and checks of what it shows."""

import threading
import time
from contextlib import closing, contextmanager
from random import Random

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.player import next_key
from tests.support.watching import TIMEOUT
from wahoo_pi.sim.rig import LiveRig
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui.as_words import speech
from wahoo_pi.web import holes
from wahoo_pi.words.language import say_in

PHONE = {"viewport": {"width": 390, "height": 720}, "is_mobile": True, "has_touch": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
NARROW_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
TELEVISION = {"viewport": {"width": 1920, "height": 1080}}

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]

_REFUSED = tuple(
    f"Failed to load resource: the server responded with a status of {status}"
    for status in (400, 401, 403, 409, 413, 422)
)

expect.set_options(timeout=TIMEOUT * 1000)

# For each seat, the holes over which its marbles are really painted.
WHERE_THEY_LIE = """seats => {
  const middle = (part) => {
    const box = part.querySelector(".ball, circle:last-child").getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const holes = [...document.querySelectorAll("#surface [data-hole]")];
  const under = ([x, y]) => holes.find((hole) => {
    const [holeX, holeY] = middle(hole);
    return Math.hypot(holeX - x, holeY - y) < 2;
  })?.dataset.hole;
  for (const animation of document.getAnimations()) animation.finish();
  return Array.from({ length: seats }, (_, seat) =>
    [...document.querySelectorAll(`.marble[data-seat="${seat}"]`)].map(middle).map(under).sort());
}"""


@contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_page(browser, device):
    """A script error, a breach of the security policy or a request elsewhere fails the test."""
    faults = []
    with closing(browser.new_context(**device)) as context:
        context.set_default_timeout(TIMEOUT * 1000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: _is_handled(line) or faults.append(line.text))
        page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield page
    assert not faults


def _is_handled(line):
    """Chromium logs a device that has gone, and a refused action, though the page tells of both."""
    return "net::ERR_" in line.text or line.text.startswith(_REFUSED)


class Device(LiveRig):
    """A press waits until its answer is on the panel."""

    def __init__(self, settings, state_dir):
        self.changed = threading.Condition()
        super().__init__(settings, state_dir, seed=2, on_change=self._notify)

    def _notify(self):
        with self.changed:
            self.changed.notify_all()

    def press(self, key):
        before = self._what_it_shows()
        with self.changed:
            assert self.changed.wait_for(self._settled, TIMEOUT)
            self.tap(key)
            assert self.changed.wait_for(
                lambda: self._what_it_shows() != before and self._settled(), TIMEOUT
            )

    def _what_it_shows(self):
        # The rest of a snapshot can change with no press.
        snapshot = self.snapshot
        return snapshot.screen, snapshot.game and len(snapshot.game.log)

    def _settled(self):
        # The snapshot changes before the roll is saved, and the panel's frame only after.
        return self.snapshot.screen == self.frame.screen and self.hardware.panel.is_up_to_date

    def play_on(self):
        screen, game = self.snapshot.screen, self.snapshot.game
        self.press(next_key(screen, game, Random(len(game.log) if game else 0)))


def save(game, state_dir):
    with closing(open_store(state_dir)) as store:
        store.begin(game)


def expect_shown(page, snapshot):
    expect(page.locator("#speech")).to_have_text(speech(say_in(snapshot.language), snapshot.screen))
    expect_marbles(page, snapshot.game, snapshot.game.position.marbles)


def expect_marbles(page, game, marbles):
    """It waits, as the answer to an action comes before the scene that shows it."""
    wanted = [sorted(own) for own in holes.occupied(game.referee, marbles)]
    give_up = time.monotonic() + TIMEOUT
    while (lying := page.evaluate(WHERE_THEY_LIE, len(wanted))) != wanted:
        assert time.monotonic() < give_up, f"the marbles lie at {lying}, not {wanted}"


def expect_in_sight(page, selector):
    """Each of these is on the screen whole, with no scrolling."""
    parts = page.locator(selector).all()
    assert parts
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)


def expect_accessible(page):
    found = Axe().run(page).response["violations"]
    grave = [each for each in found if each["impact"] in ("serious", "critical")]
    assert not [(each["id"], [node["html"] for node in each["nodes"]]) for each in grave]
