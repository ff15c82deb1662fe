"""The saved games on the box: ending one, taking one up, and the standings."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, TypeAlias

from wahoo_pi.records.standings import Note, Period, Player, Score, Standings
from wahoo_pi.records.summary import Summary, rolls_made, share_done
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card, Prompt, Question, Screen
from wahoo_pi.ui.lists import Action, Listing, MenuPage, Option, opens, refuse, tell
from wahoo_pi.ui.play.win import Won
from wahoo_pi.ui.repair.board import lay_out
from wahoo_pi.ui.setup.new_game import begin_setup
from wahoo_pi.ui.signals import Command, Counted, Key, Request, TakenUp, TakeUp
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import N_, Say
from wahoo_pi.words.names import listed_name, short_names
from wahoo_pi.words.narration import players
from wahoo_pi.words.vocabulary import BOT_NAMES, Words

_ASK_EVERY: Final = 0.05

Answer: TypeAlias = Callable[[UiState, Counted], UiState]


@dataclass(frozen=True)
class Counting(View):
    then: Answer
    back: View | None
    asked_at: float
    percent: int = 0

    runs_itself = True

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(say("Counting games"), (f"{self.percent}%",), Prompt(say("MENU"), say("back")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(self.back) if key is Key.MENU else ui

    def deadline(self, ui: UiState) -> float:
        return self.asked_at + _ASK_EVERY

    def tick(self, ui: UiState) -> UiState:
        return ui.show(replace(self, asked_at=ui.now)).do(Request.COUNT_GAMES)


def once_counted(then: Answer) -> Action:
    return lambda ui: ui.show(Counting(then, ui.view, ui.now)).do(Request.COUNT_GAMES)


def counted(ui: UiState, answer: Counted) -> UiState:
    view = ui.view
    if not isinstance(view, Counting):
        return ui
    if answer.percent is None:
        return refuse(ui.show(view.back), ui.say("The saved games cannot be read now."))
    if answer.standings is None:
        return ui.show(replace(view, asked_at=ui.now, percent=answer.percent))
    return view.then(ui.show(view.back), answer)


@dataclass(frozen=True)
class Unfinished(View):
    """One game a page, the one last played first."""

    games: tuple[tuple[int, Summary], ...]
    back: View | None
    page: int = 0

    def screen(self, ui: UiState) -> Screen:
        say, summary = ui.say, self.games[self.page][1]
        game = summary.latest
        lines = (", ".join(players(ui.words_of(game), game, game.position.playing)),)
        place = f" ({self.page + 1}/{len(self.games)})" * (len(self.games) > 1)
        offer = say("take up, ROLL: next") if place else say("take up")
        return Card(how_far(say, game) + place, lines, Prompt("1", offer))

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.ONE:
            return ui.do(TakeUp(self.games[self.page][0]))
        if key is Key.ROLL:
            return ui.show(replace(self, page=(self.page + 1) % len(self.games)))
        return ui.show(self.back) if key is Key.MENU else ui.refusing()


class Ended(View):
    """In place of the welcome. The main menu has Undo while it is up."""

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(
            say("Game ended"), (say("MENU, 1 brings it back."),), ui.on_roll(say("to begin"))
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        return begin_setup(ui) if key is Key.ROLL else ui.refusing()

    def offers(self, ui: UiState) -> Offers:
        return {Command.GAME_BEFORE: lambda ui: ui.do(TakeUp())}


def how_far(say: Say, game: Game) -> str:
    """Where an unfinished game stopped, by its leading color."""
    if game.setup.dice:
        count = rolls_made(game.setup, game.last)
        if game.abandoned:
            return say("Ended at roll {count}", count=count)
        return say("Left at roll {count}", count=count)
    seats, marbles = game.position.playing, game.position.marbles
    percent = int(100 * max(share_done(game.setup, marbles[seat]) for seat in seats))
    if game.abandoned:
        return say("Ended at {percent}%", percent=percent)
    return say("Left at {percent}%", percent=percent)


def show_unfinished(ui: UiState, counted: Counted) -> UiState:
    if not counted.unfinished:
        return refuse(ui, ui.say("No other game is unfinished."))
    return ui.show(Unfinished(counted.unfinished, ui.view))


def end_game(ui: UiState) -> UiState:
    return ui.saving(ui.game.abandon())._replace(saved_game=None).show(Ended())


def taken_up(ui: UiState, answer: TakenUp) -> UiState:
    say = ui.say
    if answer.game is None and (ui.unsaved or isinstance(ui.view, Unfinished)):
        return refuse(ui, say("The saved games cannot be read now."))
    if answer.game is None:
        return refuse(ui, say("There is nothing to undo."))
    ui = ui._replace(saved_game=answer.game, resumed=answer.game)
    if answer.game.state.over:
        return ui.show(Won())
    if answer.game.setup.dice:
        return ui.back_to_play()
    return tell(lay_out(ui), say("Game taken up"), say("Set the marbles as shown next."))


PERIODS: Final = {
    Period.TONIGHT: N_("Tonight"),
    Period.SEASON: N_("This season"),
    Period.EVER: N_("Ever"),
}


def show_standings(ui: UiState, counted: Counted) -> UiState:
    return opens(partial(_periods, counted))(ui)


@dataclass(frozen=True)
class SameEvening(View):
    """The box cannot tell how long its plug was out, so it asks before it leaves out a win."""

    periods: Listing

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        answers = (Prompt(Key.ONE.value, say("no")), Prompt(Key.TWO.value, say("yes")))
        question = say("Count the wins from before the plug was pulled?")
        return Question(say("Same evening?"), (question,), answers)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key not in (Key.ONE, Key.TWO):
            return ui.show(self.periods) if key is Key.MENU else ui.refusing()
        answer = Note.NEW_EVENING_UNDONE if key is Key.TWO else Request.KEEP_EVENING
        return once_counted(_show_tonight)(ui.do(answer).show(self.periods.back))


def _show_tonight(ui: UiState, counted: Counted) -> UiState:
    return _open(counted, Period.TONIGHT, show_standings(ui, counted))


def _periods(counted: Counted, ui: UiState) -> MenuPage:
    say = ui.say
    assert counted.standings
    options = [
        Option(say(label), partial(_open, counted, period)) for period, label in PERIODS.items()
    ]
    again = Option(say("Count afresh..."), opens(partial(_afresh, counted.standings)))
    return MenuPage(say("Standings"), [*options, again])


def _open(counted: Counted, period: Period, ui: UiState) -> UiState:
    say, standings = ui.say, counted.standings
    assert standings and isinstance(ui.view, Listing)
    if period is Period.TONIGHT and counted.evening_is_a_guess and standings.won_last_evening:
        return ui.show(SameEvening(ui.view))
    rows = [(player, score) for player, score in standings.ranked(period) if score.finished]
    if not rows:
        return tell(ui, say(PERIODS[period]), say("Nobody has won yet."))
    options = [
        Option(
            name,
            partial(_details, name, score),
            say("won {wins} of {games}", wins=score.wins, games=score.finished),
        )
        for name, (_, score) in zip(_names(ui, [player for player, _ in rows]), rows, strict=True)
    ]
    return opens(lambda _: MenuPage(say(PERIODS[period]), options))(ui)


def _names(ui: UiState, players: list[Player]) -> list[str]:
    say, chosen = ui.say, ui.preferences
    people = iter(
        short_names([listed_name(p.name, p.number) for p in players if p.kind == "person"])
    )

    def name(player: Player) -> str:
        if player.kind == "color":
            return Words(say, chosen.board, chosen.rules, [player.name]).color(0)
        return say(BOT_NAMES[player.name]) if player.kind == "bot" else next(people)

    return list(map(name, players))


def _details(name: str, score: Score, ui: UiState) -> UiState:
    """Leave out the lines that have only zeros, as some games have no bumps or places."""
    say = ui.say
    streak = say("In a row: {now}, best {best}", now=score.streak, best=score.best_streak)
    bumps = say("Bumps {bumps}, bumped {bumped}", bumps=score.bumps, bumped=score.bumped)
    places = say("2nd: {seconds}, 3rd: {thirds}", seconds=score.seconds, thirds=score.thirds)
    lines = [streak]
    if score.bumps or score.bumped:
        lines.append(bumps)
    if score.seconds or score.thirds:
        lines.append(places)
    return tell(ui, name, *lines)


def _afresh(standings: Standings, ui: UiState) -> MenuPage:
    say, order = ui.say, standings.order
    lines = [(say("New evening"), Note.NEW_EVENING), (say("New season"), Note.NEW_SEASON)]
    if order.evening is not None:
        lines.append((say("Undo new evening"), Note.NEW_EVENING_UNDONE))
    if order.season is not None:
        lines.append((say("Undo new season"), Note.NEW_SEASON_UNDONE))
    options = [Option(label, partial(_note, label, note)) for label, note in lines]
    return MenuPage(say("Count afresh"), options)


def _note(label: str, note: Note, ui: UiState) -> UiState:
    return tell(ui.do(note).back_to_play(), label, ui.say("Done. No game is deleted."))
