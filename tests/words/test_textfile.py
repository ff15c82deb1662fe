"""Text as editors and pipes deliver it."""

import io

import pytest

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.textfile import json_lines, read_text


@pytest.mark.parametrize(
    "data",
    [
        *(
            "\ufeffZé\r\nJoão\r\n".encode(encoding)
            for encoding in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
        ),
        "Zé\nJoão\n".encode("utf-16-le"),
        "Zé\rJoão\r".encode(),
        "Zé\r\nJoão\r\n".encode("cp1252"),
    ],
)
def test_any_encoding_gives_the_same_text(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    assert read_text(tmp_path / "file", 100, 10) == "Zé\nJoão\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["João", "Zé", "Vovó", "Conceição", "Zoë", "“Zé”"])
@pytest.mark.parametrize("banner", ["", "#" * 70 + "\n", "# " + "-" * 70 + "\n"])
def test_a_short_config_keeps_its_accents(tmp_path, encoding, name, banner):
    text = f'{banner}[table]\nnames = ["{name}"]\n'
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file", 1000, 100) == text


@pytest.mark.parametrize(("max_bytes", "max_line"), [(6, 4), (7, 3)])
def test_the_limits_are_exact(tmp_path, max_bytes, max_line):
    (tmp_path / "file").write_text("a\nbcde\n")
    assert read_text(tmp_path / "file", 7, 4) == "a\nbcde\n"
    with pytest.raises(WahooError, match="limit"):
        read_text(tmp_path / "file", max_bytes, max_line)


def lines(data):
    return [line.strip() for line in json_lines(io.BufferedReader(io.BytesIO(data)), 8)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_stream_in_any_encoding(encoding):
    assert lines('{"é"}\r\n{}'.encode(encoding)) == ['{"é"}', "{}"]


def test_a_bad_line_is_one_line_and_spoils_no_other():
    first, long, last = lines(b"\xff\xfd\r\0\n" + b"x" * 100 + b"\n{}\n")
    assert first.startswith("\ufffd")
    assert (long, last) == ("x" * 10, "{}")


def test_a_file_in_two_encodings_is_refused_and_not_garbled(tmp_path):
    (tmp_path / "file").write_bytes('names = ["João"]\n'.encode() + "# café".encode("cp1252"))
    with pytest.raises(WahooError, match=r"partly UTF-8.*save it as UTF-8"):
        read_text(tmp_path / "file", 100, 100)
