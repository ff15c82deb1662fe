"""A paired phone looks after the people and the backups, against the real service on loopback."""

import io
import zipfile
from contextlib import closing

import pytest

from tests.support import histories
from tests.support.games import game_at
from tests.support.phones import Phone, control_settings, menu, on_the_loop, paired_phone, press
from tests.support.watching import connect
from wahoo_pi.records.replay import Replay
from wahoo_pi.service import card
from wahoo_pi.storage.archive import INDEX, MAX_ZIP_BYTES, VERSION
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui.as_words import one_line

pytestmark = pytest.mark.usefixtures("no_rate_limit")

ZIP = {"Content_Type": "application/zip"}


@pytest.fixture
def family(box, tmp_path):
    """A box on which Ana has won once, and once more as Anna."""
    with closing(open_store(folder := tmp_path / "family")) as store:
        histories.play(store, "Ana", "Ben")
        histories.play(store, "Anna", "Ben")
    return box(folder=folder)


def change(phone, who, what, **details):
    found = phone.send("/page/people").json
    everybody = [
        each for row in found["listed"] + found["removed"] for each in (row, *row["merged"])
    ]
    numbers = {person["name"]: person["number"] for person in everybody}
    if "into" in details:
        details["into"] = numbers[details["into"]]
    return phone.act({"do": "people", "change": what, "person": numbers[who], **details})


def wins(phone):
    rows = phone.send("/page/standings").json["periods"][-1]["rows"]
    return {row["name"]: row["figures"][0] for row in rows}


def listed(phone):
    return [person["name"] for person in phone.send("/page/people").json["listed"]]


def restore(rig, phone, backup):
    answer = phone.send("/page/backup", backup, **ZIP)
    on_the_loop(rig, lambda: None)
    return answer


def confirm(rig):
    press(rig, "2")
    while "Restoring" in one_line(rig.snapshot.screen):
        on_the_loop(rig, lambda: None)


def test_two_people_are_merged_with_their_wins_and_separated_again(family):
    phone = paired_phone(family)
    assert change(phone, "Anna", "rename", name="ana").json["error"] == "name_taken"
    assert change(phone, "Anna", "merge", into="Ana").status == 200
    assert (listed(phone), wins(phone)) == (["Ana", "Ben"], {"Ana": 2, "Ben": 0})
    assert change(phone, "Anna", "remove").json["error"] == "stale"
    assert change(phone, "Anna", "separate").status == 200
    assert wins(phone) == {"Ana": 1, "Anna": 1, "Ben": 0}


def test_a_removed_person_keeps_their_wins_and_can_come_back(family):
    phone = paired_phone(family)
    change(phone, "Ana", "remove")
    assert (listed(phone), wins(phone)["Ana"]) == (["Anna", "Ben"], 1)
    change(phone, "Ana", "bring_back")
    assert listed(phone) == ["Ana", "Anna", "Ben"]


def test_a_downloaded_record_has_the_names_of_today(family):
    phone = paired_phone(family)
    change(phone, "Ben", "rename", name="  Benjamin ")
    record = phone.send("/page/games/1/record").body.decode()
    assert Replay(record).play().names[:2] == ("Ana", "Benjamin")


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"change": "rename", "person": 1, "name": " "}, "Type a name"),
        ({"change": "rename", "person": 1, "name": "x" * 41}, "too long"),
        ({"change": "remove", "person": 99}, "did not understand"),
        ({"change": "remove", "person": [1]}, "did not understand"),
        ({"change": "merge", "person": 1, "into": 99}, "did not understand"),
    ],
)
def test_a_bad_change_says_why_and_changes_nobody(family, fields, said):
    phone, roster = paired_phone(family), family.snapshot.chosen.roster
    assert said in phone.act({"do": "people", **fields}).json["text"]
    assert family.snapshot.chosen.roster == roster


def test_a_backup_is_restored_only_once_somebody_at_the_box_says_yes(family, box):
    phone, new = paired_phone(family), box()
    assert phone.send("/page/backup/due").json["games"] == 2
    backup = phone.send("/page/backup")
    assert ".zip" in backup.headers["Content-Disposition"]
    assert phone.send("/page/backup/due").json["games"] == 0

    other = paired_phone(new)
    assert restore(new, other, backup.body).json == {"asked": True}
    assert "Games: 2, people: 3" in new.snapshot.screen.lines
    assert other.act({"do": "go_on"}).status == 422
    assert other.act({"do": "cancel"}).status == 200 and wins(other) == {}
    restore(new, other, backup.body)
    confirm(new)
    assert wins(other) == wins(phone) == {"Ana": 1, "Anna": 1, "Ben": 0}
    assert "already has all" in restore(new, other, backup.body).json["text"]


def test_a_backup_sent_while_a_copy_is_being_saved_is_refused_in_words(family, box, monkeypatch):
    backup = paired_phone(family).send("/page/backup").body
    phone = paired_phone(busy := box())
    monkeypatch.setattr(card.Jobs, "add", lambda *_: None)
    menu(busy, "Games...", "Save a copy")
    answer = restore(busy, phone, backup)
    assert busy.snapshot.screen.title == "Saving a copy"
    assert answer.json["error"] == "busy" and "The box is busy." in answer.json["text"]


def test_no_download_holds_a_roll_that_is_still_to_come(box):
    played = game_at("12,b,b,b/1,b,b,b/-/- 1", names=("Ana", "Ben", "", "")).roll(3).roll(4)
    rig = box(game := played.roll(5).undo(1))
    phone, new = paired_phone(rig), box()
    backup = phone.send("/page/backup").body
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        (saved,) = (archive.read(name) for name in archive.namelist() if name.endswith(".txt"))
    for record in saved, phone.send("/page/games/1/record").body:
        assert b"rolls 4" in record and b"rolls 5" not in record
    assert "already has all" in restore(rig, phone, backup).json["text"]
    restore(new, paired_phone(new), backup)
    confirm(new)
    assert (new.snapshot.game.state, new.snapshot.game.names) == (game.state, game.names)


@pytest.mark.parametrize("damage", [lambda _: b"", lambda _: b"a letter", lambda zip: zip[:-40]])
def test_a_file_that_is_no_backup_is_refused_in_words(family, damage):
    phone, screen = paired_phone(family), family.snapshot.screen
    answer = restore(family, phone, damage(phone.send("/page/backup").body))
    assert answer.status == 422 and "not a Wahoo backup, or it is damaged" in answer.json["text"]
    assert family.snapshot.screen == screen


def test_the_reason_for_refusing_a_backup_is_in_the_boxs_language(box):
    rig = box(settings=control_settings()._replace(language="pt_BR"))
    phone = paired_phone(rig)
    with zipfile.ZipFile(newer := io.BytesIO(), "w") as archive:
        archive.writestr(INDEX, f'{{"version": {VERSION + 1}}}')
    assert [restore(rig, phone, file).json["text"] for file in (b"a letter", newer.getvalue())] == [
        "Esse arquivo não é uma cópia do Wahoo, ou está com defeito. Escolha outro.",
        "Essa cópia é de uma versão mais nova. Atualize esta caixa primeiro.",
    ]


def test_an_upload_past_the_limit_is_refused_before_any_of_it_is_sent(family):
    phone = paired_phone(family)
    headers = {
        "Host": phone.url.removeprefix("http://"),
        "Origin": phone.url,
        "Cookie": phone.cookie,
        "Content-Type": "application/zip",
        "Content-Length": MAX_ZIP_BYTES + 1,
    }
    lines = ["POST /page/backup HTTP/1.1", *(f"{key}: {value}" for key, value in headers.items())]
    with connect(phone.url) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        assert connection.recv(4096).startswith(b"HTTP/1.1 413")


def test_a_phone_that_is_not_paired_gets_no_people_and_no_backup(family):
    stranger = Phone(family)
    for path in "/page/people", "/page/backup", "/page/backup/due":
        assert stranger.send(path).status == 401
    assert stranger.send("/page/backup", b"zip", **ZIP).status == 401
