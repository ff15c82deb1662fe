import sys

import pytest

from tests.support.card import Card


@pytest.fixture
def card(tmp_path):
    if sys.platform != "linux":
        pytest.skip("the installer is for Linux")
    return Card(tmp_path)
