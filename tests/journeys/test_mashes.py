"""Nothing is final: after ten keys at random, the buttons lead back to the game as it was."""

import random

import pytest

from tests.support import menus
from tests.support.games import new_setup
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.screens import Card, Menu, Spot
from wahoo_pi.ui.play import rolling

TABLES = {
    "people": new_setup(rules=PRESETS["shortcut"]),
    "robots": new_setup(bots=(None, "random", "greedy", "random")),
    "teams": new_setup(rules=PRESETS["partners"]),
    "own die": new_setup(playing=(0, 2), own_die=True),
}
MASHES = 16


def moments(setup, rng):
    """One game at each moment after its first moves, up to the win."""
    game = Game.start(setup)
    while not game.state.over:
        if game.state.roll:
            game = game.choose(rng.choice(game.moves))
        else:
            game = rolling.with_roll(game, rng.randint(1, 6))
        if len(game.log) > 40:
            yield game


def steps(game):
    return [*game.steps_back()][::-1]


def events(game):
    return [step.event for step in steps(game)]


def open_the_menu(family):
    while family.rig.snapshot.chosen.locked:
        family.press(family.screen.prompt.button[0].lower())  # the key that the screen asks for
    family.press(menus.keys_to_main_menu(lambda: family.screen, family.rig.snapshot.language))


def undo(family):
    open_the_menu(family)
    if family.game is None:
        family.pick("Games...", "Unfinished games").press("1")
    elif isinstance(family.pick("Undo").screen, Menu):
        family.press("2")  # yes


def play_again(family, step):
    """Undone faces come back, so the same roll and the same key give the same step."""
    game, face = family.game, step.face_rolled
    if face and game.setup.own_die:
        family.press(str(face) if face < 5 else f"r{face - 4}")
    elif face or game.bot_to_play:
        family.press("r")
    else:
        move = step.event.move
        if move not in family.screen.ways:
            ranked = game.referee.ranked(game.position.marbles, move.seat)
            family.press(str(ranked.index(move.origin) + 1))
        if family.game.state == step.before:
            family.press(str(family.screen.ways.index(move) + 1))


def find_the_way_back(family, wanted):
    goal = events(wanted)

    def is_on_the_way(game):
        begun = game and not game.abandoned and events(game)
        return begun and len(game.log) >= len(wanted.log) and begun == goal[: len(begun)]

    for _ in range(20):
        if is_on_the_way(family.game):
            break
        undo(family)
    open_the_menu(family)
    family.press("m")
    while isinstance(family.screen, Spot | Card):  # the marbles to put back
        family.press("1")
    for at, step in enumerate(steps(wanted)[(done := len(events(family.game))) :], done):
        if len(events(family.game)) == at:  # a robot's choice comes with its roll
            play_again(family, step)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_the_game_as_it_was_can_be_reached_after_any_mash(sit, table):
    rng = random.Random(table)
    *earlier, won = moments(TABLES[table], rng)
    changed = 0
    for game in (*rng.sample(earlier, MASHES), won, won, *earlier[-2:]):
        mash = "".join(rng.choices("mr1234", (3, 3, 2, 2, 2, 2), k=10))
        family = sit(game=game, seed=rng.randrange(1000)).press(mash)
        changed += family.game != game
        find_the_way_back(family, game)
        assert events(family.game) == events(game), mash
        assert (family.game.state, family.game.last.bots) == (game.state, game.last.bots), mash
        family.rig.close()
    assert changed > MASHES / 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moment", "mash"),
    [(-1, "r" * 10), (-2, "r1rrrrrrrr"), (0, "m4r1r12rrm"), (0, "m4r11rrrrr"), (0, "m1m1m1rr1r")],
    ids=["a rematch", "a win and a rematch", "ended", "a new game", "undone and played otherwise"],
)
def test_the_way_back_from_the_worst_mashes(sit, moment, mash):
    game = [*moments(TABLES["people"], random.Random(1))][moment]
    family = sit(game=game).press(mash)
    assert family.game != game
    find_the_way_back(family, game)
    assert (events(family.game), family.game.state) == (events(game), game.state)
