"""Lists what is wired to each pin of the 40-pin header, for the diagram and the pin tables."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Final, NamedTuple

from gpiozero.pins.pi import PiBoardInfo

from wahoo_pi.config.settings import PROFILES, RECOMMENDED_OUTPUTS

_PI_3B: Final = 0xA02082  # Every 40-pin header is the same.
HEADER: Final[dict[int, str]] = {
    number: pin.name for number, pin in PiBoardInfo.from_revision(_PI_3B).headers["J8"].pins.items()
}
HAND_WIRED: Final = "hand_wired"
BUZZER_OHMS, LAMP_OHMS = 220, 470
I2S: Final = {"BCLK": 18, "LRC": 19, "DIN": 21}
JOYSTICK: Final = ("left", "up", "down", "right")


class Part(Enum):
    PANEL = auto()
    BUTTON = auto()
    BUZZER = auto()
    LAMP = auto()
    AMPLIFIER = auto()


class Wire(NamedTuple):
    part: Part
    name: str
    pin: int
    """This is the pin's place on the header, from 1 to 40."""


def header_pin(bcm: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{bcm}")


def ground(pin: int) -> int:
    """Return the last ground pin in this pin's row. All the row's parts share one wire to it."""
    return max(number for number, name in HEADER.items() if name == "GND" and number % 2 == pin % 2)


def hand_wires() -> list[Wire]:
    buttons, outputs = PROFILES[HAND_WIRED].buttons, RECOMMENDED_OUTPUTS[HAND_WIRED]
    assert outputs.buzzer is not None
    return [
        Wire(Part.PANEL, "VCC", 1),
        Wire(Part.PANEL, "SDA", header_pin(2)),
        Wire(Part.PANEL, "SCL", header_pin(3)),
        Wire(Part.PANEL, "GND", 9),
        Wire(Part.BUTTON, "ROLL", header_pin(buttons.roll)),
        *(Wire(Part.BUTTON, f"Key {n}", header_pin(bcm)) for n, bcm in enumerate(buttons.keys, 1)),
        Wire(Part.BUTTON, "MENU", header_pin(buttons.menu)),
        Wire(Part.BUZZER, "Buzzer", header_pin(outputs.buzzer)),
        *(Wire(Part.LAMP, f"Lamp {n}", header_pin(bcm)) for n, bcm in enumerate(outputs.lamps, 1)),
        Wire(Part.AMPLIFIER, "Amp VIN", 4),
        Wire(Part.AMPLIFIER, "Amp GND", 6),
        *(Wire(Part.AMPLIFIER, f"Amp {name}", header_pin(bcm)) for name, bcm in I2S.items()),
    ]


def pin_table() -> str:
    return table(("Part", "Header pin", "Signal", "Wiring"), [_row(wire) for wire in hand_wires()])


def profile_table() -> str:
    rows = []
    for name, settings in PROFILES.items():
        display, buttons, outputs = settings.display, settings.buttons, RECOMMENDED_OUTPUTS[name]
        ways = [f" ({way})" if buttons.joystick else "" for way in JOYSTICK]
        keys = ", ".join(f"{bcm}{way}" for bcm, way in zip(buttons.keys, ways, strict=True))
        panel = f"{display.controller.upper()}, {display.bus.upper()}"
        lamps = ", ".join(map(str, outputs.lamps))
        rows.append((f"`{name}`", panel, buttons.roll, buttons.menu, keys, outputs.buzzer, lamps))
    return table(("`profile`", "Panel", "ROLL", "MENU", "Keys 1-4", "Buzzer", "Lamps"), rows)


def outputs_config() -> str:
    outputs = RECOMMENDED_OUTPUTS[HAND_WIRED]
    return f"```toml\n[outputs]\nbuzzer = {outputs.buzzer}\nlamps = {list(outputs.lamps)}\n```"


def _row(wire: Wire) -> tuple[object, ...]:
    to_ground = f"to ground (pin {ground(wire.pin)})"
    how = {
        Part.PANEL: f"straight to the module's {wire.name}",
        Part.BUTTON: f"to one leg; the other leg {to_ground}",
        Part.BUZZER: f"through {BUZZER_OHMS} Ω to +; the other leg {to_ground}",
        Part.LAMP: f"through {LAMP_OHMS} Ω to the long leg; the short leg {to_ground}",
        Part.AMPLIFIER: f"straight to the MAX98357A's {wire.name.split()[-1]}",
    }
    name = f"OLED {wire.name}" if wire.part is Part.PANEL else wire.name
    return name, wire.pin, HEADER[wire.pin], how[wire.part]


def table(heads: tuple[str, ...], rows: Sequence[tuple[object, ...]]) -> str:
    lines = (heads, ("---",) * len(heads), *rows)
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
