"""`python -m hardware.draw` rewrites every drawing, and the tables in hardware/README.md."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Final

from hardware import counting, faceplate, pins, wiring
from hardware.case.sizes import Sizes, flag
from wahoo_pi.config.settings import PROFILES
from wahoo_pi.drawing.board_svg import template
from wahoo_pi.rules.board import BOARDS

ROOT: Final = Path(__file__).parent.parent
README: Final = ROOT / "hardware/README.md"


def files() -> dict[Path, str]:
    """Return what each generated file should hold."""
    parts = [wire.part for wire in pins.hand_wires()]
    keys = len(PROFILES[pins.HAND_WIRED].buttons.keys)
    return {
        README: _with_tables(README.read_text(encoding="utf-8")),
        ROOT / "hardware/wiring.svg": wiring.draw(),
        ROOT / "hardware/faceplate.svg": faceplate.draw(keys, parts.count(pins.Part.LAMP)),
        ROOT / "docs/pictures/boards.svg": counting.gallery(),
        ROOT / "docs/pictures/counting.svg": counting.how_to_count(),
        **{
            ROOT / f"hardware/board-{name}.svg": template(board, counting.default_hues(board))
            for name, board in BOARDS.items()
        },
    }


def _with_tables(page: str) -> str:
    sizes = [(f"`{flag(f.name)}`", f.default, f.metadata["what"]) for f in fields(Sizes)]
    blocks = {
        "pins": pins.pin_table(),
        "profiles": pins.profile_table(),
        "outputs": pins.outputs_config(),
        "sizes": pins.table(("Option", "Default", "Measure"), sizes),
    }
    return re.sub(
        r"(<!-- generated: (\w+) -->).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n\n{blocks[found[2]]}\n\n{found[3]}",
        page,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, encoding="utf-8")
        print(path.relative_to(ROOT))
