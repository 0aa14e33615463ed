"""`gec rules`."""

from difflib import get_close_matches

import click

from gec_cli.correction.kinds import KINDS
from gec_cli.errors import GecError
from gec_cli.frontends.outputs import rulebook
from gec_cli.text.finding import RULES

_NAMES = list(dict.fromkeys([*RULES, *KINDS]))


def _complete(_context: click.Context, _argument: click.Parameter, typed: str) -> list[str]:
    return [name for name in _NAMES if name.startswith(typed)]


@click.command()
@click.argument("name", required=False, shell_complete=_complete)
@click.option(
    "--format", "format_name", type=click.Choice(["text", "markdown"]), default="text", show_default=True
)
def rules(name: str | None, format_name: str) -> None:
    """List the rules and their kinds of error, or explain one."""
    is_markdown = format_name == "markdown"
    if name is None:
        click.echo(rulebook.page() if is_markdown else "\n".join(rulebook.overview()))
    elif name in RULES:
        click.echo((rulebook.rule_as_markdown if is_markdown else rulebook.rule_as_text)(name))
    elif name in KINDS:
        click.echo((rulebook.kind_as_markdown if is_markdown else rulebook.kind_as_text)(KINDS[name]))
    else:
        close = get_close_matches(name.lower(), _NAMES, n=1)
        advice = f"did you mean '{close[0]}'?" if close else "gec rules lists them"
        raise GecError(f"no rule or kind is named '{name}'; {advice}")
