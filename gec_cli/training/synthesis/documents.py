"""Correct sentences as they stand in real documents: with code, formulas, citations and odd names."""

from collections.abc import Iterable, Iterator
from functools import cache
from random import Random

from gec_cli.english.grammar import ARTICLES, PREPOSITIONS
from gec_cli.english.words import is_common_word, word_counts
from gec_cli.text.tokens import PLACEHOLDER
from gec_cli.training.synthesis.sites import open_class_tags

_CLAUSE_OPENERS = tuple(
    f"{word} " for word in ("It", "This", "They", "These", "We", "He", "She", "There", "However,")
)
_SHORT = 130


def as_in_documents(sentences: Iterable[str], random: Random) -> Iterator[str]:
    previous = ""
    for sentence in sentences:
        text, draw = sentence, random.random()
        can_join = sentence.startswith(_CLAUSE_OPENERS) and previous[-2:-1].islower() and previous[-1] == "."
        if can_join and max(len(previous), len(sentence)) < _SHORT and random.random() < 0.2:
            text = f"{previous[:-1]}; {sentence[0].lower()}{sentence[1:]}"
        previous = sentence
        if draw < 0.2:
            text = _with_one_changed(text, random, as_name=draw < 0.08)
        # As in a list.
        yield text.removesuffix(".") if random.random() < 0.06 else text


def _with_one_changed(sentence: str, random: Random, as_name: bool) -> str:
    """A placeholder of either number for a noun or beside it, or a noun for a name, as Poetry is."""
    words = sentence.split(" ")
    for index in random.sample(range(1, len(words)), len(words) - 1):
        before, after = words[index - 1], "".join(words[index + 1 : index + 2])
        word = words[index].rstrip(".,")
        mark = words[index][len(word) :]
        is_noun = open_class_tags(word) & {"NN", "NNS"} and "JJ" not in open_class_tags(word)
        if word.istitle() and not is_common_word(word) and before.islower() and not after.istitle():
            if as_name and before in ARTICLES:
                continue
            words[index] = (random.choice(_nouns()).title() if as_name else PLACEHOLDER) + mark
        elif as_name or not is_noun:
            continue
        elif before.lower() == "the":
            modifies = open_class_tags(after) & {"NN", "NNS"} or after in PREPOSITIONS
            beside = [f"{before} {PLACEHOLDER} {word}", *[f"{before} {word} {PLACEHOLDER}"] * (not modifies)]
            words[index - 1 : index + 1] = [random.choice(beside + [PLACEHOLDER] * 2 * (not modifies)) + mark]
        elif mark and random.random() < 0.3:
            words[index] = f"{word} {PLACEHOLDER}{mark}"
        else:
            continue
        break
    return " ".join(words)


@cache
def _nouns() -> list[str]:
    counts = word_counts()
    return [
        word
        for word in counts
        if 30 < counts[word] < 3000 and word.islower() and open_class_tags(word) & {"NN", "NNS"}
    ]
