"""Taking turns: waiting for a roll, and choosing a marble."""

from dataclasses import dataclass
from functools import partial

from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Move
from wahoo_pi.ui import choices, explain, keys, results
from wahoo_pi.ui.lists import LINES, Listing, Offer, Option
from wahoo_pi.ui.rolling import throw
from wahoo_pi.ui.screens import Faces, Result, Screen, Tumble
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.table import Table, View
from wahoo_pi.ui.win import Won


def turn_view(game: Game) -> View:
    if not game.state.roll:
        return Waiting()
    return Choosing() if game.moves and not keys.bot_to_play(game) else Overtaken()


@dataclass(frozen=True)
class Waiting(View):
    """The last result stays up until the next roll."""

    asked: int | None = None
    """A key that was pressed to ask about its marble."""

    has_menu = True

    def screen(self, table: Table) -> Screen:
        latest = results.latest(table.words, table.game)
        return explain.about_marble(table, latest, self.asked) if self.asked else latest

    def press(self, table: Table, key: Key) -> Table:
        if table.game.state.winners:
            return table.show(Won()).guarded()
        if key is Key.ROLL:
            return roll(table)
        if key.digit and table.game.setup.own_die:
            return _land(table.guarded(), key.digit)
        return table.show(Waiting(None if key.digit == self.asked else key.digit))


@dataclass(frozen=True)
class EnteringFace(View):
    """Keys 1-4 enter their own faces straight from a result. Five and six need this page."""

    faces: tuple[int, ...] = (5, 6)

    def screen(self, table: Table) -> Screen:
        say, game = table.say, table.game
        who = results.player(table.words, game, game.position.turn)
        others = say("show 1 to 4") if 6 in self.faces else say("show 5 and 6")
        return Faces(say("{who} rolled", who=who), self.faces, table.on_roll(others))

    def press(self, table: Table, key: Key) -> Table:
        if key is Key.MENU:
            return table.back_to_play()
        if not key.digit:
            return table.show(EnteringFace((1, 2, 3, 4) if 6 in self.faces else (5, 6)))
        if key.digit > len(self.faces):
            return table.refusing()
        return _land(table.guarded(), self.faces[key.digit - 1])


@dataclass(frozen=True)
class Choosing(View):
    pointed: int | None = None
    hint: tuple[str, ...] = ()

    has_menu = True

    def screen(self, table: Table) -> Screen:
        words, game = table.words, table.game
        if self.hint:
            return choices.pointing(words, game, self.pointed, self.hint)
        if self.pointed:
            return choices.about_key(words, game, self.pointed)
        return choices.question(words, game)

    def press(self, table: Table, key: Key) -> Table:
        if not key.digit:
            return table.show(Choosing(choices.key_after(table.game, self.pointed)))
        by_key = keys.moves_by_key(table.game)
        moves = by_key[key.digit - 1] if key.digit <= len(by_key) else []
        if not moves:
            return table.show(Choosing(key.digit)).refusing()
        if moves[1:]:
            return table.show(Listing(partial(_ways, moves), back=None))
        return play(moves[0], table)


class Overtaken(View):
    """A roll that a fix has left with no move, or that a bot has taken over."""

    has_menu = True

    def screen(self, table: Table) -> Screen:
        say, game = table.say, table.game
        who = results.player(table.words, game, game.position.turn)
        line = say("the robot will choose") if game.moves else say("no move")
        return Result(game.state.roll, who, None, (line,), table.on_roll(say("go on")))

    def press(self, table: Table, key: Key) -> Table:
        if key is not Key.ROLL:
            return table.refusing()
        return _played(table.guarded(), keys.with_bot_choice(table.game))


def roll(table: Table) -> Table:
    game = table.game
    if game.setup.own_die:
        return table.show(EnteringFace())
    up = table.frame.screen if table.frame else None
    who = results.player(table.words, game, game.position.turn)
    tumble = Tumble(who, 0, over=up if isinstance(up, Result) and up.face else None)
    return throw(table.guarded(), tumble, game, _land)


def play(move: Move | None, table: Table) -> Table:
    # With the family's die a key also enters a face, so a double tap here would be a roll.
    table = table.guarded() if table.game.setup.own_die else table
    return _played(table, table.game.choose(move))


def hint(table: Table) -> Table:
    from wahoo_pi.bots.advice import advise  # most tables never need the bots

    say, words, game = table.say, table.words, table.game
    move, reason = advise(words, game.referee, game.position, game.moves)
    if move is None:
        return table.show(Choosing(None, (say("pass: MENU, 4"), reason)))
    key = keys.keyed_places(game).index(move.origin) + 1
    ways = keys.moves_by_key(game)[key - 1]
    if ways[1:]:
        offer = partial(_ways, ways, best=(move, reason))
        return table.show(Listing(offer, back=None, page=ways.index(move) // LINES))
    return table.show(Choosing(key, (say("try {key}", key=key), reason)))


def _ways(moves: list[Move], table: Table, best: tuple[Move, str] | None = None) -> Offer:
    say, words = table.say, table.words

    def note(move: Move) -> str:
        if best and move == best[0]:
            return say("best")
        return "" if move.bumps is None else say("bump")

    options = [Option(words.place(m.seat, m.to), partial(play, m), note(m)) for m in moves]
    who = results.player(words, table.game, table.game.position.turn)
    return Offer(best[1] if best else say("{who}: where?", who=who), options)


def _land(table: Table, face: int) -> Table:
    return _played(table, keys.with_roll(table.game, face))


def _played(table: Table, game: Game) -> Table:
    return table.saving(game).do(*keys.sounds(game)).back_to_play()
