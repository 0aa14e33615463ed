"""The closed word classes."""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words(
    """this that these those my your his her its our their some any each every either another other others
    much many few little more most less fewer several all both such"""
)
PREPOSITIONS = _words(
    """about above across after against along among amongst around as at before behind below beside besides
    between beyond by despite down during for from in inside into like near of off on onto out outside over
    per since through throughout till to toward towards under until up upon via with within"""
)
SUBJECT_PRONOUNS = _words("i you he she it we they")
PRONOUNS = SUBJECT_PRONOUNS | _words(
    """me him us them mine yours hers ours theirs myself yourself himself herself itself ourselves yourselves
    themselves who whom whose which what there something anything someone anyone somebody anybody"""
)
QUESTION_WORDS = _words("what which where when why how who whom whose")
CONJUNCTIONS = _words(
    "and but or so because although though while whereas if whether when where how why than then"
)
MID_ADVERBS = _words("not never always also just already often still usually really ever only all even")
"""Adverbs that stand between an auxiliary and its verb."""
BE = _words("be am is are was were been being")
HAVE = _words("have has had having")
DO = _words("do does did")
MODALS = _words("can could may might must shall should will would")
AUXILIARIES = BE | HAVE | DO | MODALS
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | PRONOUNS | CONJUNCTIONS | AUXILIARIES
NEGATIONS = _words(
    "not no never none nobody nothing nowhere neither nor without hardly scarcely barely unless"
)
_PLURAL_NUMBERS = _words(
    """zero two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million
    billion trillion dozen"""
)
NUMBERS = _PLURAL_NUMBERS | _words(
    """one half quarter once twice first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth twentieth hundredth"""
)
PLURAL_QUANTIFIERS = _PLURAL_NUMBERS | _words("many several few these those both various")
UNITS = _words(
    """mm cm m km mg g kg ml l oz lb lbs ft yd mi mph kph kb mb gb tb ms ns s sec min h hr hrs hz khz mhz ghz
    w kw mw kwh v px pt tsp tbsp pm percent"""
)

_CLITICS = {"m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would", "s": "is"}
_NEGATED = {"can't": "can", "cannot": "can", "won't": "will", "shan't": "shall"}


@lru_cache(maxsize=4_000)
def expand(word: str) -> tuple[str, ...]:
    """The lower-case words in a contraction: "Won't" is "will", "not". A possessive stays whole."""
    word = word.lower()
    if word in _NEGATED or word.endswith("n't"):
        return _NEGATED.get(word, word[:-3]), "not"
    stem, _, clitic = word.partition("'")
    if clitic in _CLITICS and (clitic != "s" or stem in PRONOUNS or stem in ("that", "here", "where", "how")):
        return stem, _CLITICS[clitic]
    return (word,)
