"""The win, and the rematch."""

from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.ui import results
from wahoo_pi.ui.screens import Screen
from wahoo_pi.ui.signals import Begin, Key
from wahoo_pi.ui.table import Table, View


class Won(View):
    has_menu = True

    def screen(self, table: Table) -> Screen:
        return results.winner(table.words, table.game, table.on_roll(table.say("play again")))

    def press(self, table: Table, key: Key) -> Table:
        if key is not Key.ROLL:
            return table.back_to_play()
        game = table.game
        return start(table, game.setup._replace(playing=game.position.playing, bots=game.last.bots))


def start(table: Table, setup: Setup) -> Table:
    game = Game.start(setup)
    return table._replace(saved_game=game).do(Begin(game)).guarded().back_to_play()
