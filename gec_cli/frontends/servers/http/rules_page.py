"""The page that matches link to: every kind of error, with its reason and an example."""

from html import escape
from itertools import groupby

from gec_cli.correction.kinds import KINDS, Kind

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>gec: kinds of error</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="theme.css">
<link rel="stylesheet" href="rules.css">
<h1>Kinds of error</h1>
"""


def rules_page() -> str:
    return _HEAD + "".join(
        f'<h2 id="{rule}">{title_of(rule)}</h2>\n{"".join(map(_section, kinds))}'
        for rule, kinds in groupby(KINDS.values(), lambda kind: kind.rule)
    )


def title_of(name: str) -> str:
    return name.replace("-", " ").capitalize()


def _section(kind: Kind) -> str:
    return (
        f'<section id="{kind.name}"><h3>{escape(kind.reason)}</h3><p>{escape(kind.explanation)}</p>'
        f'<dl><dt class="wrong">Wrong</dt><dd>{escape(kind.wrong)}</dd>'
        f'<dt class="right">Right</dt><dd>{escape(kind.right)}</dd></dl></section>\n'
    )
