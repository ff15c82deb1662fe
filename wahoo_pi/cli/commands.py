"""The subcommands. Each is imported only when it is used, so `run` draws its early frame soon."""

import errno
import importlib
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

import click

from wahoo_pi import __version__
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import hint, printable, quoted_value

COMMANDS: Final = (
    "run",
    "sim",
    "moves",
    "status",
    "games",
    "export",
    "replay",
    "stats",
    "backup",
    "restore",
    "match",
    "board",
    "config",
    "doctor",
)


class _BadInput(click.ClickException):
    exit_code = 2

    def __init__(self, message: str) -> None:
        super().__init__("\n".join(map(printable, message.split("\n"))))


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Give one message in place of a traceback or a page of usage."""
    try:
        yield
    except WahooError as error:
        raise _BadInput(str(error)) from None
    except click.UsageError as error:
        message = " ".join(error.format_message().split())
        command = error.ctx.command_path if error.ctx else "wahoo-pi"
        raise _BadInput(f"{message} See '{command} --help'.") from None
    except OSError as error:
        if error.errno == errno.EPIPE:  # click ends quietly on a closed pipe.
            raise
        raise click.ClickException(printable(str(error))) from None


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise WahooError(
                f"there is no command {quoted_value(cmd_name)}", hint(cmd_name, COMMANDS)
            )
        command: click.Command = importlib.import_module(f"{__package__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """A long summary wraps, where click would cut it short."""
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, self.get_command(ctx, name).get_short_help_str(200)) for name in COMMANDS]
            )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _plain_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_errors():
            return super().invoke(ctx)


@click.group(
    "wahoo-pi",
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    invoke_without_command=True,
    subcommand_metavar="COMMAND [ARGS]...",
    epilog="Try 'wahoo-pi sim' for a game in this terminal. Each command has its own --help.",
)
@click.version_option(__version__, prog_name="wahoo-pi", message="%(prog)s %(version)s")
@click.pass_context
def commands(ctx: click.Context) -> None:
    """A die, referee and companion for a wooden Wahoo board."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A player's name may have letters that this terminal lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())
