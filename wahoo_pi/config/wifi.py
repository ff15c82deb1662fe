"""Reads the keys of [wifi]. No refusal here quotes what was typed, since it may be the password."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from json import dumps
from typing import Final

from wahoo_pi.rules.errors import WahooError

MAX_NAME_BYTES: Final = 32
MAX_PASSWORD_BYTES: Final = 128
COUNTRIES: Final = re.findall(
    r"\w\w",
    """
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR
    BS BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ
    EC EE EG EH ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW
    GY HK HM HN HR HT HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY
    KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV
    MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY
    QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG
    TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM
    ZW
    """,
)
"""These are the codes of ISO 3166-1."""

_HEADING: Final = re.compile(r"\s*#?\s*\[+([^]\[=]*)")
_ABOUT_WIFI: Final = re.compile(r"(?i)wi.?fi|wlan|wireless|network|passw|pasw|senha|psk")
_WIFI: Final = r"""["']?wi.?fi["']?"""
_TEXT_KEY: Final = r"""["']?(?:name|password)["']?"""
_QUOTES: Final = "\"'“”„‘’"
_QUOTED: Final = re.compile(rf"[{_QUOTES}](.*)[{_QUOTES}](?:\s+#.*)?")
_QUOTE_BEFORE_A_COMMENT: Final = re.compile(rf"[{_QUOTES}]\s+#")
_ANOTHER_KEY: Final = re.compile(rf"(?i)[\s,;{_QUOTES}](?:name|password|country)\s*[=:]")


@dataclass(frozen=True)
class Secret:
    """Text that stays out of every message, log line and traceback."""

    text: str = field(default="", repr=False)


def read_network_name(key: str, value: object) -> str:
    return _read_text(key, value, MAX_NAME_BYTES)


def read_password(key: str, value: object) -> Secret:
    return Secret(_read_text(key, value, MAX_PASSWORD_BYTES))


def _read_text(key: str, value: object, most: int) -> str:
    if not isinstance(value, str):
        raise WahooError(f"{key} must be text", "put it in quotes")
    if len(value.encode()) > most:
        raise WahooError(f"{key} is longer than the {most} bytes that Wi-Fi allows")
    if re.search(r"[\x00-\x1f]", value):
        cure = "if it has a backslash, put it in 'single quotes'"
        raise WahooError(f"{key} has a control character", cure)
    return value


def read_country(key: str, value: object) -> str:
    code = value.strip().upper().replace("UK", "GB") if isinstance(value, str) else None
    if code is None or code not in ("", *COUNTRIES):
        raise WahooError(f'{key} must be a country\'s two letters, such as "US" or "BR"')
    return code


def may_hold_the_password(lines: list[str], at: int) -> bool:
    """Say whether a line or its section's heading speaks of Wi-Fi, however it is misspelt.

    A heading that is commented out counts too, but does not end the section before it.
    """
    said = [lines[at]]
    for line in reversed(lines[: at + 1]):
        if heading := _HEADING.match(line):
            said.append(heading[1])
            if line.lstrip().startswith("["):
                break
    return any(map(_ABOUT_WIFI.search, said))


def kept_as_text(lines: list[str]) -> list[str]:
    """Quote each network name and password that TOML would refuse or take for something else.

    So 00123456, pa#ss and "C:\\pass" mean what a router's label would mean by them.
    """
    kept, section = [], ""
    for number, line in enumerate(lines, start=1):
        if heading := re.fullmatch(r"\s*\[([^]]*)\]\s*(#.*)?", line):
            section = heading[1].strip()
        prefix = "" if re.fullmatch(_WIFI, section, re.I) else rf"{_WIFI}\s*\.\s*"
        if found := re.fullmatch(rf"(?i)\s*({prefix}{_TEXT_KEY})\s*=(.*)", line):
            line = f"{found[1]} = {_quoted(found[2].strip(), number)}"
        kept.append(line)
    return kept


def _quoted(typed: str, number: int) -> str:
    with suppress(ValueError, RecursionError):
        if isinstance(tomllib.loads(f"value = {typed}")["value"], str):
            return typed
    if _ANOTHER_KEY.search(typed):  # A password would otherwise be sent out as part of the name.
        cure = "give each key a line of its own"
        raise WahooError("this line seems to hold two keys", cure, where=f"line {number}")
    if (found := _QUOTED.fullmatch(typed)) and not _QUOTE_BEFORE_A_COMMENT.search(found[1]):
        return dumps(found[1], ensure_ascii=False)
    if re.search(rf"^[{_QUOTES}]|(^|\s)#", typed):
        cause = "it is unclear where this name or password ends"
        raise WahooError(
            cause, "put quotes on both sides of it, and nothing after them", where=f"line {number}"
        )
    return dumps(typed, ensure_ascii=False)
