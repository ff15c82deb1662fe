import asyncio
import logging
import unicodedata

import pytest
from hypothesis import given, settings
from PIL import Image

from tests.support.games import new_setup, random_game, setups
from tests.support.terminal import table_on
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.drawing.board_cells import HOLE, MARKS, RING, colored
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.screens import Card
from wahoo_pi.sim.rig import Rig
from wahoo_pi.sim.terminal_parts import BRAILLE, TerminalBoard, plan
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import Snapshot

HUGE = Board("custom", seats=6, step=30, first_corner=13, turn_off=178)
INTO_A_GAME = "r" * 12 + "r1234" * 8
BRAILLE_DOTS = dict(zip("12374568", ((x, y) for x in (0, 1) for y in range(4)), strict=True))
BLOCK_DOTS = {" ": [], "▀": [(0, 0)], "▄": [(0, 1)], "█": [(0, 0), (0, 1)]}


def comparable(rig):
    """The snapshot without its function, which equals no other."""
    return rig.snapshot._replace(screen_in=None)


def rig_after(keys, **table):
    rig = Rig(Settings(table=TableSettings(**table)), seed=1)
    for key in keys:
        rig.press(key)
    return rig


def at_table(rig, size, act):
    async def run():
        async with table_on(rig, size) as seen:
            return await act(seen)

    with rig:
        return asyncio.run(run())


def test_the_board_follows_the_choice_at_set_up():
    with rig_after("r21111r") as rig:
        drawn = TerminalBoard(rig.snapshot)
    chosen = Preferences.of(Settings(table=TableSettings(BOARDS["six"])))
    six = TerminalBoard(Snapshot(None, Card("", ()), chosen))
    assert plan(drawn, 200, 60).board == plan(six, 200, 60).board


def test_the_table_closes_when_the_service_fails():
    async def fail(seen):
        seen.app.rig.has_failed = True
        seen.app.changed()
        await seen.pilot.pause()
        return seen.app.return_code

    assert at_table(rig_after(""), (80, 24), fail) == 0


def read_panel(seen):
    """The pixels that the characters stand for, by Unicode's own names for them."""
    lines, image = seen.lines("#panel"), Image.new("1", (128, 64))
    wide, tall = 128 // len(lines[0]), 64 // len(lines)
    for row, line in enumerate(lines):
        for column, letter in enumerate(line):
            dots = BLOCK_DOTS.get(letter)
            if dots is None:
                dots = [BRAILLE_DOTS[dot] for dot in unicodedata.name(letter).partition("-")[2]]
            for x, y in dots:
                image.putpixel((column * wide + x, row * tall + y), 1)
    return image.tobytes()


@pytest.mark.parametrize(
    ("board", "size", "panel_rows"),
    [
        (STANDARD, (80, 24), 16),
        (STANDARD, (120, 30), 16),
        (STANDARD, (90, 50), 16),
        (STANDARD, (200, 44), 32),
        (BOARDS["six"], (80, 24), 16),
        (BOARDS["six"], (140, 52), 32),
        (BOARDS["six"], (220, 50), 32),
        (HUGE, (80, 24), 16),
    ],
)
def test_the_panel_the_keys_and_the_whole_board_are_on_screen(board, size, panel_rows):
    rig = rig_after(INTO_A_GAME, board=board)

    async def look(seen):
        assert len(seen.lines("#panel")) == panel_rows
        assert read_panel(seen) == rig.pixels().tobytes()
        holes = [c for c in "".join(seen.lines("#wood")) if c in f"{HOLE}{RING}{MARKS}1234"]
        assert len(holes) == len(layout(board).holes) + board.seats  # and a mark for each player
        for key, label in zip("r1234m", ("ROLL", *"1234", "MENU"), strict=True):
            assert label in "".join(seen.lines(f"#key-{key}"))

    at_table(rig, size, look)


@pytest.mark.parametrize("by_mouse", [False, True], ids=["keyboard", "mouse"])
def test_each_of_the_six_keys_presses_its_button(by_mouse):
    rig, keys = rig_after("rr"), "12344rm"

    async def press(seen):
        for key in keys:
            await (seen.pilot.click(f"#key-{key}") if by_mouse else seen.pilot.press(key))
        await seen.pilot.pause()
        return read_panel(seen), comparable(rig)

    pixels, snapshot = at_table(rig, (80, 24), press)
    with rig_after("rr" + keys) as scripted:
        assert (pixels, snapshot) == (scripted.pixels().tobytes(), comparable(scripted))


def test_space_and_enter_roll_even_after_a_click_and_q_quits():
    rig = rig_after("r")

    async def press(seen):
        await seen.pilot.click("#key-3")
        await seen.pilot.press("space", "enter", "q")
        return comparable(rig), seen.app.return_code

    outcome = at_table(rig, (80, 24), press)
    with rig_after("r3rr") as scripted:
        assert outcome == (comparable(scripted), 0)


def test_it_follows_a_resize_and_is_playable_when_tiny():
    rig = rig_after("")

    async def resize(seen):
        for size in ((1, 1), (12, 3), (200, 60), (40, 10)):
            await seen.pilot.resize_terminal(*size)
            await seen.pilot.pause()
        await seen.pilot.press("r")
        await seen.pilot.pause()
        assert " ".join(seen.lines("#panel")).split() == one_line(rig.snapshot.screen).split()
        await seen.pilot.resize_terminal(80, 24)
        await seen.pilot.pause()
        assert read_panel(seen) == rig.pixels().tobytes()

    at_table(rig, (80, 24), resize)


def test_the_board_follows_the_game():
    rig = rig_after("r" * 12)

    async def play(seen):
        before = seen.lines("#wood")
        for key in "r1" * 6:
            rig.press(key)
        await seen.pilot.press("r")
        await seen.pilot.pause()
        now = colored(plan(TerminalBoard(rig.snapshot), 80, 24).board).plain
        assert before != seen.lines("#wood")
        assert "".join(seen.lines("#wood")).strip() == now.replace("\n", "").strip()

    at_table(rig, (80, 24), play)


def test_names_and_log_lines_stay_text():
    rig = rig_after("rrrr", names=("[b]Al[/]",))

    async def look(seen):
        assert "[b]Al[/]" in "".join(seen.lines("#wood"))
        assert "[b]Al[/]" in "".join(seen.lines("#words"))
        seen.app.notes.handle(logging.makeLogRecord({"msg": "see [web] \x1b[2J"}))
        await seen.pilot.pause()
        await seen.pilot.pause()
        assert r"see [web] \x1b[2J" in "".join(seen.lines())

    at_table(rig, (80, 24), look)


def wood(game):
    return TerminalBoard(Snapshot(game, Card("", ()), Preferences.of(Settings())))


@given(setups())
@settings(max_examples=40)
def test_every_board_fits_eighty_by_twenty_four_with_the_panel(setup):
    chosen = plan(wood(random_game(setup, events=20)), 80, 24)
    assert chosen.dots == BRAILLE
    assert chosen.board


def test_wide_letters_in_a_name_keep_the_rows_even():
    game = random_game(
        new_setup(names=("李小龍李小龍李小龍", "a李小龍李小龍", "Zoë", "")), events=9
    )
    lines = colored(wood(game).unrolled(80)).split()
    assert len({line.cell_len for line in lines}) == 1


def test_the_list_of_players_points_at_the_turn_and_then_at_the_winner():
    for events, sign in ((30, "►"), (100_000, "♛")):
        game = random_game(events=events)
        seat = game.state.winners[0] if game.state.winners else game.position.turn
        signs = [row[0].text for row in wood(game).unrolled(80)]
        assert signs == [sign if n == seat else " " for n in range(4)]
