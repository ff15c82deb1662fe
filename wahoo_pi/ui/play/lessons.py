"""How to play, as a few cards."""

from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.screens import Card
from wahoo_pi.words.language import Say
from wahoo_pi.words.vocabulary import either


def game_lessons(say: Say, rules: Rules) -> list[Card]:
    """The game itself, under the rules in force."""
    lessons = [
        (say("The race"), say("Go once around, and bring all your marbles home.")),
        (
            say("Getting out"),
            say("Roll {faces} to move from base to start.", faces=either(say, rules.enter_on)),
        ),
        (say("Bumping"), say("Land on another color, and it goes back to base.")),
        (say("Home"), say("You need the exact count to go in.")),
    ]
    if rules.roll_again_on:
        faces = either(say, rules.roll_again_on)
        if rules.roll_again_when_stuck:
            text = say("After {faces}, you roll again.", faces=faces)
        else:
            text = say("If you move on {faces}, you roll again.", faces=faces)
        lessons.append((say("Lucky rolls"), text))
    if rules.shortcut:
        faces = either(say, rules.center_exit_on)
        text = say("The center is 1 past a corner. Leave it on {faces}.", faces=faces)
        lessons.append((say("Shortcut"), text))
    if rules.partners:
        lessons.append((say("Teams"), say("Your partner sits opposite. You win together.")))
    return [Card(title, (text,)) for title, text in lessons]


def button_lessons(say: Say) -> list[Card]:
    lessons = [
        (say("Your turn"), say("Press ROLL. Move the marble along the line, to the ring.")),
        (say("Which one?"), say("Press the number that is beside your marble. Then move it.")),
        (say("Not sure?"), say("Press ROLL again to see what each key would do.")),
        (say("A mistake?"), say("MENU, then 1, takes a move back. Repeat to go further.")),
        (say("Start +2"), say("2 holes past where that color comes out. -2 is before it.")),
    ]
    return [Card(title, (text,)) for title, text in lessons]
