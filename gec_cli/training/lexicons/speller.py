"""Fits the speller's weights on typing errors that people corrected, and on unlisted words that they left."""

from collections.abc import Iterator
from random import Random

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp
from sklearn.feature_extraction import DictVectorizer

from gec_cli.corpora.lines import read_lines
from gec_cli.english.misspellings import listed_corrections
from gec_cli.english.slips import Features
from gec_cli.english.speller import Context, choices
from gec_cli.english.words import is_word
from gec_cli.text.tokens import Kind, tokenize
from gec_cli.training.lexicons.texts import Texts

Example = tuple[str, Context, str]
"""A word as written, where it stood, and what was meant."""

# Documents hold many more unlisted terms than typing errors that the list lacks.
_TERM_WEIGHT = 2.0
_PENALTY = 0.5


def unlisted_words(sentence: str) -> Iterator[tuple[str, Context]]:
    tokens = tokenize(sentence)
    words = ["", *(token.text for token in tokens), ""]
    for index, (word, _, _, kind) in enumerate(tokens):
        if (
            kind is Kind.WORD
            and word.isascii()
            and len(word) > 2
            and not word.isupper()
            and not is_word(word)
        ):
            yield word, Context(words[index], words[index + 2], index == 0)


def _corrected(texts: Texts) -> Iterator[Example]:
    for wrong, right, kind, _ in texts.corrections:
        if kind in ("spelling", "joining"):
            for word, context in unlisted_words(wrong):
                before, _, after = wrong.partition(word)
                if right.startswith(before) and right.endswith(after) and wrong != right:
                    yield word, context, right[len(before) : len(right) - len(after)]
    for line in read_lines(texts.data / "spelling/toefl-spell.tsv"):
        wrong, right = line.split("\t")
        yield from ((word, Context(), right) for word, _ in unlisted_words(wrong) if word == wrong)


def _left_alone(texts: Texts) -> Iterator[Example]:
    for source in texts.unedited():
        found = {word: context for line in source.sentences for word, context in unlisted_words(line)}
        for word in Random(0).sample(sorted(found), min(len(found), len(source.sentences) // 15)):
            if not listed_corrections(word.lower()):
                yield word, found[word], word


def weight_rows(texts: Texts) -> Iterator[str]:
    """A conditional logit: each example is one choice among its candidates."""
    rows: list[Features] = []
    answers: list[int] = []
    cells, weights = [], []
    for word, context, meant in [*dict.fromkeys(_corrected(texts)), *_left_alone(texts)]:
        options = choices(word, context)
        names = [text.lower() for text in options]
        if meant.lower() in names and (meant == word or meant.lower() != word.lower()):
            cells += [(len(answers), column) for column in range(len(options))]
            rows += options.values()
            answers.append(len(rows) - len(names) + names.index(meant.lower()))
            weights.append(_TERM_WEIGHT if meant == word else 1.0)
    vectorizer = DictVectorizer(sparse=False)
    features, (example, column), weight = vectorizer.fit_transform(rows), np.array(cells).T, np.array(weights)
    scale = features.std(axis=0) + 1e-3
    features /= scale

    def loss(coefficients: np.ndarray) -> tuple[float, np.ndarray]:
        scores = features @ coefficients
        table = np.full((len(answers), column.max() + 1), -np.inf)
        table[example, column] = scores
        totals = logsumexp(table, axis=1)
        slopes = np.exp(scores - totals[example]) * weight[example]
        slopes[answers] -= weight
        unscaled = coefficients / scale
        penalty = _PENALTY * unscaled @ unscaled / 2
        return weight @ (totals - scores[answers]) + penalty, slopes @ features + _PENALTY * unscaled / scale

    fitted = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": 300}).x
    return (
        f"{name}\t{value:.3f}" for name, value in zip(vectorizer.feature_names_, fitted / scale, strict=True)
    )
