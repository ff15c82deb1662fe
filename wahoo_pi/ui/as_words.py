"""A screen as words: one line for a script, a notice for the web page, and speech."""

from typing import NamedTuple, assert_never

from wahoo_pi import screens
from wahoo_pi.config.settings import Speed
from wahoo_pi.screens import Prompt, Screen
from wahoo_pi.ui.signals import Key
from wahoo_pi.words.language import Say
from wahoo_pi.words.narration import Announcement, as_speech, cheer_sentence, rolled


class Manner(NamedTuple):
    language: str
    volume: int
    speed: Speed


class Utterance(NamedTuple):
    sentences: tuple[str, ...]
    manner: Manner
    likely: tuple[str, ...] = ()
    """These sentences will soon be wanted, so an idle engine may make them ahead."""


def one_line(screen: Screen) -> str:
    return " | ".join(phrases(screen))


def phrases(screen: Screen) -> tuple[str, ...]:
    """Return all that the screen says, in reading order. A die face is written as [4]."""
    return tuple(phrase for phrase in _phrases(screen) if phrase)


def _phrases(screen: Screen) -> tuple[str, ...]:  # noqa: C901 - a case a screen
    match screen:
        case screens.Tumble():
            return (screen.who, _face(None))
        case screens.Choose():
            keys = (f"{n}:{mark.value if mark else '-'}" for n, mark in enumerate(screen.keys, 1))
            sign = "->" if screen.landings else "="
            marbles = ", ".join(f"{each.label} {sign} {each.place}" for each in screen.candidates)
            lines = (*screen.lines, " ".join(screen.lesson))
            return (screen.who, _face(screen.face), *lines, marbles, " ".join(keys))
        case screens.Result():
            return (
                screen.when,
                screen.who,
                _face(screen.face) if screen.face else "",
                screen.subject,
                *screen.lines,
                screen.alert,
                " ".join(screen.lesson),
                _prompt(screen.prompt),
                _prompt(screen.also),
            )
        case screens.Menu():
            numbered = (f"{n} {line.text}" for n, line in enumerate(screen.lines, 1))
            return (screen.title, screen.alert, *numbered, _prompt(screen.roll))
        case screens.Card():
            return (screen.title, *screen.lines, _prompt(screen.prompt))
        case screens.Spot():
            prompts = map(_prompt, screen.prompts)
            return (screen.who, *(screen.in_words or screen.lines), screen.counter, *prompts)
        case screens.Question():
            return (screen.title, *screen.lines, *map(_prompt, screen.answers))
        case screens.Winner():
            return (" + ".join(screen.who), screen.cheer, *map(_prompt, screen.prompts))
        case screens.Faces():
            faces = (f"{n} {_face(face)}" for n, face in enumerate(screen.faces, 1))
            return (screen.title, *faces, _prompt(screen.prompt))
        case screens.Die():
            return (*map(_face, (screen.face, *screen.others)), f"#{screen.rolls}")
        case screens.Throw():
            dice = " ".join(map(_face, screen.faces))
            return (screen.who, dice, screen.line, *map(_prompt, (screen.prompt, *screen.keys)))
        case screens.Tally():
            counts = (f"{_face(face)} {count}" for face, count in enumerate(screen.counts, 1))
            return (screen.title, *counts, screen.verdict)
        case screens.Address():
            return (f"{screen.title} {screen.code}".strip(), screen.url)
        case screens.WifiCode():
            return (screen.title, screen.name, f"{screen.password_label} {screen.password}")
        case screens.Pattern():
            return (screen.top, *screen.lines)
        case _:
            assert_never(screen)


def _face(face: int | None) -> str:
    return f"[{face or '?'}]"


def _prompt(prompt: Prompt | None) -> str:
    return ": ".join(filter(None, (prompt.button, prompt.text))) if prompt else ""


class Notice(NamedTuple):
    """A screen with its pictures put into words, for the web page and for speech."""

    title: str
    lines: tuple[str, ...] = ()
    alert: str = ""
    menu: tuple[str, ...] = ()
    """There is one line for each key."""
    prompts: tuple[Prompt | None, ...] = ()
    face: int | None = None
    rolling: bool = False
    asking: bool = False
    """The keys now mean marbles."""


def speech(say: Say, screen: Screen) -> str:
    """Return the screen as sentences to read aloud. Nothing is said while the die rolls."""
    notice = as_notice(say, screen)
    if notice.rolling:
        return ""
    keys = [Prompt(str(key), line) for key, line in enumerate(notice.menu, 1)]
    if isinstance(screen, screens.Choose):  # the page shows these keys on its board
        keys = [Prompt(str(each.keys[0]), each.place) for each in screen.candidates]
    prompts = (_instruction(say, prompt) for prompt in (*keys, *notice.prompts) if prompt)
    return as_speech((notice.title, *notice.lines, notice.alert, *prompts))


def as_notice(say: Say, screen: Screen) -> Notice:  # noqa: C901 - a case a screen
    match screen:
        case screens.Tumble():
            return Notice(say("{who} is rolling...", who=screen.who), rolling=True)
        case screens.Choose():
            lines = tuple(filter(None, (*screen.lines, " ".join(screen.lesson))))
            roll = Announcement(screen.face, screen.who, lines=lines)
            return _roll(say, roll)._replace(asking=True)
        case screens.Result():
            said = (screen.when, screen.subject, *screen.lines, " ".join(screen.lesson))
            lines = tuple(filter(None, said))
            roll = Announcement(screen.face, screen.who, lines=lines, alert=screen.alert)
            prompts = tuple(filter(None, (screen.prompt, screen.also)))
            return _roll(say, roll)._replace(prompts=prompts)
        case screens.Menu():
            lines = tuple(line.text for line in screen.lines)
            return Notice(screen.title, alert=screen.alert, menu=lines, prompts=(screen.roll,))
        case screens.Card():
            return Notice(screen.title, screen.lines, prompts=(screen.prompt,))
        case screens.Spot():
            return Notice(screen.who, screen.in_words or screen.lines, prompts=screen.prompts)
        case screens.Question():
            return Notice(screen.title, screen.lines, prompts=screen.answers)
        case screens.Winner():
            return Notice(cheer_sentence(say, screen.who, screen.cheer), prompts=screen.prompts)
        case screens.Faces():
            faces = tuple(say("a roll of {face}", face=face) for face in screen.faces)
            return Notice(screen.title, menu=faces, prompts=(screen.prompt,))
        case screens.Die():
            return _die(say, screen)
        case screens.Throw():
            return _throw(say, screen)
        case screens.Tally():
            counts = (f"{face}: {count}" for face, count in enumerate(screen.counts, 1))
            return Notice(screen.title, (", ".join(counts), screen.verdict))
        case screens.Address():
            return Notice(screen.title, (screen.url,))
        case screens.WifiCode():
            return Notice(screen.title, (screen.name,))
        case screens.Pattern():
            return Notice(screen.top, screen.lines)
        case _:
            assert_never(screen)


def _roll(say: Say, roll: Announcement) -> Notice:
    return Notice(roll.heading(say), roll.lines, roll.alert, face=roll.face)


def _die(say: Say, screen: screens.Die) -> Notice:
    if screen.face is None:
        return Notice(say("Rolling..."), rolling=True)
    lines = (say("Roll number {count}", count=screen.rolls),)
    if screen.others:
        both = say("The dice show {one} and {other}", one=screen.face, other=screen.others[0] or 0)
        return Notice(both, lines)
    return Notice(say("The die shows {face}", face=screen.face), lines, face=screen.face)


def _throw(say: Say, screen: screens.Throw) -> Notice:
    faces, prompts = tuple(filter(None, screen.faces)), (screen.prompt, *screen.keys)
    if faces != screen.faces:
        return Notice(say("Rolling..."), rolling=True)
    title = rolled(say, screen.who, faces) if faces else screen.who
    return Notice(title, (screen.line,), prompts=prompts)


def _instruction(say: Say, prompt: Prompt) -> str:
    if not prompt.button:
        return prompt.text
    return say("Press {button}: {what}", button=prompt.button, what=prompt.text)


def button_name(say: Say, key: Key) -> str:
    if key.digit:
        return say("key {key}", key=key.digit)
    return say("ROLL") if key is Key.ROLL else say("MENU")
