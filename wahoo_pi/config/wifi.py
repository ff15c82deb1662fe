"""Reads the keys of [wifi]. No refusal here quotes what was typed, since it may be the password."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass, field
from json import dumps
from typing import Final

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.values import match_spelling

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

_PASSWORD_WORD: Final = r"\bpass\b|pass?.?w|passphrase|pwd|senha|psk"
_ABOUT_WIFI: Final = re.compile(rf"(?i)wi.?fi|wlan|wireless|network|ssid|{_PASSWORD_WORD}")
_KINDS_OF_QUOTE: Final = ('"“”„', "'‘’")
_QUOTES: Final = "".join(_KINDS_OF_QUOTE)
_ANOTHER_KEY: Final = re.compile(
    rf"(?i)[\s,;{_QUOTES}](?:name|country|(?:{_PASSWORD_WORD})\w*)\s*[=:{_QUOTES}]"
    rf"|[{_QUOTES}](?:[\s,;]+|[\s,;]*\w[\w ]*[=:]\s*)[{_QUOTES}]"
)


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


def speaks_of_wifi(text: str) -> bool:
    """Say whether a file speaks of Wi-Fi, in a line in use or a heading that is commented out."""
    said = (line for line in text.split("\n") if not re.match(r"\s*#(?!\s*\[)", line))
    return any(map(_ABOUT_WIFI.search, said))


def kept_as_text(lines: list[str]) -> list[str]:
    """Quote each network name and password that TOML would refuse or take for something else.

    So 00123456, pa#ss and "C:\\pass" mean what a router's label would mean by them. A password is
    exactly what was typed, less the quotes around it. One that has two readings is refused.
    """
    kept, section = [], ""
    for number, line in enumerate(lines, start=1):
        if heading := re.match(r"\s*\[([^]]*)\]", line):
            section = f"{heading[1]}."
        key, equals, typed = line.partition("=")
        try:
            if equals and (meant := _text_key(section + key, typed.strip())):
                literal = _quoted(typed.strip(), is_password=meant == "password")
                line = f"{'' if section else 'wifi.'}{meant} = {literal}"
        except WahooError as error:
            raise error.at(f"line {number}") from None
        kept.append(line)
    return kept


def _text_key(dotted: str, typed: str) -> str | None:
    """Return "name" or "password" for every spelling that the config takes for that key."""
    section, _, key = re.sub(f"[{_QUOTES}]", "", dotted).partition(".")
    if not match_spelling(section, ["wifi"]):
        return None
    if not key and typed.startswith("{"):
        raise WahooError("wifi is a section", "give each key a line of its own, under [wifi]")
    return match_spelling(key, ["name", "password"])


def _quoted(typed: str, is_password: bool) -> str:
    quotes = next((kind for kind in _KINDS_OF_QUOTE if typed.startswith(tuple(kind))), "")
    if (text := _toml_string(typed)) is not None:
        around = rf"([{quotes}]|[{quotes}]{{3}}){re.escape(text)}\1(\s+#[^{quotes}]*)?"
        if not is_password or re.fullmatch(around, typed):
            return typed
        if typed.startswith('"') and "\\" in typed:
            cause = 'a backslash between "double quotes" can be read in two ways'
            raise WahooError(cause, "put the password in 'single quotes'")
    elif _ANOTHER_KEY.search(typed):  # A password would otherwise be sent out as part of the name.
        raise WahooError("this line seems to hold two keys", "give each key a line of its own")
    elif quotes:
        found = re.fullmatch(rf"[{quotes}](.*)[{quotes}](?:\s+#.*)?", typed)
        if found and not re.search(rf"[{_QUOTES}]\s+#", found[1]):
            return _as_toml(found[1])
    elif not re.search(r"(^|\s)#", typed):
        return _as_toml(typed)
    cause = "it is unclear where this name or password ends"
    raise WahooError(cause, "put quotes on both sides of it, and nothing after them")


def _toml_string(typed: str) -> str | None:
    with suppress(ValueError, RecursionError):
        if isinstance(value := tomllib.loads(f"value = {typed}")["value"], str):
            return value
    return None


def _as_toml(text: str) -> str:
    """Write text with no escapes where TOML allows, since the installer reads it back."""
    plain = (f"{quote}{text}{quote}" for quote in ("'", "'" * 3))
    escaped = dumps(text, ensure_ascii=False)
    return next((each for each in plain if _toml_string(each) == text), escaped)
