"""`gec filter-clusters`."""

from pathlib import Path
from typing import Any

import click

from gec_cli.frontends.commands.filtering import Filtering, filtering_options


@click.command()
@click.argument("clusters", nargs=-1, required=True, type=click.Path(path_type=Path))
@filtering_options
def filter_clusters(clusters: tuple[Path, ...], **options: Any) -> None:
    """Filter CLUSTERS that gec synthesize wrote; - is standard input."""
    from gec_cli.training.synthesis.generate import already_made
    from gec_cli.training.synthesis.sources import written_clusters

    filtering = Filtering(**options)
    if not filtering.names:
        raise click.UsageError("name a --filter")
    filtering.run(already_made, written_clusters(clusters), if_empty="there are no clusters")
