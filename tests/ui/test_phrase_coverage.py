"""The tour puts every phrase of the panel on a screen, so that its checks of fit miss none.

A phrase belongs on the panel unless this file says otherwise, wherever its code stands.
"""

from collections import defaultdict
from pathlib import Path

import pytest

import wahoo_pi
from tests.support.phrases import phrases_by_file
from tests.support.tour import FLOWS, flow, keys_of, visit
from wahoo_pi import sim, web
from wahoo_pi.bots import advice
from wahoo_pi.config.preferences import DEVICE_SETTINGS
from wahoo_pi.service import fault_screen
from wahoo_pi.ui import as_words, machine, speech
from wahoo_pi.ui.signals import Denial
from wahoo_pi.words import die_fairness, spoken
from wahoo_pi.words.language import Say, say_in

NOT_FOR_THE_PANEL = (web, sim, spoken, speech, as_words)
FITTED_ONE_BY_ONE = (advice, die_fairness, fault_screen)
"""test_every_screen.py draws each phrase of these, and each value of a device setting."""
ONLY_ON_THE_PAGE = {"You: {color}"}
"""The kiosk names a visitor's color only where colors can be seen. test_kiosk.py checks it."""
TOLD_IN_THE_HISTORY = {
    "A person took over {color}",
    "A robot took over {color}",
    "Play went on for the next place",
    "The marbles were put in place",
    "The table made a house call",
    "The turn went to {who}",
    "into the center",
    "out to start",
    "{one} and {other}",
    "{who} brought a marble out",
    "{who} had no move",
    "{who} joined the game",
    "{who} left the game",
    "{who} moved a {color} marble {to_place}",
    "{who} moved into the center",
    "{who} moved {to_place}",
    "{who} passed",
    "{who} rolled a third 6 and lost the turn",
    "{who} rolled a {face}",
    "{who} rolled {one} and {other}",
    "{who} rolled to see who starts",
    "{who} took over {color}",
}


def phrases_for_the_tour():
    elsewhere = [
        Path(getattr(module, "__path__", [module.__file__])[0])
        for module in NOT_FOR_THE_PANEL + FITTED_ONE_BY_ONE
    ]
    phrases = {
        phrase
        for file, found in phrases_by_file(Path(wahoo_pi.__file__).parent).items()
        if not any(map(file.is_relative_to, elsewhere))
        for phrase in found
    }
    for setting in DEVICE_SETTINGS.values():
        phrases -= {setting.in_words(say_in("en"), value) for value in setting.values()}
    return phrases - TOLD_IN_THE_HISTORY - ONLY_ON_THE_PAGE - {denial.phrase for denial in Denial}


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from texts_in(part)


def watch(monkeypatch):
    """Returns two growing collections: the wordings of each phrase, and the frames put up."""
    wordings, frames, translate = defaultdict(set), set(), Say.__call__

    def listening(say, phrase, /, **blanks):
        wordings[phrase].add(wording := translate(say, phrase, **blanks))
        return wording

    def watching(function):
        def watched(*arguments):
            frames.add((update := function(*arguments)).frame)
            return update

        return watched

    monkeypatch.setattr(Say, "__call__", listening)
    monkeypatch.setattr(machine, "begin", watching(machine.begin))
    monkeypatch.setattr(machine, "step", watching(machine.step))
    return wordings, frames


@pytest.mark.slow
def test_the_tour_shows_every_phrase_of_the_panel(monkeypatch):
    tours = [flow(name) for name in FLOWS]
    scenes = [scene for tour in tours for scene in tour.GALLERY + tour.BYWAYS]
    for scene in scenes:
        keys_of(scene)  # The search for a menu line passes screens that the scene does not show.
    wordings, frames = watch(monkeypatch)
    for scene in scenes:
        visit(scene)
    for tour in tours:
        for play in getattr(tour, "UNSCRIPTED", ()):
            play("en", ())

    on_screen = "\n".join({text for frame in frames for text in texts_in(frame)}).casefold()

    def is_on_screen(wording):
        return all(row in on_screen for row in wording.casefold().splitlines())

    missing = sorted(
        phrase for phrase in phrases_for_the_tour() if not any(map(is_on_screen, wordings[phrase]))
    )
    assert not missing, f"no scene in tests/support/tour/ shows {missing}"
