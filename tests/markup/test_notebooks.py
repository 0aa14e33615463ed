import json
import random

import pytest
from prose import prose

from gec_cli.errors import GecError
from gec_cli.text.readers import read
from gec_cli.text.structure import same_structure


def notebook(*cells, **options):
    kinds = [
        {"source": source, "cell_type": kind, "metadata": {"source": "a apple"}} for kind, source in cells
    ]
    return json.dumps({"metadata": {"cells": []}, "cells": kinds, "nbformat": 4}, **options)


@pytest.mark.parametrize("options", [{}, {"indent": 1, "ensure_ascii": False}])
def test_only_markdown_cells_change(checker, options):
    def with_article(article):
        return notebook(
            ("code", ["# She ate a apple.\n"]),
            ("markdown", ['🎉 "Café"\n', "\n", f"She ate {article}\n", "*apple* and `a apple`."]),
            ("raw", "She ate a apple."),
            ("markdown", f"Look.\n\nShe ate {article} apple."),
            **options,
        )

    source = with_article("a")
    assert checker.correct(source, "notebook") == with_article("an")
    document = read(source, "notebook")
    fixes = [finding for finding in checker.check(source, "notebook") if finding.replacement == "an"]
    assert [document.cell_at(finding.start) for finding in fixes] == [(2, 3), (4, 3)]


def test_markup_ends_with_its_cell_but_a_comment_does_not():
    cells = ["```\na b", "One", "two.", [], "<!-- gec: off -->", "Three.", "<!-- gec: on -->", "Four."]
    assert prose(notebook(*(("markdown", cell) for cell in cells)), "notebook") == [
        "- One",
        "- two.",
        "Four.",
    ]


def test_a_change_to_code_is_a_change_of_structure():
    before, after = (notebook(("markdown", "One."), ("code", code)) for code in "ab")
    assert not same_structure(read(before, "notebook"), after, "notebook")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "no list of cells"),
        ('{"worksheets": []}', "format 4"),
        ("[" * 10**6, "nested"),
    ],
    ids=range(4),
)
def test_what_is_no_notebook_is_refused(source, cause):
    with pytest.raises(GecError, match=cause):
        read(source, "notebook")


def test_any_cell_reads_as_its_markdown_does():
    rng = random.Random(0)
    scraps = [*'*`"\\\n\n\té🎉/  ', "word", "Two words.", "[a](b)", "- ", "&amp;", "\r\n"]
    for _ in range(500):
        text = "".join(rng.choices(scraps, k=rng.randint(0, 20)))
        source = notebook(("markdown", text.splitlines(keepends=True)), ensure_ascii=rng.random() < 0.5)
        blocks = read(source, "notebook").blocks
        assert [block.text for block in blocks] == [block.text for block in read(text, "markdown").blocks]
        for piece in (piece for block in blocks for piece in block.pieces if piece.verbatim):
            assert source[piece.start : piece.end] == piece.text
