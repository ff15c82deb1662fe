"""Whole games by players who see only the panel's pixels, and keep their own wood."""

from random import Random

import pytest

from tests.support.family import settings_with
from tests.support.games import new_setup
from tests.support.readers import MapReader, Puzzled, WordReader
from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui import maps
from wahoo_pi.ui.play import choices
from wahoo_pi.words import narration

READERS = {PanelStyle.MAP: MapReader, PanelStyle.LARGE: WordReader}


def play(style, language, board=STANDARD, rules=CLASSIC, seed=0, forgets=0, bot=None):
    """A game in which the wood is held against the device after every roll.

    Two colors play, or two pairs, and the seed moves them round the board.
    """
    playing = {seed % board.seats, (seed + 1) % board.seats}
    if rules.partners:
        playing |= {board.opposite(seat) for seat in playing}
    bots = tuple(bot if seat == max(playing) else None for seat in range(board.seats))
    game = Game.start(new_setup(board, rules, sorted(playing))._replace(bots=bots))
    settings = settings_with({"tumble": 0, "style": style}, language=language)
    with Rig(settings, seed=seed) as rig:
        rig.store.begin(game.fix(*game.position))
        rig.restart()
        reader = READERS[style](
            rig.pixels, rig.press, board, playing, language, Random(seed), forgets
        )
        reader.wood = {seat: list(game.position.marbles[seat]) for seat in playing}
        while not reader.has_finished:
            reader.take_a_roll()
            state = rig.snapshot.game.state
            for seat, places in reader.wood.items():
                assert sorted(places) == sorted(state.position.marbles[seat])
            assert reader.has_finished == state.over
    return reader


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize(
    ("style", "language"),
    [(PanelStyle.MAP, "en"), (PanelStyle.LARGE, "en"), (PanelStyle.LARGE, "pt-BR")],
    ids=["map-en", "large-en", "large-pt"],
)
def test_the_wood_agrees_with_the_device_to_the_end(style, language, board, preset):
    seed = list(BOARDS).index(board) * len(PRESETS) + list(PRESETS).index(preset)
    play(style, language, BOARDS[board], PRESETS[preset], seed)


@pytest.mark.slow
@pytest.mark.parametrize("board", BOARDS)
def test_so_it_does_where_long_colors_are_abbreviated(board):
    play(PanelStyle.MAP, "pt-BR", BOARDS[board], PRESETS["aggravation"], BOARDS[board].seats - 1)


@pytest.mark.slow
@pytest.mark.parametrize("style", READERS)
@pytest.mark.parametrize(
    ("language", "board", "bot"),
    [("en", "standard", None), ("pt-BR", "standard", "greedy"), ("en", "six", "greedy")],
)
def test_so_it_does_when_people_move_first_and_forget_the_key(style, language, board, bot):
    assert play(style, language, BOARDS[board], forgets=0.3, bot=bot).forgotten >= 5


class TestAScreenThatLies:
    def test_a_path_one_hole_short(self, monkeypatch):
        honest = maps.trail_of

        def short(*move):
            trail = honest(*move)
            return trail._replace(places=trail.places[:-1]) if trail.places[3:] else trail

        monkeypatch.setattr(maps, "trail_of", short)
        with pytest.raises(Puzzled, match="the place in"):
            play(PanelStyle.MAP, "en")

    def test_a_path_that_starts_late(self, monkeypatch):
        honest = maps.trail_of

        def late(*move):
            trail = honest(*move)
            return trail._replace(places=trail.places[2:]) if trail.places[4:] else trail

        monkeypatch.setattr(maps, "trail_of", late)
        with pytest.raises(Puzzled, match="marbles with a path"):
            play(PanelStyle.MAP, "en")

    def test_words_one_hole_short(self, monkeypatch):
        honest = narration.brief_place
        monkeypatch.setattr(
            narration, "brief_place", lambda words, seat, at: honest(words, seat, at - (at > 0))
        )
        with pytest.raises(AssertionError, match="=="):
            play(PanelStyle.LARGE, "en")

    @pytest.mark.parametrize("style", READERS)
    def test_two_keys_swapped(self, monkeypatch, style):
        honest = choices.question

        def swapped(words, game):
            screen = honest(words, game)
            first, second, *others = screen.candidates
            swap = {first.keys[0]: second.keys[0], second.keys[0]: first.keys[0]}
            dots = tuple(dot._replace(key=swap.get(dot.key, dot.key)) for dot in screen.map.dots)
            rows = first._replace(place=second.place), second._replace(place=first.place), *others
            return screen._replace(map=screen.map._replace(dots=dots), candidates=rows)

        monkeypatch.setattr(choices, "question", swapped)
        with pytest.raises(Puzzled, match="the marble that moves"):
            play(style, "en")
