import io

import pytest

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.sim.script import read_keys


class Dripping(io.BytesIO):
    """A pipe that gives one byte at a time."""

    def read1(self):
        return super().read1(1)


def letters(stream):
    return "".join(key.value for key in read_keys(stream, "keys.txt"))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_keys_read_the_same_however_they_were_saved(encoding, newline):
    text = "R r\t1\n\n 2\xa03 4\nM m\n".replace("\n", newline)
    assert letters(io.BytesIO(text.encode(encoding))) == "rr1234mm"


@pytest.mark.parametrize(
    "data",
    [
        "\ufeffr\xa01".encode(encoding)
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    ],
)
def test_a_character_may_be_split_between_two_reads(data):
    assert letters(Dripping(data)) == "r1"


def test_a_key_is_given_before_the_next_is_read():
    pipe = Dripping(b"r1")
    assert next(read_keys(pipe, "a pipe")).value == "r"
    assert pipe.tell() == 1


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b" \r\n\x1a"])
def test_an_empty_file_has_no_keys(data):
    assert letters(io.BytesIO(data)) == ""


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"r\r\nr\r\n 1x", "line 3, column 3: 'x'"),
        (b"\xef\xbb\xbf5", "line 1, column 1: '5'"),
        ("r\né".encode("cp1252"), "line 2, column 1: 'é'"),
        ("r\né".encode(), "line 2, column 1: 'é'"),
        (b"r\x1b[2J", r"column 2: '\x1b'"),
        (b"\0" * 99, r"column 1: '\x00'"),
    ],
)
def test_a_bad_key_is_named_with_its_place(data, says):
    with pytest.raises(WahooError, match="is not a key: use r, 1, 2, 3, 4 or m") as refusal:
        letters(io.BytesIO(data))
    assert says in str(refusal.value)
