"""No press waits for an import. Run as a program, this file presses keys and prints any import."""

import random
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_no_press_in_play_or_in_the_menus_imports_anything(tmp_path):
    done = subprocess.run([sys.executable, __file__, tmp_path], capture_output=True, text=True)
    assert (done.stdout, done.returncode) == ("", 0), done.stderr


class Watcher:
    def find_spec(self, name, *where):
        print(name)


def _press_everywhere(folder):
    # The product is imported only here, so that the process has loaded no more than a service has.
    from wahoo_pi.config.settings import Settings
    from wahoo_pi.sim.rig import Rig
    from wahoo_pi.ui.signals import Key

    chance, numbers = random.Random(1), [key for key in Key if key not in (Key.ROLL, Key.MENU)]
    with Rig(Settings(), folder, seed=1) as rig:
        sys.meta_path.insert(0, Watcher())
        for _ in range(30):
            rig.press(Key.ROLL)
        for page in range(6):
            for item in numbers:
                for key in (Key.MENU, *[Key.ROLL] * page, item, *chance.choices(list(Key), k=8)):
                    rig.press(key)
                rig.restart()


if __name__ == "__main__":
    _press_everywhere(Path(sys.argv[1]))
