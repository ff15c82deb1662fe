"""Keeping wood and device in agreement: Show board, Fix a marble, and taking a game over."""

from dataclasses import dataclass
from functools import partial

from wahoo_pi.rules.board import BASE, Place, Seat
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import Marbles, all_in_base, occupant, relocated
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import Offer, Option, Slides, opens, refuse
from wahoo_pi.ui.places import PlacePicker
from wahoo_pi.ui.screens import Prompt, Screen, Spot
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.table import Table, View


@dataclass(frozen=True)
class ShowingBoard(View):
    """Each marble that is out has a page, and so has each color's base."""

    page: int = 0

    def screen(self, table: Table) -> Screen:
        say, words, game = table.say, table.words, table.game
        stops, marbles = _stops(game), game.position.marbles
        seat, place = stops[self.page]
        where, key = say("{count} in base", count=marbles[seat].count(BASE)), None
        if place != BASE:
            where = words.place(seat, place)
            key = game.referee.ranked(marbles, seat).index(place) + 1
        onward = table.on_roll(say("next") if self.page + 1 < len(stops) else say("done"))
        prompts = (onward, Prompt("1", say("fix"))) if place in marbles[seat] else (onward,)
        board = maps.one_color(game, marbles, seat, place)
        counter = f"{self.page + 1}/{len(stops)}"
        return Spot(words.color(seat), (where,), board, counter, prompts, key)

    def press(self, table: Table, key: Key) -> Table:
        stops = _stops(table.game)
        seat, place = stops[self.page]
        if key is Key.MENU:
            return table.back_to_play()
        if key is Key.ONE and place in table.game.position.marbles[seat]:
            # A fix can reorder this color, so the walk takes it again from its first marble.
            again = ShowingBoard([stop[0] for stop in stops].index(seat))
            return _ask_where(seat, place, again, table)
        if key is not Key.ROLL:
            return table.refusing()
        if self.page + 1 < len(stops):
            return table.show(ShowingBoard(self.page + 1))
        return table.back_to_play().guarded()


def _stops(game: Game) -> list[tuple[Seat, Place]]:
    marbles = game.position.marbles
    return [
        (seat, place)
        for seat in game.position.playing
        for place in dict.fromkeys((*game.referee.ranked(marbles, seat), BASE))
    ]


def what_to_fix(table: Table) -> Offer:
    say, game = table.say, table.game
    colors = [
        Option(table.words.color(seat), opens(partial(_which_marble, seat)))
        for seat in game.position.playing
    ]
    turn = Option(say("Whose turn"), opens(partial(_whose_turn, game.position.marbles)))
    return Offer(say("Fix what?"), [*colors, turn, Option(say("Whole board"), take_over)])


def take_over(table: Table) -> Table:
    """Ask for every marble and then the turn. Nothing changes until all is known."""
    game = table.game
    empty = all_in_base(game.setup.board, game.position.playing)
    return _ask_next(empty, game.position.playing, table)


def _which_marble(seat: Seat, table: Table) -> Offer:
    words, game = table.words, table.game
    options = [
        Option(words.place(seat, place), partial(_ask_where, seat, place, None))
        for place in game.referee.ranked(game.position.marbles, seat)
    ]
    return Offer(table.say("Which {color}?", color=words.color(seat)), options)


def _ask_where(seat: Seat, origin: Place, then: View | None, table: Table) -> Table:
    picker = PlacePicker(seat, table.say("Where is it?"), partial(_put, seat, origin, then))
    return opens(picker.offer)(table)


def _put(seat: Seat, origin: Place, then: View | None, to: Place, table: Table) -> Table:
    say, words, marbles = table.say, table.words, table.game.position.marbles
    if taken := _taken(table, relocated(marbles, seat, origin, BASE), seat, to):
        return taken
    marbles = relocated(marbles, seat, origin, to)
    board = maps.one_color(table.game, marbles, seat, to)
    lines = (say("is now at"), words.place(seat, to))
    done = Spot(words.color(seat), lines, board, "", (table.on_roll(say("OK")),))
    return _fix(marbles, None, Slides((done,), then), table)


def _ask_next(marbles: Marbles, seats: tuple[Seat, ...], table: Table) -> Table:
    if not seats:
        return opens(partial(_whose_turn, marbles))(table)
    seat = seats[0]
    key = len(marbles[seat]) - marbles[seat].count(BASE) + 1
    title = table.say("{color} {key}?", color=table.words.color(seat), key=key)
    return opens(PlacePicker(seat, title, partial(_enter, marbles, seats)).offer)(table)


def _enter(marbles: Marbles, seats: tuple[Seat, ...], to: Place, table: Table) -> Table:
    """Answering "base" says that the rest of that color is there too."""
    seat = seats[0]
    if taken := _taken(table, marbles, seat, to):
        return taken
    marbles = relocated(marbles, seat, BASE, to)
    finished = to == BASE or BASE not in marbles[seat]
    return _ask_next(marbles, seats[1:] if finished else seats, table)


def _whose_turn(marbles: Marbles, table: Table) -> Offer:
    options = [
        Option(table.words.who(seat), partial(_fix, marbles, seat, None))
        for seat in table.game.position.playing
    ]
    return Offer(table.say("Whose turn?"), options)


def _taken(table: Table, marbles: Marbles, seat: Seat, to: Place) -> Table | None:
    """A refusal that names the marble in the way, if there is one."""
    other = occupant(table.game.setup.board, marbles, seat, to)
    if other is None:
        return None
    color = table.words.color(other)
    return refuse(table, table.say("{color} is in that hole. Fix that marble first.", color=color))


def _fix(marbles: Marbles, turn: Seat | None, then: View | None, table: Table) -> Table:
    try:
        return table.saving(table.game.fix(marbles, turn)).show(then).guarded()
    except ImpossiblePosition as error:
        if error.flaw is not Flaw.TWO_WINNERS:  # the lists offer no other way to go wrong
            raise
        return refuse(table, table.say("Only one side can be all home."))
