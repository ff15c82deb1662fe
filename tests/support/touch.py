"""These helpers use a paired phone's page in Chromium, as a finger would."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.browser import expect_marbles
from tests.support.games import game_at
from wahoo_pi.rules.notation import write_position


def paired(page, rig):
    page.emulate_media(reduced_motion="reduce")
    page.goto(rig.service.paired_link())
    expect(page.locator("#pad")).to_be_visible()
    if page.locator("#title").text_content() == "Coming back":
        page.locator("#go_on").click()
        expect(page.locator("#go_on")).to_have_count(0)
    return page


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle(page, hole):
    box = page.locator(f'#surface [data-hole="{hole}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, hole):
    page.touchscreen.tap(*middle(page, hole))


@contextmanager
def carrying(page, origin, to):
    """Hold a marble over a hole with a finger, which scrolls the page unless the board takes it."""
    touch = page.context.new_cdp_session(page)
    (x, y), (end_x, end_y) = middle(page, origin), middle(page, to)
    for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": x + (end_x - x) * part, "y": y + (end_y - y) * part}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    yield
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def drag(page, origin, to):
    with carrying(page, origin, to):
        pass


def expect_at(page, rig, position):
    """The page shows this position, and the service has it."""
    game = game_at(position, rig.snapshot.game.setup.board, rig.snapshot.game.setup.rules)
    expect(page.locator("#fixing, #offered li")).to_have_count(0)
    expect(page.locator("#pad .main")).to_be_visible()
    assert write_position(game.setup.board, rig.snapshot.game.position) == position
    expect_marbles(page, game, game.position.marbles)


def and_wait(page, action):
    """Does something that sends an action, and waits for the offer that follows it."""
    # Each offer gets a new list, so the mark goes when the next one is drawn.
    page.locator("#offered").evaluate("list => list.classList.add('answered')")
    with page.expect_response("**/page/act") as answer:
        action()
    assert answer.value.ok
    expect(page.locator("#offered.answered")).to_have_count(0)
    expect(page.locator("#pad")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#pad .main, #offered li").first).to_be_visible()
