import io
import json
import os
import random
import re
import shutil
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support.eventful import anything_at_all, eventful_game
from tests.support.folders import (
    command,
    contents,
    disk_with_room,
    games_in,
    opened,
    overwrite,
    told,
    unplugged,
)
from tests.support.games import played_on, setups
from tests.support.histories import begun, change_roster, play, wins, won_by
from wahoo_pi.records.export import write_record
from wahoo_pi.records.standings import Note, Period
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import archive, copies
from wahoo_pi.storage.backup import INDEX, games_in_no_backup, index_checksum, write_backup
from wahoo_pi.storage.restore import check_backup, restore
from wahoo_pi.storage.store import open_store

FIXTURES = Path(__file__).parent
FIRST_GAME = "games/game-00001.txt"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A box with two seasons, a renamed person, a pairing, and a game in play."""
    folder = tmp_path_factory.mktemp("home") / "state"
    with opened(folder) as store:
        store.remember({"mute": True, "locked": True})
        store.keep_named_value("phones", ["a secret"])
        play(store, "Ana", "Bo")
        store.note(Note.NEW_SEASON)
        play(store, "Bo", "Vovó")
        change_roster(store, lambda roster: roster.rename(2, "Beto"))
        begun(store, ["Ana", "Vovó"])
    return folder


@pytest.fixture(scope="module")
def saved(home):
    result = command(home, "backup", path := home.with_name("home.zip"))
    assert result.stdout == f"Saved 3 games and 3 people in {path}.\n"
    return path


def files_in(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as backup:
        for name, content in files.items():
            backup.writestr(name, content)
    return data.getvalue()


def restored(folder, path):
    result = command(folder, "restore", path)
    assert result.exit_code == 0, result.output
    return re.split(" came back|:", result.stdout)[0]


def carry(source, target):
    """Back up one open store and restore it into another. Return what came back."""
    write_backup(source, file := io.BytesIO())
    checked = check_backup(target, file)
    added = list(restore(target, checked))[-1].added
    assert added == checked.adds
    return added


def test_an_empty_box_gets_everything_and_twice_is_the_same_as_once(home, saved, tmp_path):
    for came_back in ("3 games and 3 people", "Nothing was missing"):
        assert restored(tmp_path, saved) == came_back
        assert games_in(tmp_path) == games_in(home)
        for name in ("stats", "games", "status"):
            assert told(tmp_path, name) == told(home, name)
    with opened(tmp_path) as store:
        assert (store.remembered()["mute"], store.trouble) == (True, None)
        assert (store.named_value("phones"), "locked" in store.remembered()) == (None, False)


def test_a_backup_is_readable_text_without_secrets(saved, tmp_path):
    files = files_in(saved)
    assert not any(b"a secret" in content for content in files.values())
    assert '"name": "Vovó"' in files[INDEX].decode()
    assert copies.Copy.read(files[FIRST_GAME]).record.endswith("winner: red\n")


def test_the_backup_that_this_release_wrote_still_restores(tmp_path):
    assert restored(tmp_path, FIXTURES / "backup_1.zip") == "6 games and 5 people"
    for name in ("stats", "games"):
        assert told(tmp_path, name) == json.loads((FIXTURES / f"version_2/{name}.json").read_text())


def test_a_box_in_use_keeps_its_own_and_merges_people_of_the_same_name(saved, tmp_path):
    with opened(tmp_path) as store:
        store.remember({"mute": False})
        store.keep_named_value("phones", [])
        play(store, "Zed", "ANA")
        in_play = begun(store, ["Zed", "Bo"])
    assert command(tmp_path, "restore", saved).stdout.splitlines()[-3:] == [
        "3 games and 2 people came back.",
        "The rest of the backup's 3 games and 3 people were here already.",
        "This box had games, so it keeps its own settings, seasons and game in play.",
    ]
    expected = {"Zed": (1, 1), "ANA": (1, 2), "Beto": (1, 2), "Vovó": (0, 1)}
    assert (wins(tmp_path), set(wins(tmp_path, Period.TONIGHT))) == (expected, {"Zed", "ANA"})
    with opened(tmp_path) as store:
        assert (store.current(), store.current_number()) == (in_play, 2)
        assert (store.remembered()["mute"], store.named_value("phones")) == (False, [])


def test_of_two_copies_the_longer_wins_and_no_win_is_given_up():
    one, other = open_store(None), open_store(None)
    game = begun(one, ["Ana", "Bo"])
    carry(one, other)
    one.save(game := played_on(game, random.Random(1)))
    assert (carry(other, one), carry(one, other), other.current()) == ((0, 0), (1, 0), game)
    one.save(won_by(game, 0))
    other.save(won_by(game, 1))
    assert [carry(one, other), carry(other, one), carry(one, other)] == [(1, 0), (1, 0), (0, 0)]
    assert [other.saved_game(n).state.winners for n in (1, 2)] == [(1,), (0,)]


@settings(max_examples=10, derandomize=True, phases=[Phase.generate])
@given(
    setups(), st.integers(0, 99), st.booleans(), st.sampled_from(['"#\\ é\n', "# check ", "日本"])
)
def test_any_game_comes_back_as_it_was(setup, seed, own_die, name):
    setup = setup._replace(own_die=own_die, names=(name,) * setup.board.seats)
    one, other = open_store(None), open_store(None)
    one.begin(game := eventful_game(setup, seed, 80, anything_at_all))
    carry(one, other)
    assert (other.saved_game(1).log, write_record(other.saved_game(1))) == (
        game.log,
        write_record(game),
    )
    assert carry(other, one) == (0, 0)


@pytest.mark.parametrize("steps", range(1, 4))
def test_a_restore_that_was_cut_off_is_finished_by_the_next(home, saved, tmp_path, steps):
    with opened(tmp_path / "live") as store:
        for _ in zip(range(steps), restore(store, check_backup(store, saved)), strict=False):
            pass
        folder = unplugged(tmp_path / "live", tmp_path / "cut")
    restored(folder, saved)
    assert [told(folder, name) for name in ("stats", "status")] == [
        told(home, name) for name in ("stats", "status")
    ]


def test_restored_games_get_their_own_copies_and_do_not_swell_the_journal(home, saved, tmp_path):
    with opened(tmp_path / "live") as store:
        list(restore(store, check_backup(store, saved)))
        folder = unplugged(tmp_path / "live", tmp_path / "cut")
    assert b":setup" not in (folder / "copies/journal.txt").read_bytes()
    (folder / "games.db-wal").unlink()
    with opened(folder):
        assert games_in(folder) == games_in(home)


def test_a_backup_is_safe_beside_a_game_from_outside_and_from_another_thread(tmp_path):
    with opened(tmp_path / "live") as store:
        play(store, "Ana", "Bo")
        games, rng = [begun(store, ["Ana", "Bo"])], random.Random(1)

        def roll():
            with store.lock:
                games.append(played_on(games[-1], rng))
                store.save(games[-1])

        def meanwhile(*_):
            thread = threading.Thread(target=roll)
            thread.start()
            thread.join()

        with (tmp_path / "inside.zip").open("wb") as file:
            write_backup(store, file, meanwhile)
        assert command(store.folder, "backup", tmp_path / "outside.zip").exit_code == 0
        refused = command(store.folder, "restore", tmp_path / "outside.zip")
        assert (refused.exit_code, "systemctl stop" in refused.stderr) == (2, True)
    for name, game in ("inside", games[1]), ("outside", games[2]):
        restored(tmp_path / name, tmp_path / f"{name}.zip")
        assert games_in(tmp_path / name)[1] == game


@pytest.mark.parametrize("spoil", [os.remove, lambda path: overwrite(path, 0, bytes(3000))])
def test_a_damaged_folder_gives_a_whole_backup_and_takes_a_restore(home, tmp_path, spoil):
    folder = shutil.copytree(home, tmp_path / "state")
    spoil(folder / "games.db")
    assert command(folder, "backup", tmp_path / "b.zip").exit_code == 0
    assert restored(folder, tmp_path / "b.zip") == "Nothing was missing"
    restored(tmp_path / "new", tmp_path / "b.zip")
    assert told(tmp_path / "new", "stats") == told(home, "stats")


def test_a_backup_never_overwrites_and_leaves_no_part(home, tmp_path):
    (tmp_path / "old.zip").write_text("mine")
    assert "already exists" in command(home, "backup", tmp_path / "old.zip").stderr
    assert "cannot write" in command(home, "backup", tmp_path / "no/where.zip").stderr
    assert "no games" in command(tmp_path / "none", "backup", tmp_path / "new.zip").stderr
    with disk_with_room(500):
        full = command(home, "backup", tmp_path / "new.zip")
    assert (full.exit_code, "cannot write" in full.stderr) == (2, True)
    assert contents(tmp_path) == {"old.zip": b"mine"}


def test_the_box_counts_the_games_that_are_in_no_backup(tmp_path):
    with opened(tmp_path / "state") as store:
        play(store, "Ana", "Bo")
        game = begun(store, ["Ana", "Bo"])
        assert games_in_no_backup(store) == 2
        command(store.folder, "backup", tmp_path / "b.zip")
        assert games_in_no_backup(store) == 0
        store.save(won_by(game, 1))
        store.begin(game.start(game.setup))
        assert games_in_no_backup(store) == 1


def test_files_restored_into_the_services_folder_can_be_written_by_its_group(saved, tmp_path):
    tmp_path.chmod(0o2770)
    restored(tmp_path, saved)
    assert all(path.stat().st_mode & 0o020 for path in tmp_path.rglob("*"))


@pytest.mark.slow
def test_the_manuals_steps_work_as_typed_twice(tmp_path):
    page = (FIXTURES.parents[1] / "docs/family/saved-games.md").read_text(encoding="utf-8")
    steps = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    save, bring_back = (step for step in steps if "wahoo-pi backup" in step or "restore" in step)

    def type_in(step, folder, second):
        script = f"""
            sudo() {{ :; }}
            date() {{ command date --date @{second} "$@"; }}
            wahoo-pi() {{ "{sys.executable}" -m wahoo_pi "$@" --state-dir {folder}; }}
            {step}"""
        subprocess.run(
            ["bash", "-ec", script], env=os.environ | {"HOME": str(tmp_path)}, check=True
        )

    with opened(tmp_path / "old") as store:
        for second, winner in enumerate(["Ana", "Bo"]):
            play(store, winner, "Cy")
            type_in(save, store.folder, second)
    for _ in range(2):
        type_in(bring_back, tmp_path / "new", 0)
        assert wins(tmp_path / "new") == {"Ana": (1, 1), "Bo": (1, 1), "Cy": (0, 2)}


def test_many_games_get_a_progress_bar(tmp_path):
    with opened(tmp_path / "one") as store:
        for _ in range(10):
            begun(store, ["Ana", "Bo"], events=0)
    assert "Saving 10 games" in command(tmp_path / "one", "backup", tmp_path / "b.zip").stderr
    assert "Restoring 10 games" in command(tmp_path / "two", "restore", tmp_path / "b.zip").stderr


REZIPPED = {
    "in a folder on a Mac": lambda files: (
        {f"Cópia 2/{name}": data for name, data in files.items()}
        | {f"__MACOSX/Cópia 2/{Path(n).parent}/._{Path(n).name}": b"\0\5\26\7" for n in files}
        | {"Cópia 2/": b"", "Cópia 2/.DS_Store": b"\0", "Cópia 2/games/.DS_Store": b"\0"}
    ),
    "on Windows": lambda files: (
        {f"wahoo/{name}".replace("/", "\\"): data for name, data in files.items()}
        | {"wahoo\\Thumbs.db": b"\xd0\xcf", "desktop.ini": b"[.ShellClassInfo]"}
    ),
    "saved by Notepad": lambda files: {
        name: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") for name, data in files.items()
    },
    "with names that climb out": lambda files: (
        {f"../../{name}": data for name, data in files.items()} | {"../stray": b"x"}
    ),
}


@pytest.mark.parametrize("how", REZIPPED)
def test_a_backup_that_was_unpacked_and_zipped_again_restores(home, saved, tmp_path, how):
    (tmp_path / "b.zip").write_bytes(zipped(REZIPPED[how](files_in(saved)), zipfile.ZIP_STORED))
    restored(tmp_path / "a/b/state", tmp_path / "b.zip")
    assert told(tmp_path / "a/b/state", "stats") == told(home, "stats")
    assert all(name.startswith(("a/b/state/", "b.zip")) for name in contents(tmp_path))


def with_index(files, **changes):
    """Change the index, and make its checksum fit again."""
    index = json.loads(files[INDEX]) | changes
    return files | {INDEX: json.dumps(index | {"check": index_checksum(index)})}


def with_copy(files, **changes):
    text = copies.Copy.read(files[FIRST_GAME])._replace(**changes).text
    games = json.loads(files[INDEX])["games"] | {"1": copies.checksum(text)}
    return with_index(files | {FIRST_GAME: text}, games=games)


def with_person(files, **changes):
    first, *others = json.loads(files[INDEX])["people"]
    return with_index(files, people=[first | changes, *others])


def replaced(files, name, old, new):
    return files | {name: files[name].replace(old, new)}


BAD = {
    "empty": (lambda _: b"", "not a zip"),
    "text": (lambda _: b"wahoo-pi record 3\n", "not a zip"),
    "cut": (lambda f: zipped(f)[:-40], "cut short"),
    "foreign": (lambda _: {"photo.jpg": b"x"}, "not a wahoo-pi backup"),
    "another kind": (lambda f: with_index(f, kind="other"), "not a wahoo-pi backup"),
    "newer": (lambda _: {INDEX: '{"version": 2}'}, "newer wahoo-pi.*upgrade"),
    "two": (lambda f: f | {f"old/{name}": data for name, data in f.items()}, "more than one"),
    "a game missing": (lambda f: {n: d for n, d in f.items() if n != FIRST_GAME}, "missing"),
    "a game altered": (lambda f: replaced(f, FIRST_GAME, b"Ana", b"Zed"), "00001.txt.*altered"),
    "games swapped": (lambda f: f | {FIRST_GAME: f["games/game-00002.txt"]}, "altered"),
    "a person altered": (lambda f: replaced(f, INDEX, b"Ana", b"Zed"), "json in it was altered"),
    "deep": (lambda f: f | {INDEX: "[" * 100_000}, "altered"),
    "a list": (lambda f: f | {INDEX: "[]"}, "altered"),
    "no people": (lambda f: with_index(f, people=7), "altered"),
    "no settings": (lambda f: with_index(f, settings=[]), "altered"),
    "a strange note": (lambda f: with_index(f, timeline=["x 1"]), "altered"),
    "merged in a circle": (lambda f: with_person(f, merged_into=1), "altered"),
    "half a letter": (lambda f: with_person(f, name="\ud800"), "altered"),
    "no date": (lambda f: with_copy(f, started=10**30), "altered"),
    "no identity": (lambda f: with_copy(f, identity='"}'), "altered"),
    "against the rules": (lambda f: with_copy(f, record="wahoo-pi record 3\nundo\n"), "be played"),
    "a bomb": (lambda f: f | {FIRST_GAME: bytes(40_000_001)}, "limit of 40,000,000 bytes"),
    "a state folder": (lambda _: {"wahoo-pi/games.db": b"x"}, "state folder.*--state-dir"),
    "bzip2": (lambda f: zipped(f, zipfile.ZIP_BZIP2), "unusual compression"),
    "a crowd": (lambda f: with_index(f, people=[0] * 1001), "limit of 1,000 people"),
    "too many games": (
        lambda f: with_index(f, games=dict.fromkeys(map(str, range(20_001)), "")),
        "limit of 20,000 games",
    ),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_backup_gets_one_message_and_changes_nothing(saved, tmp_path, kind):
    spoil, message = BAD[kind]
    bad = spoil(files_in(saved))
    (tmp_path / "b.zip").write_bytes(bad if isinstance(bad, bytes) else zipped(bad))
    result = command(tmp_path / "state", "restore", tmp_path / "b.zip")
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 1)
    assert not (tmp_path / "state").exists()
    with pytest.raises(WahooError, match=f"b.zip: .*{message}"):
        check_backup(open_store(None), tmp_path / "b.zip")


def test_what_is_too_large_or_no_file_is_refused_unread(tmp_path):
    store = open_store(None)
    with (tmp_path / "huge.zip").open("wb") as file:
        file.truncate(archive.MAX_ZIP_BYTES + 1)
    os.mkfifo(tmp_path / "pipe")
    for name, message in ("huge.zip", "limit"), ("pipe", "not a file"), ("none", "cannot read"):
        with pytest.raises(WahooError, match=message):
            check_backup(store, tmp_path / name)
    long_list = zipped({f"{n}{'x' * 60_000}": b"" for n in range(140)})
    with pytest.raises(WahooError, match=r"limit of .* files"):
        check_backup(store, io.BytesIO(long_list))


def test_a_folder_or_a_database_is_told_how_to_become_a_backup(home, tmp_path):
    for path, cure in (tmp_path, "zip it"), (home, "backup old"), (home / "games.db", "backup old"):
        with pytest.raises(WahooError, match=cure):
            check_backup(open_store(None), path)


def test_no_changed_byte_crashes_the_check_or_passes_with_other_contents(saved):
    data, store = saved.read_bytes(), open_store(None)
    for at in range(0, len(data), 3):
        try:
            checked = check_backup(store, io.BytesIO(data[:at] + b"\xff" + data[at + 1 :]))
        except WahooError:
            continue
        assert (checked.adds, checked.check) == (
            (3, 3),
            json.loads(files_in(saved)[INDEX])["check"],
        )
