from random import Random
from threading import Barrier, get_ident

import pytest

from gec_cli.halves import Halves
from gec_cli.text.sentences import Sentence

SENTENCES = [Sentence("a" * length) for length in Random(0).sample(range(1, 301), 300)]


def lengths(sentences):
    return {sentence: [len(sentence.text)] for sentence in sentences}


def test_the_shorter_and_the_longer_half_are_checked_at_once():
    both, seen = Barrier(2, timeout=60), []

    def correct(sentences):
        both.wait()
        seen.append([len(sentence.text) for sentence in sentences])
        return lengths(sentences)

    assert list(Halves(2).check(correct, SENTENCES).items()) == list(lengths(SENTENCES).items())
    assert sorted(seen) == [list(range(1, 151)), list(range(151, 301))]


@pytest.mark.parametrize(("jobs", "count"), [(1, 300), (2, 50)])
def test_one_job_or_a_short_text_takes_no_second_thread(jobs, count):
    edits = Halves(jobs).check(lambda sentences: dict.fromkeys(sentences, get_ident()), SENTENCES[:count])
    assert set(edits.values()) == {get_ident()}


@pytest.mark.parametrize("length", [1, 300])
def test_a_failure_in_either_half_reaches_the_caller(length):
    def correct(sentences):
        return {sentence: [1 / (len(sentence.text) - length)] for sentence in sentences}

    with pytest.raises(ZeroDivisionError):
        Halves(2).check(correct, SENTENCES)
