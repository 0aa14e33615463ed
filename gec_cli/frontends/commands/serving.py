"""What `lsp` and `serve` share."""

import click

from gec_cli.frontends.commands.checking import checking_options

_ABOUT_THE_CHECKER = ("select", "ignore", "threshold", "dialect", "model", "engine", "device")
_JOBS = click.Option(["--jobs"], type=click.IntRange(1), metavar="N", help="Threads.  [default: all cores]")


def checker_parameters() -> list[click.Parameter]:
    """The options of `detect` that are not about files."""
    declared = click.command()(checking_options(lambda: None)).params
    return [*(parameter for parameter in declared if parameter.name in _ABOUT_THE_CHECKER), _JOBS]
