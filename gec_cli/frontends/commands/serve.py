"""`gec serve`."""

from pathlib import Path
from typing import Any

import click

from gec_cli.errors import needing_extra
from gec_cli.frontends.batch.workers.loading import load_checker
from gec_cli.frontends.commands.serving import checker_parameters
from gec_cli.frontends.inputs.settings import settings_for


@click.command(params=checker_parameters())
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8081, show_default=True, help="0: any free one."
)
@click.option("--allow-origin", multiple=True, metavar="ORIGIN", help="Let this web site call the server.")
@click.option("--allow-host", multiple=True, metavar="NAME", help="Answer to this host name too.")
@click.option(
    "--max-length",
    type=click.IntRange(1),
    default=500_000,
    show_default=True,
    help="Characters in a request.",
)
@click.option(
    "--max-requests", type=click.IntRange(1), default=128, show_default=True, help="Requests in hand at once."
)
def serve(
    host: str,
    port: int,
    allow_origin: tuple[str, ...],
    allow_host: tuple[str, ...],
    max_length: int,
    max_requests: int,
    model: str,
    engine: str,
    jobs: int | None,
    device: str,
    **overrides: Any,
) -> None:
    """Serve LanguageTool's HTTP API, and a page to type in."""
    with needing_extra("serve", "gec serve"):
        from gec_cli.frontends.servers.http.app import create_app
        from gec_cli.frontends.servers.http.check import Limits
        from gec_cli.frontends.servers.http.listening import listen
    from gec_cli.frontends.servers.scheduler import Scheduler

    options, limits = settings_for(Path.cwd()).options(**overrides), Limits(max_length, max_requests)
    # The model loads before the port opens: a client that is kept waiting gives up without a word.
    scheduler = Scheduler(load_checker(model, engine, jobs, device))
    app = create_app(scheduler, options, limits, [host, *allow_host], allow_origin)
    listen(app, host, port, limits.max_bytes)
