import re
from pathlib import Path

import pytest

from wahoo_pi.records.line_syntax import MAX_BYTES, MAX_LINE, MAX_LINES, BadLine
from wahoo_pi.records.replay import MAX_UNDONE, Replay
from wahoo_pi.rules.notation import write_position

DOC = (Path(__file__).parents[2] / "docs/programmers/formats.md").read_text("utf-8")
RECORD, ERROR = re.findall(r"```text\n(.*?)```", DOC, re.DOTALL)


def test_the_example_replays():
    game = Replay(RECORD).play()
    assert write_position(game.setup.board, game.position) == "15,3,b,b/b,b,b,b/-/- 2"


def test_the_example_of_an_error_is_what_replay_says():
    with pytest.raises(BadLine) as error:
        Replay(RECORD.replace("12 to 15", "12 to 16")).play()
    assert f"Error: game.txt: {error.value}\n" == ERROR


@pytest.mark.parametrize("limit", [MAX_BYTES, MAX_LINE, MAX_LINES, MAX_UNDONE])
def test_each_limit_is_stated(limit):
    assert f" {limit:,} " in " ".join(DOC.split())
