"""The same paragraphs in each format that gec reads."""

import json
import re
import textwrap
from pathlib import Path

import docx

_MARKS = re.compile(r"""[\\{}$%&#_^~*`<>\[\]|@/+"]""")
_MARKDOWN = "{} See [the *notes*](notes.md) on `make`.\n\n"
# Markup adds the same short sentence to every paragraph, for its reader to work on.
_PARAGRAPHS = {
    ".txt": "{}\n\n",
    ".md": _MARKDOWN,
    ".mdx": _MARKDOWN + "<Note level={{1}} />\n\n",
    ".qmd": _MARKDOWN + "```{{r}}\nplot(x)\n```\n\n",
    ".tex": "{} See the \\emph{{notes}} on $x$~\\cite{{a}}.\n\n",
    ".rst": "{} See the *notes* on ``make``.\n\n",
    ".html": "<p>{} See the <i>notes</i> on <code>make</code>.</p>\n",
    ".adoc": "{} See link:notes.html[the _notes_] on `make`.\n\n",
    ".typ": "{} See the _notes_ on $x$ and `make`.\n\n",
    ".jsonl": '{{"id": 1, "text": "{}"}}\n',
    ".csv": '1,"{}"\n',
}
_COMMENTS = {".py": ("# ", "total = add(1, 2)"), ".c": ("// ", "int total = add(1, 2);")}
SUFFIXES = (*_PARAGRAPHS, *_COMMENTS, ".ipynb", ".docx")


def write(path: Path, paragraphs: list[str]) -> list[str]:
    """In the format of its suffix. Gives the options that `gec` needs to read it."""
    paragraphs = [_MARKS.sub("", paragraph) for paragraph in paragraphs]
    if path.suffix == ".docx":
        document = docx.Document()
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
        document.save(str(path))
    else:
        path.write_text(_text(path.suffix, paragraphs), "utf-8")
    return ["--field", "text"] if path.suffix in (".jsonl", ".csv") else []


def _text(suffix: str, paragraphs: list[str]) -> str:
    if suffix == ".ipynb":
        cells = [
            {"cell_type": "markdown", "metadata": {}, "source": [_MARKDOWN.format(paragraph)]}
            for paragraph in paragraphs
        ]
        return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1)
    if suffix in _COMMENTS:
        marker, code = _COMMENTS[suffix]
        wrapped = (textwrap.fill(paragraph, 80, break_on_hyphens=False) for paragraph in paragraphs)
        return "".join(f"{textwrap.indent(lines, marker)}\n{code}\n\n" for lines in wrapped)
    header = "id,text\n" if suffix == ".csv" else ""
    return header + "".join(map(_PARAGRAPHS[suffix].format, paragraphs))
