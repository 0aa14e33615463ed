"""`gec detect`."""

import sys
from typing import TYPE_CHECKING, Any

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
from gec_cli.frontends.reports.json_lines import JsonReport
from gec_cli.frontends.reports.line import LineReport
from gec_cli.frontends.reports.report import Report
from gec_cli.frontends.reports.tally import Tally
from gec_cli.frontends.reports.tsv import TsvReport

if TYPE_CHECKING:
    from gec_cli.checker import Checker


@click.command()
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["line", "pretty", "json", "tsv"]),
    help="[default: pretty on a terminal, else line]",
)
@click.option("--exit-zero", is_flag=True, help="Exit 0 even if something is found.")
@input_options
@checker_options
def detect(
    paths: tuple[str, ...],
    format_name: str | None,
    exit_zero: bool,
    lines: bool,
    tokenized: bool,
    **options: Any,
) -> None:
    """List errors; exit 1 if there are any. With no PATH, or -, read standard input."""
    checker, tally = load_checker(**options), Tally()
    report = _report(
        format_name or ("pretty" if sys.stdout.isatty() else "line"), checker, lines or tokenized
    )
    all_read = run(checker, paths or [STDIN], syntax_of(lines, tokenized), [report, tally])
    sys.exit(exit_status(all_read, tally.found and not exit_zero))


def _report(name: str, checker: "Checker", by_line: bool) -> Report:
    if name == "pretty":
        # rich takes a while to import.
        from gec_cli.frontends.reports.pretty import PrettyReport

        return PrettyReport()
    if name == "tsv":
        return TsvReport(checker, by_line)
    return JsonReport() if name == "json" else LineReport()
