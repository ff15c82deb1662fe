"""What every command has in common, the Python API, and the manual's examples of both."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import wahoo_pi
from wahoo_pi.cli.commands import COMMANDS, commands
from wahoo_pi.config.config_file import load
from wahoo_pi.config.settings import SECTIONS, TOP
from wahoo_pi.words.values import BOARD_KEYS, RULE_KEYS

DOCS = Path(__file__).parents[2] / "docs"
REFERENCE = (DOCS / "programmers/commands.md").read_text("utf-8")
CONFIGURATION = (DOCS / "builder/configuration.md").read_text("utf-8")
RULES_PAGE = (DOCS / "family/rules.md").read_text("utf-8")


def run(*arguments, stdin=None):
    return CliRunner().invoke(commands, arguments, stdin, catch_exceptions=False)


def test_version():
    assert run("--version").output == f"wahoo-pi {wahoo_pi.__version__}\n"


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"]])
def test_help_lists_every_command_with_a_whole_summary(arguments):
    result = run(*arguments)
    listing = result.output.split("Commands:")[1]
    assert (result.exit_code, *re.findall(r"^  (\w+)  +\w", listing, re.M)) == (0, *COMMANDS)
    assert "..." not in listing


@pytest.mark.parametrize("name", COMMANDS)
def test_a_usage_error_is_one_line_and_status_2(name):
    result = run(name, "--no-such-flag\x1b[2J")
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert f"wahoo-pi {name} --help" in result.output
    assert "\x1b" not in result.output


@pytest.mark.parametrize("flag", ["--config", "--state-dir"])
def test_an_empty_path_is_not_taken_for_the_current_folder(flag):
    result = run("status", flag, "")
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert f"'{flag}': it is empty" in result.output


def test_a_misspelt_command_gets_the_nearest():
    result = run("staus")
    assert result.exit_code == 2
    assert 'did you mean "status"' in result.output


def test_the_api_refuses_with_its_own_error():
    with pytest.raises(wahoo_pi.WahooError, match="roll must be"):
        wahoo_pi.legal_moves("12,b,b,b/1,b,b,b/-/- 1", 7)


@pytest.mark.parametrize("text", [wahoo_pi.legal_moves.__doc__, REFERENCE], ids=["code", "manual"])
def test_the_python_examples(text):
    names = {"legal_moves": wahoo_pi.legal_moves}
    test = doctest.DocTestParser().get_doctest(text.replace("```", ""), names, "examples", "", 0)
    failed, tried = doctest.DocTestRunner().run(test)
    assert tried and not failed


def test_the_shell_examples_of_moves():
    examples = re.findall(r"^\$ (?:echo (.+) \| )?wahoo-pi (moves .+)\n([^$`]+)", REFERENCE, re.M)
    assert examples
    for piped, command, output in examples:
        assert run(*shlex.split(command), stdin="".join(shlex.split(piped))).output == output


@pytest.mark.parametrize("name", COMMANDS)
def test_the_manual_has_every_flag(name):
    section = REFERENCE.split(f"\n## {name}\n")[1].split("\n## ")[0]
    flags = {flag for option in commands.get_command(None, name).params for flag in option.opts}
    assert [flag for flag in flags if flag.startswith("--") and flag not in section] == []


def test_the_manual_has_every_key():
    keys = [*TOP, *(key for keys in SECTIONS.values() for key in keys), *BOARD_KEYS]
    assert [key for key in keys if f"`{key}`" not in CONFIGURATION] == []
    assert [key for key in RULE_KEYS if f"`{key}`" not in RULES_PAGE] == []


@pytest.mark.parametrize("sample", re.findall(r"```toml\n(.+?)```", CONFIGURATION, re.S))
def test_the_manuals_configs_can_be_read_and_change_something(sample, tmp_path):
    (tmp_path / "c.toml").write_text(sample, "utf-8")
    assert load(tmp_path / "c.toml") != load(None)


def test_the_manual_lists_the_whole_python_api():
    listed = re.findall(r"^\| `(\w+)", REFERENCE.split("\n## Python\n")[1], re.M)
    assert sorted(listed) == sorted(wahoo_pi.__all__)
