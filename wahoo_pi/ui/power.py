"""Powers the box off, from the family's menu or from a kiosk's page for staff."""

from wahoo_pi.screens import Card, Screen
from wahoo_pi.ui.signals import Key, Request
from wahoo_pi.ui.state import UiState, View


class PoweringOff(View):
    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(say("Goodbye"), (say("Unplug in 20 seconds, when the green light rests."),))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()  # Only the simulator still runs at this point.


def goodbye(ui: UiState) -> UiState:
    return ui._replace(notices=()).show(PoweringOff()).do(Request.POWER_OFF)
