"""What `correct` and `detect` share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from gec_cli.checker import Checker

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


input_options = _together(
    click.argument("paths", nargs=-1, metavar="[PATH]..."),
    click.option("--lines", is_flag=True, help="Every line stands alone."),
    click.option("--tokenized", is_flag=True, help="Like --lines, with space-separated tokens in and out."),
)
checker_options = _together(
    click.option("--model", default="default", metavar="default|DIR", help="The model to use."),
    click.option("--select", multiple=True, metavar="RULES", help="Only these rules, comma-separated."),
    click.option("--ignore", multiple=True, metavar="RULES", help="Not these rules."),
    click.option("--threshold", type=float, help="The confidence that a fix needs, from 0 to 1."),
    click.option("--jobs", type=click.IntRange(1), help="Cores to use.  [default: all]"),
    click.option("--device", type=click.Choice(["cpu", "cuda"]), default="cpu", show_default=True),
)


def load_checker(select: tuple[str, ...], **options: Any) -> "Checker":
    from gec_cli.checker import Checker

    return Checker(select=select or None, **options)


def syntax_of(lines: bool, tokenized: bool) -> str:
    return "tokenized" if tokenized else "lines" if lines else "text"


def exit_status(all_read: bool, found: bool) -> int:
    return 2 if not all_read else int(found)
