"""Wang and Tan's rules, at their rates."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from random import Random

from gec_cli.english.grammar import ARTICLES, PREPOSITIONS
from gec_cli.english.inflections import paradigms
from gec_cli.english.words import is_common_word, word_counts
from gec_cli.text.tokens import Kind, tokenize
from gec_cli.training.synthesis.sites import Error
from gec_cli.training.synthesis.versions import Cluster, aligned_cluster, miswrite

SENTENCE_RATE = 0.15
WORD_RATE = 0.05
REORDER_RATE = 0.10
# The paper names no rate for articles and prepositions, so they get the sentence rate.
_CLOSED_CLASSES = (sorted(ARTICLES), sorted(PREPOSITIONS))
_RANDOM_WORDS = 5000


def rule_generator(sentences: list[str], tries: int, random: Random) -> Iterator[Cluster]:
    for correct in sentences:
        tokens = tokenize(correct)
        words = {index: token.text for index, token in enumerate(tokens) if token.kind == Kind.WORD}
        if 0 in words and is_common_word(words[0]) and words[0] != "I":
            words[0] = words[0].lower()
        texts = [miswrite(correct, tokens, list(rule_errors(words, random))).text for _ in range(tries)]
        yield aligned_cluster(correct, texts, "RULES")


def rule_errors(words: dict[int, str], random: Random) -> Iterator[Error]:
    """`words` are the sentence's ordinary words by position."""

    def error(start: int, text: str, rule: str, length: int = 1) -> Error:
        # A capital belongs to its word, except at the start of the sentence.
        return Error(start, start + length, text, rule, keeps_case=start == 0)

    for rule, rewrite in (("replace", _replaced), ("delete", _deleted), ("add", _added)):
        if random.random() < SENTENCE_RATE:
            for index, word in words.items():
                if random.random() < WORD_RATE:
                    yield error(index, rewrite(word, random), rule)
    if random.random() < REORDER_RATE:
        length = random.choice((2, 3))
        if starts := [index for index in words if all(index + n in words for n in range(length))]:
            start = random.choice(starts)
            span, turn = [words[start + n] for n in range(length)], random.randrange(1, length)
            yield error(start, " ".join(span[turn:] + span[:turn]), "reorder", length)
    for members in _CLOSED_CLASSES:
        if random.random() < SENTENCE_RATE and (sites := [at for at in words if words[at] in members]):
            index = random.choice(sites)
            yield error(index, _other_member(words[index], members, random), "closed class")


def _replaced(word: str, random: Random) -> str:
    """The paper's examples show other forms of the word and dropped letters, besides random words."""
    options = [_random_word(random)]
    if forms := sorted({cell[0] for paradigm in paradigms(word) for cell in paradigm.values()} - {word}):
        options.append(random.choice(forms))
    if len(word) > 3:
        cut = random.randrange(len(word))
        options.append(word[:cut] + word[cut + 1 :])
    return random.choice(options)


def _deleted(word: str, random: Random) -> str:
    return ""


def _added(word: str, random: Random) -> str:
    return f"{_random_word(random)} {word}"


def _other_member(word: str, members: list[str], random: Random) -> str:
    if random.random() < 0.5:
        return ""
    others = [member for member in members if member != word]
    return random.choices(others, [word_counts().get(other, 1) for other in others])[0]


def _random_word(random: Random) -> str:
    words, totals = _common_words()
    return random.choices(words, cum_weights=totals)[0]


@cache
def _common_words() -> tuple[list[str], list[int]]:
    counts = word_counts()
    words = sorted(filter(str.islower, counts), key=lambda word: -counts[word])[:_RANDOM_WORDS]
    return words, list(accumulate(counts[word] for word in words))
