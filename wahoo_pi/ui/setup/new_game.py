"""Set-up leads from the welcome to the first roll. ROLL alone accepts every page."""

from dataclasses import replace
from functools import partial

from wahoo_pi.config.settings import PlayMode
from wahoo_pi.records.standings import Note
from wahoo_pi.rules.board import MAX_MARBLES
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.screens import Prompt, Question, Screen
from wahoo_pi.ui.lists import (
    Listing,
    MenuPage,
    Option,
    following,
    refuse,
    setting_option,
    step_setting,
    tell,
)
from wahoo_pi.ui.play import win
from wahoo_pi.ui.repair.board import take_over
from wahoo_pi.ui.setup import dice_rules, our_board, players, rule_pages
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import language_name, languages


class Welcome(View):
    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        say, other = ui.say, following(languages(), ui.preferences.language)
        answers = (ui.on_roll(say("to begin")), Prompt(Key.ONE.value, language_name(other)))
        if ui.preferences.way is PlayMode.TURNS:
            return Question("WAHOO", (say("Dice and turns"),), answers)
        return Question("WAHOO", (say("Put all marbles in their bases."),), answers)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.ONE:
            return step_setting("language", ui)
        return begin_setup(ui) if key is Key.ROLL else ui.refusing()

    def offers(self, ui: UiState) -> Offers:
        return {}  # A phone sets up a game in its own form.


def begin_setup(ui: UiState) -> UiState:
    return ui.show(Listing(_the_game, back=None, accept=_to_seats))


def _the_game(ui: UiState) -> MenuPage:
    say, preferences = ui.say, ui.preferences
    board = preferences.board
    options = [setting_option(ui, "way")]
    if preferences.way is PlayMode.DIE_ONLY:
        turns = Option(say("Turns and wins"), _keep_turns, say("no"))
        options += [dice_rules.dice_option(ui), turns]
    elif preferences.way is PlayMode.TURNS:
        options += dice_rules.options(ui)
    else:
        options += [
            our_board.board_option(ui),
            Option(say("Marbles each"), _fewer_marbles, str(board.marbles)),
            Option(say("Start in mid-game..."), partial(_to_seats, under_way=True)),
        ]
    return MenuPage(say("New game"), options)


def _keep_turns(ui: UiState) -> UiState:
    return ui.preferring(ui.preferences._replace(way=PlayMode.TURNS))


def _fewer_marbles(ui: UiState) -> UiState:
    board = ui.preferences.board
    board = replace(board, marbles=board.marbles - 1 or MAX_MARBLES)
    return ui.preferring(ui.preferences._replace(board=board))


def _to_seats(ui: UiState, under_way: bool = False) -> UiState:
    if ui.preferences.way is PlayMode.DIE_ONLY:
        return ui._replace(saved_game=None).do(Note.PUT_ASIDE).back_to_play()
    return ui.show(Listing(players.who_plays, ui.view, accept=partial(_to_rules, under_way)))


def _to_rules(under_way: bool, ui: UiState) -> UiState:
    assert isinstance(ui.view, Listing)
    seats = replace(ui.view, page=0)
    accept = partial(start, under_way, seats)
    if ui.preferences.way is PlayMode.TURNS:
        return accept(ui)
    return ui.show(Listing(rule_pages.variations, seats, accept=accept))


def start(under_way: bool, seats_page: View | None, ui: UiState) -> UiState:
    say = ui.say
    try:
        started = win.start(ui, ui.preferences.setup())
    except ImpossiblePosition as error:
        if error.flaw is Flaw.BROKEN_TEAM:
            return refuse(ui, say("Teams need two pairs, with partners sitting opposite."))
        return refuse(ui.show(seats_page), say("A game needs two colors."))
    if under_way:
        return take_over(started)
    ui = started
    marbles = ui.game.setup.board.marbles
    if not ui.game.setup.dice and marbles < ui.settings.table.board.marbles:
        advice = say("Marbles each: {count}. Home ends at hole {count}.", count=marbles)
        ui = tell(ui, say("Short game"), advice)
    if ui.preferences.two_colors_each and ui.preferences.may_double:
        ui = _tell_who_has_which(ui)
    return ui


def _tell_who_has_which(ui: UiState) -> UiState:
    words, setup = ui.words, ui.game.setup
    lines = []
    for seat in setup.playing[:2]:
        colors = f"{words.color(seat)} + {words.color(setup.board.opposite(seat))}"
        lines.append(f"{words.who(seat)}: {colors}" if setup.names[seat] else colors)
    return tell(ui, ui.say("Two colors each"), *lines)
