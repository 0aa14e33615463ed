"""Whether a change to a sentence corrects its language, and what kind each edit is."""

from rapidfuzz.distance import DamerauLevenshtein

from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS, NEGATIONS, NUMBERS, PREPOSITIONS
from gec_cli.english.inflections import are_related
from gec_cli.english.words import confusables, is_common_word, is_word
from gec_cli.text.alignment import Link, changes
from gec_cli.text.tokens import Kind, tokenize

# With more, a sentence has been rewritten rather than corrected.
_MOST_EDITS = 4


def edit_kinds(wrong: str, right: str) -> list[str]:
    """One for each edit; none if any edit changes what the sentence says, or its code."""
    tokens = tokenize(wrong), tokenize(right)
    old, new = ([token.text for token in side] for side in tokens)
    links = list(changes(old, new))
    if not links or len(links) > _MOST_EDITS:
        return []
    fixed, new_fixed = ([token.text for token in side if token.kind > Kind.PUNCTUATION] for side in tokens)
    if fixed != new_fixed:
        return []
    if _swaps_neighbours(old, new):
        return ["order"]
    # A capital moves when the first word comes or goes, and that is no edit of its own.
    links = [link for link in _with_compounds_whole(old, new, links) if not _moves_capital(old, new, link)]
    kinds = [_kind(old, new, link) for link in links]
    return [kind for kind in kinds if kind] if all(kinds) else []


def _moves_capital(old: list[str], new: list[str], link: Link) -> bool:
    before, after = old[link.start : link.end], new[link.target_start : link.target_end]
    is_recased = len(before) == len(after) == 1 and before[0].lower() == after[0].lower()
    return is_recased and (link.start == 0) != (link.target_start == 0)


def _swaps_neighbours(old: list[str], new: list[str]) -> bool:
    before, after = ([word.lower() for word in side] for side in (old, new))
    moved = [index for index, (left, right) in enumerate(zip(before, after, strict=False)) if left != right]
    is_local = len(moved) == 2 and moved[1] - moved[0] == 1 and all(before[at].isalpha() for at in moved)
    return is_local and sorted(before) == sorted(after)


def _with_compounds_whole(old: list[str], new: list[str], links: list[Link]) -> list[Link]:
    """The aligner takes "re-use" to "reuse" for several edits."""
    merged: list[Link] = []
    for link in links:
        for count in range(min(len(merged), 2), 0, -1):
            first = merged[-count]
            whole = Link(first.start, link.end, first.target_start, link.target_end)
            before, after = old[whole.start : whole.end], new[whole.target_start : whole.target_end]
            if len(before) + len(after) == 4 and _run_together(before) == _run_together(after):
                merged[-count:] = [whole]
                break
        else:
            merged.append(link)
    return merged


def _run_together(words: list[str]) -> str:
    return "".join(words).replace("-", "").lower()


def _kind(source: list[str], target: list[str], link: Link) -> str | None:
    old, new = source[link.start : link.end], target[link.target_start : link.target_end]
    before, after = " ".join(old).lower(), " ".join(new).lower()
    words = {before, after} - {""}
    if words in ({","}, {",", ";"}):
        return "comma"
    if before == after:
        # Other capitals are a matter of house style, or of layout.
        is_name = link.start > 0 and not is_common_word(after)
        return "case" if is_name or before == "i" else None
    if _run_together(old) == _run_together(new):
        return "joining" if link.start or (old and new) else None
    if not all(word.replace("'", "").isalpha() for word in words):
        return None
    neighbours = [*source[max(link.start - 1, 0) : link.start], *source[link.end : link.end + 1]]
    if not after and before in map(str.lower, neighbours):
        return "doubled"
    if before and after and not is_word(old[0]):
        return "spelling" if is_word(new[0]) and _is_near(before, after, 3) else None
    return _kind_of_real_words(before, after)


def _kind_of_real_words(before: str, after: str) -> str | None:
    words = {before, after} - {""}
    if (before in NEGATIONS) != (after in NEGATIONS) or words <= NUMBERS:
        return None
    if words <= ARTICLES:
        return "article"
    if after in confusables().get(before, ()) or before.replace("'", "") == after.replace("'", ""):
        return "confusable"
    if words <= PREPOSITIONS:
        return "preposition"
    if len(words) == 2 and are_related(before, after):
        return "form"
    if words <= FUNCTION_WORDS:
        return "grammar-word"
    if len(words) < 2 or not is_word(after):
        return None
    if _is_near(before, after, 2):
        return "real-word"
    return "word-choice" if is_common_word(before) and is_common_word(after) else None


def _is_near(word: str, other: str, most: int) -> bool:
    return DamerauLevenshtein.distance(word, other) <= min(most, (len(other) + 1) // 2)
