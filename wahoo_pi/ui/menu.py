"""The main menu and what it leads to. Its lines keep their keys, so MENU, 1 is always Undo."""

from dataclasses import dataclass
from functools import partial
from itertools import islice

from wahoo_pi.config.settings import PlayMode
from wahoo_pi.screens import Card, Pattern, Screen, Tally
from wahoo_pi.ui import card, demo, games
from wahoo_pi.ui.as_words import button_name
from wahoo_pi.ui.games import once_counted, show_standings
from wahoo_pi.ui.lists import (
    Listing,
    MenuPage,
    Option,
    Slides,
    confirm,
    opens,
    setting_option,
    tell,
)
from wahoo_pi.ui.lock import lock
from wahoo_pi.ui.play import dice_turns, explain, lessons, turn
from wahoo_pi.ui.repair import board, changes, undo
from wahoo_pi.ui.repair.house_call import house_call
from wahoo_pi.ui.repair.last_moves import last_moves
from wahoo_pi.ui.setup import new_game, people, players
from wahoo_pi.ui.setup.phones import phones_menu
from wahoo_pi.ui.signals import Key, Sound, TakeUp
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.die_fairness import verdict


class PanelTest(View):
    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Pattern(say("TOP"), (say("Frame whole?"), say("Press any key")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(ButtonTest())


@dataclass(frozen=True)
class ButtonTest(View):
    """The test asks for each button. Any press moves on, so that a dead button is no trap."""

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
    """This card is spoken even where speech is set to off."""

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(say("Hear this?"), (say("If not, run wahoo-pi doctor"),), ui.on_roll(say("OK")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()


def main_menu(ui: UiState) -> MenuPage:
    say = ui.say
    if ui.saved_game:
        return _in_dice_and_turns(ui) if ui.game.setup.dice else _in_play(ui)
    ended = isinstance(ui.view, Listing) and isinstance(ui.view.back, games.Ended)
    options = [
        *([Option(say("Undo"), lambda ui: ui.do(TakeUp()))] if ended else ()),
        Option(say("Games..."), opens(_games)),
        Option(say("Settings..."), opens(_settings)),
        _power_off_option(ui),
        *_extras(ui),
    ]
    return MenuPage(say("Menu"), options)


def _in_play(ui: UiState) -> MenuPage:
    """Return the one page. Where a pass needs key 4, ROLL leads to the other lines."""
    say = ui.say
    choosing = isinstance(turn.turn_view(ui.game), turn.Choosing)
    options = [
        Option(say("Undo"), undo.undo),
        Option(say("Board"), opens(board.which_color), say("see, fix")),
        Option(say("Hint"), turn.hint) if choosing else Option(say("Why?"), explain.why),
    ]
    page, more = MenuPage(say("Menu"), (), _wiped_bump(ui)), Option(say("More..."), opens(_more))
    if choosing and ui.game.may_pass:
        passing = Option(say("Pass"), partial(turn.play, None))
        return page._replace(options=[*options, passing], onward=more)
    return page._replace(options=[*options, more], names_the_way_out=True)


def _in_dice_and_turns(ui: UiState) -> MenuPage:
    say = ui.say
    second = Option(say("Whose turn?"), dice_turns.ask_whose_turn)
    if ui.game.state.over:
        second = Option(say("Standings"), once_counted(show_standings))
    options = [
        Option(say("Undo"), undo.undo),
        second,
        Option(say("Who won?"), dice_turns.ask_who_won),
        Option(say("More..."), opens(_more)),
    ]
    return MenuPage(say("Menu"), options, names_the_way_out=True)


def _more(ui: UiState) -> MenuPage:
    """Return the rest of the menu in play. Every line is always there, so none changes its key."""
    say = ui.say
    last, third = Option(say("Last moves"), last_moves), Option(say("House call"), house_call)
    if ui.game.setup.dice:
        last = Option(say("Last rolls"), dice_turns.last_rolls)
        third = Option(say("New game"), new_game.begin_setup)
    options = [
        last,
        Option(say("Players"), opens(players.seats)),
        third,
        _power_off_option(ui),
        Option(say("Games..."), opens(_games)),
        Option(say("Redo"), changes.redo),
        Option(say("Lock"), confirm(say("Lock the buttons?"), say("Yes, lock them"), lock)),
        Option(say("Settings..."), opens(_settings)),
        *_extras(ui),
    ]
    return MenuPage(say("More"), options)


def _extras(ui: UiState) -> list[Option]:
    """Return the lines that end the menu, with a game or without one."""
    say = ui.say
    return [
        Option(say("How to play"), _how_to_play),
        Option(say("Phones"), opens(phones_menu)),
    ]


def _how_to_play(ui: UiState) -> UiState:
    is_dice = ui.game.setup.dice if ui.saved_game else ui.preferences.way is PlayMode.TURNS
    return dice_turns.how_to_play(ui) if is_dice else ui.show(lessons.HowToPlay())


def _power_off_option(ui: UiState) -> Option:
    say = ui.say
    question = say("Lose unsaved play?") if ui.unsaved else say("Power off?")
    return Option(say("Power off"), confirm(question, say("Yes, power off"), card.power_off))


def _wiped_bump(ui: UiState) -> str:
    """Return the bump that the newest roll took off the screen, as nobody may have read it."""
    game = ui.game
    steps = list(islice(game.steps_back(), 3))
    if game is ui.resumed or not steps or steps[0].at != len(game.log) - 1:
        return ""
    if steps[0].before.roll and steps[0].by_bot:
        del steps[0]  # A robot's choice came with the roll.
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
        Option(say("Save a copy"), card.save_copy),
        Option(say("Add from card"), card.look),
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
        Option(say("Demo"), demo.begin),
        Option(say("Self-test"), lambda ui: ui.show(PanelTest())),
    ]
    return MenuPage(say("Settings"), options)


def _voice(ui: UiState) -> MenuPage:
    options = [setting_option(ui, name) for name in ("speech", "volume", "speed")]
    return MenuPage(ui.say("Voice"), options)


def _tally(ui: UiState) -> UiState:
    counts = ui.game.last.tally if ui.saved_game else ui.lone_tally
    return ui.show(Slides((Tally(ui.say("Die tally"), counts, verdict(ui.say, counts)),)))
