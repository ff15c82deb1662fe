"""The fullest screens that play can reach: every long part at once, with the widest names."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from tests.support.family import Family, menu, settings_with
from tests.support.games import game_at, new_setup
from tests.support.positions import scattered
from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.render.frames import flaws
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import PRESETS, Rules
from wahoo_pi.rules.moves import Refusal
from wahoo_pi.screens import Frame, Menu, MenuLine, Prompt, Tumble
from wahoo_pi.ui.play import choices, results
from wahoo_pi.words.language import languages, say_in
from wahoo_pi.words.vocabulary import Words

NAMES = {
    "usual": (("red", "blue", "yellow", "green"), ("Maria da Conceição", "Maria da Graça") * 2),
    "partner red": (("yellow", "blue", "red", "orange"), ("",) * 4),
    "wide": (tuple(f"{c}o" * 9 for c in "dgqb"), tuple(f"{c}O" * 9 for c in "DGQB")),
    "widest": (tuple(c * 24 for c in "wmqo"), tuple(c * 24 for c in "WMQO")),
}
TEAMS = replace(PRESETS["partners"], enter_on=(1,), three_sixes="send_back")
LOOKING_BACK = ["1234", menu("Last moves"), "rm", menu("Why?"), "r" * 8, menu("Undo"), "rm1r"]


def helping_and_bumping(to):
    """Seat 1 can only move its partner, onto a marble of seat 2."""
    hole = STANDARD.seen_by(1, 2, to)
    return f"b,b,b,b/{'b' if hole is None else hole},b,b,b/{to - 2},b,b,b/b,b,b,b 1"


def play(position, faces, steps, language, names, rules=TEAMS, style=PanelStyle.MAP):
    colors, players = NAMES[names]
    game = game_at(position, STANDARD, rules, colors=colors, names=players)
    family = Family(settings_with({"tumble": 0, "style": style}, language=language), game, faces)
    with family.rig:
        family.follow(*steps)  # which checks that each screen is whole
    assert [flaw for frame in family.seen for flaw in flaws(frame._replace(large=True))] == []
    return family


@pytest.mark.parametrize("names", NAMES)
@pytest.mark.parametrize("language", languages())
class TestEverythingAtOnce:
    @pytest.mark.parametrize("to", [12, 26, 40, 54])
    def test_a_partners_bump_before_a_start(self, language, names, to):
        family = play(helping_and_bumping(to), [2, 3], ["rr1r", *LOOKING_BACK], language, names)
        assert any(getattr(frame.screen, "alert", "") for frame in family.seen)

    @pytest.mark.parametrize("origin", [12, 26, 40, 53])
    def test_a_forced_move_undone_after_a_choice(self, language, names, origin):
        position = f"{origin},b,b,b/b,b,b,b/b,b,b,b/23,22,b,b 4"
        family = play(position, [2, 2], ["r1rm1", menu("Board"), "1r"], language, names)
        assert any(len(getattr(frame.screen, "prompts", ())) == 2 for frame in family.seen)

    def test_a_third_six_that_sends_a_partner_back(self, language, names):
        position = "h4,h3,h2,h1/b,b,b,b/14,b,b,b/b,b,b,b 1"
        family = play(position, [6, 6, 6], ["rrr", *LOOKING_BACK], language, names)
        assert any(getattr(frame.screen, "alert", "") for frame in family.seen)

    def test_a_six_with_no_move(self, language, names):
        rules = replace(PRESETS["common"], roll_again_when_stuck=False, enter_on=(1, 2, 3, 4, 5))
        family = play(
            "c,b,b,b/-/b,b,b,b/- 1", [6, 6], ["rr", *LOOKING_BACK], language, names, rules
        )
        assert any(len(getattr(frame.screen, "lines", ())) == 3 for frame in family.seen)

    def test_the_board_in_large_with_every_marble_before_a_start(self, language, names):
        position = "54,40,26,12/b,b,b,b/b,b,b,b/b,b,b,b 1"
        play(position, [], [menu("Board"), "11m2m3m4mr"], language, names, style=PanelStyle.LARGE)

    @pytest.mark.parametrize("arm", ["r1", "r2", "r3", "4"])
    def test_the_holes_near_each_start(self, language, names, arm):
        steps = [menu("Board"), "11r", arm, "1222444r"]
        play("12,b,b,b/b,b,b,b/b,b,b,b/b,b,b,b 1", [], steps, language, names)


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("board", [STANDARD, BOARDS["six"], Board("custom", 5, 8, 2, 38)])
def test_a_result_always_has_room_for_the_familys_die(board, language):
    game = Game.start(new_setup(board, PRESETS["aggravation"])._replace(own_die=True))
    words, rng = Words.of(say_in(language), game.setup), Random(1)
    while not game.state.over:
        game = game.roll(rng.randint(1, 6))
        if game.state.roll:
            game = game.choose(rng.choice(game.moves))
        screen = results.latest(words, game)
        assert flaws(Frame(screen)) == []


@pytest.mark.parametrize("language", languages())
def test_a_robot_that_helps_and_bumps_before_another_robot(language):
    game = game_at(helping_and_bumping(40), STANDARD, TEAMS, bots=("greedy",) * 4).roll(2)
    game = game.choose(game.moves[0])
    screen = results.latest(Words.of(say_in(language), game.setup), game)
    assert screen.alert
    assert flaws(Frame(screen)) == flaws(Frame(screen, large=True)) == []


def test_a_long_question_beside_the_way_back():
    lines = (MenuLine("Não, voltar"), MenuLine("Sim, as 11"))
    assert flaws(Frame(Menu("Voltar 11 jogadas?", lines, Prompt("MENU", "volta")))) == []


@pytest.mark.parametrize("language", languages())
def test_an_undo_of_a_change_of_player_and_of_the_turn(language):
    game = game_at("b,b,b,b/b,b,b,b/b,b,b,b/b,b,b,b 2", bots=(None, None, None, "random"))
    game = game.take_seat(3).roll(2).undo(2)
    family = Family(settings_with(language=language), game)
    with family.rig:
        first = family.pull_the_plug().press("3").screen
        second = family.press("1").screen
    assert [len(card.lines) for card in (first, second)] == [2, 3]  # each with the key for redo


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("own_die", [False, True])
@pytest.mark.parametrize("bot", [None, "greedy"])
def test_every_reason_for_no_move_fits_beside_a_lost_extra_roll(language, own_die, bot):
    say, faces = say_in(language), (1, 2, 3, 4, 6)
    game = game_at("b,b,b,b/b,b,b,b/b,b,b,b/b,b,b,b 1", own_die=own_die, bots=(bot,) * 4).roll(2)
    words = Words(say, STANDARD, Rules(enter_on=faces, center_exit_on=faces))
    for refusal, large, unsaved in product(Refusal, (False, True), (False, True)):
        lines = (say("no move"), words.refusal(refusal), say("so no extra roll"))
        screen = results.latest(words, game)._replace(lines=lines)
        for shown in (screen, Tumble(screen.who, 0, screen.map, over=screen)):
            assert flaws(Frame(shown, large=large, unsaved=unsaved)) == []


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("board", [STANDARD, BOARDS["six"]], ids=["four", "six"])
def test_every_question_about_a_roll_fits_wherever_the_marbles_stand(board, language):
    rng = Random(1)
    for _ in range(100):
        setup = new_setup(board, rng.choice(list(PRESETS.values())))
        game = Game.start(setup).fix(*scattered(setup, rng)).roll(rng.randint(1, 6))
        words = Words.of(say_in(language), setup)
        screens = [choices.which_was_moved(words, game)] if game.state.roll else []
        for marble in game.options:
            if not marble.moves:
                screens.append(choices.about_key(words, game, marble.keys[0]))
            elif marble.moves[1:]:
                screens.append(choices.which_way(words, game, marble.moves, 0, moved=True))
        for screen, large in product(screens, (False, True)):
            assert flaws(Frame(screen, large=large)) == [], screen
