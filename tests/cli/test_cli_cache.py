"""The cache: the same findings with less work, no text on disk, and no harm from damage."""

import os
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from cli_samples import CLEAN, MISSPELT, WRONG, write

from gec_cli.frontends.batch import cache
from gec_cli.frontends.batch.repeats import is_only_data
from gec_cli.frontends.batch.workers import loading
from gec_cli.frontends.commands import checking

TEXT = "".join(f"It is teh end of part {number}.\n\n" for number in range(300)) + CLEAN


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.delenv("GEC_NO_CACHE")
    monkeypatch.setenv("GEC_CACHE_DIR", str(tmp_path / ".cache"))
    return tmp_path / ".cache"


def test_a_second_run_gives_the_same_without_a_model(gec, monkeypatch, folder):
    command = ["detect", "--format", "json", write("a.md", WRONG + CLEAN + MISSPELT)]
    first = gec(*command)
    monkeypatch.setattr(checking, "load_checker", lambda *_: pytest.fail("the model was loaded"))
    assert gec(*command).stdout == first.stdout != ""
    stored = b"".join(file.read_bytes() for file in folder.iterdir())
    assert not any(word in stored for word in (b"banana", b"recieve", b"receive", b"shining", b"a.md"))


def test_only_new_sentences_are_checked(swapping_gec, swapper):
    swapping_gec("detect", write("a.txt", TEXT))
    swapper.asked.clear()
    assert swapping_gec("correct", write("b.md", TEXT + "So teh rest.")).stdout.count("the") == 301
    assert swapper.asked == ["So teh rest."]


@pytest.mark.parametrize(
    "other",
    ["--no-cache", "--threshold 0.9", "--ignore tense", "--model fast", "--engine neural", "words", "gec"],
)
def test_answers_are_not_shared_with_another_checker(swapping_gec, swapper, monkeypatch, other):
    swapping_gec("detect", write("a.txt"))
    if other == "words":
        write("gec.toml", 'words = ["Nu"]')
    elif other == "gec":
        monkeypatch.setattr(loading, "_installation", lambda: {"version of gec": "another"})
    swapping_gec("detect", "a.txt", *(other.split() if other.startswith("--") else ()))
    assert len(swapper.asked) == 2


def test_standard_input_leaves_no_trace(swapping_gec, folder):
    assert swapping_gec("detect", stdin=TEXT).exit_code == 1
    assert not folder.exists()


@pytest.mark.parametrize("seed", range(12))
def test_damage_changes_no_finding(swapping_gec, folder, seed):
    expected = swapping_gec("detect", write("a.txt", TEXT)).stdout
    (file,) = folder.iterdir()
    data, rng = bytearray(file.read_bytes()), random.Random(seed)
    for _ in range(20):
        data[rng.randrange([len(data), 100, 4200][seed % 3])] = rng.randrange(256)
    file.write_bytes(data[: len(data) // 2] if seed == 0 else data)
    for _ in range(2):
        result = swapping_gec("detect", "a.txt")
        assert (result.stdout, result.stderr) == (expected, "")


def test_a_folder_that_cannot_be_made_is_no_error(swapping_gec, folder):
    write(folder)
    assert swapping_gec("detect", write("a.txt", TEXT)).exit_code == 1


def test_runs_at_once_share_a_bounded_cache(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 200_000)

    def run(number):
        with closing(cache.Cache(folder, "checker")) as store:
            for turn in range(20):
                answers = {b"%d %d %d" % (number, turn, each): b"%d" % each * 30 for each in range(100)}
                store.put(answers)
                assert store.get(list(answers)).items() <= answers.items()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(run, range(4)))
    assert 50_000 < sum(file.stat().st_size for file in folder.iterdir()) < 300_000


def test_an_answer_is_only_data():
    assert is_only_data(pickle.dumps([("a", 1.0)]))
    assert not is_only_data(pickle.dumps([os.getcwd]))
