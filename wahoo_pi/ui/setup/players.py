"""Who sits where, at set-up and in a game: a person, a robot or nobody."""

from functools import partial

from wahoo_pi.config.settings import NOBODY, PERSON
from wahoo_pi.records.roster import Person
from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.lists import Action, MenuPage, Option, opens, refuse, tell
from wahoo_pi.ui.setup import people
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.vocabulary import BOT_NAMES, Words


def who_plays(ui: UiState) -> MenuPage:
    """The page of set-up."""
    preferences = ui.preferences
    words = Words.of(ui.say, preferences._replace(two_colors_each=False).setup())
    options = [
        Option(
            words.color(seat),
            opens(partial(_before_the_game, words.color(seat), seat, ui.view)),
            _player(words, seat, player),
        )
        for seat, player in enumerate(preferences.players)
    ]
    return MenuPage(ui.say("Who plays?"), options)


def seats(ui: UiState) -> MenuPage:
    """The page of the main menu. Empty seats come last, for whoever arrives late."""
    game, words, playing = ui.game, ui.words, ui.game.position.playing
    options = [
        Option(
            words.color(seat),
            opens(partial(_in_the_game, seat)),
            _player(words, seat, (game.last.bots[seat] or PERSON) if seat in playing else NOBODY),
        )
        for seat in sorted(range(game.setup.board.seats), key=lambda seat: seat not in playing)
    ]
    return MenuPage(ui.say("Players"), options)


def _player(words: Words, seat: Seat, player: str) -> str:
    if player in BOT_NAMES:
        return words.say(BOT_NAMES[player])
    if player == NOBODY:
        return words.say("nobody")
    return words.who(seat) if words.who(seat) != words.color(seat) else words.say("person")


def _before_the_game(color: str, seat: Seat, then: View | None, ui: UiState) -> MenuPage:
    say, preferences = ui.say, ui.preferences

    def seating(player: str) -> Action:
        return lambda ui: ui.preferring(ui.preferences.seating(seat, player)).show(then)

    robots = [Option(say(BOT_NAMES[bot]), seating(bot)) for bot in reversed(BOT_NAMES)]
    seated = [preferences.people[each] for each in preferences.playing]
    options = [
        Option(
            say("Pick a name..."), partial(people.pick, color, seated, partial(_sit, seat, then))
        ),
        Option(say("Person, no name"), seating(PERSON)),
        Option(say("Robot..."), opens(lambda _ui: MenuPage(color, robots))),
        Option(say("Nobody"), seating(NOBODY)),
    ]
    return MenuPage(color, options)


def _sit(seat: Seat, then: View | None, person: Person, ui: UiState) -> UiState:
    """Somebody who had another color moves to this one."""
    others = tuple(None if n == person.number else n for n in ui.preferences.people)
    preferences = ui.preferences._replace(people=others).seating(seat, PERSON, person.number)
    return ui.preferring(preferences).show(then)


def _in_the_game(seat: Seat, ui: UiState) -> MenuPage:
    say, game, words = ui.say, ui.game, ui.words
    color, now, playing = words.color(seat), game.last.bots[seat], game.position.playing
    found = (ui.preferences.roster.find(game.people[s], game.names[s]) for s in playing)
    seated = [person.number for person in found if person]
    pick = partial(people.pick, color, seated, partial(_take_seat, seat, None))
    options = [Option(say("Pick a name..."), pick)]
    if seat not in playing:
        options.append(Option(say("Person, no name"), partial(_take_seat, seat, None, None)))
    elif now:
        options.append(Option(_player(words, seat, PERSON), partial(_take_seat, seat, None, None)))
    options += [
        Option(say(BOT_NAMES[bot]), partial(_take_seat, seat, bot, None))
        for bot in reversed(BOT_NAMES)
        if bot != now or seat not in playing
    ]
    if seat in playing:
        options.append(Option(say("leaves the game"), partial(_leave, seat)))
    return MenuPage(color, options)


def _take_seat(seat: Seat, bot: str | None, person: Person | None, ui: UiState) -> UiState:
    """With no person, a seat in play keeps the one it had, and an empty seat has no name."""
    say, joins = ui.say, seat not in ui.game.position.playing
    name, number = (person.name, person.number) if person else ("" if joins else None, None)
    try:
        ui = ui.saving(ui.game.take_seat(seat, bot, name, number)).back_to_play()
    except WahooError:
        if ui.game.state.over:
            return refuse(ui, say("The game is over."))
        return refuse(ui, say("Nobody can join a game of teams."))
    advice = [say("Put these marbles in base.")] if joins else []
    return tell(ui, ui.words.color(seat), _player(ui.words, seat, bot or PERSON), *advice)


def _leave(seat: Seat, ui: UiState) -> UiState:
    say, color = ui.say, ui.words.color(seat)
    try:
        ui = ui.saving(ui.game.leave(seat)).back_to_play()
    except WahooError:
        if ui.game.state.over:
            return refuse(ui, say("The game is over."))
        if ui.game.setup.rules.partners:
            return refuse(ui, say("Teams need everyone. Let a robot take over."))
        if seat not in ui.game.state.racing:
            return refuse(ui, say("That color is already home."))
        return refuse(ui, say("A game needs two colors."))
    return tell(ui, color, say("Take these marbles off the board."))
