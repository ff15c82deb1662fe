"""The Board screen: see a color, pick a marble, and walk it to the hole where the wood has it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.rules.board import BASE, CENTER, KEY_COUNT, Board, Place, Seat
from wahoo_pi.rules.errors import ImpossiblePosition
from wahoo_pi.rules.position import Marbles, Position, occupant, relocated
from wahoo_pi.screens import Menu, MenuLine, Prompt, Screen, Spot, key_span
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import Action, MenuPage, Option, opens, tell
from wahoo_pi.ui.play.turn import Waiting
from wahoo_pi.ui.repair import changes
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.narration import brief_place, player
from wahoo_pi.words.vocabulary import Words

STEPS: Final = (-5, -1, 1, 5)
"""Keys 1 to 4 walk a marble by this many holes."""

_LONGEST_LABEL: Final = 25


def which_color(ui: UiState) -> MenuPage:
    say, words, game = ui.say, ui.words, ui.game

    def option(page: int, seat: Seat) -> Option:
        color, who = words.color(seat), player(words, game, seat)
        return Option(color, lambda ui: ui.show(ShowingBoard(page)), "" if who == color else who)

    colors = [option(*each) for each in enumerate(game.position.playing)]
    turn = Option(say("wrong turn?"), opens(partial(_whose_turn, UiState.back_to_play)))
    return MenuPage(say("Board"), colors, onward=turn)


@dataclass(frozen=True)
class ShowingBoard(View):
    """One color is shown from its seat. A key picks a marble, and ROLL turns to the next color."""

    page: int = 0
    all_colors: bool = False
    """The table is going through every color, so a mended marble returns here and not to play."""

    def screen(self, ui: UiState) -> Screen:
        say, words, game = ui.say, ui.words, ui.game
        playing, marbles = game.position.playing, game.position.marbles
        seat = playing[self.page]
        color, ranked = words.color(seat), game.referee.ranked(marbles, seat)
        is_last = self.page + 1 == len(playing)
        onward = Prompt(say("ROLL"), say("next color"), say("next"))
        onward = ui.on_roll(say("done")) if is_last else onward
        places = [place_label(words, seat, place) for place in ranked]
        if ui.preferences.style is PanelStyle.LARGE:
            return Menu(color, tuple(map(MenuLine, places)), onward)
        mend = Prompt(key_span(range(1, len(ranked) + 1)), say("fix that marble"), say("fix"))
        return Spot(
            color,
            (say("{count} in base", count=ranked.count(BASE)),),
            maps.numbered(game, marbles, seat),
            f"{self.page + 1}/{len(playing)}" if self.all_colors else "",
            (mend, onward),
            in_words=tuple(f"{key}: {place}" for key, place in enumerate(places, 1)),
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.MENU:
            return ui.back_to_play()
        if not key.digit:
            return self.go_on(ui)
        seat, marbles = ui.game.position.playing[self.page], ui.game.position.marbles
        ranked = ui.game.referee.ranked(marbles, seat)
        if key.digit > len(ranked):
            return ui.refusing()
        place = ranked[key.digit - 1]
        return ui.show(Walking(self, relocated(marbles, seat, place, BASE), seat, place))

    def go_on(self, ui: UiState) -> UiState:
        if self.page + 1 < len(ui.game.position.playing):
            return ui.show(ShowingBoard(self.page + 1, all_colors=True))
        return to_the_turn(ui)


@dataclass(frozen=True)
class Walking(View):
    """The keys walk one marble, and ROLL puts it down. Nothing is saved before that."""

    back: ShowingBoard
    others: Marbles
    """The position with the walking marble lifted into its base."""
    seat: Seat
    place: Place
    has_moved: bool = False
    """Until it has, there is nothing to put down, and ROLL lists places that are far away."""
    was_ousted: bool = False
    """The marble before it was put down in its hole, and no key has been pressed since."""

    def screen(self, ui: UiState) -> Screen:
        say, words, seat = ui.say, ui.words, self.seat
        position = Position(relocated(self.others, seat, BASE, self.place), seat)
        ousted = (say("was there. Now:"),) * self.was_ousted
        return Spot(
            words.color(seat),
            (*ousted, brief_place(words, seat, self.place)),
            maps.one_color(ui.game, position, seat, self.place),
            "",
            (
                ui.on_roll(say("it's here") if self.has_moved else say("jump to...")),
                *(_step_prompt(ui, key, holes) for key, holes in enumerate(STEPS, 1)),
            ),
            in_words=(*ousted, words.place(seat, self.place)),
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.MENU:
            return self.go_on(ui)
        if key.digit:
            to = _walked(ui.game.setup.board, self.place, STEPS[key.digit - 1])
            return ui.refusing() if to == self.place else self._jump(to, ui)
        return self._put_down(self.place, ui) if self.has_moved else opens(self._far_away)(ui)

    def go_on(self, ui: UiState) -> UiState:
        return ui.show(self.back)

    def _far_away(self, ui: UiState) -> MenuPage:
        say, words, setup = ui.say, ui.words, ui.game.setup
        board = setup.board
        options = [
            Option(say("in base"), partial(self._put_down, BASE)),
            Option(say("near home..."), partial(self._jump, board.home[0])),
            *(
                Option(
                    say("near {color}...", color=words.color(arm)),
                    partial(self._jump, (arm - self.seat) % board.seats * board.step),
                )
                for arm in range(board.seats)
            ),
        ]
        if setup.rules.shortcut:
            # The center needs no walk afterwards, so it is the line that can afford a third page.
            at = 1 if len(options) < 2 * KEY_COUNT else len(options)
            options.insert(at, Option(say("in the center"), partial(self._put_down, CENTER)))
        return MenuPage(say("Where is it?"), options)

    def _jump(self, to: Place, ui: UiState) -> UiState:
        return ui.show(replace(self, place=to, has_moved=True, was_ousted=False))

    def _put_down(self, place: Place, ui: UiState) -> UiState:
        """Save the position. If the hole is taken, first ask where that other marble is."""
        board, seat = ui.game.setup.board, self.seat
        other = occupant(board, self.others, seat, place)
        if other is not None:
            there = place if other == seat else board.seen_by(other, seat, place)
            assert there is not None
            marbles = relocated(relocated(self.others, other, there, BASE), seat, BASE, place)
            ousted = Walking(self.back, marbles, other, BASE, has_moved=True, was_ousted=True)
            return ui.show(ousted)
        marbles = relocated(self.others, seat, BASE, place)
        mended = seat if marbles != ui.game.position.marbles else None
        try:
            if mended is not None:
                ui = ui.saving(ui.game.fix(marbles))
        except ImpossiblePosition as error:
            return changes.refuse_position(ui, error.flaw)
        return ui.show(self.back) if self.back.all_colors else to_the_turn(ui, mended)


def lay_out(ui: UiState) -> UiState:
    """Show every color in turn, so that the table can set the wood by it."""
    return ui.show(ShowingBoard(all_colors=True))


def take_over(ui: UiState) -> UiState:
    """Ask whose turn it is and where the marbles are, for a game that began without the box."""

    def enter_marbles(ui: UiState) -> UiState:
        say = ui.say
        advice = say("For each marble that is out, press its key and say where it is.")
        return tell(lay_out(ui), say("Board"), advice)

    return opens(partial(_whose_turn, enter_marbles))(ui)


def to_the_turn(ui: UiState, mended: Seat | None = None) -> UiState:
    """Return to play without the last move's order, because the wood has that move already."""
    if ui.game.state.roll or ui.game.state.over or ui.game.setup.dice:
        return ui._replace(resumed=None).back_to_play()
    return ui.show(Waiting(laid_out=True, mended=mended))


def place_label(words: Words, seat: Seat, place: Place) -> str:
    """Return a place for a line of a list. It is written in full unless that is too long."""
    name = words.place(seat, place)
    return name if len(name) <= _LONGEST_LABEL else brief_place(words, seat, place)


def _walked(board: Board, place: Place, holes: int) -> Place:
    """Count along the way from base to the end of home. The center is left by a corner."""
    if place == CENTER:
        place = board.first_corner + 1 if holes < 0 else board.diagonal - 1
    return min(max(place + holes, BASE), board.home[-1])


def _step_prompt(ui: UiState, key: int, holes: int) -> Prompt:
    say, count = ui.say, abs(holes)
    text = say("{count} back", count=count) if holes < 0 else say("{count} forward", count=count)
    return Prompt(str(key), text, f"{holes:+}")


def _whose_turn(then: Action, ui: UiState) -> MenuPage:
    words, game = ui.words, ui.game

    def answer(seat: Seat, ui: UiState) -> UiState:
        return then(ui.saving(ui.game.fix(ui.game.position.marbles, seat)))

    names = {seat: player(words, game, seat) for seat in game.position.playing}
    seats_of = Counter(names.values())
    options = [
        Option(who, partial(answer, seat), words.color(seat) if seats_of[who] > 1 else "")
        for seat, who in names.items()
    ]
    return MenuPage(ui.say("Whose turn?"), options)
