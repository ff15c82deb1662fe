"""Who sits where: a person, a robot, or nobody any more."""

from functools import partial

from wahoo_pi.config.settings import NOBODY, PERSON
from wahoo_pi.describe.language import Say
from wahoo_pi.describe.words import BOT_NAMES
from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.lists import Offer, Option, opens, refuse, tell
from wahoo_pi.ui.table import Table


def kind_of_player(say: Say, player: str) -> str:
    if player in BOT_NAMES:
        return say(BOT_NAMES[player])
    return say("nobody") if player == NOBODY else say("person")


def seats(table: Table) -> Offer:
    game = table.game
    options = [
        Option(
            table.words.color(seat),
            opens(partial(_seat, seat)),
            kind_of_player(table.say, game.last.bots[seat] or PERSON),
        )
        for seat in game.position.playing
    ]
    return Offer(table.say("Players"), options)


def _seat(seat: Seat, table: Table) -> Offer:
    say, now = table.say, table.game.last.bots[seat]
    others = [
        Option(kind_of_player(say, bot or PERSON), partial(_hand_over, seat, bot))
        for bot in (None, *reversed(BOT_NAMES))
        if bot != now
    ]
    leaves = Option(say("leaves the game"), partial(_leave, seat))
    return Offer(table.words.color(seat), [*others, leaves])


def _hand_over(seat: Seat, bot: str | None, table: Table) -> Table:
    table = table.saving(table.game.seat(seat, bot)).back_to_play()
    return tell(table, table.words.color(seat), kind_of_player(table.say, bot or PERSON))


def _leave(seat: Seat, table: Table) -> Table:
    say, color = table.say, table.words.color(seat)
    try:
        table = table.saving(table.game.leave(seat)).back_to_play()
    except WahooError:
        if table.game.state.winners:
            return refuse(table, say("The game is over."))
        if table.game.setup.rules.partners:
            return refuse(table, say("Teams need everyone. Let a robot take over."))
        return refuse(table, say("A game needs two colors."))
    return tell(table, color, say("Take these marbles off the board."))
