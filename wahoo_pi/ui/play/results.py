"""Makes the screen for a finished roll: whose it was, what to move, and who is next."""

from wahoo_pi.rules.events import Played, RolledOff, Seated, Step
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.turns import Again
from wahoo_pi.screens import Prompt, Result, Winner
from wahoo_pi.ui import maps
from wahoo_pi.words.narration import announce, came_home, player, roller
from wahoo_pi.words.vocabulary import Words


def fresh_roll(game: Game) -> Step | None:
    """Returns the newest step, if it is a roll and nothing has been undone or fixed since."""
    at = len(game.log) - 1
    while isinstance(game.log[at].event, Seated):
        at -= 1
    return next(game.steps_back()) if isinstance(game.log[at].event, Played | RolledOff) else None


def latest(words: Words, game: Game, *, with_move: bool = True) -> Result:
    """Returns the screen that stays up until the next roll."""
    prompt = next_up(words, game)
    if with_move and (step := fresh_roll(game)):
        screen = result(words, game, step, prompt)
    else:
        who = roller(words, game, game.position.turn)
        shown = maps.plain(game, *game.position)
        screen = Result(None, who, None, _ready(words, game), prompt, map=shown)
    if game.setup.own_die and not game.state.over:
        return screen._replace(also=Prompt(words.say("ROLL"), words.say("a 5 or a 6"), "5-6"))
    return screen


def next_up(words: Words, game: Game) -> Prompt:
    """Returns what to press next. The name of whoever should press it is the large word."""
    say, seat = words.say, game.position.turn
    who = player(words, game, seat)
    if game.state.over:
        return Prompt(say("ROLL"), say("all home!") if game.sides_home[1:] else say("Game won!"))
    if game.setup.own_die:
        return Prompt("", say("{who} rolled?", who=who), f"{who}?", "1-4")
    if game.bot_to_play:
        return Prompt(say("ROLL"), say("for {color} robot", color=who), who, say("robot"))
    step = fresh_roll(game)
    again = step and game.why_again(step)
    if again is Again.TRY:
        count = game.state.tries + 1
        text = say("{who}, try {count} of 3", who=who, count=count)
        return Prompt(say("ROLL"), text, who, say("try {count}", count=count))
    if again is Again.BUMP:
        return Prompt(say("ROLL"), say("{who} again, for the bump", who=who), who, say("again"))
    if again:
        return Prompt(say("ROLL"), say("{who} again", who=who), who, say("again"))
    return Prompt(say("ROLL"), say("{who} next", who=who), who)


def result(words: Words, game: Game, step: Step, prompt: Prompt) -> Result:
    """Shows a finished roll on the board as it stood before, seen from the roller's seat."""
    face, who, directions, lines, alert = announce(words, game, step)
    event, (marbles, seat) = step.event, step.before.position
    if isinstance(event, Played) and event.move:
        shown = maps.moving(game, marbles, maps.trail_of(game, event.move, event.face), seat)
    else:
        shown = maps.plain(game, marbles, seat)
    return Result(face, who, directions, lines, prompt, alert, shown)


def winner(words: Words, game: Game, prompt: Prompt) -> Winner:
    return Winner(*came_home(words, game), prompt)


def _ready(words: Words, game: Game) -> tuple[str, ...]:
    say = words.say
    if game.state.over:
        return (say("all home!"),)
    line = say("its turn") if game.bot_to_play else say("your turn")
    if game.state.roll_off:
        line = say("highest roll starts")
    if game.setup.rules.start_out and not game.last.last_live:
        line = say("put 1 marble on each start")
    if game.setup.own_die:
        return (line, say("roll your die and enter it"))
    if len(game.log) == 1 and not words.rules.start_out:
        return (line, say("all marbles in base"))
    return (line,)
