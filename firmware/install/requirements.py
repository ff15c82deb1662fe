"""Prints what the installer asks pip for, one a line: requirements.py VENV [EXTRA]..."""

import sys
import tomllib
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"


def requirements(venv: Path, extras: list[str]) -> list[str]:
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    wanted = list(project["dependencies"])
    for extra in extras:
        wanted += project["optional-dependencies"][extra]
    # luma comes from apt. Its metadata there names the original RPi.GPIO, which pip would
    # fetch, and which sees no button on a kernel from 6.6 on.
    left_out = ["luma."]
    # Somebody chose the original for an older kernel, and rpi-lgpio would overwrite its files.
    if any(venv.glob("lib/*/site-packages/[Rr][Pp]i[._][Gg][Pp][Ii][Oo]-*")):
        left_out.append("rpi-lgpio")
    return [line for line in wanted if not line.startswith(tuple(left_out))]


if __name__ == "__main__":
    print(*requirements(Path(sys.argv[1]), sys.argv[2:]), sep="\n")
