"""The main menu and what it leads to. Its lines keep their keys, so MENU, 1 is always Undo."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Final

from wahoo_pi.screens import Address, Card, Pattern, Prompt, Screen, Tally
from wahoo_pi.ui import games, kiosk
from wahoo_pi.ui.as_words import button_name
from wahoo_pi.ui.games import once_counted, show_standings
from wahoo_pi.ui.lists import (
    Listing,
    MenuPage,
    Option,
    Slides,
    confirm,
    opens,
    refuse,
    setting_option,
    show_pages,
    tell,
    under_the_menu,
)
from wahoo_pi.ui.pairing import show_choices
from wahoo_pi.ui.play import explain, lessons, turn
from wahoo_pi.ui.repair import changes, fix_board, undo
from wahoo_pi.ui.repair.house_call import house_call
from wahoo_pi.ui.setup import new_game, people, players
from wahoo_pi.ui.signals import Key, Request, Sound, TakeUp, WebAddress
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.die_fairness import verdict

OPENING_KEYS: Final = tuple(map(Key, "314r2413m2"))
"""Chance hits these ten once in 60 million presses. No key is followed by itself or the next
one, which is how a small hand drums and sweeps."""


@dataclass(frozen=True)
class Locked(View):
    then: View | None
    pressed: int = 0
    """How many of OPENING_KEYS have been pressed. A wrong key starts again."""

    is_silent = True

    def screen(self, ui: UiState) -> Screen:
        say, key = ui.say, OPENING_KEYS[self.pressed]
        button = {Key.ROLL: say("ROLL"), Key.MENU: say("MENU")}.get(key, key.value)
        more = len(OPENING_KEYS) - self.pressed - 1
        then = say("then {count} more", count=more) if more else say("the last one")
        lines = say("To open, press"), button_name(say, key)
        return Card(say("Locked"), lines, Prompt(button, then))

    def press(self, ui: UiState, key: Key) -> UiState:
        pressed = self.pressed + 1 if key is OPENING_KEYS[self.pressed] else 0
        if pressed < len(OPENING_KEYS):
            return ui.show(replace(self, pressed=pressed))
        return ui.preferring(ui.preferences._replace(locked=False)).show(self.then)


def lock(ui: UiState) -> UiState:
    """The menu's action. Opening the lock goes back to what the menu covered."""
    return ui.preferring(ui.preferences._replace(locked=True)).show(Locked(under_the_menu(ui)))


class PanelTest(View):
    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Pattern(say("TOP"), (say("Frame whole?"), say("Press any key")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(ButtonTest())


@dataclass(frozen=True)
class ButtonTest(View):
    """Asks for each button. Any press moves on, so that a dead one is no trap."""

    heard: tuple[Key, ...] = ()

    def screen(self, ui: UiState) -> Screen:
        say, wanted = ui.say, list(Key)[len(self.heard)]
        title = say("Press {button}", button=button_name(say, wanted))
        return Card(title, (say("If nothing happens, press another button."),))

    def press(self, ui: UiState, key: Key) -> UiState:
        say, heard = ui.say, (*self.heard, key)
        if len(heard) < len(Key):
            return ui.show(ButtonTest(heard)).do(Sound.ROLL)
        wrong = [
            button_name(say, want) for want, got in zip(Key, heard, strict=True) if got != want
        ]
        ui = ui.show(VoiceTest() if ui.settings.voice.enabled else None)
        if wrong:
            return tell(ui, say("Check wiring"), ", ".join(wrong)).refusing()
        return tell(ui, say("All good"), say("Six buttons work.")).do(Sound.WIN)


class VoiceTest(View):
    """Spoken even where speech is set to off."""

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(say("Hear this?"), (say("If not, run wahoo-pi doctor"),), ui.on_roll(say("OK")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()


class PoweringOff(View):
    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(say("Goodbye"), (say("Unplug in 20 seconds, when the green light rests."),))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()  # only the simulator is still there to hear it


def main_menu(ui: UiState) -> MenuPage:
    say = ui.say
    question = say("Lose unsaved play?") if ui.unsaved else say("Power off?")
    power_off = confirm(question, say("Yes, power off"), _power_off)
    ended = isinstance(ui.view, Listing) and isinstance(ui.view.back, games.Ended)
    options = [
        *(_game_options(ui) if ui.saved_game else ()),
        *([Option(say("Undo"), lambda ui: ui.do(TakeUp()))] if ended else ()),
        Option(say("Games..."), opens(_games)),
        Option(say("Settings..."), opens(_settings)),
        Option(say("How to play"), _how_to_play),
        Option(say("Power off"), power_off),
    ]
    return MenuPage(say("Menu"), options, _wiped_bump(ui) if ui.saved_game else "")


def show_address(ui: UiState, answer: WebAddress) -> UiState:
    say, url = ui.say, answer.url
    if url is None and ui.settings.web.listen:
        return refuse(ui, say("The phone view did not start. The log says why."))
    if url is None:
        return refuse(ui, say("The phone view is off. It is set under [web] in the config."))
    address = Slides((Address(say("Phone view"), url),))
    if not answer.code:
        return ui.show(address)
    return show_choices(ui, url, answer.code, answer.phones, address)


def _game_options(ui: UiState) -> list[Option]:
    say = ui.say
    choosing = isinstance(turn.turn_view(ui.game), turn.Choosing)
    may_pass = choosing and ui.game.may_pass
    redo = [Option(say("Redo"), changes.redo)] if ui.game.redoable() else []
    return [
        Option(say("Undo"), undo.undo),
        Option(say("Show board"), lambda ui: ui.show(fix_board.ShowingBoard())),
        Option(say("Hint"), turn.hint) if choosing else Option(say("Why?"), explain.why),
        *([Option(say("Pass"), partial(turn.play, None))] if may_pass else ()),
        Option(say("House call"), house_call),
        *redo,
        Option(say("Last moves"), explain.last_moves),
        Option(say("Fix a marble"), opens(fix_board.what_to_fix)),
        Option(say("Lock"), lock),
        Option(say("Players"), opens(players.seats)),
    ]


def _wiped_bump(ui: UiState) -> str:
    """The bump that the newest roll took off the screen, perhaps before anybody read it."""
    game = ui.game
    steps = list(islice(game.steps_back(), 3))
    if not steps or steps[0].at != len(game.log) - 1:
        return ""
    if steps[0].before.roll and steps[0].by_bot:
        del steps[0]  # a robot's choice came with the roll
    if steps[1:] and steps[0].face_rolled and steps[1].move:
        return ui.words.bump(steps[1].move)
    return ""


def _games(ui: UiState) -> MenuPage:
    say = ui.say
    end = confirm(say("End this game?"), say("Yes, end it"), games.end_game)
    options = [
        Option(say("New game"), new_game.begin_setup),
        Option(say("Unfinished games"), once_counted(games.show_unfinished)),
        Option(say("Standings"), once_counted(show_standings)),
        Option(say("Die tally"), _tally),
        *([Option(say("End this game"), end)] if ui.saved_game and not ui.game.state.over else ()),
    ]
    return MenuPage(say("Games"), options)


def _settings(ui: UiState) -> MenuPage:
    say = ui.say
    options = [
        setting_option(ui, "language"),
        setting_option(ui, "style"),
        *([setting_option(ui, "mute")] if ui.settings.outputs.buzzer is not None else ()),
        *([Option(say("Voice..."), opens(_voice))] if ui.settings.voice.enabled else ()),
        Option(say("People..."), opens(people.everyone)),
        Option(say("Phone view"), lambda ui: ui.do(Request.FIND_ADDRESS)),
        Option(say("Demo"), kiosk.begin),
        Option(say("Self-test"), lambda ui: ui.show(PanelTest())),
    ]
    return MenuPage(say("Settings"), options)


def _voice(ui: UiState) -> MenuPage:
    options = [setting_option(ui, name) for name in ("speech", "volume", "speed")]
    return MenuPage(ui.say("Voice"), options)


def _how_to_play(ui: UiState) -> UiState:
    say = ui.say
    rules = ui.game.setup.rules if ui.saved_game else ui.preferences.rules
    return show_pages(ui, lessons.button_lessons(say) + lessons.game_lessons(say, rules))


def _tally(ui: UiState) -> UiState:
    counts = ui.game.last.tally if ui.saved_game else ui.lone_tally
    return ui.show(Slides((Tally(ui.say("Die tally"), counts, verdict(ui.say, counts)),)))


def _power_off(ui: UiState) -> UiState:
    return ui.show(PoweringOff()).do(Request.POWER_OFF)
