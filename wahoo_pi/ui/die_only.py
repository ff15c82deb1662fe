"""The device as a die and nothing more."""

from dataclasses import dataclass

from wahoo_pi.rules.game import tallied
from wahoo_pi.ui.rolling import throw
from wahoo_pi.ui.screens import Card, Die, Screen
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.table import Table, View


@dataclass(frozen=True)
class DieOnly(View):
    face: int | None = None

    has_menu = True

    def screen(self, table: Table) -> Screen:
        say = table.say
        if self.face:
            return Die(self.face, sum(table.lone_tally))
        return Card(say("Die only"), (say("MENU has the full game."),), table.on_roll(say("roll")))

    def press(self, table: Table, key: Key) -> Table:
        if key is not Key.ROLL:
            return table
        return throw(table.guarded(), Die(None, sum(table.lone_tally)), None, _land)


def _land(table: Table, face: int) -> Table:
    return table._replace(lone_tally=tallied(table.lone_tally, face)).show(DieOnly(face))
