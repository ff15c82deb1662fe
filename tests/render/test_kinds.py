"""What each kind of screen promises."""

import sys

import pytest
import segno

from tests.support.glance import MARGIN, Glance
from tests.support.screens import FOUR, SCREENS, THREE, TURNS, lit
from wahoo_pi.render.addresses import qr_code
from wahoo_pi.render.frames import draw, flaws
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.screens import Address, Die, Frame, Mark, Menu, Tally, Tumble

DIE_BESIDE_MAP, LARGE_DIE = (62, 0, 81, 19), (0, 0, 27, 27)


def picture(screen, large=False):
    return draw(Frame(screen, shift=(0, 0), large=large))


def patches(pixels):
    """How many separate shapes the pixels make."""
    left, count = set(pixels), 0
    while left:
        count, edge = count + 1, {left.pop()}
        while edge:
            edge = left & {(x + i, y + j) for x, y in edge for i in (-1, 0, 1) for j in (-1, 0, 1)}
            left -= edge
    return count


def changed_bytes(before, after):
    """A byte of the panel is a column of eight rows."""
    return len({(x, y // 8) for x, y in lit(picture(before)) ^ lit(picture(after))})


@pytest.mark.parametrize("face", FACES)
def test_a_die_has_as_many_pips_as_its_face(face):
    edge = 1
    assert patches(lit(picture(Die(face, 0)))) == face + edge
    for large, box in (False, DIE_BESIDE_MAP), (True, LARGE_DIE):
        die = picture(SCREENS["result"]._replace(face=face), large).crop(box)
        assert patches(lit(die)) == face + edge
    small = picture(SCREENS["result-crowded"]._replace(face=face), large=True).crop((1, 1, 14, 14))
    assert patches(lit(small.point(lambda shade: not shade))) == face


@pytest.mark.parametrize("beat", range(5))
def test_a_tumble_moves_in_few_bytes_and_shows_no_face(beat):
    assert 0 < changed_bytes(Tumble("RED", beat), Tumble("RED", beat + 1)) <= 80
    assert 0 < changed_bytes(Die(None, 3, beat), Die(None, 3, beat + 1)) <= 200
    assert all(picture(Die(None, 3, beat)) != picture(Die(face, 3)) for face in FACES)


@pytest.mark.parametrize(("large", "name"), [(False, (83, 0, 128, 14)), (True, (30, 0, 128, 14))])
def test_the_name_stays_put_from_the_tumble_to_the_choice(large, name):
    turn = (SCREENS[step] for step in ("tumble", "choose"))
    assert len({picture(screen, large).crop(name).tobytes() for screen in turn}) == 1


@pytest.mark.parametrize("name", [name for name in TURNS if name.startswith("result")])
def test_beside_the_map_only_the_foot_is_lit_and_its_word_is_large(name):
    glance = Glance(picture(SCREENS[name]))
    assert all(line.y >= MARGIN + 40 for line, _ in glance.plates)
    foot = picture(SCREENS[name]).crop((63, 49, 125, 61))
    _, top, _, bottom = foot.point(lambda shade: not shade).getbbox()
    assert bottom - top >= 9
    assert len(lit(foot)) > foot.width * foot.height / 2


def test_in_large_a_place_where_a_marble_is_looks_unlike_one_where_it_goes():
    asked = SCREENS["choose-way"]
    assert picture(asked, large=True) != picture(asked._replace(landings=False), large=True)


def test_the_same_face_twice_can_be_told_apart():
    assert picture(Die(4, 7)) != picture(Die(4, 8))


def test_every_mark_looks_different():
    marks = [*Mark, None]
    pictures = {
        picture(
            SCREENS["choose"]._replace(keys=(mark,), candidates=THREE[:1] if mark else ())
        ).tobytes()
        for mark in marks
    }
    assert len(pictures) == len(marks)


@pytest.mark.parametrize("key", [1, 2, 3, 4])
def test_the_pointed_key_alone_keeps_its_cap(key):
    plain = SCREENS["choose"]._replace(keys=(Mark.MOVE,) * 4, candidates=FOUR)
    change = lit(picture(plain)) ^ lit(picture(plain._replace(pointed=key)))
    assert {(x - 62) // 16 + 1 for x, _ in change} == {1, 2, 3, 4} - {key}


def test_a_menu_with_no_lines_is_sound():
    assert flaws(Frame(Menu("Nobody", ()))) == []


@pytest.mark.parametrize("count", [0, 1, 9_999, 10_000, 999_999])
def test_counts_of_any_likely_size_fit(count):
    assert flaws(Frame(Tally("Die tally", (count, 0, 0, 1, count, count), "fair"))) == []
    assert flaws(Frame(Die(6, count))) == []


@pytest.mark.parametrize(
    ("url", "scale"),
    [
        ("http://pi:80/", 2),
        ("http://192.168.100.123:8080/", 2),
        ("http://the-big-kitchen-table.local:8080/", 2),
        ("http://[2001:db8:85a3:8d3:1319:8a2e:370:7348]:8080/", 2),
        ("http://the-big-kitchen-table.at-grandmothers.example:8080/", 1),
    ],
)
def test_the_qr_code_holds_the_urls_modules_dark_on_a_lit_square(url, scale):
    modules = segno.make_qr(url, error="L").matrix
    quiet = (62 - len(modules) * scale) // 2
    dark = {
        (quiet + x, quiet + y)
        for y in range(len(modules) * scale)
        for x in range(len(modules) * scale)
        if modules[y // scale][x // scale]
    }
    frame = Frame(Address("Phone view", url), shift=(0, 0))
    assert (
        lit(draw(frame).crop((0, 0, 62, 62)))
        == {(x, y) for x in range(62) for y in range(62)} - dark
    )
    assert flaws(frame) == []


def test_without_segno_the_address_is_still_shown_in_words(monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)
    url = "http://no-segno.local:8080/"
    assert qr_code(url) is None
    assert flaws(Frame(Address("", url))) == []
    assert picture(Address("", url)).getbbox()


def test_the_pattern_has_its_border_on_the_true_edge_whatever_the_shift():
    edge = {(x, y) for x in range(128) for y in range(64) if x in (0, 127) or y in (0, 63)}
    still, moved = (lit(draw(Frame(SCREENS["pattern"], shift=by))) for by in [(0, 0), (2, 2)])
    assert edge <= still == moved
