"""How many cores this process may keep busy."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


def available_cores() -> int:
    """A container sees all of its host's cores, but threads beyond its CPU quota only wait."""
    visible = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([visible, *_quotas()])


def _quotas() -> Iterator[int]:
    """Those of this process's control group and the groups above it, in either version of cgroups."""
    with suppress(OSError):
        for line in os.fsdecode(_OWN_GROUPS.read_bytes()).splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or "cpu" in controllers.split(","):
                files = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
                group = PurePosixPath(name.lstrip("/"))
                for folder in (group, *group.parents):
                    yield from _quota([_GROUPS / controllers / folder / file for file in files])


def _quota(files: list[Path]) -> Iterator[int]:
    # No limit is written as "max" or as -1.
    with suppress(OSError, ValueError):
        quota, period = map(int, " ".join(file.read_text() for file in files).split())
        if quota > 0:
            yield math.ceil(quota / period)
