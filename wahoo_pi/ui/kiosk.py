"""The demo, and a visitor's short game. No press here leads to a menu or a saved game."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from wahoo_pi.config.settings import NOBODY, PERSON, PlayMode
from wahoo_pi.rules.board import BOARDS, KEY_COUNT, START, Board
from wahoo_pi.rules.events import Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, Rules
from wahoo_pi.rules.moves import MoveKind, kind_of
from wahoo_pi.rules.position import all_in_base, with_color
from wahoo_pi.screens import Card, Prompt, Result, Screen, Tumble
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import Listing, MenuPage, Option, Slides
from wahoo_pi.ui.play import choices, results, rolling
from wahoo_pi.ui.play.rolling import throw
from wahoo_pi.ui.signals import Command, Key, Request
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import N_, Say, language_name, languages
from wahoo_pi.words.narration import roller
from wahoo_pi.words.vocabulary import Words, either

_DOINGS: Final = {
    MoveKind.ALONG: N_("moves {count}"),
    MoveKind.OUT: N_("comes out"),
    MoveKind.HOP: N_("takes a shortcut"),
    MoveKind.INTO_CENTER: N_("takes a shortcut"),
    MoveKind.OUT_OF_CENTER: N_("takes a shortcut"),
    MoveKind.INTO_HOME: N_("is home"),
    MoveKind.WITHIN_HOME: N_("is home"),
    MoveKind.TO_BASE: N_("third 6!"),
}


def two_color_game(
    ui: UiState, board: Board, rules: Rules, players: tuple[str, str], head_start: tuple[int, ...]
) -> Game:
    """Starts a game of two opposite players, with marbles already out. The first begins."""
    playing = (0, board.seats // 2)
    seated = dict(zip(playing, players, strict=True))
    everyone = tuple(seated.get(seat, NOBODY) for seat in range(board.seats))
    chosen = ui.preferences._replace(
        board=board, rules=rules, players=everyone, way=PlayMode.REFEREE, people=()
    )
    game = Game.start(chosen.setup())
    marbles = all_in_base(board, playing)
    for seat in playing:
        marbles = with_color(marbles, seat, (*head_start, *marbles[seat])[: board.marbles])
    return game.fix(marbles, turn=playing[0])


def caption(words: Words, game: Game, prompt: Prompt) -> Result:
    """The newest roll. Nobody has a marble to move, so the words tell and do not ask."""
    say, step = words.say, results.fresh_roll(game)
    screen = results.latest(words, game)._replace(prompt=prompt, directions=None, alert="")
    if step is None or not isinstance(step.event, Played) or step.event.move is None:
        return screen._replace(map=maps.two_colors(game, game.position.marbles))
    move, face = step.event.move, step.event.face
    if move.bumps is None:
        line = say(_DOINGS[kind_of(words.board, move, face)], count=face)
    else:
        line = say("bumps {color}", color=words.color(move.bumps))
    board = maps.two_colors(game, step.before.position.marbles, maps.trail_of(game, move, face))
    return screen._replace(lines=(line,), map=board)


# A small board and a head start keep nine games in ten under four minutes.
# Classic rules never offer a second way or a pass, so one key is always enough.
BOARD = replace(BOARDS["compact"], marbles=2)
HEAD_START = (14, 7)


@dataclass(frozen=True, kw_only=True)
class _Greeting(Listing):
    """The languages. The web page shows the visitor's board beside them, and not the family's."""

    game: Game

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game


@dataclass(frozen=True, kw_only=True)
class _About(Slides):
    """A card about a visitor's game, which stays on the web page meanwhile."""

    game: Game

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game


@dataclass(frozen=True)
class Visiting(View):
    game: Game
    shown_at: float
    pressed: Key | None = None
    """A button that did not answer the question."""

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, self.game
        words = ui.words_of(game)
        if game.state.roll:
            question = say("press 1 or 2") if self.pressed else say("which one?")
            asked = choices.pointing(words, game, None, (question,))
            if self.pressed and self.pressed.digit:
                asked = choices.about_key(words, game, self.pressed.digit)
            return asked._replace(map=maps.two_colors(game, game.position.marbles))
        if game.state.over:
            end = say("Game over") if game.last.bots[game.state.winners[0]] else say("Game won!")
            return caption(words, game, ui.on_roll(end))
        waiting = Prompt("", say("robot next"))
        prompt = waiting if game.bot_to_play else ui.on_roll(say("now"))
        return caption(words, game, prompt)

    def press(self, ui: UiState, key: Key) -> UiState:
        game = self.game
        if key is Key.MENU:
            return ui.show(_About((_briefing(ui, game),), then=self, game=game))
        if game.state.over:
            return self._cheer(ui)
        if not game.state.roll:
            mine = key is Key.ROLL and not game.bot_to_play
            return self._throw(ui) if mine else ui
        marble = game.options_of(key.digit) if key.digit else None
        if marble and marble.moves:
            return _show(ui, game.choose(marble.moves[0]), ui.now)
        return ui.show(replace(self, pressed=key)).refusing()

    def deadline(self, ui: UiState) -> float | None:
        if self.game.bot_to_play and not self.game.state.over:
            return self.shown_at + ui.settings.kiosk.pace
        return None

    def tick(self, ui: UiState) -> UiState:
        return self._throw(ui)

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game

    def _throw(self, ui: UiState) -> UiState:
        game = self.game
        who = roller(ui.words_of(game), game, game.position.turn)
        shown = maps.two_colors(game, game.position.marbles)
        return throw(ui, Tumble(who, 0, shown), game, self._land)

    def _land(self, ui: UiState, face: int) -> UiState:
        return _show(ui, rolling.with_roll(self.game, face), ui.now + ui.settings.table.tumble)

    def _cheer(self, ui: UiState) -> UiState:
        words = ui.words_of(self.game)
        cheer = results.winner(words, self.game, ui.on_roll(ui.say("play again")))
        return ui.show(_About((cheer,), then=Visiting(_new_game(ui), ui.now), game=self.game))


def greet(ui: UiState) -> UiState:
    """Ask for a language. ROLL takes the kiosk's own, unless it is needed to turn pages."""
    accept = partial(_begin, ui.preferences.language) if len(languages()) <= KEY_COUNT else None
    return ui.show(_Greeting(_languages, back=None, accept=accept, game=_new_game(ui)))


def _languages(ui: UiState) -> MenuPage:
    return MenuPage(
        "WAHOO", [Option(language_name(code), partial(_begin, code)) for code in languages()]
    )


def _begin(language: str, ui: UiState) -> UiState:
    ui = ui._replace(preferences=ui.preferences._replace(language=language))
    game = _new_game(ui)
    return ui.show(_About((_briefing(ui, game),), then=Visiting(game, ui.now), game=game))


def _new_game(ui: UiState) -> Game:
    return two_color_game(ui, BOARD, CLASSIC, (PERSON, "greedy"), HEAD_START)


def _briefing(ui: UiState, game: Game) -> Card:
    say = ui.say
    title = say("You: {color}", color=ui.words_of(game).color(game.setup.playing[0]))
    text = say("Race your two solid marbles around and home.")
    return Card(title, (text,), ui.on_roll(say("OK")))


def _show(ui: UiState, game: Game, at: float) -> UiState:
    return ui.show(Visiting(game, at)).do(*rolling.sounds(game))


CARD_SECONDS = 5.0
REST_SECONDS = 15.0
LESSONS_A_BREAK = 2


@dataclass(frozen=True)
class _Demo(View):
    game: Game
    round: int
    due: float

    runs_itself = True

    def press(self, ui: UiState, key: Key) -> UiState:
        if ui.settings.kiosk.enabled:
            return greet(ui)
        return ui.back_to_play()

    def offers(self, ui: UiState) -> Offers:
        return {Command.STOP_DEMO: UiState.back_to_play}

    def deadline(self, ui: UiState) -> float:
        return self.due

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game


class _Playing(_Demo):
    def screen(self, ui: UiState) -> Screen:
        return caption(ui.words_of(self.game), self.game, _invite(ui))

    def tick(self, ui: UiState) -> UiState:
        if self.game.state.over:
            return ui.show(_break_after(ui, self.game, self.round))
        due = ui.now + ui.settings.kiosk.pace
        return ui.show(replace(self, due=due)).do(Request.ROLL_DIE)

    def rolled(self, ui: UiState, face: int) -> UiState:
        return ui.show(replace(self, game=rolling.with_roll(self.game, face)))


@dataclass(frozen=True)
class _Break(_Demo):
    """The winner and some cards; the last of them is the dark rest."""

    screens: tuple[Screen, ...]

    def is_resting(self) -> bool:
        return not self.screens[1:]

    def screen(self, ui: UiState) -> Screen:
        return self.screens[0]

    def tick(self, ui: UiState) -> UiState:
        if self.is_resting():
            return begin(ui, self.round + 1)
        seconds = CARD_SECONDS if self.screens[2:] else REST_SECONDS
        return ui.show(replace(self, screens=self.screens[1:], due=ui.now + seconds))


def begin(ui: UiState, round: int = 0) -> UiState:
    if ui.settings.kiosk.enabled:  # a visitor's language leaves with them
        ui = ui._replace(preferences=ui.preferences._replace(language=ui.settings.language))
    board, rules = ui.preferences.board, replace(ui.preferences.rules, partners=False)
    game = two_color_game(ui, board, rules, ("expert", "greedy"), (START,))
    return ui.show(_Playing(game, round, ui.now + ui.settings.kiosk.pace))


def _break_after(ui: UiState, game: Game, round: int) -> _Break:
    say, invite = ui.say, _invite(ui)
    known = _rule_cards(say, game.setup.rules)
    turn = round * LESSONS_A_BREAK
    cards = [known[(turn + n) % len(known)]._replace(prompt=invite) for n in range(LESSONS_A_BREAK)]
    if ui.settings.kiosk.enabled:
        cards.append(Card(say("Your turn!"), (say("Can you beat the robot?"),), invite))
    cheer = results.winner(ui.words_of(game), game, invite)
    screens: tuple[Screen, ...] = (cheer, *cards, cards[-1])
    return _Break(game, round, ui.now + CARD_SECONDS, screens)


def _rule_cards(say: Say, rules: Rules) -> list[Card]:
    """Returns the cards that the demo shows between games, under the rules in force."""
    lessons = [
        (say("The race"), say("Go once around, and bring all your marbles home.")),
        (
            say("Getting out"),
            say("Roll {faces} to move from base to start.", faces=either(say, rules.enter_on)),
        ),
        (say("Bumping"), say("Land on another color, and it goes back to base.")),
    ]
    if rules.exact_home:
        lessons.append((say("Home"), say("You need the exact count to go in.")))
    if rules.roll_again_on:
        faces = either(say, rules.roll_again_on)
        if rules.roll_again_when_stuck:
            text = say("After {faces}, you roll again.", faces=faces)
        else:
            text = say("If you move on {faces}, you roll again.", faces=faces)
        lessons.append((say("Lucky rolls"), text))
    if rules.shortcut:
        faces = either(say, rules.center_exit_on)
        text = say("The center is 1 past a corner. Leave it on {faces}.", faces=faces)
        lessons.append((say("Shortcut"), text))
    if rules.partners:
        lessons.append((say("Teams"), say("Your partner sits opposite. You win together.")))
    return [Card(title, (text,)) for title, text in lessons]


def _invite(ui: UiState) -> Prompt:
    say = ui.say
    return ui.on_roll(say("to play") if ui.settings.kiosk.enabled else say("to stop"))
