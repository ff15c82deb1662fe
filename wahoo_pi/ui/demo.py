"""Robots play game after game, with a lesson and a rest for the panel between games."""

from dataclasses import dataclass, replace

from wahoo_pi.describe.words import Words
from wahoo_pi.rules.board import START
from wahoo_pi.rules.game import Game
from wahoo_pi.ui import exhibition, keys, lessons, results, visitor
from wahoo_pi.ui.screens import Card, Prompt, Screen
from wahoo_pi.ui.signals import Key, Request
from wahoo_pi.ui.table import Table, View

CARD_SECONDS = 5.0
REST_SECONDS = 15.0
LESSONS_A_BREAK = 2


class _Demo(View):
    runs_itself = True

    def press(self, table: Table, key: Key) -> Table:
        if table.settings.kiosk.enabled:
            return visitor.greet(table)
        return table.back_to_play().guarded()


@dataclass(frozen=True)
class _Playing(_Demo):
    game: Game
    round: int
    due: float

    def screen(self, table: Table) -> Screen:
        return exhibition.caption(Words.of(table.say, self.game.setup), self.game, _invite(table))

    def deadline(self, table: Table) -> float:
        return self.due

    def tick(self, table: Table) -> Table:
        if self.game.state.winners:
            return table.show(_break_after(table, self.game, self.round))
        due = table.now + table.settings.kiosk.pace
        return table.show(replace(self, due=due)).do(Request.ROLL_DIE)

    def rolled(self, table: Table, face: int) -> Table:
        return table.show(replace(self, game=keys.with_roll(self.game, face)))

    def game_on_screen(self, table: Table) -> Game:
        return self.game


@dataclass(frozen=True)
class _Break(_Demo):
    """The winner and some cards; the last of them is the dark rest."""

    game: Game
    round: int
    due: float
    screens: tuple[Screen, ...]

    def is_resting(self) -> bool:
        return not self.screens[1:]

    def screen(self, table: Table) -> Screen:
        return self.screens[0]

    def deadline(self, table: Table) -> float:
        return self.due

    def tick(self, table: Table) -> Table:
        if self.is_resting():
            return begin(table, self.round + 1)
        seconds = CARD_SECONDS if self.screens[2:] else REST_SECONDS
        return table.show(replace(self, screens=self.screens[1:], due=table.now + seconds))

    def game_on_screen(self, table: Table) -> Game:
        return self.game


def begin(table: Table, round: int = 0) -> Table:
    if table.settings.kiosk.enabled:  # a visitor's language leaves with them
        table = table._replace(
            preferences=table.preferences._replace(language=table.settings.language)
        )
    board, rules = table.preferences.board, replace(table.preferences.rules, partners=False)
    game = exhibition.begin(table, board, rules, ("expert", "greedy"), (START,))
    return table.show(_Playing(game, round, table.now + table.settings.kiosk.pace))


def _break_after(table: Table, game: Game, round: int) -> _Break:
    say, invite = table.say, _invite(table)
    known = lessons.game_lessons(say, game.setup.rules)
    turn = round * LESSONS_A_BREAK
    cards = [known[(turn + n) % len(known)]._replace(prompt=invite) for n in range(LESSONS_A_BREAK)]
    if table.settings.kiosk.enabled:
        cards.append(Card(say("Your turn!"), (say("Can you beat the robot?"),), invite))
    cheer = results.winner(Words.of(say, game.setup), game, invite)
    screens: tuple[Screen, ...] = (cheer, *cards, cards[-1])
    return _Break(game, round, table.now + CARD_SECONDS, screens)


def _invite(table: Table) -> Prompt:
    say = table.say
    return table.on_roll(say("to play") if table.settings.kiosk.enabled else say("to stop"))
