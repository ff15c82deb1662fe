"""The main journeys also run in WebKit, which every browser on an iPhone is built on."""

import pytest

from tests.support.games import game_at
from tests.support.phones import pairing_code, press
from tests.support.watching import url_of
from tests.support.webkit import webkit

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_rate_limit")]


def test_a_phone_watches_pairs_plays_fixes_and_starts_a_game(box, tmp_path):
    rig = box(start := game_at("12,3,b,b/1,9,b,b/-/- 1").roll(2))
    with webkit(tmp_path) as phone:
        phone.driver.get(url_of(rig.settings))
        phone.expect_marbles(start)
        board = phone.find("#board").rect
        assert board["width"] == pytest.approx(board["height"], abs=1)
        assert 300 < board["width"] < phone.driver.execute_script("return innerWidth")

        phone.press("Play from this phone")
        phone.find("#code").send_keys(pairing_code(rig))
        phone.press("Pair this phone")
        phone.find("#notice", "That phone can play now.")  # The code's screen has a Go on too.
        phone.press("Go on")
        phone.find("#offered li")

        phone.tap("t3")
        phone.expect_marbles(game_at("12,5,b,b/1,9,b,b/-/- 2"))
        phone.press("Roll the die")
        phone.find("#title", "BLUE rolled")
        phone.find("#offered li")
        press(rig, "1")
        phone.find("#history li", "BLUE moved")
        phone.expect_marbles(rig.snapshot.game)
        phone.press("Undo")
        phone.find("#lines", "GREEN start")
        phone.find('.pointed[data-hole="t23"]')
        phone.expect_marbles(game_at("12,5,b,b/1,9,b,b/-/- 2"))

        phone.press("Fix the board")
        phone.drag("t12", "t30")
        phone.expect_marbles(game_at("30,5,b,b/1,9,b,b/-/- 2"))
        phone.tap("t5")
        phone.tap("t15")
        phone.expect_marbles(fixed := game_at("30,15,b,b/9,b,b,b/-/- 2"))
        phone.press("Send the fix")
        phone.find("#pad button")
        assert rig.snapshot.game.position == fixed.position
        phone.expect_marbles(fixed)

        phone.press("New game")
        phone.find("#seat-0-name").send_keys("Ana Carolina Vasconcelos")
        phone.choose("#seat-3-player", "nobody")
        phone.press("Start the game")
        phone.find("#players b", "Ana Carolina Vasconcelos")
        phone.expect_marbles(game_at("b,b,b,b/b,b,b,b/b,b,b,b/- 1"))
