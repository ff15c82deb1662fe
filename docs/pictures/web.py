"""`python -m docs.pictures.web` photographs the web page in Chromium, over seeded games."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps

from tests.support.browser import PHONE, TELEVISION, chromium
from tests.support.browser import save as save_game
from tests.support.phones import control_settings
from tests.support.player import keys_of_a_game, offers_a_bump
from tests.support.watching import serving
from wahoo_pi.config.settings import Kiosk, Settings, TableSettings
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.screens import Result, Screen, Winner
from wahoo_pi.sim.rig import LiveRig, Rig

FOLDER = Path(__file__).parent
FAMILY = Settings(rules=replace(CLASSIC, shortcut=True))
SIX = FAMILY._replace(table=TableSettings(board=BOARDS["six"]))
GAP = 16
STILL = {"reduced_motion": "reduce"}
SHARP_PHONE = PHONE | {"device_scale_factor": 2}


def played_until(settings: Settings, good: Callable[[Screen], bool]):
    """What is on show at the first good screen well into a game."""
    with Rig(settings, seed=3) as rig:
        for key in keys_of_a_game(rig, 3):
            rig.press(key)
            if rig.snapshot.game and len(rig.snapshot.game.log) > 200 and good(rig.snapshot.screen):
                return rig.snapshot
    raise SystemExit("no such screen came up: try another seed")


def demo():
    with Rig(FAMILY._replace(kiosk=Kiosk(enabled=True)), seed=3) as rig:
        rig.wait(150)
        return rig.snapshot


def photograph(browser, device: dict, snapshot, width: int) -> Image.Image:
    with (
        serving(snapshot) as view,
        browser.new_context(**device, **STILL) as context,
    ):
        page = context.new_page()
        page.goto(view.url())
        page.wait_for_selector("#count" if snapshot.game.state.winners else ".marble")
        return screenshot(page, width)


def paired_phone(browser, finished: Game, in_play: Game) -> Iterator[Image.Image]:
    """A choice, the set-up form and the finished game's chart, from the real service."""
    with tempfile.TemporaryDirectory() as folder:
        for game in (finished, in_play):
            save_game(game, Path(folder))
        with (
            LiveRig(control_settings(), Path(folder)) as rig,
            browser.new_context(**SHARP_PHONE, **STILL) as context,
        ):
            page = context.new_page()
            page.goto(rig.service.paired_link())
            page.wait_for_selector("#offered button")
            yield screenshot(page, 360)
            page.tap("#new-game")
            page.wait_for_selector("#setup-board")
            yield screenshot(page, 360)
            page.tap("dialog header button")
            page.tap("#games")
            page.tap("#saved li:last-child button")
            page.wait_for_selector("#turning-points button")
            yield screenshot(page, 360)


def screenshot(page, width: int) -> Image.Image:
    image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    return image.resize((width, width * image.height // image.width), Image.Resampling.LANCZOS)


def save(name: str, *images: Image.Image) -> None:
    """Side by side."""
    width, height = images[0].size
    sheet = Image.new("RGB", (len(images) * (width + GAP) - GAP, height), "white")
    for n, image in enumerate(images):
        sheet.paste(image, (n * (width + GAP), 0))
    # The grain hardly compresses, so this drops shades that the eye does not miss.
    ImageOps.posterize(sheet, 6).save(FOLDER / name, optimize=True)


def main() -> None:
    choice = played_until(FAMILY, offers_a_bump)
    bump = played_until(SIX, lambda screen: isinstance(screen, Result) and bool(screen.alert))
    won = played_until(FAMILY, lambda screen: isinstance(screen, Winner))
    kiosk = demo()
    with chromium(shutil.which("chromium")) as browser:
        save("web.png", photograph(browser, TELEVISION, choice, 1280))
        save(
            "web-phones.png",
            *(photograph(browser, SHARP_PHONE, s, 360) for s in (choice, bump, won)),
        )
        save("web-large.png", *(photograph(browser, TELEVISION, s, 720) for s in (won, kiosk)))
        save("web-control.png", *paired_phone(browser, won.game, choice.game))


if __name__ == "__main__":
    main()
