from collections import Counter

from hypothesis import given, settings

from tests.support.games import boards, game_at, random_game, setups
from wahoo_pi.drawing.board_cells import (
    LARGE,
    MARKS,
    MEDIUM,
    SLIM,
    Cell,
    counted,
    in_play,
    plain,
    shaped,
    unrolled,
)
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.words import colors

HUES = colors.hues(colors.for_seats((), 6))


def holes_of(game):
    board = game.setup.board
    return in_play(layout(board), HUES[: board.seats], game)


def shown(rows):
    return Counter("".join(map(plain, rows)).replace(" ", ""))


def test_marbles_stand_in_their_holes_with_keys_on_those_of_the_mover():
    game = game_at("h4,12,3,b/1,b,b,b/-/c,h1,b,b 1", rules=PRESETS["shortcut"])
    assert [plain(row) for row in shaped(holes_of(game), SLIM)] == [
        "     ••••○",
        "     • • •",
        "  •◆ • • • ••",
        "  ◆◆ • • • ••",
        "     • • •",
        "○◆••••   ••••••",
        "•             •",
        "2••••  ●  •••●•",
        "•             •",
        "••••••   •••••○",
        "     • 1 •",
        "  •4 3 • • ●●",
        "  •• • • • ••",
        "     • • •",
        "     ○••••",
    ]


def test_the_keys_go_to_the_partner_who_is_being_helped():
    game = game_at("b,b,b,b/b,b,b,b/9,2,b,b/b,b,b,b 1", rules=PRESETS["partners"]).roll(3)
    holes, at = holes_of(game), layout(game.setup.board)
    assert [holes[at.point(2, place)].text for place in (9, 2)] == ["1", "2"]
    assert {holes[point].text for point in at.base(0)} == {MARKS[0]}


@given(setups())
@settings(max_examples=40)
def test_every_drawing_shows_every_hole_and_marble(setup):
    game = random_game(setup, events=60)
    holes, labels = holes_of(game), [[Cell()]] * setup.board.seats
    marbles = [cell for cell in holes.values() if cell.paint in HUES]
    assert len(marbles) == len(setup.playing) * setup.board.marbles
    everything = Counter(cell.text for cell in holes.values())
    assert shown(shaped(holes, LARGE)) == everything
    for scale in (MEDIUM, SLIM):
        assert shown(unrolled(layout(setup.board), holes, labels, scale)) == everything
        assert (rows := shaped(holes, scale)) is None or shown(rows) == everything


@given(boards())
@settings(max_examples=60)
def test_no_count_is_written_over_another(board):
    holes = counted(layout(board), HUES[: board.seats])
    assert shown(shaped(holes, LARGE)) == Counter("".join(cell.text for cell in holes.values()))


def test_a_scale_too_small_for_the_board_is_refused():
    assert shaped(counted(layout(BOARDS["six"]), HUES), SLIM) is None
