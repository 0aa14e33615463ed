"""The dictionary, its inflections and its dialects, from SCOWL and LemmInflect."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from lemminflect import getAllInflections, getAllLemmas

from gec_cli.corpora.lines import read_lines
from gec_cli.english.grammar import FUNCTION_WORDS, MODALS, NUMBERS
from gec_cli.english.inflections import TAGS
from gec_cli.text.tokens import plain

# SCOWL's sizes above 70 hold many words that are likelier to be typing errors.
_LARGEST_SIZE = 70
_DIALECTS = "english|american|british|british_z|canadian|australian|(british_)?variant_1"
# The letters in which the two dialects' spellings of one word differ.
_DIALECT_MARKS = re.compile(
    r"(?<=o)u(?=[rl])|(?<=[iy])[sz](?=[eai])|(?<=l)l|(?<=[tbgc])(?:re|er)(?=s?$|p)|(?<=en|ti)[cs](?=e|ing)"
    r"|(?<=og)ue|[ao](?=e[a-z]{3})|(?<=^gr)[ae](?=y)|(?<=^s)[ck](?=ep)"
)
# The same share of every genre, so that the encyclopedias do not decide what is common.
_LINES_PER_GENRE = 120_000

_Forms = dict[str, tuple[str, ...]]


def scowl_words(folder: Path, dialects: str = _DIALECTS, size: int = _LARGEST_SIZE) -> set[str]:
    lists = [path for path in folder.iterdir() if re.match(f"({dialects})-", path.name)]
    words = {
        word for path in lists if int(path.suffix[1:]) <= size for word in path.read_text("utf-8").split()
    }
    return {word for word in words if not word.endswith("'s")}


def dialect_rows(folder: Path) -> Iterator[str]:
    """Each word that is only American, beside the one that is only British."""
    american, british, shared = (
        {word for word in scowl_words(folder, name) if word.islower() and word.isascii()}
        for name in ("american", "british", "english")
    )
    candidates = {_DIALECT_MARKS.sub("", word): word for word in sorted(british - american - shared)}
    for word in sorted(american - british - shared):
        if twin := candidates.get(_DIALECT_MARKS.sub("", word)):
            yield f"{word}\t{twin}"


def count_words(folder: Path) -> Counter[str]:
    """Occurrences of each spelling, leaving out first words, whose case says nothing."""
    counts: Counter[str] = Counter()
    word = re.compile(r"[^\W\d_]+(?:'[a-z]+)?")
    for path in sorted(folder.glob("*.xz")):
        for line in islice(read_lines(path), _LINES_PER_GENRE):
            counts.update(word.findall(plain(line))[1:])
    return counts


def inflection_rows(words: set[str], counts: Counter[str]) -> Iterator[str]:
    """Common words first, so that "found" is read as a form of "find" before it is read as "to found"."""
    lemmas = {
        (lemma, part)
        for word in words
        if word.islower()
        for part, found in getAllLemmas(word).items()
        for lemma in found
        if part in ("NOUN", "VERB", "ADJ") and lemma in words and len(lemma) > 1 and lemma not in MODALS
    }
    regular = dict(_regular_paradigms(words, counts))
    for lemma, part in sorted(lemmas | regular.keys(), key=lambda entry: (-counts[entry[0]], entry)):
        forms = regular.get((lemma, part)) or getAllInflections(lemma, part)
        if part == "VERB":
            past, participles = forms.get("VBD", ()), forms.get("VBN", ())
            if set(participles) <= set(past) or lemma == "get":
                forms["VBN"] = tuple(dict.fromkeys(past + participles))
        if part == "NOUN":
            forms["NNS"] = tuple(
                sorted(forms.get("NNS", ()), key=lambda form: (form == lemma, -counts[form]))
            )
        if part == "ADJ":
            forms["RB"] = _adverbs(lemma)
        cells = ["/".join(form for form in forms.get(tag, ()) if form in words) for tag in TAGS[part]]
        if cells[0]:
            yield "\t".join([part, *cells])


def _regular_paradigms(words: set[str], counts: Counter[str]) -> Iterator[tuple[tuple[str, str], _Forms]]:
    """For the words in use that LemmInflect lacks, such as "calorie", where the list has all their forms."""
    for word in words - NUMBERS - FUNCTION_WORDS:
        if (
            len(word) < 4
            or not word.isalpha()
            or not word.islower()
            or word.endswith("s")
            or getAllLemmas(word)
        ):
            continue
        stem, plural = word.removesuffix("e"), re.sub(r"(?<![aeiou])y$", "ie", word) + "s"
        noun: _Forms = {"NN": (word,), "NNS": (plural,)}
        verb: _Forms = {"VB": (word,), "VBZ": (plural,), "VBD": (stem + "ed",), "VBG": (stem + "ing",)}
        for part, forms in (("VERB", verb), ("NOUN", noun)):
            spellings = [form for (form,) in forms.values()]
            is_new = not getAllLemmas(plural)
            if is_new and words.issuperset(spellings) and sum(counts[form] > 0 for form in spellings) > 1:
                yield (word, part), forms
                break


def _adverbs(adjective: str) -> tuple[str, ...]:
    if adjective == "good":
        return ("well",)
    endings = (("$", "ly"), ("y$", "ily"), ("le$", "ly"), ("ic$", "ically"), ("ue$", "uly"), ("ll$", "lly"))
    return tuple(re.sub(old, new, adjective) for old, new in endings if re.search(old, adjective))


def word_rows(counts: Mapping[str, int], inflections: list[str]) -> Iterator[str]:
    """Each word, its count, and the numbers of the rows of inflections that hold it."""
    numbers = defaultdict(list)
    for number, row in enumerate(inflections):
        for form in set(row.replace("/", " ").split()[1:]):
            numbers[form].append(str(number))
    return ("\t".join([word, str(counts[word]), *numbers[word]]) for word in sorted(counts))


def tables(scowl: Path, native: Path) -> dict[str, Iterable[str]]:
    words, counts = scowl_words(scowl), count_words(native)
    inflections = list(inflection_rows(words, counts))
    return {
        "words.tsv": word_rows({word: counts[word] for word in words}, inflections),
        "inflections.tsv": inflections,
        "dialects.tsv": dialect_rows(scowl),
    }
