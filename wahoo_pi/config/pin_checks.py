"""Which pins a build uses, and the check that each has only one use."""

from collections.abc import Iterator
from typing import Final

from wahoo_pi.config.keys import HEADER
from wahoo_pi.config.settings import SOLDERED_BUTTONS, Settings
from wahoo_pi.rules.errors import WahooError

I2C_PINS: Final = (2, 3)
I2S_PINS: Final = (18, 19, 20, 21)
I2S_CARD: Final = "MAX98357A"

_ALWAYS_OWNED: Final = {
    **dict.fromkeys((0, 1), "the bus that identifies a HAT"),
    **dict.fromkeys(I2C_PINS, "the I2C bus"),
}
_OWNED_BY_SPI: Final = dict.fromkeys(range(7, 12), "the SPI bus")


def uses_i2s(settings: Settings) -> bool:
    return settings.voice.enabled and I2S_CARD in settings.voice.device.upper()


def used_pins(settings: Settings) -> list[int]:
    """Return the pins of the buttons, the panel, the buzzer and the lamps."""
    bus = () if settings.display.bus == "spi" else I2C_PINS
    return [*(pin for _, pin in (*_inputs(settings), *_outputs(settings))), *bus]


def button_pins(settings: Settings) -> set[int]:
    """Return every pin that a press can ground. A ready-made board's unused buttons count."""
    return {*(pin for _, pin in _inputs(settings)), *SOLDERED_BUTTONS.get(settings.profile, ())}


def check_pins(settings: Settings) -> None:
    """Refuse a pin that is used twice, that a bus owns, or that a press would short."""
    owned = _ALWAYS_OWNED | (_OWNED_BY_SPI if settings.display.bus == "spi" else {})
    buttons = button_pins(settings)
    if uses_i2s(settings):
        owned |= dict.fromkeys(I2S_PINS, f"the I2S bus of the {I2S_CARD}")
        if set(I2S_PINS) & set(SOLDERED_BUTTONS.get(settings.profile, ())):
            raise WahooError(
                f"the {I2S_CARD} needs pins 18 to 21, which are buttons on {settings.profile}",
                "use a USB speaker, and name it in voice.device",
            )
    uses = [*_inputs(settings), *_outputs(settings)]
    taken = {*owned, *buttons, *(pin for _, pin in uses)}
    cure = f"pick a free one ({', '.join(str(pin) for pin in HEADER if pin not in taken)})"
    seen: dict[int, str] = {}
    for key, pin in uses:
        if pin in owned:
            raise WahooError(f"{key} uses pin {pin}, which belongs to {owned[pin]}", cure)
        if pin in seen:
            users = key if seen[pin] == key else f"{seen[pin]} and {key}"
            raise WahooError(f"pin {pin} is used twice, in {users}", cure)
        seen[pin] = key
    for key, pin in _outputs(settings):
        if pin in buttons:
            raise WahooError(
                f"{key} uses pin {pin}, which is a button on the {settings.profile} board, "
                f"and a press would short it",
                cure,
            )


def _inputs(settings: Settings) -> Iterator[tuple[str, int]]:
    buttons = settings.buttons
    yield "buttons.roll", buttons.roll
    yield "buttons.menu", buttons.menu
    yield from (("buttons.keys", pin) for pin in buttons.keys)


def _outputs(settings: Settings) -> Iterator[tuple[str, int]]:
    display, outputs = settings.display, settings.outputs
    if display.bus == "spi":
        yield "display.dc", display.dc
        yield "display.reset", display.reset
    if outputs.buzzer is not None:
        yield "outputs.buzzer", outputs.buzzer
    yield from (("outputs.lamps", pin) for pin in outputs.lamps)
