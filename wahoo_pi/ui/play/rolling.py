"""Throws the die, and plays its face in the family's game or in a visitor's."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from wahoo_pi.bots.choosing import choose
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Die, Screen, Throw, Tumble
from wahoo_pi.ui.signals import Key, Request, Sound
from wahoo_pi.ui.state import Offers, UiState, View


def with_roll(game: Game, drawn: int) -> Game:
    """Returns the game after a roll. A robot also makes its choice at once."""
    game = game.roll(game.next_face(drawn))
    return with_bot_choice(game) if game.state.roll and game.bot_to_play else game


def with_bot_choice(game: Game) -> Game:
    bot, moves = game.bot_to_play, game.moves
    if not bot or not moves:
        return game.choose(None)
    # The question is the seed, so that it gets the same answer after an undo.
    rng = Random(f"{game.position} {game.state.roll}")
    return game.choose(choose(bot, game.referee, game.position, moves, rng, game.state.sixes))


def sounds(game: Game) -> tuple[Sound, ...]:
    """Returns the sounds for the newest event."""
    if game.state.over:
        return (Sound.WIN,)
    step = game.log.step(len(game.log) - 1)
    if step.place_taken:
        return (Sound.WIN,)
    return (Sound.BUMP,) if step.move and step.move.sent_back is not None else ()


BEATS = 3


@dataclass(frozen=True)
class Rolling(View):
    """Shows the die in the air. The roll is saved at once, but shown only when the die lands."""

    tumble: Tumble | Die | Throw
    game_before: Game | None
    thrown_at: float
    land: Callable[..., UiState]
    """This is given the state, and then each die's face."""
    dice: int = 1
    drawn: tuple[int, ...] = ()
    then: View | None = None
    sounds: tuple[Sound, ...] = ()

    may_be_left = False

    def screen(self, ui: UiState) -> Screen:
        return self.tumble

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui

    def offers(self, ui: UiState) -> Offers:
        return {}

    def rolled(self, ui: UiState, face: int) -> UiState:
        drawn = (*self.drawn, face)
        if len(drawn) < self.dice:
            return ui.show(replace(self, drawn=drawn)).do(Request.ROLL_DIE)
        landed = self.land(ui, *drawn)
        if not ui.settings.table.tumble:
            return landed
        sounds = tuple(effect for effect in landed.effects if isinstance(effect, Sound))
        silent = tuple(effect for effect in landed.effects if not isinstance(effect, Sound))
        return landed._replace(effects=silent).show(replace(self, then=landed.view, sounds=sounds))

    def deadline(self, ui: UiState) -> float | None:
        tumble = ui.settings.table.tumble
        return self.thrown_at + tumble * (self.tumble.beat + 1) / BEATS if tumble else None

    def tick(self, ui: UiState) -> UiState:
        beat = self.tumble.beat + 1
        if beat < BEATS:
            return ui.show(replace(self, tumble=self.tumble._replace(beat=beat)))
        return ui.show(self.then).do(*self.sounds)

    def game_on_screen(self, ui: UiState) -> Game | None:
        return self.game_before


def throw(
    ui: UiState,
    tumble: Tumble | Die | Throw,
    game: Game | None,
    land: Callable[..., UiState],
    dice: int = 1,
) -> UiState:
    """Asks for each die's face, and passes them to `land` when they have come."""
    return ui.show(Rolling(tumble, game, ui.now, land, dice)).do(Sound.ROLL, Request.ROLL_DIE)
