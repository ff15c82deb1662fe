"""Checks the bus, and the panel on it."""

import errno
from collections.abc import Iterator
from contextlib import closing
from typing import Final

import smbus2

from wahoo_pi.doctor.computer import Build
from wahoo_pi.doctor.findings import (
    REINSTALL,
    Finding,
    Verdict,
    check_access,
    edit,
    fail,
    note,
    ok,
    rewire,
)

FULL_SPEED: Final = 400_000
USUAL_ADDRESSES: Final = (0x3C, 0x3D)
COMMAND: Final = 0x00
NO_OPERATION: Final = 0xE3
NO_ANSWER: Final = (errno.EREMOTEIO, errno.EIO, errno.ENXIO)
# The keys are the status byte's low four bits. No datasheet promises them, so they only hint.
# 7 says nothing, as SSD1306s and SH1107s both give it, and F is also what an undriven bus reads.
FAMILIES: Final = {0x3: "ssd1306", 0x6: "ssd1306", 0x8: "sh1106"}
SELF_TEST: Final = "Self-test in the device's menu shows whether it is right"


def check_panel(build: Build) -> Iterator[Finding]:
    return _check_spi(build) if build.settings.display.bus == "spi" else _check_i2c(build)


def _check_spi(build: Build) -> Iterator[Finding]:
    node = "/dev/spidev0.0"
    if not build.computer.has(node):
        yield fail("bus", f"SPI is off: there is no {node}", _switch_on(build))
        return
    yield ok("bus", f"SPI is on, as {node}")
    yield check_access(build, node, "spi")
    controller = build.settings.display.controller
    yield note("panel", f"one on SPI cannot answer. The config says {controller}, and {SELF_TEST}")


def _check_i2c(build: Build) -> Iterator[Finding]:
    port = build.settings.display.port
    node = f"/dev/i2c-{port}"
    if not build.computer.has(node):
        yield _missing_i2c(build, node)
        return
    yield ok("bus", f"I2C is on, as {node}")
    yield _check_speed(build)
    yield check_access(build, node, "i2c")
    if not build.computer.may_write(node):
        return
    try:
        with closing(smbus2.SMBus(port)) as bus:
            yield (address := _check_address(build, bus))
            if address.verdict is Verdict.OK:
                yield _check_controller(build, bus)
    except OSError as error:
        yield fail(
            "panel",
            f"the bus is stuck or taken ({error.strerror})",
            rewire("look for SDA or SCL touching ground, and for an overlay that drives the panel"),
        )


def _missing_i2c(build: Build, node: str) -> Finding:
    port = build.settings.display.port
    if build.computer.has(f"/sys/bus/i2c/devices/i2c-{port}"):
        command = "sudo modprobe i2c-dev && echo i2c-dev | sudo tee /etc/modules-load.d/i2c.conf"
        return fail("bus", f"there is no {node}, as the module i2c-dev is not loaded", command)
    if port != 1:
        return fail(
            "bus", f"there is no {node}", edit(build.config, "set port = 1 under [display]")
        )
    return fail("bus", f"I2C is off: there is no {node}", _switch_on(build))


def _switch_on(build: Build) -> str:
    if build.is_installed and build.computer.has("/run/reboot-required"):
        return "sudo reboot"
    return f"{REINSTALL}, then reboot"


def _check_speed(build: Build) -> Finding:
    setting = f"/sys/bus/i2c/devices/i2c-{build.settings.display.port}/of_node/clock-frequency"
    hertz = int.from_bytes(build.computer.read(setting), "big")
    if not hertz:
        return note("bus speed", "the kernel does not say")
    if hertz == FULL_SPEED:
        return ok("bus speed", f"{hertz // 1000} kHz at most: before the Pi 5, less while it idles")
    harm = "the screen answers slowly" if hertz < FULL_SPEED else "the panel is not rated for it"
    lines = f"\\n[all]\\ndtparam=i2c_arm_baudrate={FULL_SPEED}\\n"
    return note(
        "bus speed",
        f"{hertz // 1000} kHz, not {FULL_SPEED // 1000}: {harm}",
        f"printf '{lines}' | sudo tee -a {build.computer.config_txt} && sudo reboot",
    )


def _check_address(build: Build, bus: smbus2.SMBus) -> Finding:
    wanted = build.settings.display.address
    if _answers(bus, wanted):
        return ok("panel", f"it answers at 0x{wanted:02X}")
    for address in USUAL_ADDRESSES:
        if _answers(bus, address):
            return fail(
                "panel",
                f"it answers at 0x{address:02X}, not at 0x{wanted:02X}",
                edit(build.config, f"set address = 0x{address:02X} under [display]"),
            )
    return fail(
        "panel",
        f'nothing answers at 0x{wanted:02X}. Many 2.42" modules never do, however well wired, '
        "until their diode D2 is bridged with solder",
        rewire("check, by the panel's labels: VCC to pin 1, GND to 9, SDA to 3, SCL to 5"),
    )


def _answers(bus: smbus2.SMBus, address: int) -> bool:
    try:
        bus.write_i2c_block_data(address, COMMAND, [NO_OPERATION])
    except OSError as error:
        if error.errno in NO_ANSWER:
            return False
        raise
    return True


def _check_controller(build: Build, bus: smbus2.SMBus) -> Finding:
    display = build.settings.display
    try:
        family = FAMILIES.get(bus.read_byte_data(display.address, COMMAND) & 0x0F)
    except OSError:
        family = None
    if family is None:
        text = f"it does not say. The config says {display.controller}, and {SELF_TEST}"
        return note("controller", text)
    # The status byte cannot tell one SSD controller from another.
    if (family == "sh1106") == (not display.controller.startswith("ssd")):
        return ok("controller", f"likely {display.controller}, as the config says")
    return note(
        "controller",
        f"likely {family}, but the config says {display.controller}. If the picture is wrong:",
        edit(build.config, f'set controller = "{family}" under [display]'),
    )
