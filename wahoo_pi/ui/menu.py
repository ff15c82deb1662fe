"""The main menu. Its lines keep their keys, so that MENU, 1 is always Undo in a game."""

from functools import partial

from wahoo_pi.describe.fairness import verdict
from wahoo_pi.ui import demo, explain, lessons, play, players, repair, setup, undo
from wahoo_pi.ui.lists import Offer, Option, Slides, confirm, opens, refuse, yes_or_no
from wahoo_pi.ui.screens import Address, Card, Screen, Tally
from wahoo_pi.ui.self_test import PanelTest
from wahoo_pi.ui.signals import Key, Request
from wahoo_pi.ui.table import Table, View


class PoweringOff(View):
    def screen(self, table: Table) -> Screen:
        say = table.say
        return Card(say("Goodbye"), (say("Unplug in 20 seconds, when the green light rests."),))

    def press(self, table: Table, key: Key) -> Table:
        return table.back_to_play()  # only the simulator is still there to hear it


def main_menu(table: Table) -> Offer:
    say, preferences = table.say, table.preferences
    question = say("Lose unsaved play?") if table.unsaved else say("Power off?")
    power_off = confirm(question, say("Yes, power off"), _power_off)
    sound = Option(say("Sound"), _toggle_sound, yes_or_no(say, not preferences.mute))
    options = [
        *(_game_options(table) if table.saved_game else ()),
        Option(say("New game"), _new_game),
        Option(say("How to play"), _how_to_play),
        Option(say("Die tally"), _tally),
        Option(say("Language"), setup.next_language, setup.language_name(preferences.language)),
        Option(say("Demo"), demo.begin),
        Option(say("Phone view"), lambda table: table.do(Request.FIND_ADDRESS)),
        *([sound] if table.settings.outputs.buzzer is not None else ()),
        Option(say("Self-test"), lambda table: table.show(PanelTest())),
        Option(say("Power off"), power_off),
    ]
    return Offer(say("Menu"), options)


def show_address(table: Table, url: str | None) -> Table:
    say = table.say
    if url is None and table.settings.web.listen:
        return refuse(table, say("The phone view did not start. The log says why."))
    if url is None:
        return refuse(table, say("The phone view is off. It is set under [web] in the config."))
    return table.show(Slides((Address(say("Phone view"), url),)))


def _game_options(table: Table) -> list[Option]:
    say = table.say
    last_moves = Option(say("Last moves"), explain.last_moves)
    passing = Option(say("Pass"), partial(play.play, None))
    choosing = isinstance(play.turn_view(table.game), play.Choosing)
    may_pass = choosing and table.game.may_pass
    return [
        Option(say("Undo move"), undo.undo),
        Option(say("Show board"), lambda table: table.show(repair.ShowingBoard())),
        Option(say("Fix a marble"), opens(repair.what_to_fix)),
        passing if may_pass else Option(say("More..."), _next_page),
        last_moves,
        Option(say("Why?"), explain.why),
        Option(say("Hint"), play.hint if choosing else _no_hint),
        Option(say("Players"), opens(players.seats)),
    ]


def _next_page(table: Table) -> Table:
    assert table.view
    return table.view.press(table, Key.ROLL)


def _no_hint(table: Table) -> Table:
    return refuse(table, table.say("Ask when you have a marble to choose."))


def _new_game(table: Table) -> Table:
    say, game = table.say, table.saved_game
    if game is None or game.state.winners:
        return setup.begin_setup(table)
    return confirm(say("End this game?"), say("Yes, end it"), _abandon)(table)


def _abandon(table: Table) -> Table:
    return setup.begin_setup(table.saving(table.game.abandon())._replace(saved_game=None))


def _how_to_play(table: Table) -> Table:
    say = table.say
    rules = table.game.setup.rules if table.saved_game else table.preferences.rules
    cards = lessons.button_lessons(say) + lessons.game_lessons(say, rules)
    pages = (
        card._replace(prompt=table.on_roll(f"{n}/{len(cards)}")) for n, card in enumerate(cards, 1)
    )
    return table.show(Slides(tuple(pages)))


def _tally(table: Table) -> Table:
    counts = table.game.last.tally if table.saved_game else table.lone_tally
    return table.show(Slides((Tally(table.say("Die tally"), counts, verdict(table.say, counts)),)))


def _toggle_sound(table: Table) -> Table:
    return table.preferring(table.preferences._replace(mute=not table.preferences.mute))


def _power_off(table: Table) -> Table:
    return table.show(PoweringOff()).do(Request.POWER_OFF)
