"""The terminal table under Textual's pilot, on a rig in virtual time."""

from contextlib import asynccontextmanager

from wahoo_pi.sim.terminal import TerminalTable


class Settling:
    """Stands in for the live rig: a tap settles at once, and then tells the table."""

    def __init__(self, rig, changed):
        self._rig, self._changed = rig, changed

    def __getattr__(self, name):
        return getattr(self._rig, name)

    def tap(self, key):
        self._rig.press(key)
        self._changed()


class Seen:
    """What is on the terminal, and the pilot that types and clicks on it."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def segments(self):
        return self.app.screen._compositor.render_strips()

    def lines(self, part=None):
        """All of the terminal's rows, or those of one widget."""
        area = self.app.query_one(part).content_region if part else self.app.screen.region
        rows = self.segments()[area.y : area.bottom]
        return [row.crop(area.x, area.right).text for row in rows]


@asynccontextmanager
async def table_on(rig, size=(80, 24), link=""):
    app = TerminalTable()
    app.link = link
    app.rig = Settling(rig, app.changed)
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Seen(app, pilot)
