"""One list of misspellings from several, without the entries that are words or terms."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from pathlib import Path

from gec_cli.corpora.lines import read_lines
from gec_cli.english.files import lexicon_rows
from gec_cli.english.words import is_technical_term

_ONE_WORD = re.compile(r"[a-z]+(?:'[a-z]+)?")
# A spelling that edited text has this often, and not far less often than its correction, is a term.
_LEAST_USES, _LEAST_SHARE = 20, 0.05


def published_misspellings(data: Path) -> dict[str, list[str]]:
    found: dict[str, list[str]] = defaultdict(list)
    for name in ("codespell", "wikipedia"):
        for wrong, right in (line.split("\t") for line in read_lines(data / f"spelling/{name}.tsv")):
            if _ONE_WORD.fullmatch(wrong) and right.lower() != wrong and right not in found[wrong]:
                found[wrong].append(right)
    return {wrong: rights for wrong, rights in found.items() if rights}


def misspelling_rows(
    published: dict[str, list[str]], dictionary: Set[str], counts: Counter[str]
) -> Iterator[str]:
    def is_meant(word: str) -> bool:
        corrected = sum(counts[right] for right in published[word])
        is_term = counts[word] >= max(_LEAST_USES, _LEAST_SHARE * corrected) and " " not in published[word][0]
        return word in dictionary or is_technical_term(word) or is_term

    entries = {wrong: rights for wrong, rights in published.items() if not is_meant(wrong)}
    entries |= {
        wrong: [right] for right, *wrongs in lexicon_rows("everyday-misspellings.tsv") for wrong in wrongs
    }
    return ("\t".join([wrong, *entries[wrong]]) for wrong in sorted(entries))
