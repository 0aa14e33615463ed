"""The Python interface, with the shipped model."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gec_cli import Checker, GecError
from gec_cli.detector.folder import ModelFolder
from gec_cli.frontends.commands.main import main
from gec_cli.options import Options
from gec_cli.text.document import LINE_END
from gec_cli.text.finding import apply
from gec_cli.text.readers import read

HERE = Path(__file__).parent
ESSAY = (HERE.parent / "examples" / "essay.txt").read_text("utf-8")


def corrected(checker, text, **options):
    return apply(text, checker.check_documents([read(text, "text")], Options.of(**options))[0])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She doesnt know.  “It’s fine.”", "She doesn’t know.  “It’s fine.”"),
        ("He don't like fish.", "He doesn't like fish."),
        (
            "We put the plates on the table in the\nthe kitchen before our guests came.\n",
            "We put the plates on the table in the\nkitchen before our guests came.\n",
        ),
        (
            "She sat down at the kitchen table and ate a\r\napple and two pears.\r\n",
            "She sat down at the kitchen table and ate an\r\napple and two pears.\r\n",
        ),
        ("grade\ta\tapple\n", None),
        ("Shopping list\n\n- eggs\n- some fresh bread\n", None),
        ("> I saw a elephant there.\n", None),
        ("The colour of the center is grey, and we realize it.", None),
        ("Run kubectl and read teh_notes.txt before you call getUserNmae.", None),
        ("for i in range(10):\nfrom a import b\npip install python-libary\n", None),
        ("We thanked all of the partici-\npants at the end of the long day.\n", None),
        ("She moved to Freiburg im Breisgau and met Jony Ive there.", None),
        ("Opens the config file in an editor. Indicates that the cache is full.", None),
        ("You can log in in the morning.", None),
        ("Je suis allé a une fête avec mon amie.", None),
    ],
)
def test_correct(checker, text, expected):
    assert checker.correct(text) == (expected or text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Do you know where is the station?", "Do you know where the station is?"),
        ("Could you tell me how much does it cost?", "Could you tell me how much it costs?"),
        ("You can leave your luggages here.", "You can leave your luggage here."),
        ("Me and him went to the park.", "He and I went to the park."),
        ("Me and my friend went shopping.", "My friend and I went shopping."),
        ("The childs shoes were on the wrong feet.", "The child's shoes were on the wrong feet."),
        ("The train is expensiver than the coach.", "The train is more expensive than the coach."),
        ("It is less expensiver than that.", "It is less expensive than that."),
        ("Do you know what does this word mean?", "Do you know what this word means?"),
        ("I wonder whose been eating my biscuits.", "I wonder who's been eating my biscuits."),
    ],
)
def test_a_whole_fix_is_applied_or_offered(checker, text, expected):
    assert checker.correct(text, unsafe_fixes=True) == expected


def test_the_examples_in_the_readme_are_true():
    readme = (HERE.parent / "README.md").read_text("utf-8")
    examples = re.findall(r'^\$ echo "(.*)" \| gec (.*)\n((?:[^`\n].*\n)+)', readme, re.MULTILINE)
    assert len(examples) == 2
    for text, command, output in examples:
        assert CliRunner().invoke(main, command.split(), input=text + "\n").stdout == output


def test_a_quotation_is_reported_but_not_changed(checker):
    (finding,) = checker.check("> I saw a elephant there.\n")
    assert (finding.line, finding.column, finding.original, finding.replacement, finding.safe) == (
        1,
        9,
        "a",
        "an",
        False,
    )


def test_tokenized_text_stays_tokenized(checker):
    text = "She doesnt like teh dog .\n\nHe do n't like it .\n"
    assert checker.correct(text, "tokenized") == "She does n't like the dog .\n\nHe does n't like it .\n"


def test_a_tokenized_contraction_is_reported_as_one_word(checker):
    (finding,) = checker.check("He do n't like it .", "tokenized")
    assert (finding.original, finding.replacement) == ("do n't", "does n't")


def test_tokens_beside_a_fix_stay_as_they_were(checker):
    assert (
        checker.correct("It is `` a apple '' .\nShe do n’t know .", "tokenized")
        == "It is `` an apple '' .\nShe does n’t know ."
    )


def test_the_end_of_a_very_long_sentence_is_checked(checker):
    text = "We bought " + "red apples, green pears, ripe plums, " * 60 + "and two loaf of bread."
    assert checker.correct(text) == text.replace("loaf", "loaves")


def test_options(checker):
    text = "I recieve a apple of that color."
    assert corrected(checker, text, select=["article"]) == "I recieve an apple of that color."
    assert corrected(checker, text, ignore=["article,tense"]) == "I receive a apple of that color."
    assert corrected(checker, text, words=["Recieve"]) == "I recieve an apple of that color."
    assert (
        corrected(checker, text, dialect="british", ignore=["tense"]) == "I receive an apple of that colour."
    )
    assert corrected(checker, text, threshold=1) == text


@pytest.mark.parametrize(
    "options", [{"select": ["articel"]}, {"threshold": 2}, {"dialect": "welsh"}, {"model": "nowhere"}]
)
def test_bad_options_are_named(options):
    (value,) = options.values()
    with pytest.raises(GecError, match=str(value).strip("[]")):
        Checker(**options)


@pytest.mark.parametrize(
    ("engine", "speakers"),
    [
        ("hybrid", {"detector", "heads", "classifier"}),
        ("neural", {"detector", "heads"}),
        ("classic", {"classifier"}),
    ],
)
def test_each_engine_shows_who_proposed(model, engine, speakers):
    (finding,) = Checker(model, engine=engine).check("She is very interested on music.")
    assert (finding.original, finding.replacement, finding.safe) == ("on", "in", True)
    assert set(finding.scores) - {"reread"} == speakers


def test_correcting_twice_changes_nothing_more(checker):
    once = checker.correct(ESSAY)
    assert once != ESSAY
    assert checker.correct(once) == once


def test_a_sentence_gets_the_same_answer_in_any_company(checker):
    lines = [
        f"{who} {verb} to a office {when}."
        for who in ("He", "We")
        for verb in ("go", "goes", "gone")
        for when in ("now", "every day")
    ]
    documents = [read(line, "lines") for line in lines]
    alone = [checker.check_documents([document])[0] for document in documents]
    order = Random(0).sample(range(len(lines)), len(lines))
    assert checker.check_documents([documents[index] for index in order]) == [alone[index] for index in order]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(checker.check, lines)) == alone
    together = checker.error_probabilities(read("\n".join(lines), "lines"))
    assert [p for _, _, p in together] == [p for d in documents for _, _, p in checker.error_probabilities(d)]


WORDS = (
    "She he go goes to teh the the a apple dont not two dog Ann 42 , . ? \" ' ( ) - “ ’ 🎉 é a.txt".split()
)
MESSY_TEXT = st.lists(
    st.tuples(
        st.sampled_from(WORDS), st.sampled_from([" "] * 6 + ["", "  ", "\n", "\r\n", "\t", "\n\n", "\u00a0"])
    ),
    max_size=14,
).map(lambda parts: "".join(map("".join, parts)))


@settings(max_examples=150)
@given(MESSY_TEXT, st.sampled_from(["text", "lines", "tokenized"]))
def test_findings_say_exactly_what_correct_does(checker, text, syntax):
    findings = checker.check(text, syntax)
    assert all(
        first.end <= second.start and first.start < second.start for first, second in pairwise(findings)
    )
    patched = text
    for finding in reversed(findings):
        assert text[finding.start : finding.end] == finding.original != finding.replacement
        if finding.safe:
            patched = patched[: finding.start] + finding.replacement + patched[finding.end :]
    assert checker.correct(text, syntax) == patched
    assert LINE_END.findall(patched) == LINE_END.findall(text)
    assert all(patched.count(kept) == text.count(kept) for kept in ("\t", "🎉", "42", "a.txt"))


CLITICS = st.lists(st.sampled_from([*WORDS, *"n't 's 'll do Me and an ￼ \u00ad \u0301".split()]), max_size=8)


@settings(max_examples=100)
@given(st.text(max_size=30) | CLITICS.map(" ".join), st.sampled_from(["text", "tokenized", "markdown"]))
@example("I do n't like it.", "text")
def test_no_text_makes_the_checker_raise(checker, text, syntax):
    # With a threshold of 0, every proposal is classified, judged and written.
    (findings,) = checker.check_documents([read(text, syntax)], Options.of(threshold=0))
    assert all(text[found.start : found.end] == found.original and found.kind for found in findings)


def test_findings_on_clean_prose_match_the_snapshot(checker):
    """After a change of model, review the difference and run with GEC_UPDATE_SNAPSHOT=1."""
    findings = checker.check((HERE / "data" / "clean-prose.txt").read_text("utf-8"))
    rows = "".join(
        f"{f.line}:{f.column} {'fix' if f.safe else 'hint'} {f.rule}: {f.message}\n" for f in findings
    )
    snapshot = HERE / "data" / "clean-prose.findings"
    if os.environ.get("GEC_UPDATE_SNAPSHOT"):
        snapshot.write_text(rows, "utf-8")
    assert rows == snapshot.read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("weights-2.bin", b"cut short", "weights-2.bin does not match its checksum"),
        ("vocabulary.txt", None, "cannot read vocabulary.txt"),
        ("manifest.json", None, "cannot read manifest.json"),
        ("manifest.json", b"{", "not a valid manifest"),
        ("manifest.json", b"[]", "not a valid manifest"),
        ("manifest.json", json.dumps({"format": 99}).encode(), "needs a newer gec"),
    ],
)
def test_a_damaged_model_is_named(model, tmp_path, name, content, cause):
    copy = shutil.copytree(ModelFolder(model).path, tmp_path / "model", copy_function=os.symlink)
    (copy / name).unlink()
    if content:
        (copy / name).write_bytes(content)
    with pytest.raises(GecError, match=cause):
        Checker(copy)


def test_a_subject_is_not_reordered_across_its_markup(checker):
    text = "Me and **Ana** were late."
    assert checker.check(text, "markdown")
    assert checker.correct(text, "markdown") == text
