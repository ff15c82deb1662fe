"""Checks of *Phones*, with the real NetworkManager on simulated radios."""

import json
import re
import shlex

from tests.system.appliance import Appliance
from tests.system.disk import FAULT_FILE, LAST_RELEASE, RELEASED_UNITS
from tests.system.handset import Handset, key_of, read_qr_code
from tests.system.machine import as_maker, expect, wait_for
from wahoo_pi.ui.signals import Key, NoNetwork, Reach, WebAddress

HOME_NAME = ' Vovó’s "net"; #1 🏠'
HOME_PASSWORD = r"0 $(hunter22) \n;#%s "
BEYOND = "198.51.100.2"
"""This address is at the far end of a cable, which never leaves the virtual machine."""


def own_wifi(box: Appliance) -> str:
    expect(box.machine.run("nmcli radio wifi") == "disabled", "the radio off, as it is shipped")
    _expect_no_network(box)
    service = box.unit("MainPID")
    _choose(box, "Home Wi-Fi")
    _await_trouble(box, NoNetwork.NOT_SET)
    box.pick("Box's own Wi-Fi")
    _await_answer(box, WebAddress(Reach(trouble=NoNetwork.NO_COUNTRY), ""))
    expect(box.machine.run("nmcli radio wifi") == "disabled", "no radio without a country")
    box.pick("Brazil")
    box.press(Key.ROLL)

    phone = Handset(box.machine)
    box.own_wifi = _await_wifi_code(box)
    phone.join(*box.own_wifi)
    box.machine.run(box.tap(Key.ROLL))
    _await_pairing_code(box, phone)
    _roll_from(phone, box)
    expect("country BR" in box.machine.run("iw reg get"), "the country that was picked")
    expect(box.unit("MainPID") == service, "the game to go on without a restart")
    box.phone = phone
    return "own Wi-Fi: it asks the country; a phone reads both QR codes, joins, pairs and rolls"


def own_wifi_leads_nowhere(box: Appliance) -> str:
    for order in (
        "ip netns add beyond",
        "ip link add cable type veth peer name plug netns beyond",
        "ip address add 198.51.100.1/24 dev cable && ip link set cable up",
        f"ip -n beyond address add {BEYOND}/24 dev plug && ip -n beyond link set plug up",
        "ip -n beyond route add default via 198.51.100.1",
    ):
        box.machine.run(order)
    ping, lookup = f"busybox ping -c 1 -W 3 {BEYOND}", "busybox nc -w 3 10.77.0.1 53"
    box.machine.run(ping)
    expect(all(box.phone.attempt(each)[0] for each in (ping, lookup)), "no way beyond the box")
    # Without the firewall both get through, so it is what stopped them.
    box.machine.run("nft delete table inet wahoo-pi")
    expect(not any(box.phone.attempt(each)[0] for each in (ping, lookup)), "this check to bite")
    box.machine.run("ip link delete cable")

    _choose(box, "Box's own Wi-Fi")
    expect(_await_wifi_code(box) == box.own_wifi, "the same name and password")
    events = box.phone.events()
    expect(box.own_wifi[0] in events and box.own_wifi[1] not in events, "no password on the page")
    box.press(Key.MENU)
    return "own Wi-Fi forwards neither packets nor name look-ups, and its password is not served"


def own_wifi_after_a_cut(box: Appliance) -> str:
    _set_up_router(box)
    box.replug(boot_file=_wifi_lines(HOME_PASSWORD))
    box.phone.join(*box.own_wifi)
    box.phone.open(box.phone.url)
    _roll_from(box.phone, box)
    return "after a power cut own Wi-Fi is back by itself, and the phone is still paired"


def home_wifi(box: Appliance) -> str:
    _choose(box, "Home Wi-Fi")
    wait_for(lambda: read_qr_code(box.panel.pixels()), "the code that opens the page")
    expect(not box.phone.sees(box.own_wifi[0]), "the box's own Wi-Fi to be gone")
    box.phone.join(HOME_NAME, HOME_PASSWORD)
    _await_pairing_code(box, box.phone)
    expect(box.phone.url.startswith("http://192.168.7."), "an address from the router")
    _roll_from(box.phone, box)
    expect("off" in box.machine.run("iw dev wlan0 get power_save"), "no power saving")
    _expect_the_password_nowhere(box)

    box.replug()
    box.phone.join(HOME_NAME, HOME_PASSWORD)
    box.phone.open(box.phone.url)
    _roll_from(box.phone, box)
    return "home Wi-Fi from the boot file: a phone pairs and rolls, and again after a power cut"


def exposure(box: Appliance) -> str:
    """Compare with the last release, and switch phones off on the way."""
    released = f"--offline=true {RELEASED_UNITS}/%s/wahoo-pi.service"
    on, was_on = _exposure(box, "wahoo-pi"), _exposure(box, released % "on")
    _choose(box, "No phones")
    box.press(Key.ROLL)
    off, was_off = _exposure(box, "wahoo-pi"), _exposure(box, released % "off")
    expect(off <= was_off and on <= was_on, f"{off} and {on} to be {was_off} and {was_on} at most")
    return (
        f"the unit's exposure is {off} with phones off and {on} with them on; {LAST_RELEASE} had "
        f"{was_off} and {was_on}. Root's unit has {_exposure(box, 'wahoo-pi-root@any.service')}"
    )


def phones_off(box: Appliance) -> str:
    _expect_no_network(box)
    box.replug()
    wait_for(lambda: "192.168.7." in box.machine.run("ip address"), "the home network")
    _expect_no_network(box)
    return (
        "with phones off the game has no socket, also after a power cut, and the Pi stays at home"
    )


def wifi_faults(box: Appliance) -> str:
    box.replug(boot_file=_wifi_lines("hunter22 is wrong"))
    _choose(box, "Home Wi-Fi")
    _await_trouble(box, NoNetwork.WRONG_PASSWORD)
    _expect_the_password_nowhere(box)
    box.machine.run("systemctl stop test-router && rm /etc/test-router.conf")
    box.pick("Home Wi-Fi")
    _await_trouble(box, NoNetwork.NOT_FOUND)
    box.pick("No phones")
    box.press(Key.ROLL)
    return "the panel tells a wrong password from a network that is not there"


def _choose(box: Appliance, label: str) -> None:
    box.menu("Phones")
    box.pick(label)


def _await_answer(box: Appliance, answer: WebAddress) -> None:
    box.await_one_of([box.belief.given(answer)])


def _await_trouble(box: Appliance, trouble: NoNetwork) -> None:
    _await_answer(box, WebAddress(Reach(trouble=trouble), ""))
    box.press(Key.ROLL)


def _scan(box: Appliance, pattern: str) -> re.Match:
    wait_for(lambda: re.fullmatch(pattern, read_qr_code(box.panel.pixels())), f"a code: {pattern}")
    return re.fullmatch(pattern, read_qr_code(box.panel.pixels()))


def _await_wifi_code(box: Appliance) -> tuple[str, str]:
    name, password = _scan(box, "WIFI:T:WPA;S:(.+);P:(.+);;").groups()
    _await_answer(box, WebAddress(Reach(wifi_name=name, password=password), ""))
    return name, password


def _await_pairing_code(box: Appliance, phone: Handset) -> None:
    phone.open(_scan(box, r"http://.+/#pair=\d+")[0])
    box.await_one_of([box.belief.paired()])
    box.press(Key.ROLL)


def _roll_from(phone: Handset, box: Appliance) -> None:
    while not box.belief.is_due_to_roll():
        box.press(box.next_key())
    beliefs = box.belief.after(Key.ROLL)
    phone.roll()
    box.await_one_of(beliefs)
    box.expect_saved_as_shown()


def _set_up_router(box: Appliance) -> None:
    lines = (
        *("interface=wlan1", "channel=1", "wpa=2", "wpa_key_mgmt=WPA-PSK", "rsn_pairwise=CCMP"),
        *(f"ssid2={HOME_NAME.encode().hex()}", f"wpa_psk={key_of(HOME_NAME, HOME_PASSWORD)}"),
    )
    box.machine.run(f"printf '%s\\n' {shlex.join(lines)} >/etc/test-router.conf && sync")


def _wifi_lines(password: str) -> tuple[str, ...]:
    name = json.dumps(HOME_NAME, ensure_ascii=False)
    return "[wifi]", f"name = {name}", f"password = '{password}'"


def _expect_no_network(box: Appliance) -> None:
    service = box.unit("MainPID")
    wait_for(lambda: ":8080" not in box.machine.run("ss --tcp --listening --numeric"), "no page")
    devices = box.machine.run(f"nsenter --net --target {service} ip -brief link")
    expect(len(devices.splitlines()) == 1, f"the game to see only its own loopback:\n{devices}")


def _expect_the_password_nowhere(box: Appliance) -> None:
    places = "/etc /opt/wahoo-pi/firmware /var/lib/wahoo-pi* /var/lib/NetworkManager /var/backups"
    for order in (
        "journalctl --all",
        as_maker("wahoo-pi config"),
        as_maker("wahoo-pi doctor"),
        f"grep -rsa hunter22 {places} /run/wahoo-pi {FAULT_FILE}",
        "su nobody --shell /bin/sh -c 'grep -rsa hunter22 /run/NetworkManager'",
    ):
        found = box.machine.attempt(f"{order} 2>&1 | grep hunter22")[1]
        expect(not found, f"no password in `{order}`, but it has: {found}")


def _exposure(box: Appliance, what: str) -> float:
    report = box.machine.run(f"systemd-analyze security {what}")
    return float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1])
