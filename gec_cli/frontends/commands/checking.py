"""What `correct` and `detect` share."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from gec_cli.errors import GecError, needing_extra
from gec_cli.frontends.batch.pipeline import Pipeline
from gec_cli.frontends.batch.workers.loading import Order, load_checker, once
from gec_cli.frontends.inputs.discovery import Request, discover
from gec_cli.frontends.inputs.patterns import expanded
from gec_cli.frontends.inputs.settings import Settings
from gec_cli.frontends.inputs.sources import STDIN, Source
from gec_cli.frontends.outputs.baseline import Baselines
from gec_cli.frontends.system.terminal import complain, is_terminal
from gec_cli.options import DIALECTS, ENGINES
from gec_cli.text.comments.languages import LANGUAGES
from gec_cli.text.finding import RULES
from gec_cli.text.readers import NAMES, RECORDS

if TYPE_CHECKING:
    from gec_cli.frontends.batch.cache import Cache
    from gec_cli.frontends.batch.workers.workers import Workers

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
        type=click.Choice([*NAMES, *LANGUAGES]),
        metavar="NAME",
        help=f"{', '.join(NAMES)}, or a programming language.  [default: by suffix]",
    ),
    click.option("--field", metavar="NAME", help="Check only this field of JSON Lines, CSV or TSV."),
    click.option(
        "--comments/--no-comments", default=None, help="In folders, check source files' comments too."
    ),
    click.option("--lines", is_flag=True, help="Every line stands alone."),
    click.option("--tokenized", is_flag=True, help="Like --lines, with space-separated tokens in and out."),
    click.option("--stdin-filename", type=_NAME, help="Give standard input this name, syntax and settings."),
    click.option("--exclude", multiple=True, metavar="PATTERN", help="Skip these, written as in .gitignore."),
    click.option("--force-exclude", is_flag=True, help="Skip a named file if a folder walk would."),
    click.option("--no-includes", is_flag=True, help=r"Do not follow LaTeX's \input and \include."),
    click.option(
        "--changed",
        is_flag=False,
        flag_value="HEAD",
        metavar="[REV]",
        help="Only sentences changed since REV.  [default REV: HEAD]",
    ),
    click.option("-v", "--verbose", is_flag=True, help="Name each file that is skipped, and why."),
    _rules_option("--select", help="Only these rules, comma-separated."),
    _rules_option("--ignore", help="Not these rules."),
    click.option("--threshold", type=float, metavar="0..1", help="The confidence that a fix needs."),
    click.option("--dialect", type=click.Choice(DIALECTS), help="Insist on its spellings.  [default: both]"),
    click.option("--baseline", type=FILE, metavar="FILE", help="Leave out the findings recorded here."),
    click.option("--no-baseline", is_flag=True, help="Pass over the baseline in the settings."),
    click.option(
        "--model", type=_NAME, default="default", metavar="default|fast|DIR", help="The model to use."
    ),
    click.option("--engine", type=click.Choice(ENGINES), default="hybrid", show_default=True),
    click.option(
        "--jobs", type=click.IntRange(1), metavar="N", help="Processes.  [default: one, on all cores]"
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Send the text to this Dask cluster to be checked."),
    click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True),
    click.option(
        "--no-cache", is_flag=True, envvar="GEC_NO_CACHE", help="Neither read nor keep earlier runs' answers."
    ),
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
    field: str | None
    comments: bool | None
    lines: bool
    tokenized: bool
    stdin_filename: str | None
    exclude: tuple[str, ...]
    force_exclude: bool
    no_includes: bool
    changed: str | None
    verbose: bool
    select: tuple[str, ...]
    ignore: tuple[str, ...]
    threshold: float | None
    dialect: str | None
    baseline: Path | None
    no_baseline: bool
    model: str
    engine: str
    jobs: int | None
    scheduler: str | None
    device: str
    no_cache: bool
    no_progress: bool

    def __post_init__(self) -> None:
        if self.changed is not None:
            self._settle_revision(self.changed)
        self.paths = self.paths or (STDIN,)
        if sys.platform == "win32":
            self.paths = tuple(path for pattern in self.paths for path in expanded(pattern))
        if "" in self.paths:
            raise click.UsageError("a PATH cannot be empty")
        if self.stdin_filename and not self.reads_stdin:
            raise click.UsageError("--stdin-filename names standard input, which is not being read")
        # Given no address, Dask would look for one in its own settings.
        if self.scheduler is not None and not self.scheduler.strip():
            raise click.UsageError("--scheduler needs an address, such as tcp://HOST:8786")
        if self.baseline and self.no_baseline:
            raise click.UsageError("--baseline cannot be used with --no-baseline")
        if self.scheduler and self.jobs:
            raise click.UsageError("--jobs cannot be used with --scheduler")
        if self.field is None and self.syntax in RECORDS:
            raise click.UsageError(f"--syntax {self.syntax} needs --field NAME")
        if self.lines or self.tokenized:
            if self.syntax not in (None, "text"):
                raise click.UsageError(f"--lines and --tokenized read plain text, not {self.syntax}")
            self.syntax = "tokenized" if self.tokenized else "lines"
        if self.field is not None and self.syntax not in (None, *RECORDS):
            raise click.UsageError(f"--field reads JSON Lines, CSV or TSV, not {self.syntax}")

    def _settle_revision(self, given: str) -> None:
        """In `--changed docs`, the word after the option is no revision but a PATH."""
        from gec_cli.frontends.inputs.changes import is_revision

        if os.path.lexists(given):
            if is_revision(given, Path.cwd()):
                advice = f"write ./{given} for the path, or {given}~0 for the revision"
                raise click.UsageError(f"--changed {given} is ambiguous: {advice}")
            self.changed, self.paths = "HEAD", (given, *self.paths)
        self.paths = self.paths or (".",)
        if self.reads_stdin:
            raise click.UsageError("--changed needs a file or a folder, not standard input")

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
            self.field,
            self.comments,
            self.verbose,
        )
        sources = discover(request)
        if self.reads_stdin and is_terminal(sys.stdin):
            complain("reading standard input; a blank line ends a paragraph, and Ctrl-D the text")
        return sources

    def pipeline(self) -> Pipeline:
        return Pipeline(self._workers, self._cache_opener(), not self.no_progress)

    def only_new(
        self, pipeline: Pipeline, sources: list[Source | GecError], keeps_unchanged: bool = False
    ) -> list[Source | GecError]:
        """Has the pipeline leave out known and unchanged findings, and gives the inputs left to read."""
        baselines = Baselines(self.baseline)
        if not self.no_baseline and baselines.all_of(sources):
            pipeline.sieves.append(baselines.new_findings)
        if self.changed is None:
            return sources
        from gec_cli.frontends.inputs.changes import Changes

        changes, wanted = Changes(self.changed), []
        pipeline.sieves.append(changes.in_changed_sentences)
        for source in sources:
            if isinstance(source, GecError) or changes.touch(source) or keeps_unchanged:
                wanted.append(source)
            elif self.verbose:
                complain(f"skipped {source.name}: unchanged since {self.changed}")
        return wanted

    def _cache_opener(self) -> Callable[[], "Cache"] | None:
        # Python can be built without SQLite.
        if self.no_cache or self.paths == (STDIN,) or not find_spec("_sqlite3"):
            return None
        from gec_cli.frontends.batch.cache import Cache, cache_folder

        if (folder := cache_folder()) is None:
            return None
        return lambda: Cache(folder, Order.of(self.model, self.engine, self.device).identity)

    def _workers(self) -> "Workers":
        if self.scheduler:
            with needing_extra("cluster", "--scheduler"):
                from gec_cli.frontends.batch.workers.cluster import ClusterWorkers

            return ClusterWorkers(Order.of(self.model, self.engine, self.device), self.scheduler)
        if self.jobs and self.jobs > 1:
            from gec_cli.frontends.batch.workers.processes import ProcessWorkers

            return ProcessWorkers(Order.of(self.model, self.engine, self.device), self.jobs)
        from gec_cli.frontends.batch.workers.threads import thread_workers

        own_checker = once(partial(load_checker, self.model, self.engine, self.jobs, self.device))
        return thread_workers(own_checker, on_one_core=self.jobs == 1)


def exit_status(all_well: bool, found: bool) -> int:
    return int(found) if all_well else 2
