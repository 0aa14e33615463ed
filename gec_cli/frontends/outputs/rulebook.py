"""The rules and their kinds, explained: for a terminal, and as the Markdown of `docs/rules.md`."""

from collections.abc import Iterator

from gec_cli.correction.kinds import KINDS, Kind
from gec_cli.frontends.outputs.reports.rule_summaries import SUMMARIES

_INTRODUCTION = """\
# Rules

Each finding has a rule, and under it a finer kind. `--select`, `--ignore` and `gec: ignore[RULE]` take rules.
`gec rules NAME` prints what this page says of one rule or kind.

This page is made from `gec_cli/correction/kinds/` by `gec rules --format markdown > docs/rules.md`.
"""


def kinds_of(rule: str) -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.rule == rule]


def overview() -> Iterator[str]:
    width = max(map(len, KINDS))
    for rule, summary in SUMMARIES.items():
        yield f"{rule}: {summary}"
        yield from (f"  {kind.name:{width}}  {kind.reason}" for kind in kinds_of(rule))
        yield ""
    yield "gec rules NAME explains a rule or a kind, with examples."


def rule_as_text(rule: str) -> str:
    return "\n\n".join([f"{rule}: {SUMMARIES[rule]}.", *map(kind_as_text, kinds_of(rule))])


def kind_as_text(kind: Kind) -> str:
    lines = [f"{kind.reason}.", kind.explanation, f"wrong: {kind.wrong}", f"right: {kind.right}"]
    return "\n  ".join([f"{kind.name} ({kind.rule})", *lines])


def page() -> str:
    rows = [f"| [`{rule}`](#{rule}) | {summary} |" for rule, summary in SUMMARIES.items()]
    contents = "\n".join(["| rule | finds |", "|---|---|", *rows])
    return "\n\n".join([f"{_INTRODUCTION}\n{contents}", *map(rule_as_markdown, SUMMARIES)])


def rule_as_markdown(rule: str) -> str:
    # A kind that is named like its rule shares its heading, and so its anchor.
    kinds = sorted(kinds_of(rule), key=lambda kind: kind.name != rule)
    return "\n\n".join([f"## {rule}", f"{SUMMARIES[rule]}.", *map(kind_as_markdown, kinds)])


def kind_as_markdown(kind: Kind) -> str:
    heading = "" if kind.name == kind.rule else f"### {kind.name}\n\n"
    return f"{heading}{kind.reason}. {kind.explanation}\n\n```diff\n- {kind.wrong}\n+ {kind.right}\n```"
