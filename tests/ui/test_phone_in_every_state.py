"""In each state of the box, a phone's action does what its label says, or is refused in words."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from tests.support.games import game_at, new_setup
from tests.support.tapping import PAUSE, Box, buttons_of
from wahoo_pi.config.settings import Kiosk, PlayMode
from wahoo_pi.rules.board import BASE
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.events import Fixed, Played, Redone, TurnGiven, Undone, WinnerNamed
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, FACES
from wahoo_pi.rules.turns import next_seat
from wahoo_pi.screens import Die
from wahoo_pi.ui.signals import BackupOffered, Command, Saving, Tally
from wahoo_pi.web import holes
from wahoo_pi.web.control import actions, setup_form

TWO = "12,3,b,b/1,b,b,b/-/- 1"
WINNING = "h4,h3,h2,54/1,b,b,b/1,b,b,b/- 1"
ASIDE = game_at("30,b,b,b/-/7,b,b,b/- 3")
SHORTCUT, PARTNERS = replace(CLASSIC, shortcut=True), replace(CLASSIC, partners=True)
FORMS = "start take_up people"
REPAIRS = f"undo fix {FORMS}"
DICE = Game.start(new_setup(dice=Dice(2, DOUBLES)))
THROWN = DICE.throw((5, 2))
TURNS = f"roll again skip who_won undo {FORMS}"


def started(game=None, table=None, **settings):
    return Box(game, put_aside=ASIDE, table={"names": ("Ana",)} | (table or {}), **settings)


def playing(game):
    return started(game).past_coming_back()


def not_saving():
    box = playing(game_at(TWO))
    box.give(Saving(False))
    return box


def offered_a_backup():
    box = playing(game_at(TWO))
    box.give(BackupOffered(SimpleNamespace(adds=Tally(games=3, people=1))))
    return box


STATES = {
    "no game": (started, FORMS),
    "set-up": (lambda: started().press("r"), f"close_menu {FORMS}"),
    "a roll is due": (lambda: playing(game_at(TWO)), f"roll {REPAIRS}"),
    "a tumble": (lambda: playing(game_at(TWO)).wait(PAUSE).push("r"), ""),
    "the family's die": (lambda: playing(game_at(TWO, own_die=True)), f"face {REPAIRS}"),
    "five or six": (lambda: playing(game_at(TWO, own_die=True)).press("r"), f"face {REPAIRS}"),
    "a choice": (lambda: playing(game_at(TWO).roll(2)), f"move {REPAIRS}"),
    "which way": (
        lambda: playing(game_at(TWO, rules=SHORTCUT).roll(3)).press("2"),
        f"move {REPAIRS}",
    ),
    "a choice with a pass": (
        lambda: playing(game_at("b,b,b,b/b,b,b,b/2,b,b,b/b,b,b,b 1", rules=PARTNERS).roll(3)),
        f"move pass {REPAIRS}",
    ),
    "a robot's turn": (lambda: playing(game_at(TWO).take_seat(0, "expert")), f"roll {REPAIRS}"),
    "after an undo": (
        lambda: playing(game_at(TWO).roll(2)).press("1").menu("Undo"),
        f"go_on redo {REPAIRS}",
    ),
    "the winning move": (lambda: playing(game_at(WINNING).roll(1)), f"go_on {REPAIRS}"),
    "won": (lambda: playing(game_at(WINNING).roll(1)).press("r"), f"play_on rematch {REPAIRS}"),
    "the highlights": (
        lambda: playing(game_at(WINNING).roll(1)).press("r").wait(6),
        f"play_on rematch {REPAIRS}",
    ),
    "ended": (
        lambda: playing(game_at(TWO)).menu("End this game", "Yes, end it"),
        f"game_before {FORMS}",
    ),
    "the menu": (lambda: playing(game_at(TWO)).press("m"), f"roll close_menu {REPAIRS}"),
    "the menu over a choice": (
        lambda: playing(game_at(TWO).roll(2)).press("m"),
        f"move close_menu {REPAIRS}",
    ),
    "a question": (lambda: playing(game_at(TWO)).menu("Power off"), f"roll close_menu {REPAIRS}"),
    "the menu over an order": (
        lambda: playing(game_at(TWO).roll(2)).press("1").menu("Undo").press("m"),
        f"close_menu redo {REPAIRS}",
    ),
    "a fix": (lambda: playing(game_at(TWO)).menu("Board").press("114"), f"go_on {REPAIRS}"),
    "coming back": (lambda: started(game_at(TWO)), f"roll go_on {REPAIRS}"),
    "coming back to a choice": (lambda: started(game_at(TWO).roll(2)), f"move go_on {REPAIRS}"),
    "a backup to confirm": (offered_a_backup, f"cancel {REPAIRS}"),
    "a restore": (lambda: offered_a_backup().press("2"), ""),
    "die only": (lambda: started(table={"way": PlayMode.DIE_ONLY}), f"roll {FORMS}"),
    "dice, before a roll": (lambda: playing(DICE), f"roll skip who_won game_before {FORMS}"),
    "dice and turns": (lambda: playing(THROWN), TURNS),
    "dice in the air": (lambda: playing(THROWN).wait(PAUSE).push("r"), ""),
    "dice, after an undo": (lambda: playing(THROWN).press("r1"), f"redo {TURNS}"),
    "the menu over dice": (lambda: playing(THROWN).press("m"), f"close_menu {TURNS}"),
    "coming back to dice": (lambda: started(THROWN), f"go_on {TURNS}"),
    "who won": (lambda: playing(THROWN).press("4"), f"winner cancel undo {FORMS}"),
    "a named winner": (lambda: playing(THROWN).press("42"), f"rematch undo {FORMS}"),
    "the demo": (lambda: playing(game_at(TWO)).menu("Demo").wait(9), "stop_demo people"),
    "the demo with no game": (lambda: started().menu("Demo").wait(9), "stop_demo people"),
    "the demo over a choice": (
        lambda: playing(game_at(TWO).roll(2)).menu("Demo").wait(9),
        "stop_demo people",
    ),
    "the demo over a win": (
        lambda: playing(game_at(WINNING).roll(1)).menu("Demo").wait(9),
        "stop_demo people",
    ),
    "the kiosk": (lambda: started(kiosk=Kiosk(enabled=True)), ""),
    "a visitor's game": (lambda: started(kiosk=Kiosk(enabled=True)).press("rrrr"), ""),
    "locked": (lambda: playing(game_at(TWO)).menu("Lock", "Yes, lock them"), ""),
    "not saving": (not_saving, "go_on people"),
    "not saving, once read": (lambda: not_saving().press("r"), f"roll {REPAIRS}"),
}


def every_request(box):
    """Return all that a page could send, whatever is on offer."""
    requests = [
        *({"do": command.value} for command in Command),
        *({"do": "face", "face": face} for face in FACES),
        *({"do": "undo", "steps": steps} for steps in (1, 2)),
        {"do": "move", "from": "t3", "to": "t5"},
        *({"do": "winner", "seat": seat} for seat in (1, 5)),
        {"do": "take_up", "game": 1},
        {"do": "people", "change": "rename", "person": 1, "name": "Zoe"},
        {"do": "start", **setup_form.form(box.ui.settings, box.snapshot)["chosen"]},
    ]
    if game := box.snapshot.game:
        marbles = holes.occupied(game.referee, game.position.marbles)
        seat = game.position.playing[0]
        taken = {hole for own in marbles for hole in own}
        marbles[seat][0] = next(f"t{n}" for n in range(1, 30) if f"t{n}" not in taken)
        requests.append({"do": "fix", "marbles": marbles, "turn": None})
    return requests + [each for each in buttons_of(box.offer) if each not in requests]


def does_what_it_says(request, before, box):  # noqa: C901 - It has a case for each action.
    shown, game = before.game, box.ui.saved_game
    added = [entry.event for entry in game.log][len(shown.log) :] if shown and game else []
    match request["do"], added:
        case "roll", _ if shown is None:
            return isinstance(box.snapshot.screen, Die) and box.snapshot.screen != before.screen
        case "roll", [rolled, *_]:
            return rolled.seat == shown.position.turn
        case "face", [rolled, *_]:
            return (rolled.seat, rolled.face) == (shown.position.turn, request["face"])
        case "move", [Played(move=move)]:
            places = actions.places_by_hole(shown, move.seat)
            return (move.origin, move.to) == (places[request["from"]], places[request["to"]])
        case "pass", [Played(move=None)]:
            return game.position.marbles == shown.position.marbles
        case "undo", [Undone()]:
            return game.state == shown.undo(request["steps"]).state
        case "again", [TurnGiven(seat)]:
            return seat == next(shown.throws()).seat == game.position.turn
        case "skip", [TurnGiven(seat)]:
            return seat == next_seat(*shown.position) == game.position.turn
        case "who_won", []:
            return box.snapshot.screen.title == "Who won?"
        case "winner", [WinnerNamed()]:
            return game.state.winners == (request["seat"],)
        case "redo", [Redone()]:
            return True
        case "fix", [Fixed()]:
            lying = holes.occupied(game.referee, game.position.marbles)
            return list(map(on_the_way, lying)) == list(map(on_the_way, request["marbles"]))
        case "play_on", [_]:
            return shown.state.over and not game.state.over
        case (("start" | "rematch"), _):
            in_base = all(place == BASE for own in game.position.marbles for place in own)
            return len(game.log) == 1 and in_base and box.saved == [game]
        case (("take_up" | "game_before"), _):
            return game is ASIDE
        case "people", _:
            return box.ui.preferences.roster.person(1).name == "Zoe" and not box.saved
        case (("close_menu" | "cancel"), _):
            return box.snapshot.screen != before.screen and not box.saved
        case "stop_demo", _:
            return box.snapshot.game is game and not box.saved
        case "go_on", _:
            finishes_a_roll = shown is not None and shown.state.roll and len(added) == 1
            return box.snapshot.screen != before.screen and (not box.saved or finishes_a_roll)
    return False


def on_the_way(own):
    return sorted(hole for hole in own if not hole.startswith("b"))


def try_everything(start):
    """Send each request to a copy of the box, and return the kinds that were done."""
    before, offered, done = start.snapshot, buttons_of(start.offer), set()
    for request in every_request(start):
        box = start.copy()
        if denial := box.send(request):
            assert denial.phrase and request not in offered, request
            assert box.ui._replace(presses=None) == start.ui._replace(presses=None), request
            assert not box.saved
            continue
        box.wait(box.ui.settings.table.tumble + 0.01)
        assert before.game is start.ui.saved_game or request["do"] in (
            "stop_demo",
            "go_on",
            "people",
        )
        assert request in offered or request["do"] in ("fix", *FORMS.split())
        assert does_what_it_says(request, before, box), (request, before.screen)
        done.add(request["do"])
    return done


@pytest.mark.parametrize("state", STATES)
def test_each_action_does_what_it_says_to_the_game_shown_or_is_refused(state):
    make, expected = STATES[state]
    assert try_everything(make()) == set(expected.split())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_so_it_is_wherever_the_buttons_wander(seed):
    rng, box = Random(seed), started(game_at(TWO, rules=SHORTCUT, own_die=seed == 3))
    for _ in range(60):
        try_everything(box.press(rng.choice("rrr1234mm")))


@pytest.mark.parametrize("state", STATES)
def test_going_on_never_leaves_a_phone_stuck(state):
    box = STATES[state][0]()
    for _ in range(30):
        if all(box.wait(PAUSE).send({"do": way}) for way in ("go_on", "close_menu", "cancel")):
            return
    raise AssertionError(box.snapshot.screen)
