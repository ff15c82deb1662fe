"""The builder's check of the panel and of each button."""

from dataclasses import dataclass

from wahoo_pi.describe.language import Say
from wahoo_pi.ui.lists import tell
from wahoo_pi.ui.screens import Card, Pattern, Screen
from wahoo_pi.ui.signals import Key, Sound
from wahoo_pi.ui.table import Table, View


def button_name(say: Say, key: Key) -> str:
    if key.digit:
        return say("key {key}", key=key.digit)
    return say("ROLL") if key is Key.ROLL else say("MENU")


class PanelTest(View):
    def screen(self, table: Table) -> Screen:
        say = table.say
        return Pattern(say("TOP"), (say("Frame whole?"), say("Press any key")))

    def press(self, table: Table, key: Key) -> Table:
        return table.show(ButtonTest())


@dataclass(frozen=True)
class ButtonTest(View):
    """Any press moves on, so that a dead button cannot trap the builder."""

    heard: tuple[Key, ...] = ()

    def screen(self, table: Table) -> Screen:
        say, wanted = table.say, list(Key)[len(self.heard)]
        title = say("Press {button}", button=button_name(say, wanted))
        return Card(title, (say("If nothing happens, press another button."),))

    def press(self, table: Table, key: Key) -> Table:
        say, heard = table.say, (*self.heard, key)
        if len(heard) < len(Key):
            return table.show(ButtonTest(heard)).do(Sound.ROLL)
        wrong = [
            button_name(say, want) for want, got in zip(Key, heard, strict=True) if got != want
        ]
        if wrong:
            return tell(table.back_to_play(), say("Check wiring"), ", ".join(wrong)).refusing()
        return tell(table.back_to_play(), say("All good"), say("Six buttons work.")).do(Sound.WIN)
