"""`gec lsp`."""

from typing import Any

import click

from gec_cli.errors import needing_extra
from gec_cli.frontends.batch.workers.loading import load_checker
from gec_cli.frontends.commands.serving import checker_parameters
from gec_cli.frontends.inputs.settings import Settings


@click.command(params=checker_parameters())
@click.option(
    "--delay",
    type=click.IntRange(0),
    default=200,
    show_default=True,
    metavar="MS",
    help="The pause in typing before a check.",
)
# Some clients add this to every server's command.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def lsp(delay: int, model: str, engine: str, jobs: int | None, device: str, **overrides: Any) -> None:
    """Run a language server for editors, on standard input and output."""
    with needing_extra("lsp", "gec lsp"):
        from gec_cli.frontends.servers.lsp.features import create_server
    from gec_cli.frontends.servers.scheduler import Scheduler

    # A fault in the options shows now, and not once for each file.
    Settings().options(**overrides)
    create_server(Scheduler(load_checker(model, engine, jobs, device)), overrides, delay / 1000).start_io()
