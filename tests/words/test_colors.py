"""A color is drawn in a hue that is near its name."""

from colorsys import rgb_to_hls

import pytest

from wahoo_pi.words.colors import KNOWN, hues


def angle_and_lightness(hue):
    turn, lightness, _ = rgb_to_hls(*(part / 255 for part in bytes.fromhex(hue[1:])))
    return 360 * turn, lightness


@pytest.mark.parametrize(
    ("name", "plain", "lighter"),
    [
        ("dark blue", "blue", False),
        ("Light-Blue", "blue", True),
        ("light green", "green", True),
        ("DARK RED", "red", False),
        ("azul escuro", "blue", False),
        ("verde-claro", "green", True),
        ("azul-marinho", "blue", False),
        ("sky blue", "blue", True),
    ],
)
def test_a_shade_keeps_the_hue_of_its_color(name, plain, lighter):
    angle, lightness = angle_and_lightness(hues([name])[0])
    plain_angle, plain_lightness = angle_and_lightness(KNOWN[plain][1])
    assert angle == pytest.approx(plain_angle, abs=10)
    assert (lightness - plain_lightness) * (1 if lighter else -1) > 0.1


def test_no_two_colors_share_a_hue():
    colors = ["swirl", "big red", "red", "small red", "old red"]
    found = hues(colors)
    assert len(set(found)) == len(colors)
    assert found[2] == KNOWN["red"][1]
