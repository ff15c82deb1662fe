"""The settings in force, as frozen values with their defaults."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Final, NamedTuple

from wahoo_pi.rules.board import STANDARD, Board
from wahoo_pi.rules.house_rules import CLASSIC, Rules

PERSON: Final = "person"
NOBODY: Final = "nobody"


class PlayMode(Enum):
    """The three ways to play."""

    REFEREE = "referee"
    OWN_DIE = "own_die"
    DIE_ONLY = "die_only"


class PanelStyle(Enum):
    """How a turn is shown: on a map of the board, or in big words alone."""

    MAP = "map"
    LARGE = "large"


class Speech(Enum):
    """How much the voice says."""

    OFF = "off"
    BRIEF = "brief"
    FULL = "full"


class Speed(Enum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"


class Display(NamedTuple):
    controller: str = "ssd1306"
    address: int = 0x3C
    rotate: int = 0
    bus: str = "i2c"
    """Or "spi", on SPI0 with chip select 0."""
    port: int = 1
    """The N of /dev/i2c-N."""
    dc: int = 24
    reset: int = 25
    """`dc` and `reset` are used on SPI only."""


class ButtonSettings(NamedTuple):
    roll: int = 5
    menu: int = 6
    keys: tuple[int, ...] = (27, 17, 22, 23)
    joystick: bool = False
    """Keys 1-4 are a joystick's left, up, down and right."""
    library: str = "lgpio"
    """Or "rpigpio"."""


class Outputs(NamedTuple):
    buzzer: int | None = None
    lamps: tuple[int, ...] = ()
    """One pin a seat."""
    mute: bool = False


class TableSettings(NamedTuple):
    board: Board = STANDARD
    colors: tuple[str, ...] = ("red", "blue", "green", "yellow")
    names: tuple[str, ...] = ()
    way: PlayMode = PlayMode.REFEREE
    roll_guard: float = 0.6
    tumble: float = 0.35
    dim_after: float = 120.0
    sleep_after: float = 600.0
    style: PanelStyle = PanelStyle.MAP
    dice: int = 1


class Kiosk(NamedTuple):
    enabled: bool = False
    pace: float = 1.5


class Web(NamedTuple):
    listen: tuple[str, int] | None = None
    control: bool = False
    """Whether a paired phone may act."""


class Voice(NamedTuple):
    enabled: bool = False
    device: str = "default"
    """An ALSA name."""
    engine: str = "best"
    """Or "espeak-ng" or "rhvoice"."""
    speech: Speech = Speech.BRIEF
    volume: int = 4
    """From 1 to 5."""
    speed: Speed = Speed.NORMAL


@dataclass(frozen=True)
class Given:
    """The keys that the config file sets. They are ignored when settings are compared."""

    keys: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)
    """Each as its section and its name."""


class Settings(NamedTuple):
    language: str = "en"
    profile: str = "hand_wired"
    display: Display = Display()
    buttons: ButtonSettings = ButtonSettings()
    outputs: Outputs = Outputs()
    table: TableSettings = TableSettings()
    rules: Rules = CLASSIC
    kiosk: Kiosk = Kiosk()
    web: Web = Web()
    voice: Voice = Voice()
    given: Given = Given()

    def section(self, name: str) -> Any:
        """A section of the config. The one with no name is the top of the file."""
        return getattr(self, name) if name else self


PROFILES: Final = {
    "hand_wired": Settings(),
    "bonnet": Settings(profile="bonnet", buttons=ButtonSettings(joystick=True)),
    "waveshare": Settings(
        profile="waveshare",
        display=Display(controller="sh1106", rotate=180, bus="spi"),
        buttons=ButtonSettings(roll=21, menu=16, keys=(5, 6, 19, 26), joystick=True),
    ),
}

RECOMMENDED_OUTPUTS: Final = {
    "hand_wired": Outputs(buzzer=12, lamps=(16, 26, 24, 25)),
    "bonnet": Outputs(buzzer=12, lamps=(16, 26, 24, 25)),
    "waveshare": Outputs(buzzer=12, lamps=(27, 17, 22, 23)),
}
"""Free pins for a buzzer and four lamps. No profile drives them until the config says so."""

SOLDERED_BUTTONS: Final = {
    "bonnet": (4, 5, 6, 17, 22, 23, 27),
    "waveshare": (5, 6, 13, 16, 19, 20, 21, 26),
}
"""Every button on a ready-made board, used or not. A press would short an output on its pin."""
