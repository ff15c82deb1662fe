"""System programs that some tests need."""

import os
import shutil

import pytest


def need(*names):
    """The path of the first of these programs that is installed. Else skip, but not in CI."""
    for name in names:
        if path := shutil.which(name):
            return path
    if os.environ.get("CI"):
        pytest.fail(f"{names[0]} is not installed, and .ci/run should install it")
    pytest.skip(f"{names[0]} is not installed")
