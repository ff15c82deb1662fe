"""With the voice on, the box says what a phone did."""

from itertools import count
from queue import SimpleQueue

import pytest

from tests.support.games import game_at
from tests.support.phones import control_settings, paired_phone
from tests.support.watching import TIMEOUT
from wahoo_pi.config.settings import Voice
from wahoo_pi.devices import hardware
from wahoo_pi.sim.fake_audio import FakeAudio

pytestmark = pytest.mark.usefixtures("no_rate_limit")


class Listener(FakeAudio):
    """Its clock jumps an hour at each look, so every clip ends at once."""

    def __init__(self):
        super().__init__(count(step=3600).__next__)
        self._heard = SimpleQueue()

    def play(self, clip):
        job = super().play(clip)
        self._heard.put(job.text)
        return job

    def waits_for(self, words):
        """Raises queue.Empty if they are not said."""
        heard = ""
        while words not in heard:
            heard += f"{self._heard.get(timeout=TIMEOUT)} "


@pytest.mark.parametrize("tumble", [0, 0.03])
def test_a_roll_a_move_an_undo_and_a_fix_are_spoken(box, monkeypatch, tumble):
    listener = Listener()
    monkeypatch.setattr(hardware, "Programs", lambda _voice: listener)
    settings = control_settings(tumble=tumble)._replace(voice=Voice(enabled=True))
    phone = paired_phone(box(game_at("12,3,b,b/1,b,b,b/-/- 1"), settings))
    phone.act({"do": "roll"})
    listener.waits_for("2. Press 1 or 2.")
    phone.act(phone.offer()["moves"][0]["action"])
    listener.waits_for("Front marble. Now blue.")
    phone.act(phone.offer()["undo"]["answers"][0]["action"])
    listener.waits_for("Red. From blue start. Back to two spaces before the blue start.")
    marbles = [["t12", "t3", "b0.1", "b0.2"], ["t20", "b1.1", "b1.2", "b1.3"], [], []]
    phone.act({"do": "fix", "marbles": marbles, "turn": None})
    listener.waits_for("Is now at 6 spaces after the blue start.")
