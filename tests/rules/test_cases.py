"""The referee answers the questions in cases.jsonl, which another referee model-labelled."""

import json
from pathlib import Path

from wahoo_pi.records.fixed_json import answer, read_question
from wahoo_pi.rules.board import STANDARD

CASES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()


def in_any_order(answered):
    return sorted(answered["moves"], key=str), answered["may_pass"]


def test_every_case_gets_its_answer():
    assert len(CASES) == 350
    for case in CASES:
        answered = answer(read_question(case, STANDARD, {}))
        assert in_any_order(answered) == in_any_order(json.loads(case)), case
