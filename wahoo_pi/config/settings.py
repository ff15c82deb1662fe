"""Every key of the config, declared once with its type, its reader and its default.

The keys of [board] and [rules] are the fields of `Board` and `Rules`.
"""

from dataclasses import dataclass, field
from enum import Enum
from functools import partial
from typing import Annotated, Any, Final, NamedTuple

from wahoo_pi.config.keys import (
    DeviceSetting,
    ExtraRollSetting,
    LanguageSetting,
    OptionalSetting,
    Reader,
    declared,
    one_of,
    read_address,
    read_colors,
    read_controller,
    read_key_pins,
    read_listen,
    read_names,
    read_pin,
    read_pins,
    read_sound_device,
    seconds,
)
from wahoo_pi.config.kiosk import read_languages, read_message
from wahoo_pi.config.wifi import Secret, read_country, read_network_name, read_password
from wahoo_pi.rules.board import BOARDS, MAX_SEATS, STANDARD, Board
from wahoo_pi.rules.dice import DOUBLES, ExtraRoll
from wahoo_pi.rules.house_rules import CLASSIC, Rules
from wahoo_pi.words.language import N_
from wahoo_pi.words.values import CUSTOM, read_choice, read_switch, read_whole

DAY: Final = 86_400
PERSON: Final = "person"
NOBODY: Final = "nobody"
FIRST_USB_SPEAKER: Final = "auto"


class PlayMode(Enum):
    """The four ways to play."""

    REFEREE = "referee"
    OWN_DIE = "own_die"
    DIE_ONLY = "die_only"
    TURNS = "turns"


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


class PhoneMode(Enum):
    """Which network the page is served on, if any."""

    OFF = "off"
    HOME = "home"
    OWN = "own"


class Display(NamedTuple):
    controller: Annotated[str, read_controller] = "ssd1306"
    address: Annotated[int, read_address] = 0x3C
    rotate: Annotated[int, partial(read_whole, allowed=(0, 180), wanted="0 or 180")] = 0
    bus: Annotated[str, one_of("i2c", "spi")] = "i2c"
    """SPI uses SPI0 with chip select 0."""
    port: Annotated[int, partial(read_whole, allowed=range(256))] = 1
    """This is the N of /dev/i2c-N."""
    dc: Annotated[int, read_pin] = 24
    reset: Annotated[int, read_pin] = 25
    """`dc` and `reset` are used on SPI only."""


class ButtonSettings(NamedTuple):
    roll: Annotated[int, read_pin] = 5
    menu: Annotated[int, read_pin] = 6
    keys: Annotated[tuple[int, ...], read_key_pins] = (27, 17, 22, 23)
    joystick: Annotated[bool, read_switch] = False
    """Keys 1-4 are a joystick's left, up, down and right."""
    library: Annotated[
        str, one_of("lgpio", "rpigpio", aliases={"RPi.GPIO": "rpigpio", "rpi-lgpio": "rpigpio"})
    ] = "lgpio"


class Outputs(NamedTuple):
    buzzer: Annotated[int | None, read_pin] = None
    lamps: Annotated[tuple[int, ...], partial(read_pins, most=MAX_SEATS)] = ()
    """Each seat has one pin."""
    mute: Annotated[bool, DeviceSetting(N_("Sound"), {False: N_("yes"), True: N_("no")})] = False


class TableSettings(NamedTuple):
    board: Annotated[Board, one_of(*BOARDS, CUSTOM)] = STANDARD
    """The config gives a name here, and [board] completes it."""
    colors: Annotated[tuple[str, ...], read_colors] = ("red", "blue", "green", "yellow")
    names: Annotated[tuple[str, ...], read_names] = ()
    way: Annotated[
        PlayMode,
        DeviceSetting(
            N_("Play"),
            {
                PlayMode.REFEREE: N_("referee"),
                PlayMode.OWN_DIE: N_("our own die"),
                PlayMode.DIE_ONLY: N_("die only"),
                PlayMode.TURNS: N_("dice and turns"),
            },
        ),
    ] = PlayMode.REFEREE
    roll_guard: Annotated[float, seconds(0, 60)] = 0.6
    tumble: Annotated[float, seconds(0, 10)] = 0.35
    dim_after: Annotated[float, seconds(1, DAY)] = 120.0
    sleep_after: Annotated[float, seconds(1, DAY)] = 600.0
    style: Annotated[
        PanelStyle,
        DeviceSetting(N_("Screen"), {PanelStyle.MAP: N_("Map"), PanelStyle.LARGE: N_("Large")}),
    ] = PanelStyle.MAP
    dice: Annotated[int, DeviceSetting(N_("Dice"), {1: N_("one"), 2: N_("two")})] = 1
    """This many are rolled where the box follows no marbles."""
    extra_roll: Annotated[
        ExtraRoll,
        ExtraRollSetting(
            N_("Extra roll"), {(6,): N_("on a 6"), DOUBLES: N_("on doubles"), (): N_("never")}
        ),
    ] = (6,)
    """This counts only in dice and turns."""


class Kiosk(NamedTuple):
    enabled: Annotated[bool, read_switch] = False
    pace: Annotated[float, seconds(0.01, 60)] = 1.5
    message: Annotated[str, read_message] = ""
    languages: Annotated[tuple[str, ...], read_languages] = ()
    """These are offered to visitors. With none, every language is."""


class Web(NamedTuple):
    listen: Annotated[tuple[str, int] | None, read_listen] = None
    control: Annotated[bool | None, read_switch] = None
    """This lets a paired phone act. Left unset, choosing a network under `phones` allows it."""
    phones: Annotated[
        PhoneMode | None,
        OptionalSetting(
            N_("Phones"),
            {
                PhoneMode.HOME: N_("home Wi-Fi"),
                PhoneMode.OWN: N_("own Wi-Fi"),
                PhoneMode.OFF: N_("off"),
            },
        ),
    ] = None

    def mode(self, chosen: PhoneMode | None) -> PhoneMode:
        """Return the mode in force. Until one is chosen, `listen` alone switches the page on."""
        return chosen or (PhoneMode.HOME if self.listen else PhoneMode.OFF)

    def pairs(self, chosen: PhoneMode | None) -> bool:
        """Say whether phones may be paired and play, rather than only watch."""
        if self.control is None:
            return chosen in (PhoneMode.HOME, PhoneMode.OWN)
        return self.control


class Wifi(NamedTuple):
    name: Annotated[str, read_network_name] = ""
    password: Annotated[Secret, read_password] = Secret()
    country: Annotated[str, read_country] = ""


class Voice(NamedTuple):
    enabled: Annotated[bool, read_switch] = False
    device: Annotated[str, read_sound_device] = FIRST_USB_SPEAKER
    """This is an ALSA name. "auto" is the first USB speaker, or else ALSA's default."""
    engine: Annotated[
        str, one_of("best", "espeak-ng", "rhvoice", aliases={"espeak": "espeak-ng"})
    ] = "best"
    speech: Annotated[
        Speech,
        DeviceSetting(
            N_("Speech"),
            {Speech.OFF: N_("off"), Speech.BRIEF: N_("brief"), Speech.FULL: N_("full")},
        ),
    ] = Speech.BRIEF
    volume: Annotated[int, DeviceSetting(N_("Volume"), {n: str(n) for n in range(1, 6)})] = 4
    speed: Annotated[
        Speed,
        DeviceSetting(
            N_("Speed"),
            {Speed.SLOW: N_("slow"), Speed.NORMAL: N_("normal"), Speed.FAST: N_("fast")},
        ),
    ] = Speed.NORMAL


@dataclass(frozen=True)
class Given:
    """The keys that the config file sets. They are ignored when settings are compared."""

    keys: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)
    """Each key is given as its section and its name."""


class Settings(NamedTuple):
    language: Annotated[str, LanguageSetting(N_("Language"), {})] = "en"
    profile: Annotated[str, lambda key, value: read_choice(key, value, PROFILES)] = "hand_wired"
    display: Display = Display()
    buttons: ButtonSettings = ButtonSettings()
    outputs: Outputs = Outputs()
    table: TableSettings = TableSettings()
    rules: Rules = CLASSIC
    kiosk: Kiosk = Kiosk()
    web: Web = Web()
    wifi: Wifi = Wifi()
    voice: Voice = Voice()
    given: Given = Given()

    def section(self, name: str) -> Any:
        """Return a section of the config. The one with no name is the top of the file."""
        return getattr(self, name) if name else self


DECLARED: Final = {
    "": declared(Settings),
    **{
        name: declared(type(default))
        for name, default in Settings._field_defaults.items()
        if isinstance(default, tuple)
    },
}
"""This gives the reader or DeviceSetting of each key, by section."""

SECTIONS: Final[dict[str, dict[str, Reader]]] = {
    name: {key: getattr(kind, "read", kind) for key, kind in keys.items()}
    for name, keys in DECLARED.items()
}
TOP: Final = SECTIONS.pop("")
"""These read the keys at the top of the file."""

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
"""These pins are free for a buzzer and four lamps. They are driven only if the config says so."""

SOLDERED_BUTTONS: Final = {
    "bonnet": (4, 5, 6, 17, 22, 23, 27),
    "waveshare": (5, 6, 13, 16, 19, 20, 21, 26),
}
"""A ready-made board has buttons on these pins, so a press would short an output there."""
