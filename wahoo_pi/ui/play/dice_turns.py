"""The views of dice and turns, in which the box follows no marbles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Final

from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.events import Thrown, TurnGiven, Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card, Prompt, Screen, Throw
from wahoo_pi.ui.lists import Listing, MenuPage, Option, refuse, show_pages
from wahoo_pi.ui.play.rolling import throw
from wahoo_pi.ui.signals import Command, Key, NameWinner, Sound
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.narration import player
from wahoo_pi.words.vocabulary import Words

_ROLLS_A_PAGE: Final = 3
_MOST_ROLLS_LISTED: Final = 12


class TakingTurns(View):
    """The last roll stays up until the next one, with whoever should roll now."""

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        say, words, game = ui.say, ui.words, ui.game
        labels = say("undo"), say("again"), say("skip"), say("won")
        keys = tuple(Prompt(str(key), label) for key, label in enumerate(labels, 1))
        step = next((step for step in game.steps_back() if isinstance(step.event, Thrown)), None)
        who = player(words, game, game.position.turn)
        if step is None:
            prompt = _next(ui, who, again=False)
            return Throw((), say("Who starts?"), say("Key 3 picks another."), prompt, keys)
        roller = step.before.position.turn
        prompt = _next(ui, who, again=roller == game.position.turn)
        faces = step.faces_rolled
        total = say("total {count}", count=sum(faces)) if faces[1:] else ""
        name = player(words, game, roller, step)
        return Throw(faces, name, total, prompt, keys, news=_news(ui, roller))

    def press(self, ui: UiState, key: Key) -> UiState:
        match key:
            case Key.ROLL:
                return roll(ui)
            case Key.ONE if next(ui.game.undoable(), None):
                return step_back(ui)
            case Key.TWO if ui.game.may_roll_again is not None:
                return _roll_again(ui)
            case Key.THREE:
                return _skip(ui)
            case Key.FOUR:
                return ask_who_won(ui)
        return ui.refusing()

    def offers(self, ui: UiState) -> Offers:
        again: Offers = {} if ui.game.may_roll_again is None else {Command.AGAIN: _roll_again}
        return {Command.ROLL: roll, **again, Command.SKIP: _skip, Command.WHO_WON: ask_who_won}


@dataclass(frozen=True)
class WhoWon(Listing):
    """This is a list of the players, which a phone may answer too."""

    def offers(self, ui: UiState) -> Offers:
        playing = ui.game.position.playing
        winners: Offers = {NameWinner(seat): partial(_name_winner, seat) for seat in playing}
        return winners | {Command.CANCEL: self._closed}

    def covered(self, ui: UiState) -> None:
        return None


def roll(ui: UiState) -> UiState:
    game = ui.game
    assert game.setup.dice
    who, number = player(ui.words, game, game.position.turn), game.setup.dice.number
    return throw(ui, Throw((None,) * number, who), game, _land, dice=number)


def step_back(ui: UiState) -> UiState:
    return ui.saving(ui.game.undo()).back_to_play()


def ask_who_won(ui: UiState) -> UiState:
    if ui.game.state.over:
        return refuse(ui, ui.say("The game is over."))
    return ui.show(WhoWon(_winners, back=ui.view))


def ask_whose_turn(ui: UiState) -> UiState:
    if ui.game.state.over:
        return refuse(ui, ui.say("The game is over."))
    return ui.show(Listing(_rollers, back=ui.view))


def last_rolls(ui: UiState) -> UiState:
    """List the last rolls, with the newest first."""
    lines = list(islice(_rolls(ui.words, ui.game), _MOST_ROLLS_LISTED))
    if not lines:
        return refuse(ui, ui.say("Nobody has played yet."))
    starts = range(0, len(lines), _ROLLS_A_PAGE)
    title = ui.say("Last rolls")
    return show_pages(ui, [Card(title, tuple(lines[at : at + _ROLLS_A_PAGE])) for at in starts])


def how_to_play(ui: UiState) -> UiState:
    say = ui.say
    pages = [
        (say("Dice and turns"), say("ROLL rolls for the large name. Move by your own rules.")),
        (say("key {key}", key=1), say("Goes back a step. The same roll comes again.")),
        (say("key {key}", key=2), say("Gives whoever just rolled another roll.")),
        (say("key {key}", key=3), say("Skips whoever is next.")),
        (say("key {key}", key=4), say("At the end, says who won.")),
    ]
    return show_pages(ui, [Card(title.capitalize(), (text,)) for title, text in pages])


def _next(ui: UiState, who: str, again: bool) -> Prompt:
    say = ui.say
    if again:
        return Prompt(say("ROLL"), say("{who} again", who=who), who, say("again"))
    return Prompt(say("ROLL"), say("{who} next", who=who), who)


def _news(ui: UiState, roller: Seat) -> str:
    """Say what a key has just done, since the dice stay as they were."""
    game = ui.game
    if isinstance(game.last.event, Undone):
        return ui.say("Undone")
    if isinstance(game.last.event, TurnGiven) and game.position.turn != roller:
        skipped = next(game.steps_back()).before.position.turn
        return ui.say("{who} skipped", who=player(ui.words, game, skipped))
    return ""


def _rolls(words: Words, game: Game) -> Iterator[str]:
    for step in game.steps_back():
        if isinstance(step.event, Thrown):
            faces = " + ".join(map(str, step.event.faces))
            yield f"{player(words, game, step.event.seat, step)}: {faces}"


def _winners(ui: UiState) -> MenuPage:
    words, playing = ui.words, ui.game.position.playing
    options = [Option(words.who(seat), partial(_name_winner, seat)) for seat in playing]
    return MenuPage(ui.say("Who won?"), options)


def _rollers(ui: UiState) -> MenuPage:
    words, playing = ui.words, ui.game.position.playing
    options = [Option(words.who(seat), partial(_give_turn, seat)) for seat in playing]
    return MenuPage(ui.say("Whose turn?"), options)


def _land(ui: UiState, *drawn: int) -> UiState:
    return ui.saving(ui.game.throw(ui.game.next_faces(drawn))).back_to_play()


def _roll_again(ui: UiState) -> UiState:
    seat = ui.game.may_roll_again
    assert seat is not None
    return _give_turn(seat, ui)


def _skip(ui: UiState) -> UiState:
    return ui.saving(ui.game.skip()).back_to_play()


def _give_turn(seat: Seat, ui: UiState) -> UiState:
    if seat == ui.game.position.turn:
        return ui._replace(resumed=None).back_to_play()
    return ui.saving(ui.game.give_turn(seat)).back_to_play()


def _name_winner(seat: Seat, ui: UiState) -> UiState:
    return ui.saving(ui.game.name_winner(seat)).do(Sound.WIN).back_to_play()
