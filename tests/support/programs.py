"""System programs that some tests need."""

import os
import shutil

import pytest

from wahoo_pi.words.alphabets import borrowed


def need(*names):
    """The path of the first of these programs that is installed. Else skip, but not in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    return _missing(names[0])


def need_fonts():
    if not (borrowed("small", "Ж") and borrowed("small", "李")):
        _missing("xfonts-base or xfonts-wqy")


def _missing(name):
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and .ci/run should install it")
    pytest.skip(f"{name} is not installed")
