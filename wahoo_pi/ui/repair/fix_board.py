"""Comparing the wood with the device, and correcting the device: Show board and Fix a marble."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Final, NamedTuple

from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.rules.board import BASE, CENTER, KEY_COUNT, Place, Seat
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import Marbles, Position, all_in_base, occupant, relocated
from wahoo_pi.screens import Menu, MenuLine, Prompt, Screen, Spot, key_span
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import Action, MenuPage, Option, opens
from wahoo_pi.ui.play.turn import Waiting
from wahoo_pi.ui.repair import changes
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.narration import brief_place, player
from wahoo_pi.words.vocabulary import Words, landmark

_LONGEST_LABEL: Final = 25


def place_label(words: Words, seat: Seat, place: Place) -> str:
    """A place for a line of a list: in full, unless that is too long."""
    name = words.place(seat, place)
    return name if len(name) <= _LONGEST_LABEL else brief_place(words, seat, place)


class PlacePicker(NamedTuple):
    """Asks where a marble of `seat` is, and hands the answer to `put`."""

    game: Game
    seat: Seat
    title: str
    put: Callable[[Place, UiState], UiState]

    def build_page(self, ui: UiState) -> MenuPage:
        say, words, setup = ui.say, ui.words_of(self.game), self.game.setup
        inside = Option(say("home"), opens(partial(self._among, setup.board.home)))
        if setup.rules.shortcut:  # one line for both keeps six seats to two pages
            places = (*setup.board.home, CENTER)
            inside = Option(say("home or center"), opens(partial(self._among, places)))
        arms = [
            Option(say("near {color}", color=words.color(arm)), opens(partial(self._near, arm)))
            for arm in range(setup.board.seats)
        ]
        return MenuPage(self.title, [self._option(ui, BASE), inside, *arms])

    def _near(self, arm: Seat, ui: UiState) -> MenuPage:
        """The holes named from one start, in fours, so that keys 1-4 are the counts 1-4."""
        say, board = ui.say, self.game.setup.board
        marks = ((landmark(board, board.hole(self.seat, p)), p) for p in range(board.turn_off + 1))
        near = {mark.offset: place for mark, place in marks if mark.seat == arm}
        options = []
        for first in range(1, board.step, KEY_COUNT):
            for sign in 1, -1:
                counts = [n for n in range(first, first + KEY_COUNT) if sign * n in near]
                if counts:
                    span = key_span(counts)
                    after, before = say("{span} after", span=span), say("{span} before", span=span)
                    holes = partial(
                        self._among, [near.get(sign * n) for n in range(first, counts[-1] + 1)]
                    )
                    options.append(Option(after if sign > 0 else before, opens(holes)))
        on_it = Option(say("on the start"), partial(self.put, near[0]))
        return MenuPage(brief_place(ui.words_of(self.game), self.seat, near[0]), [*options, on_it])

    def _among(self, places: Sequence[Place | None], ui: UiState) -> MenuPage:
        """None is a hole past the turn-off. It keeps its line, so that the keys keep count."""
        never = Option("-", UiState.refusing)
        options = [never if place is None else self._option(ui, place) for place in places]
        return MenuPage(self.title, options)

    def _option(self, ui: UiState, place: Place) -> Option:
        return Option(
            place_label(ui.words_of(self.game), self.seat, place), partial(self.put, place)
        )


@dataclass(frozen=True)
class ShowingBoard(View):
    """One page a color. A key tells its marble's place, and the same key again fixes it."""

    page: int = 0
    asked: int | None = None

    def screen(self, ui: UiState) -> Screen:
        say, words, game = ui.say, ui.words, ui.game
        playing, marbles = game.position.playing, game.position.marbles
        seat, counter = playing[self.page], f"{self.page + 1}/{len(playing)}"
        color, ranked = words.color(seat), game.referee.ranked(marbles, seat)
        if self.asked:
            board = maps.one_color(game, Position(marbles, seat), seat, ranked[self.asked - 1])
            prompts = (ui.on_roll(say("back")), Prompt(str(self.asked), say("fix")))
            place_name = words.place(seat, ranked[self.asked - 1])
            return Spot(color, (place_name,), board, counter, prompts, self.asked)
        if ui.preferences.style is PanelStyle.LARGE:
            lines = (MenuLine(place_label(words, seat, place)) for place in ranked)
            return Menu(color, tuple(lines), ui.on_roll(counter))
        keys = key_span(range(1, len(ranked) + 1))
        onward = ui.on_roll(say("next color") if self.page + 1 < len(playing) else say("done"))
        return Spot(
            color,
            (say("from its seat"), say("{count} in base", count=ranked.count(BASE))),
            maps.numbered(game, marbles, seat),
            counter,
            (onward, Prompt(keys, say("where?"))),
            in_words=tuple(
                f"{key}: {place_label(words, seat, place)}" for key, place in enumerate(ranked, 1)
            ),
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        game = ui.game
        playing, marbles = game.position.playing, game.position.marbles
        if key is Key.MENU:
            return ui.back_to_play()
        if not key.digit:
            return self.go_on(ui)
        seat = playing[self.page]
        ranked = game.referee.ranked(marbles, seat)
        if key.digit > len(ranked):
            return ui.refusing()
        if key.digit != self.asked:
            return ui.show(ShowingBoard(self.page, key.digit))
        return _ask_where(marbles, seat, ranked[key.digit - 1], ShowingBoard(self.page), ui)

    def go_on(self, ui: UiState) -> UiState:
        game = ui.game
        if self.asked:
            return ui.show(ShowingBoard(self.page))
        if self.page + 1 < len(game.position.playing):
            return ui.show(ShowingBoard(self.page + 1))
        return ui.show(None if game.state.roll or game.state.over else Waiting(laid_out=True))


def what_to_fix(ui: UiState) -> MenuPage:
    say, game = ui.say, ui.game
    colors = [
        Option(ui.words.color(seat), opens(partial(_which_marble, seat)))
        for seat in game.position.playing
    ]
    turn = Option(say("Whose turn"), opens(partial(_whose_turn, game, None, game.position.marbles)))
    whole = Option(say("Whole board"), partial(take_over, game, None))
    return MenuPage(say("Fix what?"), [*colors, turn, whole])


def _which_marble(seat: Seat, ui: UiState) -> MenuPage:
    words, marbles = ui.words, ui.game.position.marbles
    options = [
        Option(place_label(words, seat, place), partial(_ask_where, marbles, seat, place, None))
        for place in ui.game.referee.ranked(marbles, seat)
    ]
    return MenuPage(ui.say("Which {color}?", color=words.color(seat)), options)


def _ask_where(
    marbles: Marbles, seat: Seat, origin: Place, then: View | None, ui: UiState
) -> UiState:
    title = ui.say("{color} is at", color=ui.words.color(seat))
    picker = PlacePicker(ui.game, seat, title, partial(_put, marbles, seat, origin, then))
    return opens(picker.build_page)(ui)


def _put(
    marbles: Marbles, seat: Seat, origin: Place, then: View | None, to: Place, ui: UiState
) -> UiState:
    """Fixes the marble, but first asks what becomes of any other that is in its hole."""
    board, lifted = ui.game.setup.board, relocated(marbles, seat, origin, BASE)
    other = occupant(board, lifted, seat, to)
    if other is None:
        return _fix(relocated(marbles, seat, origin, to), then, ui)
    there = to if other == seat else board.seen_by(other, seat, to)
    assert there is not None
    bumped = relocated(relocated(lifted, other, there, BASE), seat, BASE, to)
    vacated = None if other == seat else board.seen_by(other, seat, origin)

    def build_page(ui: UiState) -> MenuPage:
        say = ui.say
        options = [
            Option(say("back to base"), partial(_fix, bumped, then)),
            Option(say("somewhere else"), partial(_ask_where, bumped, other, BASE, then)),
        ]
        if vacated is not None:
            swap = partial(_put, bumped, other, BASE, then, vacated)
            options.append(Option(say("they swap places"), swap))
        return MenuPage(say("{color} is there", color=ui.words.color(other)), options)

    return opens(build_page)(ui)


def _fix(marbles: Marbles, then: View | None, ui: UiState) -> UiState:
    try:
        return changes.change(ui, ui.game.fix(marbles), then)
    except ImpossiblePosition as error:
        return changes.refuse_position(ui, error.flaw)


def take_over(game: Game, begin: Action | None, ui: UiState) -> UiState:
    """Asks for every marble and then the turn. Nothing is saved before the last answer.

    `begin` makes `game` the family's, where it is not yet.
    """
    playing = game.position.playing
    return _ask_next(game, begin, all_in_base(game.setup.board, playing), playing, ui)


def _ask_next(
    game: Game, begin: Action | None, marbles: Marbles, seats: tuple[Seat, ...], ui: UiState
) -> UiState:
    if not seats:
        return opens(partial(_whose_turn, game, begin, marbles))(ui)
    seat, say, words = seats[0], ui.say, ui.words_of(game)

    def enter(to: Place, ui: UiState) -> UiState:
        """Takes one marble's place. Base means that the rest of that color is there too."""
        if occupant(game.setup.board, marbles, seat, to) is not None:
            return changes.refuse_position(ui, Flaw.HOLE_TAKEN)
        entered = relocated(marbles, seat, BASE, to)
        finished = to == BASE or BASE not in entered[seat]
        return _ask_next(game, begin, entered, seats[1:] if finished else seats, ui)

    count = len(marbles[seat]) - marbles[seat].count(BASE) + 1
    title = say("{color} {key}?", color=words.color(seat), key=count)
    return opens(PlacePicker(game, seat, title, enter).build_page)(ui)


def _whose_turn(game: Game, begin: Action | None, marbles: Marbles, ui: UiState) -> MenuPage:
    def answer(seat: Seat, ui: UiState) -> UiState:
        try:
            game.fix(marbles, seat)
        except ImpossiblePosition as error:
            return changes.refuse_position(ui, error.flaw)
        ui = begin(ui) if begin else ui
        return ui.saving(ui.game.fix(marbles, seat)).back_to_play()

    words = ui.words_of(game)
    names = {seat: player(words, game, seat) for seat in game.position.playing}
    seats_of = Counter(names.values())
    options = [
        Option(who, partial(answer, seat), words.color(seat) if seats_of[who] > 1 else "")
        for seat, who in names.items()
    ]
    return MenuPage(ui.say("Whose turn?"), options)
