"""A visitor's short game against a robot, and the page for staff. Nothing here is saved.

The panel has no colors and a visitor has no wood, so it calls the sides "You" and "Robot". The
web page draws colored marbles, so it names the colors, and so does the voice.
"""

from dataclasses import dataclass, replace
from typing import Final

from wahoo_pi.config.settings import PERSON
from wahoo_pi.rules.board import BOARDS, Seat
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.screens import Choose, Dot, Prompt, Question, Result, Screen, Trail, Tumble
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import Listing, MenuPage, Option, following
from wahoo_pi.ui.lock import OPENING_KEYS
from wahoo_pi.ui.play import choices, lessons, on_the_map, results, rolling
from wahoo_pi.ui.power import goodbye
from wahoo_pi.ui.setup.phones import watch_option
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.language import language_name, languages
from wahoo_pi.words.narration import roller
from wahoo_pi.words.vocabulary import WholeWords

# A small board and a head start keep nine games in ten under four minutes.
# Classic rules never offer a second way or a pass, so one key is always enough.
BOARD: Final = replace(BOARDS["compact"], marbles=2)
HEAD_START: Final = (14, 7)
VISITOR: Final[Seat] = 0


@dataclass(frozen=True)
class Visiting(View):
    game: Game
    shown_at: float
    taught: lessons.Taught = on_the_map.UNTAUGHT
    pressed: Key | None = None
    """This button was pressed, but did not answer the question."""

    def screen(self, ui: UiState) -> Screen:
        if self.pressed:
            return self._question(ui)
        words = ui.words_of(self.game)
        if self.game.state.roll:
            return on_the_map.with_lesson(self._question(ui), words, self.game, self.taught)
        return on_the_map.with_lesson(self._result(ui), words, self.game, self.taught)

    def press(self, ui: UiState, key: Key) -> UiState:
        game = self.game
        if key is Key.MENU:
            return ui.show(_Goal(self, staff_keys=0))
        if game.state.over:
            return ui.show(_Cheering(game))
        if not game.state.roll:
            if game.bot_to_play:
                return ui
            return self.throw(ui) if key is Key.ROLL else ui.refusing()
        marble = game.options_of(key.digit) if key.digit else None
        if marble and marble.moves:
            return self._go_on_to(ui, game.choose(marble.moves[0]), ui.now)
        return ui.show(replace(self, pressed=key)).refusing()

    def deadline(self, ui: UiState) -> float | None:
        if self.game.bot_to_play and not self.game.state.over:
            return self.shown_at + on_the_map.reading_time(ui, self.game, self.taught)
        return None

    def tick(self, ui: UiState) -> UiState:
        return self.throw(ui)

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game

    def throw(self, ui: UiState) -> UiState:
        game = self.game
        shown = maps.two_colors(game, game.position.marbles)
        tumble = Tumble(_name(ui, game, game.position.turn), 0, shown)
        return rolling.throw(ui, tumble, game, self._land)

    def _land(self, ui: UiState, face: int) -> UiState:
        game = rolling.with_roll(self.game, face)
        return self._go_on_to(ui, game, ui.now + ui.settings.table.tumble)

    def _go_on_to(self, ui: UiState, game: Game, shown_at: float) -> UiState:
        taught = on_the_map.after_lesson(ui, self.game, self.taught)
        return ui.show(Visiting(game, shown_at, taught)).do(*rolling.sounds(game))

    def _question(self, ui: UiState) -> Choose:
        say, game, words = ui.say, self.game, ui.words_of(self.game)
        if self.pressed and self.pressed.digit:
            asked = choices.about_key(words, game, self.pressed.digit)
        else:
            line = say("press 1 or 2") if self.pressed else say("which marble?")
            asked = choices.pointing(words, game, None, (line,))
        shown = maps.two_colors(game, game.position.marbles)
        return asked._replace(who=_name(ui, game, VISITOR), map=shown)

    def _result(self, ui: UiState) -> Result:
        say, game, step = ui.say, self.game, results.fresh_roll(self.game)
        if game.state.over:
            prompt = ui.on_roll(say("Game won!") if _has_won(game) else say("Game over"))
        elif game.bot_to_play:
            prompt = Prompt("", say("robot next"), lit=False)
        else:
            prompt = ui.on_roll(say("again") if step and game.why_again(step) else say("your turn"))
        screen = on_the_map.caption(ui.words_of(game), game, prompt)
        seat = step.before.position.turn if step else VISITOR
        if step and step.move and step.move.bumps is not None:
            bump = say("bump! robot to base") if seat == VISITOR else say("bump! you go to base")
            screen = screen._replace(lines=(bump,))
        return screen._replace(who=_name(ui, game, seat))


@dataclass(frozen=True)
class _Goal(View):
    """Shows the goal. It greets a visitor, and MENU brings it back during their game.

    After MENU, the keys that open the lock lead to the page for staff. Nothing shows that they
    are being counted, and any other key does what it always does.
    """

    then: Visiting
    staff_keys: int | None = None
    """This many of those keys have been pressed in order. With None, MENU has not been."""
    is_greeting: bool = False
    is_newcomer: bool = False
    """The visitor has come from the demo, and is counted at their first roll."""

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, self.then.game
        goal = lessons.goal(say, BOARD, CLASSIC, VISITOR)
        assert goal.map
        title = goal.text.split("\n")[0]
        if _names_colors(ui):
            title = say("You: {color}", color=ui.words_of(game).color(VISITOR))
        answers = [ui.on_roll(say("the die") if self.is_greeting else say("OK"))]
        if other := _other_language(ui):
            answers.append(Prompt(Key.ONE.value, language_name(other)))
        # The visitor's marbles have left base already, so the way starts at the last of them.
        own, last = game.position.marbles[VISITOR], BOARD.home[-1]
        dots = (*(Dot(VISITOR, place) for place in own), Dot(VISITOR, last, True, pointed=True))
        shown = goal.map._replace(dots=dots, trail=Trail(VISITOR, tuple(range(min(own), last + 1))))
        aim = say("Get both marbles home before the robot.")
        return Question(title, (aim,), tuple(answers), shown)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.MENU:
            return ui.show(replace(self, staff_keys=0))
        if self.staff_keys is not None and key is OPENING_KEYS[self.staff_keys]:
            if self.staff_keys + 1 == len(OPENING_KEYS):
                return ui.show(Listing(_for_staff, back=None))
            return ui.show(replace(self, staff_keys=self.staff_keys + 1))
        if key is Key.ONE and (other := _other_language(ui)):
            return speaking(ui, other).show(replace(self, staff_keys=None))
        if self.is_greeting:
            return self.then.throw(ui._replace(visitors=ui.visitors + self.is_newcomer))
        return ui.show(replace(self.then, shown_at=ui.now))

    def game_on_screen(self, ui: UiState) -> Game:
        return self.then.game


@dataclass(frozen=True)
class _Cheering(View):
    game: Game

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, self.game
        cheer = results.winner(ui.words_of(game), game, ui.on_roll(say("play again")))
        return cheer._replace(who=(_name(ui, game, game.state.winners[0]),), cheer=say("won!"))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(_greeting(ui, key))

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game


def greet(ui: UiState, key: Key) -> UiState:
    """Answer the press that has ended the demo."""
    return ui.show(replace(_greeting(ui, key), is_newcomer=True))


def offered_languages(ui: UiState) -> tuple[str, ...]:
    """Return the languages on offer. The first is the demo's: the box's own, if it is offered."""
    offered = ui.settings.kiosk.languages or languages()
    return tuple(sorted(offered, key=lambda code: code != ui.settings.language))


def speaking(ui: UiState, language: str) -> UiState:
    """Change the language, without saving it."""
    return ui._replace(preferences=ui.preferences._replace(language=language))


def _greeting(ui: UiState, key: Key) -> _Goal:
    game = on_the_map.two_color_game(ui, BOARD, CLASSIC, (PERSON, "greedy"), HEAD_START)
    return _Goal(Visiting(game, ui.now), 0 if key is Key.MENU else None, is_greeting=True)


def _other_language(ui: UiState) -> str | None:
    other = following(offered_languages(ui), ui.preferences.language)
    return None if other == ui.preferences.language else other


def _for_staff(ui: UiState) -> MenuPage:
    say = ui.say
    options = [
        Option(say("Go back"), UiState.back_to_play),
        Option(say("Power off"), goodbye),
        *watch_option(ui, say("Page's address")),
    ]
    return MenuPage(say("Visitors: {count}", count=ui.visitors), options)


def _has_won(game: Game) -> bool:
    return VISITOR in game.state.winners


def _names_colors(ui: UiState) -> bool:
    return issubclass(ui.wording, WholeWords)


def _name(ui: UiState, game: Game, seat: Seat) -> str:
    if _names_colors(ui):
        return roller(ui.words_of(game), game, seat)
    return ui.say("You") if seat == VISITOR else ui.say("Robot")
