"""`python -m docs.pictures.device` redraws the gallery, a turn and the kiosk animation."""

from itertools import islice
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from tests.support.player import keys_of_a_game
from tests.support.tour import gallery, gallery_scene, visit
from wahoo_pi.config.settings import Kiosk, Settings
from wahoo_pi.render.frames import draw, enlarged
from wahoo_pi.sim.rig import Rig
from wahoo_pi.words.language import languages

HERE = Path(__file__).parent
GALLERY = gallery()
COLUMNS, SCALE, GAP, CAPTION = 4, 2, 8, 22


def sheet(language):
    """The gallery's screens in reading order."""
    pictures = [enlarged(draw(visit(scene, language).seen[-1]), SCALE) for scene in GALLERY]
    wide, tall = pictures[0].width + GAP, pictures[0].height + GAP + CAPTION
    rows = -(-len(pictures) // COLUMNS)
    page = Image.new("RGB", (COLUMNS * wide + GAP, rows * tall + GAP), "#e4e6ea")
    for n, (scene, picture) in enumerate(zip(GALLERY, pictures, strict=True)):
        left, top = GAP + n % COLUMNS * wide, GAP + n // COLUMNS * tall
        ImageDraw.Draw(page).text((left, top), scene.title, "black", font_size=15)
        page.paste(picture, (left, top + CAPTION))
    return page


def turn():
    """A choice above its result."""
    scenes = map(gallery_scene, ("Which marble?", "A bump"))
    choice, result = (enlarged(draw(visit(scene).seen[-1])) for scene in scenes)
    page = Image.new("RGB", (choice.width + 4 * GAP, 2 * choice.height + 7 * GAP), "#e4e6ea")
    for n, picture in enumerate((choice, result)):
        glass = ImageOps.expand(picture, GAP, picture.getpixel((picture.width - 1, 0)))
        page.paste(glass, (GAP, GAP + n * (glass.height + GAP)))
    return page


def kiosk_film():
    """Some of the demo, and then a visitor who sits down to play."""
    with Rig(Settings(kiosk=Kiosk(enabled=True)), seed=4) as rig:
        for _ in range(10):
            yield enlarged(rig.pixels(), 3)
            rig.wait(3.5)
        rig.press("r")  # any key ends the demo
        for key in islice(keys_of_a_game(rig, 4), 14):
            yield enlarged(rig.pixels(), 3)
            rig.wait(1)
            rig.press(key)


def main():
    for language in languages():
        sheet(language).save(HERE / f"screens-{language}.png", optimize=True)
    turn().save(HERE / "turn.png", optimize=True)
    first, *rest = kiosk_film()
    first.save(HERE / "kiosk.gif", save_all=True, append_images=rest, duration=1500, loop=0)


if __name__ == "__main__":
    main()
