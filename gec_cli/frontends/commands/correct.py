"""`gec correct`."""

import sys
from typing import Any

import click

from gec_cli.frontends.commands.checking import (
    checker_options,
    exit_status,
    input_options,
    load_checker,
    syntax_of,
)
from gec_cli.frontends.inputs import STDIN
from gec_cli.frontends.pipeline import run
from gec_cli.frontends.reports.diff import DiffReport
from gec_cli.frontends.reports.json_lines import JsonReport
from gec_cli.frontends.reports.m2 import M2Report
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.reports.tally import Tally
from gec_cli.frontends.reports.text import TextReport


@click.command()
@click.option("--diff", is_flag=True, help="Print a unified diff instead of the text.")
@click.option("--check", is_flag=True, help="Print no text; exit 1 if any would change.")
@click.option("--unsafe-fixes", is_flag=True, help="Also make fixes that may change the meaning.")
@click.option(
    "--format", "format_name", type=click.Choice(["text", "json", "m2"]), default="text", show_default=True
)
@input_options
@checker_options
def correct(
    paths: tuple[str, ...],
    diff: bool,
    check: bool,
    unsafe_fixes: bool,
    format_name: str,
    lines: bool,
    tokenized: bool,
    **options: Any,
) -> None:
    """Print the corrected text. With no PATH, or -, read standard input."""
    if diff and format_name != "text":
        raise click.UsageError(f"--diff cannot be used with --format {format_name}")
    tally = Tally(
        lambda finding: finding.safe or (unsafe_fixes and bool(finding.splices)), "would correct" * check
    )
    reports: list[Report] = [tally]
    if diff:
        reports.append(DiffReport(unsafe_fixes))
    elif format_name == "json":
        reports.append(JsonReport())
    elif format_name == "m2":
        reports.append(M2Report(unsafe_fixes, lines or tokenized))
    elif not check:
        reports.append(TextReport(unsafe_fixes))
    all_read = run(load_checker(**options), paths or [STDIN], syntax_of(lines, tokenized), reports)
    sys.exit(exit_status(all_read, check and tally.found))
