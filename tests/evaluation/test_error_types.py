import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from gec_cli.corpora.m2 import M2Edit, M2Sentence
from gec_cli.errors import GecError
from gec_cli.evaluation import error_types
from gec_cli.evaluation.error_types import SPACY_MODEL, errant_counts
from gec_cli.evaluation.files import Options, evaluate_errant
from gec_cli.evaluation.report import format_text

needs_errant = pytest.mark.skipif(
    not (find_spec("errant") and find_spec(SPACY_MODEL)), reason="needs the eval extra and its spaCy model"
)

SOURCE = "She have a cat and lives in big house .".split()
AGREEMENT = M2Edit(1, 2, "R:VERB:SVA", ("has",))
ARTICLE = M2Edit(7, 7, "M:DET", ("a",))


def totals(hypothesis, *annotators, **options):
    counts = errant_counts([M2Sentence(SOURCE, dict(enumerate(annotators)))], [hypothesis.split()], **options)
    return dict(zip(counts.types, counts.by_type.sum(axis=0).tolist(), strict=True))


@needs_errant
@pytest.mark.parametrize(
    ("grouping", "names"),
    [("full", "R:VERB:SVA R:PREP M:DET"), ("category", "VERB:SVA PREP DET")],
)
def test_counts_by_type(grouping, names):
    gold = [AGREEMENT, M2Edit(3, 4, "UNK", ("cat",)), ARTICLE]
    found = totals("She has a cat and lives at big house .", gold, grouping=grouping)
    assert found == dict(zip(names.split(), [[1, 0, 0], [0, 1, 0], [0, 0, 1]], strict=True))


@needs_errant
def test_annotators():
    hypothesis = "She has a cat and lives in big house ."
    assert totals(hypothesis, [ARTICLE], [AGREEMENT], grouping="operation") == {"R": [1, 0, 0]}
    assert totals(hypothesis, [ARTICLE], [AGREEMENT], annotator=0)["M:DET"] == [0, 0, 1]


@needs_errant
def test_gold_with_other_types_is_annotated_again():
    gold = [M2Edit(2, 4, "Um", ("",)), M2Edit(7, 9, "ArtOrDet", ("a big house",))]
    assert totals("She have a cat and lives in a big house .", gold) == {"M:DET": [1, 0, 0]}


@needs_errant
@pytest.mark.parametrize(
    ("annotation", "rows"), [("", []), ("A 1 2|||R:VERB:SVA|||has|||REQUIRED|||-NONE-|||0\n", ["R:VERB:SVA"])]
)
def test_the_report_has_a_row_for_each_type(tmp_path, annotation, rows):
    (tmp_path / "gold.m2").write_text("S She have it .\n" + annotation)
    (tmp_path / "out.txt").write_text("She have it .\n")
    report = format_text(evaluate_errant(tmp_path / "out.txt", tmp_path / "gold.m2", Options()))
    assert [line.split()[0] for line in report.splitlines()[1:]] == [*rows, "errant", "settings:"]
    assert "gold_edits=given errant=" in report


def load_without_a_model(language):
    raise OSError("[E050] Can't find model")


@pytest.mark.parametrize(
    ("module", "advice"),
    [(None, r"gec-cli\[eval\]"), (SimpleNamespace(load=load_without_a_model), SPACY_MODEL)],
)
def test_a_missing_part_says_what_to_install(monkeypatch, module, advice):
    monkeypatch.setitem(sys.modules, "errant", module)
    error_types._load_errant.cache_clear()
    with pytest.raises(GecError, match=advice):
        totals("She has a cat .", [])
