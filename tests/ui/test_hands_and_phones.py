"""The buttons and two phones share one game, at the rhythms of real hands."""

import heapq
from collections import Counter
from itertools import count
from random import Random

import pytest

from tests.support.games import game_at
from tests.support.tapping import Box, buttons_of
from wahoo_pi.screens import Winner
from wahoo_pi.ui.signals import Denial
from wahoo_pi.web.control import actions

MIDDLE = "30,12,3,b/20,1,b,b/9,7,b,b/40,2,b,b 1"
AIMING = {"buttons": 0.1, "phone": 0.4}
"""A hand acts on what was in sight this many seconds before."""
DOUBLE_TAP = {"buttons": (0.06, 0.2), "phone": (0.12, 0.45)}
LAG = (0.04, 0.15)
"""A page shows a change this long after the box made it."""


def at_play(game, **settings):
    box = Box(game, **settings).past_coming_back()
    box.saved.clear()
    return box


def in_sight(box, at):
    """Return the snapshot that was the newest at that time, and since when its offer had stood."""
    past = [(made, snapshot) for made, snapshot in box.snapshots[-60:] if made <= at]
    newest = past[-1][1]
    return newest, min(made for made, each in past if each.version == newest.version)


def tap(box, phone, lag, place):
    """Tap whichever button is drawn in that place now. Return what came of it."""
    drawn, since = in_sight(box, box.now - lag)
    buttons = buttons_of(actions.offer(drawn, ""))
    if place >= len(buttons):
        return "no button"
    return box.send(buttons[place], drawn.version, phone, box.now - lag - since) or "done"


class Hand:
    """One player's single or double tap, aimed at the game that they saw."""

    def __init__(self, box, rng, who):
        self.who, self.lag, self.results = who, rng.uniform(*LAG), []
        self.kind = "buttons" if who == "buttons" else "phone"
        lag = self.lag if self.kind == "phone" else 0
        self.saw = in_sight(box, box.now - lag - AIMING[self.kind])[0]
        self.place = rng.randrange(max(1, len(buttons_of(actions.offer(self.saw, "")))))
        if rng.random() < 0.8:
            self.place = 0
        game = self.saw.game
        keys = [each.keys[0] for each in game.options if each.moves] if game.state.roll else []
        self.key = str(rng.choice(keys)) if keys else "2" if game.setup.own_die else "r"

    def act(self, box):
        before, version = box.ui.game, box.ui.version
        if self.kind == "phone":
            result = tap(box, self.who, self.lag, self.place)
        else:
            result = "done" if box.push(self.key).ui.version != version else "nothing"
        if box.ui.game is not before:
            assert result == "done" and before is self.saw.game, "it played an unseen turn"
        self.results.append(result)
        assert self.results.count("done") <= 1, "one intention was carried out twice"


@pytest.mark.parametrize("own_die", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_each_intended_action_happens_once_or_not_at_all(seed, own_die):
    rng, box = Random(seed), at_play(game_at(MIDDLE, own_die=own_die), seed=seed)
    order, hands = count(), []
    due = [(box.now + rng.random(), next(order), who) for who in ("buttons", "Ana", "Ben")]
    heapq.heapify(due)
    while len(hands) < 150:
        at, _, hand = heapq.heappop(due)
        box.wait(at - box.now)
        if isinstance(hand, str):
            heapq.heappush(due, (at + rng.uniform(1.2, 6), next(order), hand))
            hands.append(hand := Hand(box, rng, hand))
            if rng.random() < 0.4:
                heapq.heappush(due, (at + rng.uniform(*DOUBLE_TAP[hand.kind]), next(order), hand))
        hand.act(box)
    firsts = Counter(hand.results[0] for hand in hands if hand.kind == "phone")
    assert firsts["done"] > firsts.total() / 2
    assert firsts[Denial.TOO_SOON] and any(Denial.REPEAT in hand.results for hand in hands)


@pytest.mark.parametrize("gap", [0.12, 0.3, 0.45, 0.7])
def test_a_second_tap_on_roll_does_not_roll_for_the_next_player(gap):
    box = at_play(game_at("12,b,b,b/1,b,b,b/-/- 1"))
    assert tap(box, "Ana", 0, 0) == "done"
    assert tap(box.wait(gap), "Ana", 0, 0) != "done"
    assert len(box.saved) == 1


@pytest.mark.parametrize("gap", [0.45, 0.7, 1.0, 3.0])
def test_a_tap_after_the_winning_roll_shows_the_win_at_most(gap):
    box = at_play(game_at("h4,h3,h2,54/b,b,b,b/-/- 1").roll(1).undo(1))
    tap(box, "Ana", 0, 0)
    result = tap(box.wait(gap), "Ana", 0, 0)
    assert box.ui.game.state.over
    assert isinstance(box.snapshot.screen, Winner) == (result == "done") == (gap >= 1)


def test_a_phone_takes_back_a_rematch():
    won = game_at("h4,h3,h2,54/b,b,b,b/-/- 1").roll(1)
    box = at_play(won, put_aside=won).press("r")
    assert box.send({"do": "rematch"}) is None
    while not box.wait(2).send({"do": "go_on"}):
        pass
    (answer,) = box.wait(2).offer["undo"]["answers"]
    assert box.send(answer["action"]) is None and box.ui.game is won
