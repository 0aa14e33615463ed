"""`gec detect`."""

import sys
from typing import Any

import click

from gec_cli.frontends.commands.checking import Job, checking_options, exit_status
from gec_cli.frontends.outputs.baseline import Baselines, BaselineUpdate
from gec_cli.frontends.outputs.reports.formats import DETECT_FORMATS, report_named
from gec_cli.frontends.outputs.reports.report import Report
from gec_cli.frontends.outputs.reports.tally import Tally
from gec_cli.frontends.system.terminal import is_terminal


@click.command()
@click.option(
    "--format",
    "format_name",
    type=click.Choice(DETECT_FORMATS),
    help="[default: pretty on a terminal, else line]",
)
@click.option("--exit-zero", is_flag=True, help="Exit 0 even if something is found.")
@click.option("--update-baseline", is_flag=True, help="Record all findings in the baseline.")
@checking_options
def detect(format_name: str | None, exit_zero: bool, update_baseline: bool, **options: Any) -> None:
    """List errors; exit 1 if there are any.

    A PATH is a file or a folder; with none, or -, read standard input.
    """
    job, tally = Job(**options), Tally()
    if update_baseline and job.changed is not None:
        raise click.UsageError("--update-baseline cannot be used with --changed")
    pipeline, sources = job.pipeline(), job.sources()
    reports: list[Report]
    if update_baseline:
        baselines = Baselines(job.baseline, may_be_missing=True)
        reports = [BaselineUpdate(baseline, baselines) for baseline in baselines.all_of(sources)]
        if not reports:
            raise click.UsageError("--update-baseline needs --baseline FILE, or the setting 'baseline'")
    else:
        sources = job.only_new(pipeline, sources)
        usual = "pretty" if is_terminal(sys.stdout) else "line"
        reports = [report_named(format_name or usual), tally]
    all_well = pipeline.run(sources, reports)
    sys.exit(exit_status(all_well, tally.found and not exit_zero))
