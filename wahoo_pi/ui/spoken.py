"""A screen's words, for a script, a screen reader or a voice."""

from typing import assert_never

from wahoo_pi.ui import screens
from wahoo_pi.ui.screens import Prompt, Screen


def one_line(screen: Screen) -> str:
    return " | ".join(phrases(screen))


def phrases(screen: Screen) -> tuple[str, ...]:
    """Everything that the screen says, in reading order. A die face is written as [4]."""
    return tuple(phrase for phrase in _phrases(screen) if phrase)


def _phrases(screen: Screen) -> tuple[str, ...]:  # noqa: C901 - one flat case a screen
    match screen:
        case screens.Tumble():
            return (screen.who, _face(None))
        case screens.Choose():
            keys = (f"{n}:{mark.value if mark else '-'}" for n, mark in enumerate(screen.keys, 1))
            return (screen.who, _face(screen.face), *screen.lines, " ".join(keys))
        case screens.Result():
            return (
                screen.who,
                _face(screen.face) if screen.face else "",
                _marble(screen.marble),
                *screen.lines,
                screen.alert,
                _prompt(screen.prompt),
            )
        case screens.Menu():
            lines = (": ".join(filter(None, line)) for line in screen.lines)
            numbered = (f"{n} {line}" for n, line in enumerate(lines, 1))
            return (screen.title, *numbered, _prompt(screen.roll))
        case screens.Card():
            return (screen.title, *screen.lines, _prompt(screen.prompt))
        case screens.Spot():
            marble, prompts = _marble(screen.marble), map(_prompt, screen.prompts)
            return (screen.who, marble, *screen.lines, screen.counter, *prompts)
        case screens.Winner():
            return (" + ".join(screen.who), screen.cheer, _prompt(screen.prompt))
        case screens.Faces():
            faces = (f"{n} {_face(face)}" for n, face in enumerate(screen.faces, 1))
            return (screen.title, *faces, _prompt(screen.prompt))
        case screens.Die():
            return (_face(screen.face), f"#{screen.rolls}")
        case screens.Tally():
            counts = (f"{_face(face)} {count}" for face, count in enumerate(screen.counts, 1))
            return (screen.title, *counts, screen.verdict)
        case screens.Address():
            return (screen.title, screen.url)
        case screens.Pattern():
            return (screen.top, *screen.lines)
        case _:
            assert_never(screen)


def _face(face: int | None) -> str:
    return f"[{face or '?'}]"


def _marble(key: int | None) -> str:
    return f"#{key}" if key else ""


def _prompt(prompt: Prompt | None) -> str:
    return ": ".join(filter(None, prompt or ()))
