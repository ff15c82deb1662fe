"""The device's screen, retold in whole sentences for large type and for a voice."""

from typing import NamedTuple, assert_never

from wahoo_pi.describe.language import Say
from wahoo_pi.ui import screens
from wahoo_pi.ui.screens import Prompt, Screen


class Notice(NamedTuple):
    title: str
    lines: tuple[str, ...] = ()
    alert: str = ""
    menu: tuple[str, ...] = ()
    """One line for each key."""
    prompts: tuple[Prompt | None, ...] = ()
    face: int | None = None
    rolling: bool = False
    asking: bool = False
    """The keys now mean marbles."""


def told(say: Say, screen: Screen) -> dict[str, object]:
    notice = _notice(say, screen)
    return notice._asdict() | {
        "title": _capitalized(notice.title),
        "lines": [_capitalized(line) for line in notice.lines if line],
        "prompts": [prompt._asdict() for prompt in notice.prompts if prompt],
        "speech": "" if notice.rolling else _speech(say, notice),
    }


def _capitalized(text: str) -> str:
    return text if "://" in text else text[:1].upper() + text[1:]


def _notice(say: Say, screen: Screen) -> Notice:  # noqa: C901 - one flat case a screen
    match screen:
        case screens.Tumble():
            return Notice(say("{who} is rolling...", who=screen.who), rolling=True)
        case screens.Choose():
            title = _rolled(say, screen.who, screen.face)
            return Notice(title, screen.lines, face=screen.face, asking=True)
        case screens.Result():
            return _result(say, screen)
        case screens.Menu():
            lines = tuple(": ".join(filter(None, line)) for line in screen.lines)
            return Notice(screen.title, menu=lines, prompts=(screen.roll,))
        case screens.Card():
            return Notice(screen.title, screen.lines, prompts=(screen.prompt,))
        case screens.Spot():
            marble = say("{color} marble {key}", color=screen.who, key=screen.marble)
            title = marble if screen.marble else screen.who
            return Notice(title, screen.lines, prompts=screen.prompts)
        case screens.Winner():
            return Notice(f"{_together(say, screen.who)} {screen.cheer}", prompts=(screen.prompt,))
        case screens.Faces():
            faces = tuple(say("a roll of {face}", face=face) for face in screen.faces)
            return Notice(screen.title, menu=faces, prompts=(screen.prompt,))
        case screens.Die():
            return _die(say, screen)
        case screens.Tally():
            counts = (f"{face}: {count}" for face, count in enumerate(screen.counts, 1))
            return Notice(screen.title, (", ".join(counts), screen.verdict))
        case screens.Address():
            return Notice(screen.title, (screen.url,))
        case screens.Pattern():
            return Notice(screen.top, screen.lines)
        case _:
            assert_never(screen)


def _rolled(say: Say, who: str, face: int | None) -> str:
    return say("{who} rolled a {face}", who=who, face=face) if face else who


def _together(say: Say, who: tuple[str, ...]) -> str:
    return say("{one} and {other}", one=who[0], other=who[1]) if who[1:] else who[0]


def _result(say: Say, screen: screens.Result) -> Notice:
    title, lines = _rolled(say, screen.who, screen.face), screen.lines
    if screen.marble:
        lines = (say("Marble {key}: {what}", key=screen.marble, what=", ".join(lines)),)
    return Notice(title, lines, screen.alert, prompts=(screen.prompt,), face=screen.face)


def _die(say: Say, screen: screens.Die) -> Notice:
    if screen.face is None:
        return Notice(say("Rolling..."), rolling=True)
    title = say("The die shows {face}", face=screen.face)
    return Notice(title, (say("Roll number {count}", count=screen.rolls),), face=screen.face)


def _speech(say: Say, notice: Notice) -> str:
    keys = [Prompt(str(key), line) for key, line in enumerate(notice.menu, 1)]
    prompts = (_instruction(say, prompt) for prompt in (*keys, *notice.prompts) if prompt)
    phrases = filter(None, (notice.title, *notice.lines, notice.alert, *prompts))
    return " ".join(_capitalized(p if p[-1] in ".!?:" else f"{p}.") for p in phrases)


def _instruction(say: Say, prompt: Prompt) -> str:
    if not prompt.button:
        return prompt.text
    return say("Press {button}: {what}", button=prompt.button, what=prompt.text)
