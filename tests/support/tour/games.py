"""Scenes of the unfinished games and the standings."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.family import Family, menu, pick, settings_with
from tests.support.folders import disk_with_room, keep, run_sql
from tests.support.games import game_at, new_setup, random_game
from tests.support.histories import offer, play
from tests.support.tour import LAST_ONE, MIDDLE, TWO, Scene
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.storage.backup import write_backup
from wahoo_pi.storage.store import open_store
from wahoo_pi.words.colors import for_seats

END = menu("End this game", "Yes, end it")
SIX = "9,b,b,b/9,b,b,b/9,b,b,b/9,b,b,b/9,b,b,b/9,b,b,b 1"

GALLERY = [
    Scene("Standings", LAST_ONE, ["rr", menu("Standings", "Tonight")], (3,)),
]

BYWAYS = [
    Scene("ending, and taking it back", TWO, [END, "m1r"]),
    Scene("no game before", None, ["rrrrm1"]),
    Scene("no unfinished game", TWO, [menu("Unfinished games")]),
    Scene("an ended game for six", SIX, [END, menu("Unfinished games"), "1r"], board=BOARDS["six"]),
    Scene("no standings", MIDDLE, [menu("Standings", "Ever")]),
    Scene("the standings", LAST_ONE, ["rr", menu("Standings", "Tonight"), "1r2"], (3,)),
    Scene(
        "two people made one, and two again",
        None,
        [
            menu("People...", "New name..."),
            "111r",  # A
            pick("New name..."),
            "121r",  # B
            pick("B", "Rename"),
            "m111r2r",
            pick("A", "Separate...", "B"),
        ],
    ),
    Scene(
        "counting afresh",
        MIDDLE,
        [
            menu("Standings", "Count afresh...", "New evening"),
            menu("Standings", "Count afresh...", "New season"),
            menu("Standings"),
            pick("Count afresh...", "Undo new season"),
        ],
    ),
]


def a_box_with_a_past(language, colors):
    setup = new_setup(colors=for_seats(colors, 4))
    with TemporaryDirectory() as name:
        saved = keep(Path(name), *[random_game(setup, events=30)] * 6, game_at(TWO))
        run_sql(saved, "DELETE FROM summaries")
        family = Family(settings_with(language=language), state_dir=saved)
        with family.rig:
            family.menu("Games...").rig.tap("2")
            family.look()  # It is still counting.
            family.rig.wait(1)
            family.press("rm")
            with disk_with_room():
                family.rig.store.remember({"mute": True})
                family.rig.wait(1)
                family.pick("Standings").press("rr")


def a_backup_is_offered(language, colors):
    other = open_store(None)
    play(other, "Ana", "Bo")
    write_backup(other, file := BytesIO())
    with TemporaryDirectory() as name:
        family = Family(settings_with(language=language), state_dir=Path(name))
        with family.rig:
            offer(family, file)
            with disk_with_room():
                family.press("2")
            family.rig.wait(6)
            family.look()
            offer(family.press("r"), file).press("2r")
            offer(family, file)


def a_plug_slips_between_games(language, colors):
    setup = new_setup(colors=for_seats(colors, 4))
    with TemporaryDirectory() as name:
        saved = keep(Path(name), random_game(setup), game_at(TWO))
        family = Family(settings_with(language=language), state_dir=saved)
        with family.rig:
            family.press("r").menu("Standings", "Tonight").press("2").press("1")


UNSCRIPTED = [a_plug_slips_between_games, a_box_with_a_past, a_backup_is_offered]
