"""What `correct` and `detect` share."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gec_cli.errors import GecError
from gec_cli.frontends.baseline import Baseline
from gec_cli.frontends.discovery import Request, discover
from gec_cli.frontends.inputs import STDIN, Source
from gec_cli.frontends.pipeline import Pipeline
from gec_cli.frontends.prose_files import DOCX
from gec_cli.frontends.settings import Settings
from gec_cli.frontends.terminal import complain, is_terminal
from gec_cli.options import DIALECTS, ENGINES
from gec_cli.text.finding import RULES
from gec_cli.text.readers import SYNTAXES

if TYPE_CHECKING:
    from gec_cli.checker import Checker

# These types only tell the shell to complete paths. Faults are reported when a file is read.
FILE = click.Path(readable=False, path_type=Path)
_NAME = click.Path(readable=False, allow_dash=True)


def _complete_rule(_context: click.Context, _option: click.Parameter, typed: str) -> list[str]:
    earlier, comma, last = typed.rpartition(",")
    return [earlier + comma + rule for rule in RULES if rule.startswith(last)]


_rules_option = partial(click.option, multiple=True, metavar="RULES", shell_complete=_complete_rule)
_OPTIONS = (
    click.argument("paths", nargs=-1, type=_NAME, metavar="[PATH]..."),
    click.option(
        "--syntax",
        type=click.Choice([*SYNTAXES, DOCX]),
        metavar="NAME",
        help=f"{', '.join(SYNTAXES)} or {DOCX}.  [default: by suffix]",
    ),
    click.option("--lines", is_flag=True, help="Every line stands alone."),
    click.option("--tokenized", is_flag=True, help="Like --lines, with space-separated tokens in and out."),
    click.option("--stdin-filename", type=_NAME, help="Give standard input this name, syntax and settings."),
    click.option("--exclude", multiple=True, metavar="PATTERN", help="Skip these, written as in .gitignore."),
    click.option("--force-exclude", is_flag=True, help="Skip a named file if a folder walk would."),
    click.option("--no-includes", is_flag=True, help=r"Do not follow LaTeX's \input and \include."),
    _rules_option("--select", help="Only these rules, comma-separated."),
    _rules_option("--ignore", help="Not these rules."),
    click.option("--threshold", type=float, metavar="0..1", help="The confidence that a fix needs."),
    click.option("--dialect", type=click.Choice(DIALECTS), help="Insist on its spellings.  [default: both]"),
    click.option("--baseline", type=FILE, metavar="FILE", help="Leave out the findings recorded here."),
    click.option("--model", type=_NAME, default="default", metavar="default|DIR", help="The model to use."),
    click.option("--engine", type=click.Choice(ENGINES), default="hybrid", show_default=True),
    click.option("--jobs", type=click.IntRange(1), metavar="N", help="Cores to use.  [default: all]"),
    click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True),
    click.option("--no-progress", is_flag=True, help="Show no progress bar."),
)


def checking_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Declares the fields of `Job`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


@dataclass
class Job:
    paths: tuple[str, ...]
    syntax: str | None
    lines: bool
    tokenized: bool
    stdin_filename: str | None
    exclude: tuple[str, ...]
    force_exclude: bool
    no_includes: bool
    select: tuple[str, ...]
    ignore: tuple[str, ...]
    threshold: float | None
    dialect: str | None
    baseline: Path | None
    model: str
    engine: str
    jobs: int | None
    device: str
    no_progress: bool

    def __post_init__(self) -> None:
        self.paths = self.paths or (STDIN,)
        if "" in self.paths:
            raise click.UsageError("a PATH cannot be empty")
        if self.stdin_filename and not self.reads_stdin:
            raise click.UsageError("--stdin-filename names standard input, which is not being read")
        if self.lines or self.tokenized:
            if self.syntax not in (None, "text"):
                raise click.UsageError(f"--lines and --tokenized read plain text, not {self.syntax}")
            self.syntax = "tokenized" if self.tokenized else "lines"

    @property
    def reads_stdin(self) -> bool:
        return STDIN in self.paths

    def sources(self, follow_includes: bool = True) -> list[Source | GecError]:
        overridden = partial(
            Settings.options,
            select=self.select,
            ignore=self.ignore,
            threshold=self.threshold,
            dialect=self.dialect,
        )
        request = Request(
            self.paths,
            overridden,
            self.syntax,
            self.stdin_filename,
            self.exclude,
            self.force_exclude,
            follow_includes and not self.no_includes,
        )
        sources = discover(request)
        if self.reads_stdin and is_terminal(sys.stdin):
            complain("reading standard input; a blank line ends a paragraph, and Ctrl-D the text")
        return sources

    def pipeline(self, use_baseline: bool = True) -> Pipeline:
        pipeline = Pipeline(
            lambda: load_checker(self.model, self.engine, self.jobs, self.device), not self.no_progress
        )
        if self.baseline and use_baseline:
            pipeline.sieves.append(Baseline(self.baseline).new_findings)
        return pipeline


def load_checker(model: str, engine: str, jobs: int | None, device: str) -> "Checker":
    from gec_cli.checker import Checker

    return Checker(model, engine=engine, jobs=jobs, device=device)


def exit_status(all_well: bool, found: bool) -> int:
    return int(found) if all_well else 2
