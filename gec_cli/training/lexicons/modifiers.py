"""Learns which compounds edited text hyphenates before a noun."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gec_cli.english.modifiers import stands_before_noun
from gec_cli.english.words import is_common_word
from gec_cli.training.lexicons.texts import Source

_HYPHENATED = re.compile(r"(?<![\w-])[a-z]+(?:-[a-z]+){1,3}(?= ([a-z]+))")
_LEAST_COUNT, _LEAST_SHARE = 5, 0.75


def modifier_rows(sources: Iterable[Source]) -> Iterator[str]:
    texts = [" . ".join(source.sentences) for source in sources]
    joined, apart = Counter[str](), Counter[str]()
    for text in texts:
        for match in _HYPHENATED.finditer(text):
            before = text[max(match.start() - 20, 0) : match.start()].split()[-1:] or [""]
            joined[match[0]] += stands_before_noun(before[0], match[1])
    compounds = {tuple(compound.split("-")) for compound, count in joined.items() if count >= _LEAST_COUNT}
    openings = {compound[:2] for compound in compounds}
    for text in texts:
        words = text.split()
        for start in (n for n, pair in enumerate(pairwise(words[:-4])) if pair in openings):
            for end in range(start + 2, start + 5):
                if tuple(words[start:end]) in compounds:
                    is_modifier = stands_before_noun(words[start - 1], words[end].rstrip(".,;:"))
                    apart["-".join(words[start:end])] += is_modifier
    for parts in sorted(compounds):
        compound = "-".join(parts)
        is_usual = joined[compound] >= _LEAST_SHARE * (joined[compound] + apart[compound] + 1)
        if is_usual and _is_compound(parts):
            yield compound


def _is_compound(parts: tuple[str, ...]) -> bool:
    """An adverb in -ly needs no hyphen, whatever writers do; "all" and "single" often count the last noun."""
    first = parts[0]
    stands_apart = first.endswith("ly") or first in ("all", "single", parts[1]) or parts[-1] == "based"
    are_words = all(len(part) > 1 and is_common_word(part) for part in parts)
    return are_words and not stands_apart
