"""The choice of "a" or "an" by the sound of the next word, which needs no judgement from the detector."""

from collections.abc import Iterator

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.correction.policy.names import is_variable
from gec_cli.english.grammar import ARTICLES, FUNCTION_WORDS
from gec_cli.english.inflections import tags_of
from gec_cli.english.words import match_case
from gec_cli.text.tokens import Kind

FEATURE = "lexicon"

_ARTICLES = frozenset("a an A An AN".split())
# Articles do stand before these few function words: "a few", "an inside job".
_MAY_FOLLOW_AN_ARTICLE = frozenset("few little much more most inside outside".split())


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, word in enumerate(analysis.words):
        if (
            word in _ARTICLES
            and _is_article(analysis, index)
            and (right := _other_by_sound(analysis, index + 1))
        ):
            new = right.upper() if analysis.is_all_capitals else match_case(right, word)
            yield Change(analysis, index, index + 1, (new,), claim=Claim.CERTAIN)


def _is_article(analysis: Analysis, index: int) -> bool:
    """Inside a sentence, "A" is a label, but for the start of a field, as in "Returns: A list"."""
    may_have_capital = (
        analysis.starts_sentence(index) or analysis.word(index - 1) == ":" or analysis.is_all_capitals
    )
    stands_alone = analysis.is_spaced(index + 1) and (
        analysis.is_spaced(index) or analysis.word(index - 1) != "-"
    )
    return stands_alone and (analysis.word(index).islower() or may_have_capital)


def _other_by_sound(analysis: Analysis, index: int) -> str | None:
    """Only before what can start a noun phrase: in "a and b" or "if a equals b", "a" is no article."""
    word = analysis.word(index).lower()
    right = analysis.article_before(analysis.word(index))
    if right in (None, analysis.word(index - 1).lower()):
        return None
    if not analysis.is_all_capitals and _is_spelt_out(analysis, index):
        return right
    if analysis.tokens[index].kind != Kind.WORD or word in FUNCTION_WORDS - _MAY_FOLLOW_AN_ARTICLE:
        return None
    tags = tags_of(word)
    following = analysis.word(index + 1).lower()
    modifies = (
        tags & {"RB", "VBN", "VBG"}
        and following not in FUNCTION_WORDS
        and tags_of(following) & {"NN", "JJ", "VBN"}
    )
    if any(is_variable(analysis, near) for near in range(index - 6, index + 6)):
        return None
    is_term = not tags and len(word) > 5 and not word.endswith(("s", "ed", "ly"))
    starts_phrase = (bool(tags & {"NN", "JJ"}) and "VBZ" not in tags) or modifies or is_term
    # "bread an butter": the heads can see that another word was meant.
    suspect = analysis.prediction.suspects.get(index - 1)
    others = (
        sum(chance for new, chance in suspect.replacements.items() if new not in ARTICLES) if suspect else 0
    )
    meant_another = suspect and others * suspect.operations.get("replace", 0) > 0.4
    return right if starts_phrase and not meant_another else None


def _is_spelt_out(analysis: Analysis, index: int) -> bool:
    """An initialism or a number that starts a noun phrase: not in "a AND b", or "if a 8 follows"."""
    word = analysis.word(index)
    if analysis.is_placeholder(index) or is_variable(analysis, index - 1):
        return False
    if word[0].isdigit():
        return analysis.word(index + 1) in ("-", "%")
    return word[:2].isupper() and word not in ("AND", "OR", "XOR", "IS", "IN", "AS", "ON")
