"""From the welcome to the first roll. ROLL alone accepts every page."""

from dataclasses import replace
from functools import partial
from typing import Final

from wahoo_pi.config.settings import NOBODY, PERSON, Way
from wahoo_pi.describe.colors import for_seats
from wahoo_pi.describe.language import languages, later, say_in
from wahoo_pi.describe.words import BOT_NAMES, Words
from wahoo_pi.rules.board import BOARDS, MAX_MARBLES, Seat
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.events import Setup
from wahoo_pi.ui import house_rules, repair, win
from wahoo_pi.ui.lists import Listing, Offer, Option, following, refuse, tell
from wahoo_pi.ui.players import kind_of_player
from wahoo_pi.ui.screens import Card, Screen
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.table import Table, View

_WAYS: Final = {
    Way.REFEREE: later("referee"),
    Way.OWN_DIE: later("our own die"),
    Way.DIE_ONLY: later("die only"),
}
_BOARDS: Final = {
    "standard": later("standard"),
    "compact": later("compact"),
    "narrow": later("narrow"),
    "six": later("six seats"),
}


class Welcome(View):
    has_menu = True

    def screen(self, table: Table) -> Screen:
        say, other = table.say, following(languages(), table.preferences.language)
        lines = (say("Marbles in base?"), f"1: {language_name(other)}")
        return Card("WAHOO", lines, table.on_roll(say("to begin")))

    def press(self, table: Table, key: Key) -> Table:
        if key is Key.ONE:
            return next_language(table)
        return begin_setup(table) if key is Key.ROLL else table.refusing()


def language_name(language: str) -> str:
    # Translators: the name of your own language, in that language.
    return say_in(language)(later("English"))


def next_language(table: Table) -> Table:
    language = following(languages(), table.preferences.language)
    return table.preferring(table.preferences._replace(language=language))


def begin_setup(table: Table) -> Table:
    return table.show(Listing(_the_game, back=None, accept=_to_seats))


def _the_game(table: Table) -> Offer:
    say, preferences = table.say, table.preferences
    board = preferences.board
    options = [Option(say("Play"), _next_way, say(_WAYS[preferences.way]))]
    if preferences.way is not Way.DIE_ONLY:
        options += [
            Option(say("Board"), _next_board, say(_BOARDS.get(board.name, later("our own")))),
            Option(say("Marbles each"), _fewer_marbles, str(board.marbles)),
            Option(say("Game under way..."), partial(_to_seats, under_way=True)),
        ]
    return Offer(say("New game"), options)


def _next_way(table: Table) -> Table:
    way = following(list(Way), table.preferences.way)
    return table.preferring(table.preferences._replace(way=way))


def _next_board(table: Table) -> Table:
    old, ours = table.preferences, table.settings.table.board
    boards = {**BOARDS, ours.name: ours}
    board = replace(boards[following(list(boards), old.board.name)], marbles=old.board.marbles)
    rules = replace(old.rules, partners=old.rules.partners and board.has_opposites)
    players = (*old.players, *[PERSON] * board.seats)[: board.seats]
    return table.preferring(old._replace(board=board, rules=rules, players=players))


def _fewer_marbles(table: Table) -> Table:
    board = table.preferences.board
    board = replace(board, marbles=board.marbles - 1 or MAX_MARBLES)
    return table.preferring(table.preferences._replace(board=board))


def _to_seats(table: Table, under_way: bool = False) -> Table:
    if table.preferences.way is Way.DIE_ONLY:
        return table._replace(saved_game=None).back_to_play().guarded()
    return table.show(Listing(_who_plays, table.view, accept=partial(_to_rules, under_way)))


def _who_plays(table: Table) -> Offer:
    say, preferences = table.say, table.preferences
    words = Words(say, preferences.board, preferences.rules, table.settings.table.colors)
    options = [
        Option(words.color(seat), partial(_next_player, seat), kind_of_player(say, player))
        for seat, player in enumerate(preferences.players)
    ]
    return Offer(say("Who plays?"), options)


def _next_player(seat: Seat, table: Table) -> Table:
    players = list(table.preferences.players)
    players[seat] = following([PERSON, NOBODY, *reversed(BOT_NAMES)], players[seat])
    return table.preferring(table.preferences._replace(players=tuple(players)))


def _to_rules(under_way: bool, table: Table) -> Table:
    assert isinstance(table.view, Listing)
    seats = replace(table.view, page=0)
    accept = partial(_start, under_way, seats)
    return table.show(Listing(house_rules.variations, seats, accept=accept))


def _start(under_way: bool, seats_page: View, table: Table) -> Table:
    say = table.say
    try:
        table = win.start(table, _agreed(table))
    except ImpossiblePosition as error:
        if error.flaw is Flaw.BROKEN_TEAM:
            return refuse(table, say("Teams need two pairs, with partners sitting opposite."))
        return refuse(table.show(seats_page), say("A game needs two colors."))
    if under_way:
        return repair.take_over(table)
    marbles = table.game.setup.board.marbles
    if marbles < table.settings.table.board.marbles:
        advice = say("Marbles each: {count}. Home ends at hole {count}.", count=marbles)
        return tell(table, say("Short game"), advice)
    return table


def _agreed(table: Table) -> Setup:
    preferences, family = table.preferences, table.settings.table
    players, seats = preferences.players, preferences.board.seats
    return Setup(
        preferences.board,
        preferences.rules,
        playing=tuple(seat for seat, player in enumerate(players) if player != NOBODY),
        colors=for_seats(family.colors, seats),
        names=(*family.names, *[""] * seats)[:seats],
        bots=tuple(player if player in BOT_NAMES else None for player in players),
        own_die=preferences.way is Way.OWN_DIE,
    )
