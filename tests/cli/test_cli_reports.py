import json
import os
import random
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

import pytest
from cli_samples import CLEAN, MISSPELT, RIGHT, WRONG, records, write

from gec_cli.frontends.outputs.reports.formats import DETECT_FORMATS
from gec_cli.frontends.outputs.reports.rule_summaries import SUMMARIES
from gec_cli.text.finding import RULES

SCHEMA = os.environ.get("GEC_SARIF_SCHEMA") and Path(os.environ["GEC_SARIF_SCHEMA"]).resolve()
HOSTILE_NAME = "::error::<script>\x1b[2J\n::error ##[error],%0A.txt"
HOSTILE_TEXT = (
    "::error::She ate an banana.\n\nShe ate an banana <script>alert(1)</script> \x1b[2J ##[error].\n"
)


def test_line_format_and_exit_status(gec):
    result = gec("detect", write("a.txt", CLEAN + WRONG))
    assert result.stdout.startswith("a.txt:2:9: article ")
    assert result.exit_code == 1
    assert gec("detect", "--exit-zero", "a.txt").exit_code == 0
    assert gec("detect", "--exit-zero", "missing.txt").exit_code == 2
    assert gec("detect", stdin=CLEAN).exit_code == 0


def test_json_has_the_documented_fields(gec):
    (record,) = records(gec("detect", "--format", "json", stdin=WRONG))
    fields = "path line column start end original replacement safe rule message confidence scores"
    assert list(record) == [*fields.split(), "kind", "alternatives", "held_back"]


def test_check_names_each_file_once_and_counts_only_what_would_change(gec):
    result = gec("correct", "--check", write("a.txt", WRONG * 2), write("b.txt", CLEAN))
    assert (result.exit_code, result.stdout, result.stderr) == (1, "", "gec: would correct a.txt\n")
    assert gec("correct", "--check", stdin="> " + WRONG).exit_code == 0
    assert gec("correct", "--check", "--unsafe-fixes", stdin="> " + WRONG).exit_code == 1


def test_tsv_has_a_row_for_each_token_and_a_blank_line_for_each_line(gec):
    output = gec("detect", "--tokenized", "--format", "tsv", stdin="She ate an banana .\n\nYes .\n").stdout
    rows = [" ".join(row.split("\t")[:2]) for row in output.splitlines()]
    assert rows == ["She c", "ate c", "an i", "banana c", ". c", "", "", "Yes c", ". c", ""]


def test_a_footnote_keeps_its_own_findings_and_probabilities(gec):
    outer, inner = "She ate the banana%s and went home.", "He ate an banana too."
    nested = write("a.tex", outer % f"\\footnote{{{inner}}}")
    apart = write("b.tex", f"{outer % ''}\n\n{inner}")
    for command in (("detect", "--format", "tsv"), ("correct", "--format", "m2")):
        assert gec(*command, nested).stdout == gec(*command, apart).stdout != ""


def test_pretty_points_at_the_error_within_the_width(gec, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    output = gec(
        "detect", "--format", "pretty", stdin=CLEAN.replace("\n", " ") * 9 + WRONG[:-1] + " " + CLEAN
    )
    _, excerpt, pointer, *_ = output.stdout.splitlines()
    assert excerpt[pointer.index("^") :].startswith("an banana")
    assert len(excerpt) <= 60


def test_diff_groups_removed_and_added_lines(gec):
    result = gec("correct", "--diff", write("a.txt", CLEAN + WRONG * 2))
    assert (
        result.stdout
        == f"--- a/a.txt\n+++ b/a.txt\n@@ -1,3 +1,3 @@\n {CLEAN}-{WRONG}-{WRONG}+{RIGHT}+{RIGHT}"
    )


@pytest.mark.parametrize("tool", [["patch", "-p1"], ["git", "apply"]], ids=" ".join)
def test_diffs_apply(gec, tool):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    subprocess.run(["git", "init", "-q"], check=True)
    rng = random.Random(0)
    names = ["a b.txt", "é.txt", 'q"\\.txt', "t\tab.txt", "./dot.txt", Path("whole.txt").resolve()]
    names += [f"docs/{number}.txt" for number in range(24)]
    for name in names:
        lines = rng.choices([WRONG, CLEAN, "\n", "A café.\n", "\f\n"], [1, 4, 1, 1, 1], k=rng.randrange(40))
        lines.insert(rng.randint(0, len(lines)), WRONG)
        text = "".join(lines)[: rng.choice([None, -1])].replace("\n", rng.choice(["\n", "\r\n", "\r"]))
        write(name, text.encode(rng.choice(["utf-8", "utf-8-sig", "cp1252"])))
    wanted = gec("correct", *names).stdout_bytes
    subprocess.run(tool, input=gec("correct", "--diff", *names).stdout_bytes, check=True)
    assert b"".join(Path(name).read_bytes() for name in names) == wanted


def test_a_diff_that_cannot_be_applied_says_so(gec):
    result = gec("correct", "--diff", write("a.txt", WRONG.encode("utf-16")))
    assert f"+{RIGHT}" in result.stdout
    assert "patch cannot apply" in result.stderr


def test_github_annotation(gec):
    output = gec("detect", "--format", "github", write("a,b:c%.txt")).stdout
    assert output.startswith(
        "::warning file=a%2Cb%3Ac%25.txt,line=1,col=9,endColumn=10,title=gec (article)::"
    )


def test_sarif_holds_places_fixes_and_failures(gec):
    (run,) = json.loads(gec("detect", "--format", "sarif", write("a b.txt"), "missing.txt").stdout)["runs"]
    (result,) = run["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.txt"},
        "region": {"startLine": 1, "startColumn": 9, "endLine": 1, "endColumn": 11},
    }
    assert result["fixes"][0]["artifactChanges"][0]["replacements"][0]["insertedContent"] == {"text": "a"}
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "article"
    assert not run["invocations"][0]["executionSuccessful"]


def test_sarif_has_help_and_fingerprints_that_survive_moves(gec):
    def run(text):
        (run,) = json.loads(gec("detect", "--format", "sarif", write("a.md", text)).stdout)["runs"]
        return run, [result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]]

    first, fingerprints = run(f"{WRONG}\n{WRONG}\n{MISSPELT}")
    assert len(set(fingerprints)) == 3
    assert run(f"# Title\n\n{CLEAN}{WRONG}{WRONG}{MISSPELT}")[1] == fingerprints
    assert all(
        rule["fullDescription"] and "wrong: " in rule["help"]["text"]
        for rule in first["tool"]["driver"]["rules"]
    )


@pytest.mark.skipif(not SCHEMA, reason="set GEC_SARIF_SCHEMA to the SARIF 2.1.0 JSON schema")
@pytest.mark.parametrize("text", ["", WRONG + "\n> " + MISSPELT])
def test_sarif_passes_its_schema(gec, text):
    import jsonschema

    report = gec("detect", "--format", "sarif", write(HOSTILE_NAME, text), "missing.txt").stdout
    jsonschema.validate(json.loads(report), json.loads(SCHEMA.read_bytes()))


def test_every_rule_has_a_summary():
    assert tuple(SUMMARIES) == RULES


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        assert all(value.startswith("#") for name, value in attributes if name in ("href", "src"))

    def handle_data(self, data):
        self.text += data


def test_html_marks_explains_and_counts(gec):
    text = WRONG + f"\n{CLEAN}" * 4 + "\n" + WRONG + MISSPELT
    source = gec(
        "detect", "--format", "html", write("a.txt", text), write("b.txt", CLEAN), "missing.txt"
    ).stdout
    assert "<td>article</td><td>2</td>" in source
    page = Page(source)
    assert page.tags.count("li") == 3
    for wanted in ("3 findings in 2 files", "4 paragraphs with no", "consonant", "Not checked: missing.txt"):
        assert wanted in page.text


@pytest.mark.parametrize("name", DETECT_FORMATS)
def test_hostile_text_and_names_stay_text(gec, name):
    undecodable = os.fsdecode(b"caf\xe9.txt")
    result = gec(
        "detect", "--format", name, write(HOSTILE_NAME, HOSTILE_TEXT), HOSTILE_NAME + "x", undecodable
    )
    assert result.stdout
    assert "\x1b" not in result.output
    assert not any(line.lstrip().startswith("::error") for line in result.output.splitlines())
    assert name == "json" or "##[" not in result.output
    if name == "html":
        page = Page(result.stdout)
        assert "script" not in page.tags
        assert "<script>alert(1)</script>" in page.text


def test_a_crash_is_not_mistaken_for_findings(gec, checker, monkeypatch):
    monkeypatch.setattr(checker, "check_sentences", lambda *_: 1 / 0)
    result = gec("detect", stdin=WRONG)
    assert result.exit_code == 2
    assert "ZeroDivisionError" in result.stderr
