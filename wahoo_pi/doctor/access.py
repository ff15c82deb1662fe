"""Who may use a device."""

from wahoo_pi.doctor.build import Build
from wahoo_pi.doctor.findings import Finding, fail, ok

TOPIC = "permissions"


def check_access(build: Build, node: str, group: str) -> Finding:
    """The service reaches it through the group alone, even when root is asking."""
    computer = build.computer
    mine = computer.may_write(node)
    if computer.writing_group(node) != group and (build.is_installed or not mine):
        rule = f'KERNEL=="{node.removeprefix("/dev/")}", GROUP="{group}", MODE="0660"'
        return fail(
            TOPIC,
            f"the group {group} may not use {node}",
            f"echo '{rule}' | sudo tee -a /etc/udev/rules.d/99-wahoo-pi.rules && sudo reboot",
        )
    if not mine:
        return fail(TOPIC, f"{node} needs you in the group {group}", computer.join(group))
    return ok(TOPIC, f"{node} can be used")
