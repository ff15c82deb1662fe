"""The win, its highlights, playing on for the next place, and the rematch."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Final

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import NOBODY, PERSON
from wahoo_pi.records.highlights import Highlights, highlights
from wahoo_pi.rules.errors import ImpossiblePosition
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.routes import as_played
from wahoo_pi.screens import Card, Prompt, Screen
from wahoo_pi.ui.lists import refuse, tell
from wahoo_pi.ui.play import dice_turns, results
from wahoo_pi.ui.signals import Begin, Command, Key
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import Say
from wahoo_pi.words.narration import place_name, player, players

SECONDS_A_CARD: Final = 6.0


@dataclass(frozen=True)
class ShowingHighlights(View):
    """Shows the game's highlights. ROLL starts a rematch, and a digit returns to the winner."""

    found: Highlights
    since: float
    then: View
    page: int = 0

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        title, *lines = [*_texts(ui, self.found)][self.page]
        return Card(title, tuple(lines), ui.on_roll(ui.say("play again")))

    def press(self, ui: UiState, key: Key) -> UiState:
        ui = ui.show(self.then)
        return self.then.press(ui, key) if key is Key.ROLL else ui

    def offers(self, ui: UiState) -> Offers:
        return self.then.offers(ui)

    def deadline(self, ui: UiState) -> float:
        return max(self.since, ui.pressed_at) + SECONDS_A_CARD

    def tick(self, ui: UiState) -> UiState:
        following = replace(self, page=self.page + 1, since=ui.now)
        return ui.show(following if following.page < sum(map(bool, self.found)) else self.then)


def show_highlights(ui: UiState, then: View) -> UiState:
    found = highlights(ui.game)
    return ui.show(ShowingHighlights(found, ui.now, then) if any(found) else then)


def _texts(ui: UiState, found: Highlights) -> Iterator[tuple[str, str, str]]:
    say, words, game = ui.say, ui.words, ui.game
    most_bumps, comeback, luckiest = found
    if most_bumps:
        seat, count = most_bumps
        yield say("Most bumps"), player(words, game, seat), say("sent {count} to base", count=count)
    if comeback:
        who = " + ".join(players(words, game, game.state.winners))
        yield say("The comeback"), who, say("was {count} holes behind", count=comeback)
    if luckiest:
        seat, sixes, rolls = luckiest
        luck = say("a 6 in {sixes} of {rolls} rolls", sixes=sixes, rolls=rolls)
        yield say("Luckiest die"), player(words, game, seat), luck


def begin(ui: UiState, start: Callable[[UiState, Setup], UiState]) -> UiState:
    """Play again by the settings in force. If these people cannot, those chosen at set-up do."""
    say, game, roster = ui.say, ui.game, ui.preferences.roster
    ended = roster.named(game)._replace(playing=game.position.playing, bots=game.last.bots)
    for preferences in _with_last_seats(ui.preferences, game), ui.preferences:
        with suppress(ImpossiblePosition):
            started = start(ui, preferences.setup())
            if preferences != ui.preferences:
                started = started.preferring(preferences)
            if changes := _changes(say, ended, started.game.setup):
                return tell(started, say("New settings"), say("Changed: {what}", what=changes))
            return started
    return refuse(ui, say("The settings have changed. Use New game."))


def _with_last_seats(preferences: Preferences, game: Game) -> Preferences:
    """Seat whoever sat at the game when it ended, on its board if the chosen one is too small."""
    roster, playing = preferences.roster.joined_by(game.names), game.position.playing
    found = map(roster.find, game.people, game.names)
    people = [person.number if person and not person.removed else None for person in found]
    seated = {seat: (game.last.bots[seat], people[seat]) for seat in playing}
    chosen = preferences.setup()
    picked = chosen.people or (None,) * chosen.board.seats
    if seated == {seat: (chosen.bots[seat], picked[seat]) for seat in chosen.playing}:
        return preferences
    rules = preferences.rules if chosen.dice else chosen.rules  # Two colors each makes teams.
    preferences = preferences._replace(roster=roster, rules=rules, two_colors_each=False)
    if playing[-1] >= preferences.board.seats:
        preferences = preferences.on_board(game.setup.board)
    for seat in range(preferences.board.seats):
        bot, person = seated.get(seat, (NOBODY, None))
        preferences = preferences.seating(seat, bot or PERSON, person)
    return preferences


def _changes(say: Say, old: Setup, new: Setup) -> str:
    def players(setup: Setup) -> list[tuple[int, str]]:
        return [(seat, setup.bots[seat] or setup.names[seat]) for seat in setup.playing]

    differs = {
        say("board"): old.board != new.board,
        say("colors"): old.colors != new.colors,
        say("players"): players(old) != players(new),
        say("rules"): as_played(old.rules, new.board) != as_played(new.rules, new.board),
        say("die"): (old.own_die, old.dice) != (new.own_die, new.dice),
    }
    return ", ".join(what for what, changed in differs.items() if changed)


HIGHLIGHTS_AFTER: Final = 5.0


@dataclass(frozen=True)
class Won(View):
    highlights_shown: bool = False

    has_menu = True

    def deadline(self, ui: UiState) -> float | None:
        return None if self.highlights_shown else ui.pressed_at + HIGHLIGHTS_AFTER

    def tick(self, ui: UiState) -> UiState:
        return show_highlights(ui, then=Won(highlights_shown=True))

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, ui.game
        screen = results.winner(ui.words, game, ui.on_roll(say("play again")))
        if game.setup.dice:
            return screen._replace(offer=Prompt(Key.ONE.value, say("undo")))
        if not game.may_play_on:
            return screen
        offer = say("play for {place}", place=place_name(say, len(game.state.places) + 1))
        return screen._replace(offer=Prompt(Key.ONE.value, offer))

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.ROLL:
            return rematch(ui)
        if key is Key.ONE and ui.game.setup.dice:
            return dice_turns.step_back(ui)
        return _play_on(ui) if key is Key.ONE and ui.game.may_play_on else ui.back_to_play()

    def offers(self, ui: UiState) -> Offers:
        play_on: Offers = {Command.PLAY_ON: _play_on} if ui.game.may_play_on else {}
        return {Command.REMATCH: rematch, **play_on}


def _play_on(ui: UiState) -> UiState:
    return ui.saving(ui.game.play_on()).back_to_play()


def rematch(ui: UiState) -> UiState:
    return begin(ui, start)


def start(ui: UiState, setup: Setup) -> UiState:
    game = Game.start(setup)
    return ui._replace(saved_game=game).do(Begin(game)).back_to_play()
