"""These pages say what an undo, a redo or a fix has changed: who plays, and what goes where."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Final, NamedTuple

from wahoo_pi.rules.board import BASE, START, Place, Seat
from wahoo_pi.rules.errors import Flaw
from wahoo_pi.rules.events import Fixed, Redone, SeatTaken, Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import Marbles, occupant, relocated, with_color
from wahoo_pi.rules.sitting_out import has_just_come_back
from wahoo_pi.screens import Card, Prompt, Screen, Spot, Trail
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import refuse, under_the_menu
from wahoo_pi.ui.play import results, turn
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.narration import player
from wahoo_pi.words.vocabulary import BOT_NAMES, FROM

REDO_KEY: Final = Key.FOUR  # This key is the furthest from that of Undo.


class Relocation(NamedTuple):
    """One marble to pick up and put down."""

    seat: Seat
    origin: Place
    to: Place
    wood: Marbles
    """Where the marbles stand just before."""


@dataclass(frozen=True)
class ShowingChanges(View):
    """Cards tell any change of player or turn. After them, each marble that moves has a page."""

    wood: Marbles
    """Where the marbles stand before the first page."""
    page: int = 0

    has_menu = True

    @classmethod
    def resumed(cls, game: Game) -> "ShowingChanges":
        """Show the newest event again, as the wood may not have caught up before a restart."""
        return cls(game.log[-2].state.position.marbles)

    def screen(self, ui: UiState) -> Screen:
        pages = self.pages(ui)
        page, onward = pages[self.page], self._onward(ui, more=self.page + 1 < len(pages))
        offers = _offers(ui)
        if not isinstance(page, Relocation):
            return Card(
                _title(ui), (*page, *(f"{each.button}: {each.text}" for each in offers)), onward
            )
        words = ui.words
        seat, origin, to, wood = page
        verb, landing = _verb(ui), words.place(seat, to)
        return Spot(
            words.color(seat),
            (verb, landing),
            maps.moving(ui.game, wood, Trail(seat, _way(origin, to)), seat),
            f"{self.page + 1}/{len(pages)}" if pages[1:] else "",
            (onward, *offers),
            in_words=(words.place(seat, origin, FROM), f"{verb} {landing}"),
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is REDO_KEY and _key_redoes(ui.game):
            return redo(ui)
        if key is Key.ROLL and self._is_last(ui) and _rolls_next(ui.game):
            return turn.roll(ui)
        return self.go_on(ui)

    def go_on(self, ui: UiState) -> UiState:
        return ui.show(None if self._is_last(ui) else replace(self, page=self.page + 1))

    def _is_last(self, ui: UiState) -> bool:
        return self.page + 1 >= len(self.pages(ui))

    def pages(self, ui: UiState) -> list[Relocation | tuple[str, ...]]:
        cards = [*((line,) for line in _seat_news(ui)), tuple(_turn_news(ui))]
        pages: list[Relocation | tuple[str, ...]] = [
            *filter(None, cards),
            *relocations(ui.game, self.wood),
        ]
        return pages or [(ui.say("No marble moves."),)]

    def _onward(self, ui: UiState, more: bool) -> Prompt:
        if more:
            return ui.on_roll(ui.say("next"))
        if _rolls_next(ui.game):
            return results.next_up(ui.words, ui.game)
        return ui.on_roll(ui.say("go on"))


def change(ui: UiState, game: Game) -> UiState:
    """Save the game, and show how it differs from the wood."""
    if game.setup.dice:
        return ui.saving(game).back_to_play()
    return ui.saving(game).show(ShowingChanges(_wood(ui)))


def redo(ui: UiState) -> UiState:
    if ui.game.redoable() is None:
        return refuse(ui, ui.say("There is nothing to redo."))
    return change(ui, ui.game.redo())


def refuse_position(ui: UiState, flaw: Flaw) -> UiState:
    """Say why the marbles cannot stand so. The buttons can reach only these two flaws."""
    if flaw is Flaw.TWO_WINNERS:
        return refuse(ui, ui.say("Only one side can be all home."))
    return refuse(ui, ui.say("Two marbles cannot share a hole."))


def relocations(game: Game, wood: Marbles) -> list[Relocation]:
    """List what brings the wood to the game's position, in an order that can be followed."""
    wanted, ranked = game.position.marbles, game.referee.ranked
    waiting = []
    for seat in game.position.playing:
        if not wood[seat]:  # A color that had left is set up from its base.
            wood = with_color(wood, seat, (BASE,) * len(wanted[seat]))
        strays = Counter(ranked(wood, seat)) - Counter(wanted[seat])
        gaps = Counter(ranked(wanted, seat)) - Counter(wood[seat])
        waiting += [(seat, *pair) for pair in zip(strays.elements(), gaps.elements(), strict=True)]
    board, done = game.setup.board, []
    while waiting:
        # A marble waits until its hole is free, unless two marbles have swapped holes.
        free = (each for each in waiting if occupant(board, wood, each[0], each[2]) is None)
        seat, origin, to = first = next(free, waiting[0])
        waiting.remove(first)
        done.append(Relocation(seat, origin, to, wood))
        wood = relocated(wood, seat, origin, to)
    return done


def _wood(ui: UiState) -> Marbles:
    """Return where the marbles really are. An earlier change may still have unseen pages."""
    view = under_the_menu(ui)
    unseen = view.pages(ui)[view.page + 1 :] if isinstance(view, ShowingChanges) else []
    woods = (page.wood for page in unseen if isinstance(page, Relocation))
    return next(woods, ui.game.position.marbles)


def _way(origin: Place, to: Place) -> tuple[Place, ...]:
    """Return the holes along the track between two places. Base and center are reached straight."""
    if min(origin, to) < START:
        return origin, to
    step = 1 if to > origin else -1
    return tuple(range(origin, to + step, step))


def _seat_news(ui: UiState) -> Iterator[str]:
    """Yield each change of player that the newest event made."""
    say, words, game = ui.say, ui.words, ui.game
    before, now = game.log[-2], game.last
    was, state = before.state, now.state
    taken = (game.log[at].event for at in {*before.newcomers} ^ {*now.newcomers})
    renamed = {event.seat for event in taken if isinstance(event, SeatTaken)}
    for seat, bot in enumerate(now.bots):
        color = words.color(seat)
        played, plays = seat in was.position.playing, seat in state.position.playing
        if played and not plays:
            yield say("{color} is out of the game.", color=color)
        elif plays and not played:
            yield say("{color} is back in the game.", color=color)
        elif plays and (bot != before.bots[seat] or seat in renamed):
            person = words.who(seat) if game.names[seat] else say("person")
            yield say(
                "{color}: {who} again", color=color, who=say(BOT_NAMES[bot]) if bot else person
            )


def _turn_news(ui: UiState) -> Iterator[str]:
    """Yield what the newest event changed about the turn, if it moved no marble."""
    say, words, game = ui.say, ui.words, ui.game
    was, state = game.log[-2].state, game.state
    if was.position.marbles != state.position.marbles:
        return
    if was.over != state.over:
        yield say("The game is over.") if state.over else say("Playing on for the next place.")
    elif was.position.turn != state.position.turn or (was.roll and not state.roll):
        yield say("No marble moves.")
        yield say("It is {who}'s turn.", who=player(words, game, state.position.turn))


def _title(ui: UiState) -> str:
    event = ui.game.last.event
    if isinstance(event, Fixed):
        return ui.say("House call") if event.spends_roll else ui.say("Fixed")
    return ui.say("Redone") if isinstance(event, Redone) else ui.say("Undone")


def _verb(ui: UiState) -> str:
    event = ui.game.last.event
    if isinstance(event, Fixed):
        is_to_do = event.spends_roll or has_just_come_back(ui.game)
        return ui.say("goes to") if is_to_do else ui.say("is now at")
    return ui.say("again to") if isinstance(event, Redone) else ui.say("back to")


def _offers(ui: UiState) -> tuple[Prompt, ...]:
    if not isinstance(ui.game.last.event, Undone):
        return ()
    return (Prompt(REDO_KEY.value if _key_redoes(ui.game) else ui.say("MENU"), ui.say("redo")),)


def _key_redoes(game: Game) -> bool:
    """Say whether key 4 redoes. With the family's die it does not, as it may be meant as a face."""
    return isinstance(game.last.event, Undone) and not game.setup.own_die


def _rolls_next(game: Game) -> bool:
    """Say whether ROLL on the last page rolls. After a fix it does not, as more often follow."""
    event = game.last.event
    is_fix = isinstance(event, Fixed) and not event.spends_roll
    return not (is_fix or game.state.roll or game.state.over or game.setup.own_die)
