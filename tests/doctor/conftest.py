import sys

import pytest

from tests.support.sick_pi import Pi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    yield Pi(tmp_path, monkeypatch)
    for backend in ("lgpio", "rpigpio"):  # each holds on to the fake that it imported
        sys.modules.pop(f"gpiozero.pins.{backend}", None)
