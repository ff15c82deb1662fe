"""A kiosk visitor's short game against a robot. No press here leads to a menu or a saved game."""

from dataclasses import dataclass, replace
from functools import partial

from wahoo_pi.describe.language import languages
from wahoo_pi.describe.words import Words
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.options import CLASSIC
from wahoo_pi.ui import choices, exhibition, keys, maps, results
from wahoo_pi.ui.lists import LINES, Listing, Offer, Option, Slides
from wahoo_pi.ui.rolling import throw
from wahoo_pi.ui.screens import Card, Prompt, Screen, Tumble
from wahoo_pi.ui.setup import language_name
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.table import Table, View

# A small board and a head start keep nine games in ten under four minutes.
# Classic rules never offer a second way or a pass, so one key is always enough.
BOARD = replace(BOARDS["compact"], marbles=2)
HEAD_START = (14, 7)


@dataclass(frozen=True)
class Visiting(View):
    game: Game
    shown_at: float
    pressed: Key | None = None
    """A button that did not answer the question."""

    def screen(self, table: Table) -> Screen:
        say, game = table.say, self.game
        words = Words.of(say, game.setup)
        if game.state.roll:
            question = say("press 1 or 2") if self.pressed else say("which one?")
            asked = choices.pointing(words, game, None, (question,))
            if self.pressed and self.pressed.digit:
                asked = choices.about_key(words, game, self.pressed.digit)
            return asked._replace(map=maps.two_colors(game, keyed=True))
        if game.state.winners:
            end = say("Game over") if game.last.bots[game.state.winners[0]] else say("Game won!")
            return exhibition.caption(words, game, table.on_roll(end))
        waiting = Prompt("", say("robot next"))
        prompt = waiting if keys.bot_to_play(game) else table.on_roll(say("now"))
        return exhibition.caption(words, game, prompt)

    def press(self, table: Table, key: Key) -> Table:
        game = self.game
        if key is Key.MENU:
            return table.show(Slides((_briefing(table, game),), then=self))
        if game.state.winners:
            return self._cheer(table)
        if not game.state.roll:
            mine = key is Key.ROLL and not keys.bot_to_play(game)
            return self._throw(table.guarded()) if mine else table
        moves = keys.moves_by_key(game)[key.digit - 1 :][:1] if key.digit else []
        if moves and moves[0]:
            return _show(table, game.choose(moves[0][0]), table.now)
        return table.show(replace(self, pressed=key)).refusing()

    def deadline(self, table: Table) -> float | None:
        if keys.bot_to_play(self.game) and not self.game.state.winners:
            return self.shown_at + table.settings.kiosk.pace
        return None

    def tick(self, table: Table) -> Table:
        return self._throw(table)

    def game_on_screen(self, table: Table) -> Game:
        return self.game

    def _throw(self, table: Table) -> Table:
        game = self.game
        who = Words.of(table.say, game.setup).color(game.position.turn)
        return throw(table, Tumble(who, 0, maps.two_colors(game)), game, self._land)

    def _land(self, table: Table, face: int) -> Table:
        return _show(
            table, keys.with_roll(self.game, face), table.now + table.settings.table.tumble
        )

    def _cheer(self, table: Table) -> Table:
        words = Words.of(table.say, self.game.setup)
        cheer = results.winner(words, self.game, table.on_roll(table.say("play again")))
        return table.show(Slides((cheer,), then=Visiting(_new_game(table), table.now))).guarded()


def greet(table: Table) -> Table:
    """Ask for a language. ROLL takes the kiosk's own, unless it is needed to turn pages."""
    accept = partial(_begin, table.preferences.language) if len(languages()) <= LINES else None
    return table.show(Listing(_languages, back=None, accept=accept)).guarded()


def _languages(table: Table) -> Offer:
    return Offer(
        "WAHOO", [Option(language_name(code), partial(_begin, code)) for code in languages()]
    )


def _begin(language: str, table: Table) -> Table:
    table = table._replace(preferences=table.preferences._replace(language=language))
    game = _new_game(table)
    return table.show(Slides((_briefing(table, game),), then=Visiting(game, table.now))).guarded()


def _new_game(table: Table) -> Game:
    return exhibition.begin(table, BOARD, CLASSIC, (None, "greedy"), HEAD_START)


def _briefing(table: Table, game: Game) -> Card:
    say = table.say
    title = say("You: {color}", color=Words.of(say, game.setup).color(game.setup.playing[0]))
    text = say("Race your two solid marbles around and home.")
    return Card(title, (text,), table.on_roll(say("OK")))


def _show(table: Table, game: Game, at: float) -> Table:
    return table.show(Visiting(game, at)).do(*keys.sounds(game))
