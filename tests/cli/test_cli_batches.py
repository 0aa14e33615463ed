"""Long runs: batches, repeated sentences, and memory."""

import gzip
import json
import threading
import tracemalloc
from codecs import BOM_UTF8
from pathlib import Path

import pytest
from cli_samples import PATIENCE, write

from gec_cli.frontends.batch import batches, repeats
from gec_cli.frontends.inputs import parts
from gec_cli.frontends.system import compression


@pytest.fixture(autouse=True)
def in_miniature(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1000)
    monkeypatch.setattr(compression, "READ_BYTES", 1000)
    monkeypatch.setattr(parts, "_LARGEST_UNSTREAMED", 1000)


def lines(numbers):
    return "".join(f"We saw teh bird number {number} again.\n" for number in numbers)


def test_a_repeated_sentence_is_checked_once_however_far_apart(swapping_gec, swapper):
    text = lines(range(300))
    result = swapping_gec("correct", write("a.txt", text * 2), write("b.txt", text))
    assert result.stdout == text.replace("teh", "the") * 3
    assert sorted(swapper.asked) == sorted(text.splitlines())


def test_a_forgotten_sentence_is_checked_again(swapping_gec, swapper, monkeypatch):
    monkeypatch.setattr(repeats, "REMEMBERED_SENTENCES", 5)
    text = lines(range(300)) * 2
    assert swapping_gec("correct", write("a.txt", text)).stdout == text.replace("teh", "the")
    assert len(swapper.asked) == 600


def test_a_sentence_is_not_remembered_across_settings(gec):
    write("quiet/gec.toml", 'ignore = ["article"]\n')
    result = gec("detect", write("a.txt"), write("quiet/b.txt"), write("c.txt"))
    assert [line.split(":")[0] for line in result.stdout.splitlines() if "article" in line] == [
        "a.txt",
        "c.txt",
    ]


def test_small_files_share_batches_and_a_slow_batch_keeps_its_place(swapping_gec, swapper, monkeypatch):
    check, sizes, overtaken = swapper.check_sentences, [], threading.Event()

    def first_is_last(sentences, options, _watch):
        sizes.append(len(sentences))
        if "number 0 " in sentences[0].text:
            assert overtaken.wait(PATIENCE)
        elif len(sizes) > 2:
            overtaken.set()
        return check(sentences, options)

    monkeypatch.setattr(swapper, "check_sentences", first_is_last)
    result = swapping_gec("correct", *(write(f"{number}.txt", lines([number])) for number in range(100)))
    assert result.stdout == lines(range(100)).replace("teh", "the")
    assert len(sizes) == 4


@pytest.mark.parametrize("codec", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_an_early_fix_is_written_in_an_encoding_that_shows_late(swapping_gec, codec):
    text = f"A cafe.\n{lines(range(100))}An éclair.\n"
    path, wanted = write("a.txt", text.encode(codec)), text.replace("cafe", "café").replace("teh", "the")
    assert swapping_gec("correct", path).stdout_bytes == wanted.encode(codec)
    added = "+A café.".encode("cp1252" if codec == "cp1252" else "utf-8")
    assert added in swapping_gec("correct", "--diff", path).stdout_bytes.replace(BOM_UTF8, b"")
    swapping_gec("correct", "--in-place", path)
    assert path.read_bytes() == wanted.encode(codec)


def test_a_pipe_with_a_late_encoding_cannot_leave_a_file_mixed(swapping_gec):
    data = f"A cafe.\n{lines(range(100))}An éclair.\n".encode("cp1252")
    result = swapping_gec("correct", "-o", "a.txt", stdin=data)
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert "Windows-1252" in result.stderr


def test_a_large_read_only_file_is_refused_only_if_it_has_a_fix(swapping_gec):
    clean = lines(range(100)).replace("teh", "the")
    write("clean.txt", clean).chmod(0o444)
    write("wrong.txt", clean + lines(range(100))).chmod(0o444)
    result = swapping_gec("correct", "--in-place", "clean.txt", "wrong.txt", write("last.txt", lines([1])))
    assert result.stderr == "gec: wrong.txt: not written: it is read-only\ngec: wrote last.txt with 1 fix\n"


def test_an_input_that_cannot_be_written_is_not_checked_to_its_end(swapping_gec, swapper):
    result = swapping_gec("correct", write("a.txt", lines(range(1000))), "-o", "no/folder.txt")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert len(swapper.asked) < 500


def as_records(text):
    return "".join(json.dumps({"text": line}) + "\n" for line in text.splitlines()).encode()


@pytest.mark.parametrize(
    ("name", "stored", "options"),
    [
        ("a.txt", str.encode, []),
        ("a.txt.gz", lambda text: gzip.compress(text.encode()), ["--lines"]),
        ("a.jsonl", as_records, ["--field", "text"]),
    ],
)
def test_memory_does_not_grow_with_the_input(swapping_gec, swapper, monkeypatch, name, stored, options):
    monkeypatch.setattr(repeats, "REMEMBERED_SENTENCES", 50)
    check = swapper.check_sentences
    monkeypatch.setattr(swapper, "check_sentences", lambda *given: swapper.asked.clear() or check(*given))

    def peak(count):
        write(name, stored(lines(range(count))))
        tracemalloc.start()
        result = swapping_gec("correct", "--in-place", *options, name)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert f"{count:,} fixes" in result.stderr
        return most

    peak(50)
    assert peak(1500) < peak(300) + 200_000
