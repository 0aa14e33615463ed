"""`gec correct`."""

import sys
from itertools import combinations
from pathlib import Path
from typing import Any

import click

from gec_cli.frontends.commands.checking import FILE, Job, checking_options, exit_status
from gec_cli.frontends.inputs.parts import Part
from gec_cli.frontends.outputs.reports.formats import CORRECT_FORMATS, report_named
from gec_cli.frontends.outputs.reports.report import Report, place
from gec_cli.frontends.outputs.reports.tally import CheckTally
from gec_cli.frontends.outputs.rewriting import Rewriter
from gec_cli.frontends.system.terminal import complain
from gec_cli.text.finding import Finding, all_applied
from gec_cli.text.structure import keeping_markup

_COMPATIBLE = [
    {"--check", "--diff"},
    {"--check", "--format"},
    {"--interactive", "--in-place"},
    {"--interactive", "--output"},
    {"--interactive", "--diff"},
]


@click.command()
@click.option("-i", "--in-place", is_flag=True, help="Correct the files themselves.")
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write the one corrected input here.")
@click.option("--interactive", is_flag=True, help="Ask about each finding, and correct in place.")
@click.option("--diff", is_flag=True, help="Print a unified diff instead of the text.")
@click.option("--check", is_flag=True, help="Print no text; exit 1 if any would change.")
@click.option("--unsafe-fixes", is_flag=True, help="Also make fixes that may change the meaning.")
@click.option(
    "--format", "format_name", type=click.Choice(CORRECT_FORMATS), default="text", show_default=True
)
@checking_options
def correct(
    in_place: bool,
    output: Path | None,
    interactive: bool,
    diff: bool,
    check: bool,
    unsafe_fixes: bool,
    format_name: str,
    **options: Any,
) -> None:
    """Print the corrected text. A PATH is a file or a folder; with none, or -, read standard input.

    A Word file written with --in-place or --output gets tracked changes.
    """
    job = Job(**options)
    output = None if output == Path("-") else output
    _refuse_conflicts(
        job,
        {
            "--in-place": in_place,
            "--output": output is not None,
            "--interactive": interactive,
            "--diff": diff,
            "--check": check,
            "--format": format_name != "text",
        },
    )
    writes_files = in_place or output is not None or (interactive and not diff)
    prints_text = format_name == "text" and not (writes_files or diff or check)
    # The text of one file must not have others' appended to it.
    sources = job.sources(follow_includes=not (prints_text or output))
    if output and len(sources) > 1:
        raise click.UsageError("--output takes one input; for several, use --in-place")
    pipeline, tally = job.pipeline(), CheckTally()
    sources = job.only_new(pipeline, sources, keeps_unchanged=prints_text or output is not None)
    pipeline.is_interactive = interactive
    reports: list[Report] = [tally] if check else []
    if writes_files:
        rewriter = Rewriter(output)
        sources = list(map(rewriter.admitted, sources))
        reports.append(rewriter)
    elif diff or prints_text or format_name != "text":
        reports.append(report_named("diff" if diff else format_name))
    if interactive:
        from gec_cli.frontends.outputs.interactive import Interview

        interview = Interview()
        pipeline.sieves.append(interview.accepted)
        pipeline.is_over = lambda: interview.has_quit
    elif unsafe_fixes:
        pipeline.sieves.append(lambda _part, findings: all_applied(findings))
    pipeline.sieves.append(_keeping_markup)
    all_well = pipeline.run(sources, reports)
    sys.exit(exit_status(all_well, tally.found))


def _refuse_conflicts(job: Job, modes: dict[str, bool]) -> None:
    chosen = [name for name, is_chosen in modes.items() if is_chosen]
    for first, second in combinations(chosen, 2):
        if {first, second} not in _COMPATIBLE:
            raise click.UsageError(f"{first} cannot be used with {second}")
    for name in ("--in-place", "--interactive"):
        if modes[name] and job.reads_stdin:
            raise click.UsageError(f"{name} needs a file or a folder, not standard input")


def _keeping_markup(part: Part, findings: list[Finding]) -> list[Finding]:
    # Word files and records are changed only through writers that know their structure.
    if part.word_file or part.fields:
        return findings
    kept = keeping_markup(part.document, part.source.syntax, findings)
    for before, after in zip(findings, kept, strict=True):
        if before is not after:
            complain(f"{place(part, after)}: not fixed: {after.held_back}")
    return kept
