"""What a user installs must play by itself, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import need

ROOT = Path(__file__).parent.parent
SHORT_GAME = '[table]\nboard = "compact"\n[board]\nmarbles = 2\n'
KEYS = "r" * 8 + "r12" * 250


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def package_files(package):
    files = (path for path in package.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(package) for path in files if path.is_file()}


@pytest.fixture
def source(tmp_path):
    """A copy, so that building leaves nothing in the checkout and needs nothing committed."""
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "wahoo_pi", copy / "wahoo_pi")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    return copy


def built_wheel(source):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", cwd=source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    git = (need("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    unconfigured = {"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"}
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=source, env=unconfigured)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("packaged", [built_wheel, git_url])
@pytest.mark.slow
def test_an_install_has_every_file_and_plays_to_a_win(packaged, source, tmp_path):
    site = tmp_path / "site"
    offline = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--no-cache-dir")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, packaged(source))

    installed = package_files(site / "wahoo_pi")
    assert installed == package_files(source / "wahoo_pi")
    data = {path.parent.as_posix() for path in installed if path.suffix != ".py"}
    assert data >= {"render/art", "words/locale", "bots", "web/static", "sim"}

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    found = run(sys.executable, "-c", "import wahoo_pi; print(wahoo_pi.__file__)", **away)
    assert found.startswith(str(site))

    (tmp_path / "config.toml").write_text(SHORT_GAME)
    command, state = site / "bin/wahoo-pi", ("--state-dir", "state")
    run(command, "sim", "--seed=1", "--config=config.toml", *state, input=KEYS, **away)
    assert json.loads(run(command, "status", "--json", "--game=1", *state, **away))["winners"]
