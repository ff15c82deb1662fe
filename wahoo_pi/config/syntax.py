"""Reads TOML, and forgives curly quotes and missing ones."""

import re
import tomllib
from typing import Any, Final

from wahoo_pi.config.wifi import kept_as_text
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import is_withholding, printable, quoted_value

MAX_DEPTH: Final = 8
MAX_MENDS: Final = 100
"""This is more than there are keys. It is limited because each mend reads the file again."""

# Word processors and web pages put these in place of quotes and spaces.
_TYPESET: Final = str.maketrans("“”„‘’\u00a0\u202f", '"""\'\'  ')
_STRING_OR_COMMENT: Final = re.compile(r""""(?:[^"\\\n]|\\.)*"?|'[^'\n]*'?|#.*""")
_TOO_DEEP: Final = f"nested deeper than the limit of {MAX_DEPTH}"
_UNQUOTED: Final = r"""\s*([\w-][\w .-]*)=\s*(?:\[([^][{}"'#=\\]+)\]\s*|([^][{}"'#=\\]+))(#.*)?"""


def read_toml(text: str) -> dict[str, Any]:
    return tomllib.loads(valid_toml(text))


def valid_toml(text: str) -> str:
    """Mend the lines that TOML refuses and no others, so that a valid file means what it says."""
    lines = kept_as_text(text.split("\n"))
    _refuse_long_dotted_keys("\n".join(lines))
    for _ in range(MAX_MENDS):
        try:
            tomllib.loads("\n".join(lines))
            return "\n".join(lines)
        except tomllib.TOMLDecodeError as error:
            at, cause, cure = _fault(error, lines)
        except RecursionError:
            raise WahooError(_TOO_DEEP) from None
        except ValueError:  # Python reads no integer of thousands of digits.
            raise WahooError("a number is far too long") from None
        if _may_have_a_semicolon_comment(lines[at]):
            cause, cure = '";" could start a comment or part a list', 'use "#" or ","'
            break
        mended = _mended(lines[at])
        if mended == lines[at]:
            break
        lines[at] = mended
    if is_withholding():
        if not cure:  # tomllib's own words may quote a part of the line.
            cause = 'a line is [section] or key = "value"'
        raise WahooError(f"cannot read this line: {cause}", cure, where=f"line {at + 1}")
    typed = text.split("\n")[at].strip()
    raise WahooError(f"cannot read {quoted_value(typed)}: {cause}", cure, where=f"line {at + 1}")


def _refuse_long_dotted_keys(text: str) -> None:
    """Refuse deep keys before parsing, as tomllib takes seconds over thousands of parts."""
    for number, line in enumerate(_STRING_OR_COMMENT.sub("", text).split("\n"), start=1):
        if any(key.count(".") >= MAX_DEPTH for key in re.split("[,=]", line)):
            raise WahooError(_TOO_DEEP, where=f"line {number}")


def _fault(error: tomllib.TOMLDecodeError, lines: list[str]) -> tuple[int, str, str]:
    """Return the line's index, the cause and the cure. Python 3.11 has the line only as text."""
    fault, _, where = str(error).rpartition(" (at ")
    if found := re.match(r"line (\d+)", where):
        at = int(found[1]) - 1
    else:
        at = len("\n".join(lines).rstrip().split("\n")) - 1
    if "twice" in fault and (first := _first_heading(lines, at)) < at:
        cause = f"that section began on line {first + 1}"
        return at, cause, "move the keys under this line up to there, and delete this line"
    if "twice" in fault or "overwrite" in fault:
        return at, "it is given twice", "keep one"
    return at, f'{printable(fault[:80])}; a line is [section] or key = "value"', ""


def _first_heading(lines: list[str], at: int) -> int:
    """Return the index of the first line that is the same [section] as this one."""
    headings = ["".join(line.partition("#")[0].split()) for line in lines[: at + 1]]
    return headings.index(headings[at]) if headings[at].startswith("[") else at


def _may_have_a_semicolon_comment(line: str) -> bool:
    """Whether a ";" stands outside quotes, other than in a plain list such as: red; blue."""
    bare = _STRING_OR_COMMENT.sub('""', line.partition("#")[0].translate(_TYPESET))
    return ";" in bare and not re.fullmatch(r"[^=;]+=\s*\[?\w+(;\s*\w+)+\]?\s*", bare)


def _mended(line: str) -> str:
    if (plain := line.translate(_TYPESET)) != line:
        return plain
    found = re.fullmatch(_UNQUOTED, line)
    if found and (value := (found[2] or found[3]).strip()):
        return f'{found[1].strip().replace(" ", "_")} = "{value}"'
    return line
