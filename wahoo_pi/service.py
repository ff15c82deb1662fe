"""The one loop: it hands inputs to the table and carries out the effects, nothing more."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final

from wahoo_pi.config import remembered
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices import die
from wahoo_pi.devices.box import Box
from wahoo_pi.devices.workers import NEVER, Stop
from wahoo_pi.storage.store import Store
from wahoo_pi.ui import machine, signals
from wahoo_pi.ui.signals import Effect, Input, Press, Request, Sight, Sound

if TYPE_CHECKING:
    from wahoo_pi.web.server import WebView

CATCH_UP_EVERY: Final = 5.0


class Service:
    """Making one puts the first frame on its way to the panel."""

    def __init__(
        self, settings: Settings, store: Store, box: Box, roll: Callable[[], int] = die.roll
    ) -> None:
        self._settings, self._store, self._box, self._roll = settings, store, box, roll
        self._saving, self._catch_up_at = True, NEVER
        self._trouble: signals.Trouble | None = None
        self._page: WebView | None = None
        self.powering_off = False

        stored = store.remembered()
        preferences, still_valid = remembered.in_force(settings, stored)
        if still_valid != stored:
            store.remember(still_valid)
        self._follow(machine.begin(settings, preferences, store.current(), box.clock()))
        if settings.web.listen:
            self._open_page(settings.web.listen)

    @property
    def sight(self) -> Sight:
        return machine.sight(self._table)

    def run(self, stop: Stop) -> None:
        """Works until a power-off or a stop, whose bell must be the box's."""
        self._box.watchdog.ready()
        while not stop.asked:
            due = self.work()
            if self.powering_off:
                self._box.panel.leave_lit()
                return
            stop.bell.wait_until(due)

    def work(self) -> float:
        """Does what is due, and says when to come back if no button is touched."""
        box = self._box
        box.check()
        box.watchdog.feed()
        self._tick()
        for event in box.buttons.take():
            if not isinstance(event, Press) or box.panel.was_seen(event.at):
                self._hand(event)
                self._tick()  # a slow disk may have taken us past the new deadline
        if box.clock() >= self._catch_up_at:
            self._catch_up_at = NEVER
            self._store.catch_up()
            for news in self._news_of_the_store():
                self._hand(news)
        return min(self._deadline, self._catch_up_at, box.buttons.due, box.watchdog.due)

    def close(self) -> None:
        if self._page:
            self._page.close()

    def _open_page(self, listen: tuple[str, int]) -> None:
        from wahoo_pi.web.server import WebView

        self._page = WebView(listen, self._settings)
        self._page.publish(self.sight)
        self._page.start()

    def _tick(self) -> None:
        if self._box.clock() >= self._deadline:
            self._hand(signals.Tick())

    def _hand(self, event: Input) -> None:
        self._follow(machine.step(self._table, event, self._box.clock()))

    def _follow(self, step: machine.Step) -> None:
        """Effects, then the frame, then the answers.

        So a result is on disk before it is shown, and a tumble is shown before the die is drawn.
        """
        answers: deque[Input] = deque()
        while True:
            for effect in step.effects:
                answers.extend(self._carry_out(effect))
            self._table = step.table
            self._deadline = NEVER if step.deadline is None else step.deadline
            if step.frame:
                self._box.panel.show(step.frame, step.news)
                self._box.lamps.light(step.frame.lamp)
                if self._page:
                    self._page.publish(self.sight)
            answers.extend(self._news_of_the_store())
            if not answers:
                return
            step = machine.step(self._table, answers.popleft(), self._box.clock())

    def _carry_out(self, effect: Effect) -> Iterator[Input]:
        match effect:
            case signals.Begin(game):
                self._store.begin(game)
            case signals.Save(game):
                self._store.save(game)
            case signals.Remember(preferences):
                self._store.remember(remembered.to_store(self._settings, preferences))
            case Sound() if self._box.buzzer:
                self._box.buzzer.play(effect)
            case Request.ROLL_DIE:
                yield signals.Face(self._roll())
            case Request.FIND_ADDRESS:
                yield signals.WebAddress(self._page.url() if self._page else None)
            case Request.POWER_OFF:
                self.powering_off = True

    def _news_of_the_store(self) -> Iterator[Input]:
        store = self._store
        if not store.works:
            self._catch_up_at = min(self._catch_up_at, self._box.clock() + CATCH_UP_EVERY)
        if store.trouble and store.trouble is not self._trouble:
            self._trouble = store.trouble
            yield store.trouble
        if store.works != self._saving:
            self._saving = store.works
            yield signals.Saving(store.works)
