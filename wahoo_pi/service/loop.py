"""The one loop, which hands inputs to the UI and carries out the effects that come back."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import filterfalse

from wahoo_pi.config import remembered
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices.hardware import Hardware
from wahoo_pi.devices.workers import NEVER, Stop
from wahoo_pi.records.standings import Note
from wahoo_pi.service.boot_partition import BootPartition
from wahoo_pi.service.card import Card, answer_with_no_card
from wahoo_pi.service.chores import Chores
from wahoo_pi.service.evening import Evening
from wahoo_pi.service.network import Network
from wahoo_pi.service.page import Page
from wahoo_pi.service.phones import Phones
from wahoo_pi.storage.store import Store
from wahoo_pi.ui import card, machine, signals, speech
from wahoo_pi.ui.signals import Effect, Input, Press, Request, Snapshot, Sound
from wahoo_pi.ui.state import UiState


class Service:
    """The constructor sends the first frame to the panel."""

    def __init__(
        self,
        settings: Settings,
        store: Store,
        hardware: Hardware,
        roll: Callable[[], int],
        network: Network,
        partition: BootPartition | None,
    ) -> None:
        self._settings, self.store, self.hardware, self._roll = settings, store, hardware, roll
        self._phones = Phones(store, hardware.inbox.post, self._handle)
        self._page = Page(settings, network, self._phones, hardware.inbox.post)
        self._spoken_of: UiState | None = None
        self._card: Card | None = None
        self.powering_off = False
        self._evening = Evening(store, hardware.clock)
        self._chores = Chores(settings, store, self._evening, hardware.clock)

        stored = store.remembered()
        preferences, still_valid = remembered.in_force(settings, stored)
        if still_valid != stored:
            store.remember(still_valid)
        self._apply(machine.begin(settings, preferences, store.last_played(), hardware.clock()))
        self._started_at = self._ui.pressed_at
        if partition:
            self._card = Card(partition, store, hardware, self._is_in_use)

    @property
    def snapshot(self) -> Snapshot:
        return machine.snapshot(self._ui)

    def run(self, stop: Stop) -> None:
        """Work until a power-off or a stop. The hardware must have been given `stop.wakeup`."""
        self.hardware.watchdog.ready()
        while not stop.asked:
            due = self.work()
            if self.powering_off:
                self.hardware.panel.leave_lit()
                return
            stop.wakeup.wait_until(due)

    def work(self) -> float:
        """Do what is due, and say when to come back if no button is touched."""
        hardware = self.hardware
        hardware.check()
        hardware.watchdog.feed()
        with self.store.lock:
            self._evening.check_time()
            self._tick()
            for event in hardware.inputs():
                if isinstance(event, signals.Job):
                    event.run()
                else:
                    self._handle(self._with_what_was_shown(event))
                self._tick()  # A slow disk may have taken us past the new deadline.
            for news in self._chores.work(self._ui.pressed_at):
                self._handle(news)
        chores_due = self._chores.due(self._ui.pressed_at)
        return min(self._deadline, chores_due, hardware.buttons.due, hardware.watchdog.due)

    def paired_link(self) -> str | None:
        """For the simulator: an address that pairs whoever opens it, while this service runs."""
        return self._page.paired_link()

    def close(self) -> None:
        self._page.close()
        if self._card:
            self._card.close()

    def _is_in_use(self) -> bool:
        ui = self._ui
        return ui.pressed_at > self._started_at and card.is_in_use(ui, self.hardware.clock())

    def _publish(self) -> None:
        self._page.follow(self._ui.preferences.phones, lambda: self.snapshot)

    def _with_what_was_shown(self, event: Input) -> Input:
        if isinstance(event, Press) and event.shown is None:
            return event._replace(shown=self.hardware.panel.shown(event.at))
        return event

    def _tick(self) -> None:
        if self.hardware.clock() >= self._deadline:
            self._handle(signals.Tick())

    def _handle(self, event: Input) -> int:
        """Return the UI's version. Phones need a new one even where the frame stays the same."""
        before = self._ui.version
        self._apply(machine.step(self._ui, event, self.hardware.clock()))
        if self._ui.version != before:
            self._publish()
        return self._ui.version

    def _apply(self, step: machine.Update) -> None:
        """Carry out the effects, then show the frame, then pass the answers back.

        So a result is on disk before it is shown, and a tumble is shown before the die is drawn.
        Only a count of the games is waited for, so that "Counting games" never flashes by.
        """
        answers: deque[Input] = deque()
        frame = None
        while True:
            effects = self._with_settings_in_the_save(step.effects)
            for effect in filterfalse(_follows_the_frame, effects):
                answers.extend(self._carry_out(effect))
            self._ui = step.ui
            self._deadline = NEVER if step.deadline is None else step.deadline
            frame = step.frame or frame
            if frame and not any(isinstance(answer, signals.Counted) for answer in answers):
                self.hardware.panel.show(frame, step.ui.serial)
                self.hardware.lamps.light(frame.lamp)
                frame = None
                self._publish()
            for effect in filter(_follows_the_frame, effects):
                answers.extend(self._carry_out(effect))
            answers.extend(self._chores.news())
            if not answers:
                self._speak()
                return
            step = machine.step(self._ui, answers.popleft(), self.hardware.clock())

    def _with_settings_in_the_save(self, effects: tuple[Effect, ...]) -> list[Effect]:
        """Let settings that change with a move share its sync. Return the other effects."""
        saves, others = any(isinstance(effect, signals.Save) for effect in effects), []
        for effect in effects:
            if saves and isinstance(effect, signals.Remember):
                stored = remembered.to_store(self._settings, effect.preferences)
                self.store.remember(stored, with_next_save=True)
            else:
                others.append(effect)
        return others

    def _speak(self) -> None:
        """The sentences are worked out later, on the speaker's thread."""
        if speaker := self.hardware.speaker:
            before, self._spoken_of = self._spoken_of, self._ui
            if speech.is_news(before, self._ui):
                speaker.say(partial(speech.utterance, before, self._ui))

    def _carry_out(self, effect: Effect) -> Iterator[Input]:
        self._evening.before(effect)
        match effect:
            case signals.Begin() | signals.Save() | signals.TakeUp() | Note():
                yield from self._change_games(effect)
            case Request.COUNT_GAMES:
                counted = self.store.counted(self._ui.preferences.roster)
                yield counted._replace(evening_is_a_guess=self._evening.is_a_guess)
            case signals.Remember(preferences):
                self.store.remember(remembered.to_store(self._settings, preferences))
            case signals.Restore() | signals.SaveCopy() | signals.LookOnCard() | signals.PassOver():
                yield from self._use_backups(effect)
            case Sound():
                self.hardware.sound(effect)
            case Request.ROLL_DIE:
                yield signals.Face(self._roll())
            case signals.Connect():
                self._page.connect(effect)
            case signals.Deny() | signals.KeepPhone() | Request.FORGET_PHONES:
                self._phones.carry_out(effect)
            case Request.POWER_OFF:
                self.powering_off = True

    def _use_backups(self, effect: signals.Restore | signals.CardEffect) -> Iterator[Input]:
        if isinstance(effect, signals.Restore):
            self._chores.begin_restore(effect.backup)
        elif self._card:
            self._card.carry_out(effect)
        else:
            yield from answer_with_no_card(effect)

    def _change_games(self, effect: Effect) -> Iterator[Input]:
        match effect:
            case signals.Begin(game):
                self.store.begin(game)
            case signals.Save(game):
                self.store.save(game)
            case signals.TakeUp(number):
                yield signals.TakenUp(self.store.take_up(number))
            case Note():
                self.store.note(effect)


def _follows_the_frame(effect: Effect) -> bool:
    """A setting is shown first and saved after, so that lists keep up with quick taps.

    Lock is not: whoever sees "Locked" may pull the plug.
    """
    return isinstance(effect, signals.Remember) and not effect.preferences.locked
