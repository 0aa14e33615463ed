"""A progress bar on standard error, for long work at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from gec_cli.frontends.system.terminal import is_terminal, wants_colour

if TYPE_CHECKING:
    import rich.progress

# About two seconds' work for two cores.
_LONG_WORK_BYTES = 20_000


class Progress:
    """Shows only while the model works, so that it never mixes with results or questions."""

    def __init__(self, total: int | None, wanted: bool = True) -> None:
        """`total` is in bytes, and None where a pipe makes it unknown."""
        self.total = total
        self.done = 0.0
        self.wanted = wanted and is_terminal(sys.stderr)

    @contextmanager
    def working_on(self, size: float) -> Iterator[None]:
        is_long = (self.total or self.done + size) >= _LONG_WORK_BYTES
        if self.wanted and is_long and self._bar.console.is_interactive:
            self._bar.update(self._bar.task_ids[0], completed=self.done)
            with self._bar:
                yield
        else:
            yield
        self.done += size

    @cached_property
    def _bar(self) -> "rich.progress.Progress":
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.TextColumn("Checking"),
            progress.BarColumn(),
            progress.TaskProgressColumn() if self.total else progress.DownloadColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("left:" if self.total else ""),
            progress.TimeRemainingColumn(),
            console=Console(stderr=True, color_system="auto" if wants_colour(sys.stderr) else None),
            transient=True,
            refresh_per_second=4,
            speed_estimate_period=300,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self.total or None)
        return bar
