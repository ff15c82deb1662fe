"""These pages say who sits where, at set-up and in a game: a person, a robot or nobody."""

from functools import partial
from typing import Final

from wahoo_pi.config.settings import NOBODY, PERSON, PlayMode
from wahoo_pi.records.roster import Person
from wahoo_pi.rules.board import BASE, Seat
from wahoo_pi.rules.errors import CannotLeave, WahooError, WhyStay
from wahoo_pi.rules.position import with_color
from wahoo_pi.rules.sitting_out import kept_places, set_out
from wahoo_pi.ui.lists import Action, MenuPage, Option, confirm, opens, refuse, tell
from wahoo_pi.ui.repair.changes import ShowingChanges
from wahoo_pi.ui.setup import people
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.language import N_
from wahoo_pi.words.vocabulary import BOT_NAMES, Words

_WHY_STAY: Final = {
    WhyStay.GAME_OVER: N_("The game is over."),
    WhyStay.IN_A_TEAM: N_("Teams need everyone. Let a robot take over."),
    WhyStay.ALREADY_HOME: N_("That color is already home."),
    WhyStay.TOO_FEW_COLORS: N_("A game needs two colors."),
}


def who_plays(ui: UiState) -> MenuPage:
    """Return the page of set-up."""
    preferences = ui.preferences
    words = Words.of(ui.say, preferences._replace(two_colors_each=False).setup())
    options = [
        Option(
            words.color(seat),
            opens(partial(_before_the_game, words.color(seat), seat, ui.view)),
            _player(words, seat, player if seat in preferences.playing else NOBODY),
        )
        for seat, player in enumerate(preferences.players)
    ]
    return MenuPage(ui.say("Who plays?"), options)


def seats(ui: UiState) -> MenuPage:
    """Return the page of the main menu. Each color keeps its key, whoever comes or goes."""
    game, words = ui.game, ui.words

    def who(seat: Seat) -> str:
        if seat in game.position.playing:
            return _player(words, seat, game.last.bots[seat] or PERSON)
        return ui.say("sits out") if kept_places(game, seat) else _player(words, seat, NOBODY)

    options = [
        Option(words.color(seat), opens(partial(_in_the_game, seat)), who(seat))
        for seat in range(game.setup.board.seats)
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
    robot = Option(say("Robot..."), opens(lambda _ui: MenuPage(color, robots)))
    seated = [preferences.people[each] for each in preferences.playing]
    options = [
        Option(
            say("Pick a name..."), partial(people.pick, color, seated, partial(_sit, seat, then))
        ),
        Option(say("Person, no name"), seating(PERSON)),
        robot,
        Option(say("Nobody"), seating(NOBODY)),
    ]
    if preferences.way is PlayMode.TURNS:
        options.remove(robot)
    return MenuPage(color, options)


def _sit(seat: Seat, then: View | None, person: Person, ui: UiState) -> UiState:
    """Somebody who had another color moves to this one."""
    others = tuple(None if n == person.number else n for n in ui.preferences.people)
    preferences = ui.preferences._replace(people=others).seating(seat, PERSON, person.number)
    return ui.preferring(preferences).show(then)


def _in_the_game(seat: Seat, ui: UiState) -> MenuPage:
    """Key 1 is always for the seat's own person, key 2 for another, and key 3 for a robot."""
    say, game, words = ui.say, ui.game, ui.words
    color, playing = words.color(seat), game.position.playing
    found = (ui.preferences.roster.find(game.people[s], game.names[s]) for s in playing)
    seated = [person.number for person in found if person]
    pick = partial(people.pick, color, seated, partial(_take_seat, seat, None))
    others = [
        Option(say("Pick a name..."), pick),
        *([] if game.setup.dice else [Option(say("Robot..."), opens(partial(_robots, seat)))]),
    ]
    sit_out = Option(say("Sits out"), partial(_sit_out, seat))
    unnamed = Option(say("Person, no name"), partial(_take_seat, seat, None, None))
    if kept_places(game, seat):
        options = [Option(say("Comes back"), partial(_come_back, seat)), *others, unnamed]
    elif seat not in playing:
        options = [unnamed, *others]
    elif game.last.bots[seat]:
        options = [unnamed._replace(label=_player(words, seat, PERSON)), *others, sit_out]
    else:
        options = [sit_out, *others]
    return MenuPage(color, options)


def _robots(seat: Seat, ui: UiState) -> MenuPage:
    say = ui.say
    robots = [
        Option(say(BOT_NAMES[bot]), partial(_ask_robot, seat, bot)) for bot in reversed(BOT_NAMES)
    ]
    return MenuPage(ui.words.color(seat), robots)


def _ask_robot(seat: Seat, bot: str, ui: UiState) -> UiState:
    """Hand the seat to a robot, but ask first if it belongs to a person."""
    take = partial(_take_seat, seat, bot, None)
    is_empty = seat not in ui.game.position.playing and not kept_places(ui.game, seat)
    if is_empty or ui.game.last.bots[seat]:
        return take(ui)
    question = ui.say("A robot for {who}?", who=ui.words.who(seat))
    return confirm(question, ui.say("Yes, a robot plays"), take)(ui)


def _take_seat(seat: Seat, bot: str | None, person: Person | None, ui: UiState) -> UiState:
    """With no person, a seat in play keeps the one it had, and an empty seat has no name.

    Whoever takes the seat of somebody who sits out also takes over their marbles.
    """
    say, game = ui.say, ui.game
    joins, kept = seat not in game.position.playing, kept_places(game, seat)
    name, number = (person.name, person.number) if person else ("" if joins else None, None)
    if kept and bot:
        name = None  # The robot only stands in, so the seat keeps its person.
    try:
        game = game.take_seat(seat, bot, name, number)
    except WahooError:
        if game.state.over:
            return refuse(ui, say("The game is over."))
        return refuse(ui, say("Nobody can join a game of teams."))
    ui = ui.saving(set_out(game, seat, kept))
    who = _player(ui.words, seat, bot or PERSON)
    return (
        _tell_of_arrival(ui, seat, who)
        if joins
        else tell(ui.back_to_play(), ui.words.color(seat), who)
    )


def _come_back(seat: Seat, ui: UiState) -> UiState:
    game = ui.game
    if game.state.over:
        return refuse(ui, ui.say("The game is over."))
    bot = game.last.bots[seat]
    ui = ui.saving(set_out(game.take_seat(seat, bot), seat, kept_places(game, seat)))
    return _tell_of_arrival(ui, seat, _player(ui.words, seat, bot or PERSON))


def _tell_of_arrival(ui: UiState, seat: Seat, who: str) -> UiState:
    """Say to put the color in its base, and then where each marble that was out goes."""
    if ui.game.setup.dice:
        return tell(ui.back_to_play(), ui.words.color(seat), who)
    marbles = ui.game.position.marbles
    in_base = with_color(marbles, seat, [BASE] * len(marbles[seat]))
    ui = ui.show(None if marbles == in_base else ShowingChanges(in_base))
    return tell(ui, ui.words.color(seat), who, ui.say("Put these marbles in base."))


def _sit_out(seat: Seat, ui: UiState) -> UiState:
    say, color = ui.say, ui.words.color(seat)
    try:
        without = ui.game.leave(seat)
    except CannotLeave as error:
        return refuse(ui, say(_WHY_STAY[error.why]))

    def agreed(ui: UiState) -> UiState:
        say = ui.say
        if without.setup.dice:
            return ui.saving(without).back_to_play()
        advice = say("Take these marbles off. The box remembers where they were.")
        return tell(ui.saving(without).back_to_play(), color, advice)

    question = say("{who} sits out?", who=ui.words.who(seat))
    return confirm(question, say("Yes, for now"), agreed)(ui)
