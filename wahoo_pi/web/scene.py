"""Works out all that the page draws, so that the browser needs to know no rule.

The table stays the same for a whole game. The scene changes with each press, and its cost does
not grow with the length of the game.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import Final

from wahoo_pi import screens
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.board import START
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import referee_for
from wahoo_pi.rules.position import all_in_base, sides
from wahoo_pi.ui.as_words import Notice, as_notice, speech
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web import holes
from wahoo_pi.web.history import history_line
from wahoo_pi.web.labels import labels
from wahoo_pi.words import colors, marble_options
from wahoo_pi.words.language import Say, say_in
from wahoo_pi.words.narration import capitalized, finished_steps, place_name, roller
from wahoo_pi.words.vocabulary import BOT_NAMES, WholeWords, Words

RECENT_LINES: Final = 8


def describe(settings: Settings, snapshot: Snapshot | None, version: str = "") -> dict[str, object]:
    """Return the data of the page's two events, in the order that it needs them.

    `version` is that of the page's files.
    """
    snapshot = snapshot or Snapshot(
        None, screens.Card("Wahoo", ()), Preferences.of(settings), settings.kiosk.enabled
    )
    chosen = snapshot.chosen
    if snapshot.game:
        setup = chosen.roster.named(snapshot.game)
    else:
        setup = (chosen._replace(people=()) if snapshot.kiosk else chosen).setup()
    words = WholeWords.of(say_in(snapshot.language), setup)
    play = _play(words, snapshot.game, snapshot.screen) if snapshot.game else _no_play(setup)
    return {
        "table": _kept_table(snapshot.language, setup) | {"version": version},
        "scene": play
        | {
            "table": hash((snapshot.language, setup)),  # A new table is then followed by a scene.
            "mode": _mode(snapshot, setup),
            "notice": _notice(words.say, _with_whole_names(words, snapshot)),
            "pointed": _pointed(setup, snapshot.screen),
        },
    }


def _with_whole_names(words: Words, snapshot: Snapshot) -> screens.Screen:
    """Return the panel's screen, made again with no name shortened."""
    screen, game = snapshot.screen, snapshot.game
    if isinstance(screen, screens.Tumble) and game:  # A tumble is made once, when it is thrown.
        return screen._replace(who=roller(words, game, game.position.turn))
    return snapshot.screen_in(WholeWords) if snapshot.screen_in else screen


def _notice(say: Say, screen: screens.Screen) -> dict[str, object]:
    if isinstance(screen, screens.Throw) and screen.faces:  # The keys are told once, at the start.
        screen = screen._replace(keys=())
    notice = as_notice(say, screen)
    return notice._asdict() | {
        "dice": _dice(screen, notice),
        "title": capitalized(notice.title),
        "lines": [capitalized(line) for line in notice.lines if line],
        "prompts": [
            {"button": prompt.button, "text": prompt.text} for prompt in notice.prompts if prompt
        ],
        "speech": speech(say, screen),
    }


def _dice(screen: screens.Screen, notice: Notice) -> Sequence[int | None]:
    if isinstance(screen, screens.Throw):
        return screen.faces
    if isinstance(screen, screens.Die):
        return [screen.face, *screen.others]
    return [notice.face] if notice.face or notice.rolling else []


def _mode(snapshot: Snapshot, setup: Setup) -> str:
    if snapshot.kiosk:
        return "kiosk"
    if setup.dice:
        return "turns"
    return "die" if isinstance(snapshot.screen, screens.Die) else "table"


@lru_cache(maxsize=1)
def _kept_table(language: str, setup: Setup) -> dict[str, object]:
    return table(WholeWords.of(say_in(language), setup), setup)


def table(words: Words, setup: Setup) -> dict[str, object]:
    """Return what stays the same for a whole game: the board, the seats and the page's words."""
    board = setup.board
    teams = [side for side in sides(board, setup.rules, setup.playing) if side[1:]]
    team_of = {seat: number for number, team in enumerate(teams, 1) for seat in team}
    return {
        "language": words.say.language,
        "labels": labels(words.say),
        "holes": holes.points(board),
        "places": {hole: words.place(*place) for hole, place in holes.places(board).items()},
        "sides": sides(board, setup.rules, range(board.seats)),
        "track": holes.track(board),
        "shortcut": holes.CENTER_HOLE if setup.rules.shortcut else None,
        "seats": [
            {
                "name": setup.names[seat] or words.color(seat),
                "color": words.color(seat),
                "team": team_of.get(seat) and words.say("Team {number}", number=team_of[seat]),
                "hue": hue,
                "light": colors.is_light(hue),
                "turn": holes.turn_to(board, seat),
                "base": holes.base(board, seat),
                "start": holes.hole(board, seat, START),
                "turnOff": holes.hole(board, seat, board.turn_off),
                "home": [holes.hole(board, seat, place) for place in board.home],
            }
            for seat, hue in enumerate(colors.hues(setup.colors))
        ],
    }


def _no_play(setup: Setup) -> dict[str, object]:
    """With no game on screen, the page shows the board with every marble in base."""
    referee, every_seat = referee_for(setup.board, setup.rules), range(setup.board.seats)
    return {
        "marbles": holes.occupied(referee, all_in_base(setup.board, every_seat)),
        "robots": [],
        "turn": None,
        "keyed": None,
        "choices": [],
        "history": [],
        "lastLive": 0,
        "winners": [],
        "finishes": {},
        "over": False,
    }


def _play(words: Words, game: Game, screen: screens.Screen) -> dict[str, object]:
    state, recent = game.state, islice(finished_steps(game), RECENT_LINES)
    turn = None if state.over or game.abandoned else state.position.turn
    keys_matter = turn is not None and not state.roll_off and not game.bot_to_play
    asks_a_way = isinstance(screen, screens.Choose) and screen.ways
    keys_are_taken = asks_a_way or isinstance(screen, screens.Menu | screens.Spot)
    keyed = game.keyed_seat if keys_matter and not keys_are_taken else None
    return {
        "marbles": holes.occupied(game.referee, state.position.marbles),
        "robots": [bot and words.say(BOT_NAMES.get(bot, bot)) for bot in game.last.bots],
        "turn": turn,
        "keyed": keyed,
        "choices": _choices(words, game, screen),
        "history": [history_line(words, game, step) for step in recent],
        "lastLive": game.last.last_live,
        "winners": state.winners,
        "finishes": {
            seat: place_name(words.say, place) if place > 1 else words.say("winner")
            for place, side in enumerate(game.sides_home or state.places[:1], 1)
            for seat in side
        },
        "over": state.over,
    }


def _choices(words: Words, game: Game, screen: screens.Screen) -> list[dict[str, object]]:
    """Return what each key would do on this screen, so that the page can number the holes."""
    if not isinstance(screen, screens.Choose):
        return []
    (marbles, turn), seat = game.position, game.keyed_seat
    options = [
        (list(marble.keys), way)
        for marble in game.options
        for way in marble_options.describe(words, marble, seat, turn)
    ]
    if screen.ways:  # The keys stand for one marble's ways.
        by_move = {way.move: way for _, way in options}
        options = [([key], by_move[move]) for key, move in enumerate(screen.ways, 1)]
    return [
        {
            "keys": keys,
            "text": way.in_full,
            "path": holes.path(game.referee, marbles, way.move, screen.face) if way.move else [],
        }
        for keys, way in options
    ]


def _pointed(setup: Setup, screen: screens.Screen) -> list[str]:
    """Return the holes that the box is talking about, when it tells where a marble belongs."""
    if not isinstance(screen, screens.Spot) or screen.map.board != setup.board:
        return []
    if trail := screen.map.trail:
        return [holes.hole(setup.board, trail.seat, trail.places[-1])]
    return [holes.hole(setup.board, dot.seat, dot.place) for dot in screen.map.dots if dot.pointed]
