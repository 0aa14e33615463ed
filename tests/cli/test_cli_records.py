"""`--field`, held against Python's own JSON and CSV parsers."""

import csv
import io
import json
import random
from pathlib import Path

import pytest
from cli_samples import RIGHT, SWAPS, WRONG, Trickle, records, write

from gec_cli.text.records import rows

PLAIN = [*SWAPS, "we", "saw", "the", "river", "end.", "Then"]
AWKWARD = [
    '"',
    '"so"',
    ",",
    ";",
    "\\",
    "/",
    "\n",
    "\r\n",
    "\n\n",
    "é",
    "🙂",
    "’",
    "\u2028",
    "\x1b",
    "{",
    "  ",
]


def phrase(rng, awkward=AWKWARD):
    words = PLAIN + awkward * rng.choice([0, 1])
    return " ".join(rng.choices(words, k=rng.randrange(9)))


def fixed_alike(gec, rng, text, *arguments):
    """The corrected text: the same from a file, in place, and however a pipe's reads are cut."""
    codec = rng.choice(["utf-8", "utf-8-sig", "utf-16"])
    path = write("a.data", text.encode(codec))
    printed = gec("correct", *arguments, path)
    trickle = Trickle(text.encode(codec), lambda: rng.choice([1, 3, 20, 200]))
    assert gec("correct", *arguments, stdin=trickle).stdout_bytes == printed.stdout_bytes
    gec("correct", "--in-place", *arguments, path)
    assert path.read_bytes() == printed.stdout_bytes == printed.stdout_bytes.decode(codec).encode(codec)
    assert (printed.exit_code, printed.stderr) == (0, "")
    return printed.stdout_bytes.decode(codec)


def located(gec, text, *arguments):
    """The findings, each of which must be where it says."""
    findings = records(gec("detect", "--format", "json", *arguments, stdin=text.encode()))
    for finding in findings:
        lines = io.StringIO(text[: finding["start"]] + "^", newline="").readlines()
        assert (finding["line"], finding["column"]) == (len(lines), len(lines[-1]))
        assert text[finding["start"] : finding["end"]] == finding["original"]
    return findings


def rebuilt(text, findings):
    for finding in reversed(findings):
        if finding["safe"]:
            text = text[: finding["start"]] + finding["replacement"] + text[finding["end"] :]
    return text


@pytest.mark.parametrize("seed", range(20))
def test_json_lines_get_the_fixes_of_plain_text_and_nothing_else(swapping_gec, swapper, seed):
    rng = random.Random(seed)
    objects, lines = [], []
    for _ in range(25):
        members = [("text", phrase(rng)), (phrase(rng), phrase(rng)), ("inner", [{"text": "teh"}, 1e3, None])]
        objects.append(dict(rng.sample(members, 3)))
        separators = rng.choice([(",", ":"), (", ", ": "), (" ,\t", " : ")])
        line = json.dumps(objects[-1], ensure_ascii=rng.random() < 0.5, separators=separators)
        lines.append(rng.choice(["", " "]) + line.replace("/", rng.choice(["/", "\\/", "\\u002F"])))
    text = "".join(line + rng.choice(["\n", "\r\n", " \n\n"]) for line in lines).removesuffix("\n")
    arguments = ("--field", "text", "--syntax", "jsonl")
    output = fixed_alike(swapping_gec, rng, text, *arguments)
    wanted = [{**each, "text": swapper.correct(each["text"])} for each in objects]
    assert [json.loads(line) for line in output.split("\n") if line.strip()] == wanted != objects
    assert rebuilt(text, located(swapping_gec, text, *arguments)) == output


@pytest.mark.parametrize("seed", range(30))
def test_tables_get_the_fixes_of_plain_text_and_nothing_else(swapping_gec, swapper, seed):
    rng = random.Random(seed)
    delimiter = ",;\t"[seed % 3]
    quoting = csv.QUOTE_ALL if delimiter == "\t" else rng.choice([csv.QUOTE_ALL, *[csv.QUOTE_MINIMAL] * 3])
    header = rng.sample(["id", "text", "note, if any"], 3)
    column = header.index("text")
    table = [[phrase(rng) for _ in header] for _ in range(25)]

    def written(row):
        csv.writer(line := io.StringIO(), delimiter=delimiter, quoting=quoting).writerow(row)
        return line.getvalue()[:-2] + ["\r\n", "\n"][seed % 2]

    text = "".join(map(written, [header, *table]))
    arguments = ("--field", "text", "--syntax", "tsv" if delimiter == "\t" else "csv")
    output = fixed_alike(swapping_gec, rng, text, *arguments)
    wanted = [[*row[:column], swapper.correct(row[column]), *row[column + 1 :]] for row in table]
    parsed = csv.reader(io.StringIO(output, newline=""), delimiter=delimiter, strict=True)
    assert list(parsed)[1:] == wanted != table
    assert output == "".join(map(written, [header, *wanted]))
    assert len(located(swapping_gec, text, *arguments)) == sum(len(swapper.check(r[column])) for r in table)


def test_the_model_corrects_one_field(gec):
    line = json.dumps({"title": WRONG, "text": WRONG * 2}) + "\n"
    result = gec("correct", "--field", "text", write("a.jsonl", line))
    assert json.loads(result.stdout) == {"title": WRONG, "text": RIGHT * 2}


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.csv", 'n,text\n1,however a 5" nail however\n', 'n,text\n1,"however, a 5"" nail however,"\n'),
        ("a.csv", "TEXT\nteh end", "TEXT\nthe end"),
        ("a.csv", "Text,text\nteh,teh", "Text,text\nteh,the"),
        (
            "a.csv",
            "sep=;\nteh title;\n\nn; text\n;\n1;teh, end;\n",
            "sep=;\nteh title;\n\nn; text\n;\n1;the, end;\n",
        ),
        ("a.tsv", 'text\tn\n"So," teh man said.\tteh\n', 'text\tn\n"So," the man said.\tteh\n'),
        (
            "a.tsv",
            'n\ttext\n1\t"So teh end.\nteh\tOr teh start."\n',
            'n\ttext\n1\t"So the end.\nteh\tOr the start."\n',
        ),
        ("a.tsv", "text\nhello however\n", "text\nhello however,\n"),
        ("a.jsonl", '{"text": "a cafe"}\n{"text": "é cafe"}', '{"text": "a caf\\u00e9"}\n{"text": "é café"}'),
        ("a.jsonl", '{"te\\u0078t":"it\\u2019s \\ud800 teh"}', '{"te\\u0078t":"its \\ud800 the"}'),
        ("a.ndjson", '{"text": null}\n\ufeff{"text": "teh"}\n', '{"text": null}\n\ufeff{"text": "the"}\n'),
        ("a.csv", "", ""),
        ("a.csv", "Report;Q1;2024\nid;text;by\n1;teh;teh\n", "Report;Q1;2024\nid;text;by\n1;the;teh\n"),
        ("a.csv", "Report;Q1;final\nid;text\nteh;teh\n", "Report;Q1;final\nid;text\nteh;the\n"),
        ("a.csv", 'n, text\n1, "teh end however"\n', 'n, text\n1, "the end however"\n'),
    ],
)
def test_particular_forms(swapping_gec, name, before, after):
    result = swapping_gec("correct", "--field", "text", write(name, before))
    assert (result.exit_code, result.stdout, result.stderr) == (0, after, "")


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.jsonl", '{"text": "teh', "not valid JSON (Unterminated string starting at column 10)"),
        ("a.jsonl", '["teh"]', "not a JSON object"),
        ("a.jsonl", '{"body": "teh"}', "no field 'text'"),
        ("a.jsonl", '{"text": "teh", "text": "teh"}', "more than one field 'text'"),
        ("a.jsonl", '{"text": ["teh"]}', "the field 'text' is not a string"),
        pytest.param("a.jsonl", "[" * 100_000, "nested too deeply", id="deep"),
        ("a.csv", "1,teh, teh", "3 fields, but the header has 2"),
        ("a.csv", "teh", "1 field, but the header has 2"),
        ("a.csv", '1,"teh', "a quoted field is not closed, or holds a quote that is not doubled"),
        ("a.csv", '1,"teh" teh', "a quoted field is not closed, or holds a quote that is not doubled"),
    ],
)
def test_a_bad_record_is_named_and_passes_unchanged(swapping_gec, name, bad, cause):
    header, good = ("n,text", "1,teh end") if name == "a.csv" else ("", '{"text": "teh end"}')
    text = f"{header}\n{good}\n{bad}\n{good}\n"
    result = swapping_gec("correct", "--field", "text", write(name, text))
    assert (result.exit_code, result.stderr) == (2, f"gec: {name}:3: not checked: {cause}\n")
    swapping_gec("correct", "--in-place", "--field", "text", name)
    assert result.stdout == Path(name).read_text() == text.replace("teh end", "the end")


@pytest.mark.parametrize(
    "bad",
    [
        '1,"fine","one\nor, teh other,too\nend","a "b" c"',
        '1,"He said "hi" and\nthen, teh end\nor, teh start",x',
        '1,"a 5\\" nail\nand, teh end",x',
        '1,"a "b" c","one\nor, teh other"',
        '1,"a 5" nail",x',
        '1,"open,x',
    ],
)
def test_a_bad_record_takes_all_its_own_lines_and_no_others(swapping_gec, bad):
    template = f'n,text,note\n{bad}\n2,WORD end,x\n3,"WORD end",x\n{bad}\n4,WORD end,x\n'
    data = template.replace("WORD", "teh").encode()
    for stdin in (data, Trickle(data, lambda: 3)):
        result = swapping_gec("correct", "--field", "text", "--syntax", "csv", stdin=stdin)
        assert (result.stdout, result.stderr.count("not checked")) == (template.replace("WORD", "the"), 2)


def test_records_are_read_as_plain_text_only_when_asked(swapping_gec):
    path = write("a.csv", "text\nteh end\n")
    refused = swapping_gec("correct", path)
    assert refused.stdout == "" and "--field NAME" in refused.stderr
    assert swapping_gec("correct", "--syntax", "text", path).stderr == ""


def test_a_quote_that_never_closes_does_not_hold_a_stream_back(swapping_gec, monkeypatch):
    monkeypatch.setattr(rows, "LONGEST_QUOTED", 50)
    text = 'n,text\n1,"open\n' + "2,teh end\n" * 20 + '3,closed"\n'
    arguments = ("correct", "--field", "text", "--syntax", "csv")
    result = swapping_gec(*arguments, stdin=Trickle(text.encode(), lambda: 7))
    assert result.stdout == text.replace("teh", "the") == swapping_gec(*arguments, stdin=text).stdout
    assert result.stderr.startswith("gec: -:2: not checked")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--field", "body", "a.csv"], "no header names a column 'body'; the first row is 'n,text,n'"),
        (["--field", "n", "a.csv"], "more than one column is named 'n'"),
        (["--field", "text"], "-: for --field, name its --syntax"),
        (["--field", "text", "--lines", "a.csv"], "--field reads JSON Lines, CSV or TSV, not lines"),
        (["--syntax", "csv", "a.csv"], "--syntax csv needs --field NAME"),
    ],
)
def test_refusals(swapping_gec, arguments, message):
    write("a.csv", "n,text,n\n1,body,2\n")
    result = swapping_gec("correct", *arguments, stdin="")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert message in result.stderr


def test_a_folder_is_walked_for_records_only_with_field(swapping_gec):
    write("a.csv", "text\nteh end\n")
    write("b.txt", "We saw teh end.\n")
    assert swapping_gec("detect", "--field", "text", ".").stdout == "a.csv:2:1: other Swapped.\n"
    assert swapping_gec("detect", ".").stdout == "b.txt:1:8: other Swapped.\n"


def test_the_other_modes_read_fields_too(swapping_gec):
    field = ("--field", "text", write("a.csv", 'n,text\n1,we however go\n2,"a ""b"" teh end"\n'))
    assert '+1,"we however, go"\n' in swapping_gec("correct", "--diff", *field).stdout
    assert '"\\"we however, go\\""' in swapping_gec("detect", "--format", "sarif", *field).stdout
    assert "A 4 5|||other|||the|||" in swapping_gec("correct", "--format", "m2", *field).stdout
    assert swapping_gec("detect", "--format", "html", *field).stdout.count("</mark><sup>") == 2
    swapping_gec("detect", "--baseline", "known.json", "--update-baseline", *field)
    assert 'other: a \\"b\\" [teh] end' in Path("known.json").read_text()
    swapping_gec("correct", "--interactive", *field, stdin='e\nnow, too,\ne\nmy "own"\n')
    assert Path("a.csv").read_text() == 'n,text\n1,"we now, too, go"\n2,"a ""b"" my ""own"" end"\n'
