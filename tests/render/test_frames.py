"""What holds for every kind of screen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.screens import FRAMES, SCREENS, lit
from wahoo_pi.render.canvas import Box, Canvas
from wahoo_pi.render.frames import draw, enlarged, flaws
from wahoo_pi.render.sprites import block
from wahoo_pi.screens import MAX_SHIFT, Die, Frame, Map, Prompt

SHIFTED = [name for name in SCREENS if name != "pattern"]
WORDY = [name for name in SCREENS if not isinstance(SCREENS[name], Die)]
TALL_HEADS = ("pattern", "spot-crowded", "result-earlier")


def reworded(value, reword):
    """A screen with each of its texts passed through `reword`."""
    if isinstance(value, str):
        return reword(value)
    if isinstance(value, Map) or not isinstance(value, tuple):
        return value
    parts = [reworded(part, reword) for part in value]
    return value._make(parts) if hasattr(value, "_make") else tuple(parts)


def with_one_text_as(screen, replacement):
    """The screen once for each of its texts, with that one replaced."""
    texts = []
    reworded(screen, texts.append)
    for old in filter(None, texts):
        yield reworded(screen, lambda text, old=old: replacement if text == old else text)


each_style = pytest.mark.parametrize("large", [False, True], ids=["map", "large"])


@each_style
@pytest.mark.parametrize("joystick", [False, True])
@pytest.mark.parametrize("unsaved", [False, True])
@pytest.mark.parametrize("name", SCREENS)
def test_the_longest_words_fit(name, unsaved, joystick, large):
    assert flaws(Frame(SCREENS[name], unsaved=unsaved, joystick=joystick, large=large)) == []


@each_style
@pytest.mark.parametrize("name", [name for name in SCREENS if hasattr(SCREENS[name], "who")])
def test_the_widest_name_fits(name, large):
    screen = SCREENS[name]
    who = "W" * 9 if isinstance(screen.who, str) else ("W" * 9,) * len(screen.who)
    assert flaws(Frame(screen._replace(who=who), unsaved=True, large=large)) == []


@each_style
@pytest.mark.parametrize("name", WORDY)
@pytest.mark.parametrize(
    ("bad", "other", "flaw"),
    [("much too long " * 30, "far too long " * 30, "cut short"), ("🎲", "🎲🎲", "no glyph")],
    ids=["long", "foreign"],
)
def test_bad_text_that_reaches_the_panel_is_a_flaw(name, bad, other, flaw, large):
    """A screen holds words for both styles and for speech, so not all of them are drawn."""
    pairs = zip(*(with_one_text_as(SCREENS[name], text) for text in (bad, other)), strict=True)
    flawed = 0
    for frame, twin in ((Frame(a, large=large), Frame(b, large=large)) for a, b in pairs):
        if any(found.startswith(flaw) for found in flaws(frame)):
            flawed += 1
        else:
            assert draw(frame) == draw(twin), frame
    assert flawed


def test_overlapping_and_clipping_are_flaws():
    canvas = Canvas()
    canvas.put(block(9, 9), Box(0, 0, 9, 9))
    canvas.put(block(9, 9), Box(9, 0, 18, 9))
    assert canvas.misfits == []
    canvas.put(block(9, 9), Box(17, 8, 26, 17))
    canvas.put(block(9, 9), Box(40, 0, 48, 9))
    assert [flaw.split(":")[0] for flaw in canvas.misfits] == ["overlapping", "clipped"]


@pytest.mark.slow
@settings(max_examples=300)
@given(st.sampled_from(SHIFTED), st.booleans(), st.booleans(), st.booleans(), st.data())
def test_no_text_crashes_overlaps_or_leaves_the_margins(name, unsaved, joystick, large, data):
    texts = st.text(st.characters(), max_size=12) | st.text("Âgç W\n\u0301", max_size=90)
    screen = reworded(SCREENS[name], lambda text: data.draw(st.just(text) | texts))
    frame = Frame(screen, shift=(0, 0), unsaved=unsaved, joystick=joystick, large=large)
    _, _, right, bottom = draw(frame).getbbox()
    assert right <= 128 - MAX_SHIFT
    assert bottom <= 64 - MAX_SHIFT
    assert [
        flaw for flaw in flaws(frame) if flaw.startswith("overlapping: ") and "map" not in flaw
    ] == []


@pytest.mark.parametrize("name", SHIFTED)
def test_a_shift_moves_every_pixel_and_loses_none(name):
    still, moved = (lit(draw(Frame(SCREENS[name], shift=by))) for by in [(0, 0), (1, MAX_SHIFT)])
    assert moved == {(x + 1, y + MAX_SHIFT) for x, y in still}


@pytest.mark.parametrize("name", [n for n in WORDY if n not in TALL_HEADS])
def test_no_words_cross_from_one_color_of_a_panel_to_the_other(name):
    """Rows 14 and 15 are the ones that a shift carries over the line."""
    words_from = dict.fromkeys(("tumble", "choose", "result", "kiosk"), 81)
    words_from |= {"spot": 62, "address": 63, "wifi_code": 63, "dice": 54}
    left = words_from.get(name.split("-")[0], 0)
    assert draw(Frame(SCREENS[name], shift=(0, 0))).crop((left, 14, 128, 16)).getbbox() is None


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_shows_that_it_is_not_being_saved(name):
    assert draw(Frame(SCREENS[name], unsaved=True)) != draw(Frame(SCREENS[name]))


@pytest.mark.parametrize(
    "name", ["choose", "choose-pass", "kiosk-choose", "menu", "menu-short", "faces", "spot"]
)
def test_a_joystick_shows_wherever_key_digits_do(name):
    assert draw(Frame(SCREENS[name], joystick=True)) != draw(Frame(SCREENS[name]))


def test_a_joystick_turns_a_prompt_for_any_key_into_arrows():
    def card(button, joystick):
        return draw(Frame(SCREENS["card"]._replace(prompt=Prompt(button, "go")), joystick=joystick))

    assert card("1-4", joystick=True) == card("←↑↓→", joystick=False)


@pytest.mark.parametrize("scale", [1, 4])
def test_an_enlarged_picture_has_the_same_pixels_lit(scale):
    image = draw(FRAMES["result"])
    picture = enlarged(image, scale)
    assert (image.mode, picture.size) == ("1", (128 * scale, 64 * scale))
    bright = lit(picture.convert("L").point(lambda shade: shade > 127))
    assert {(x // scale, y // scale) for x, y in bright} == lit(image)
    assert len(bright) == len(lit(image)) * scale * scale
