"""Mends a marble on the Board screen, as a person would who reads the labels."""

from itertools import product

from wahoo_pi.rules.board import BASE, CENTER
from wahoo_pi.ui.repair.board import STEPS
from wahoo_pi.words.language import say_in
from wahoo_pi.words.vocabulary import Words

NEAR = 7
"""A marble that is no further out than this is walked all the way."""


def mend(family, seat, origin, to):
    """Tells the box, from wherever play stands, that one marble is really in another hole."""
    game = family.game
    family.press("m2").pick_said(_words(family).color(seat))
    key = game.referee.ranked(game.position.marbles, seat).index(origin) + 1
    return say_where(family.press(str(key)), seat, origin, to)


def say_where(family, seat, at, to):
    """Takes the marble that has been picked to its hole, and puts it down."""
    words = _words(family)
    board, say = words.board, words.say
    if to == CENTER or (to == BASE and at not in (0, 4)):
        return family.press("r").pick("in base" if to == BASE else "in the center")
    if at == CENTER or abs(to - at) > NEAR:
        marks = {say("near home..."): board.home[0]}
        for arm in range(board.seats):
            marks[say("near {color}...", color=words.color(arm))] = board.place(
                seat, arm * board.step
            )
        label = min(marks, key=lambda label: abs(marks[label] - to))
        family.press("r").pick_said(label)
        at = marks[label]
    return family.press(_keys_of_a_walk(board, at, to) + "r")


def _keys_of_a_walk(board, at, to):
    for length in range(7):
        for keys in product(range(len(STEPS)), repeat=length):
            place = at
            for key in keys:
                place = min(max(place + STEPS[key], BASE), board.home[-1])
            if place == to:
                return "".join(str(key + 1) for key in keys)
    raise AssertionError(f"{to} is too far from {at}")


def _words(family):
    return Words.of(say_in(family.rig.snapshot.language), family.game.setup)
