"""Powers the box off, from the family's menu or from a kiosk's page for staff."""

from dataclasses import dataclass

from wahoo_pi.screens import Card, Screen
from wahoo_pi.ui.signals import Key, Request
from wahoo_pi.ui.state import UiState, View


@dataclass(frozen=True)
class PoweringOff(View):
    copy_is_saved: bool

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        title = say("Copy saved. Goodbye") if self.copy_is_saved else say("Goodbye")
        return Card(title, (say("Unplug in 20 seconds, when the green light is off."),))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()  # Only the simulator still runs at this point.


def goodbye(ui: UiState, copy_is_saved: bool = False) -> UiState:
    return ui._replace(notices=()).show(PoweringOff(copy_is_saved)).do(Request.POWER_OFF)
