"""The die in the air."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from wahoo_pi.rules.game import Game
from wahoo_pi.ui.screens import Die, Screen, Tumble
from wahoo_pi.ui.signals import Key, Request, Sound
from wahoo_pi.ui.table import Table, View

BEATS = 3


@dataclass(frozen=True)
class Rolling(View):
    """The roll is made and saved at once, but neither seen nor heard until the tumble ends."""

    tumble: Tumble | Die
    game_before: Game | None
    thrown_at: float
    land: Callable[[Table, int], Table]
    then: View | None = None
    sounds: tuple[Sound, ...] = ()

    def screen(self, table: Table) -> Screen:
        return self.tumble

    def press(self, table: Table, key: Key) -> Table:
        return table

    def rolled(self, table: Table, face: int) -> Table:
        landed = self.land(table, face)
        if not table.settings.table.tumble:
            return landed
        sounds = tuple(effect for effect in landed.effects if isinstance(effect, Sound))
        silent = tuple(effect for effect in landed.effects if not isinstance(effect, Sound))
        return landed._replace(effects=silent).show(replace(self, then=landed.view, sounds=sounds))

    def deadline(self, table: Table) -> float | None:
        tumble = table.settings.table.tumble
        return self.thrown_at + tumble * (self.tumble.beat + 1) / BEATS if tumble else None

    def tick(self, table: Table) -> Table:
        beat = self.tumble.beat + 1
        if beat < BEATS:
            return table.show(replace(self, tumble=self.tumble._replace(beat=beat)))
        return table.show(self.then).do(*self.sounds)

    def game_on_screen(self, table: Table) -> Game | None:
        return self.game_before


def throw(
    table: Table, tumble: Tumble | Die, game: Game | None, land: Callable[[Table, int], Table]
) -> Table:
    """Ask for a face, which `land` will be given."""
    return table.show(Rolling(tumble, game, table.now, land)).do(Sound.ROLL, Request.ROLL_DIE)
