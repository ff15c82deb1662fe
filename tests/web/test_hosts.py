"""The page answers only under names that no stranger can point at the box."""

import pytest

from tests.support.games import game_at
from tests.support.phones import Phone
from tests.support.watching import serving, snapshot_of
from wahoo_pi.config.settings import Settings, Web

PATHS = ["/", "/api/status", "/page/whole-game", "/page/events", "/page/main.js", "/nowhere"]
PRIVATE = [
    "192.168.1.7:8080",
    "10.77.0.1",
    "[::1]:8080",
    "[::ffff:10.0.0.1]",
    "localhost:8080",
    "WAHOO",
    "wahoo.local:8080",
    "Wahoo.Local.",
    "wahoo.lan",
    "den.wahoo.lan",
    "wahoo.home.arpa",
    "wahoo.internal",
    "box.family.example:8080",
    "BOX.family.example.",
]
PUBLIC = [
    "games.example.com",
    "games.example.com.:8080",
    "wahoo.local.example.com",
    "wahoo.plan",
    "127.0.0.1.example.com",
    "other.family.example",
    "den.box.family.example",
    "evilhome.arpa",
    "1.2.3.4.5",
    "[::1",
]


@pytest.fixture(scope="module")
def visitor():
    game = game_at("12,b,b,b/1,b,b,b/-/- 1", names=("Grandma", "", "", "")).roll(2)
    with serving(snapshot_of(game), Settings(web=Web(("Box.Family.Example", 8080)))) as view:
        yield Phone(url=view.url())


@pytest.mark.parametrize("host", PRIVATE)
def test_addresses_names_of_the_house_and_the_name_in_listen_are_served(visitor, host):
    assert b"Grandma" in visitor.send("/page/whole-game", Host=host).body


@pytest.mark.parametrize("host", PUBLIC)
def test_a_public_name_gets_nothing_but_the_cure(visitor, host):
    for path in PATHS:
        answer = visitor.send(path, Host=host)
        assert answer.status == 403
        assert b"Open the address that Phones shows" in answer.body
        assert b"Grandma" not in answer.body and host.encode() not in answer.body
