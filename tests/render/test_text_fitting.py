import pytest
from hypothesis import given
from hypothesis import strategies as st

from wahoo_pi.render.fonts import BOLD, LARGE, MEDIUM, SMALL, TIGHT, row, width_of
from wahoo_pi.render.sprites import block
from wahoo_pi.render.text_fitting import HUGE_FIRST, LARGE_FIRST, UP_TO_LARGE, UP_TO_SMALL, fit

FAR = "canto VERMELHO"


@pytest.mark.parametrize("font", [LARGE, BOLD, MEDIUM, SMALL, TIGHT])
def test_text_takes_the_largest_size_that_fits(font):
    assert fit((FAR,), width_of(font, FAR), font.capital).sprite == row(font, FAR).sprite


def test_text_wraps_before_it_shrinks():
    wrapped = fit((FAR,), width_of(LARGE, "VERMELHO"), 30)
    assert wrapped == fit(("canto", "VERMELHO"), 126, 30, ((LARGE, LARGE),))


def test_two_rows_come_out_about_even():
    assert fit(("2 before RED corner",), 88, 29) == fit(("2 before", "RED corner"), 88, 29)


def test_a_word_that_is_too_wide_ends_in_an_ellipsis():
    fitted = fit(("VERMELHO",), width_of(SMALL, "VERM…"), 7)
    assert fitted.cut
    assert fitted.sprite == row(SMALL, "VERM…").sprite


def test_rows_that_are_left_out_leave_an_ellipsis():
    width = width_of(TIGHT, "two th…")
    fitted = fit(("one", "two", "three"), width, 16)
    assert fitted.cut
    assert fitted.sprite == fit(("one", "two th…"), width, 16, UP_TO_SMALL[1:]).sprite


@pytest.mark.parametrize("text", ["Hg", "HÉ", "HÉg"])
def test_tails_and_accents_do_not_move_the_baseline(text):
    sprite, plain = fit((text,), 60, 21).sprite, row(LARGE, "H").sprite
    first_letter = sprite.bits & block(plain.width, sprite.height).bits
    assert first_letter == plain.at(0, (sprite.height - plain.height) // 2)


def test_rows_never_share_a_pixel():
    lines = ("gjçq", "ÂÃÉÜ")
    apart = sum(row(SMALL, line).sprite.bits.bit_count() for line in lines)
    assert fit(lines, 40, 19, UP_TO_SMALL).sprite.bits.bit_count() == apart
    assert fit(lines, 40, 18, UP_TO_SMALL).cut


@pytest.mark.slow
@given(
    st.lists(st.text(max_size=40) | st.text("Âgç W.", max_size=40), max_size=4).map(tuple),
    st.integers(0, 126),
    st.integers(0, 62),
    st.sampled_from([UP_TO_LARGE, LARGE_FIRST, HUGE_FIRST]),
    st.booleans(),
)
def test_text_never_leaves_its_space(lines, width, height, sizes, centered):
    sprite = fit(lines, width, height, sizes, centered).sprite
    assert sprite.width <= width
    assert sprite.height <= height
    assert not sprite.bits & ~block(sprite.width, sprite.height).bits
