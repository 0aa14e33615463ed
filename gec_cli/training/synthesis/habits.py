"""Word-by-word habits behind the slips."""


def _both_ways(text: str) -> dict[str, str]:
    pairs = [(entry.split("/")[0], entry.split("/")[1]) for entry in text.split()]
    return dict(pairs) | {b: a for a, b in pairs}


def _entries(text: str) -> list[list[str]]:
    return [entry.split() for entry in text.split(",")]


AGREEING_FORMS = _both_ways(
    "is/are was/were has/have does/do isn't/aren't wasn't/weren't hasn't/haven't doesn't/don't"
) | {"am": "is"}
OTHER_NUMBER = _both_ways("this/these that/those much/many another/other")
OTHER_CASE = _both_ways("i/me he/him she/her we/us they/them")
TAKES_GERUND = frozenset(
    """enjoy avoid finish suggest consider keep mind recommend practise practice imagine deny admit
    risk miss quit worth""".split()
)
UNCOUNTABLES = frozenset(
    """advice information furniture equipment luggage baggage homework housework knowledge research
    evidence feedback software hardware traffic progress music money weather scenery pollution
    jewelry machinery garbage rubbish bread rice luck fun help stuff""".split()
)
BOUND_PREPOSITIONS = {
    (head, right): wrong
    for head, right, *wrong in _entries(
        """wait for - - to, listen to - - at, depend on of - from, rely on in -, look at - to, consist of
        in on, interested in on about for, good at in on, afraid of from, married to with, arrive at to
        -, arrive in to, apply for - to, belong to - at, agree with - to, reply to -, respond to -,
        explain to -, pay for -, search for -, ask for -, think about - on, dream of - with, laugh at
        of, complain about of for, care about of -, responsible for of, proud of about for, similar to
        with as, different from of with, capable of to for, aware of about -, tired of from, full of
        with, famous for by of, focus on in at, concentrate on in at, insist on in -, participate in on
        at -, succeed in on at, believe in on -, suffer from of -, deal with -, comply with to -, refer
        to -, talk to - at, speak to -, go to - in at, come to - in, accuse of for, worried about of
        for, satisfied with of from, familiar with to of, based on in of, according to - with, instead
        of - to, because of -, reason for of, solution to of, access to of -, spend on in for, invest in
        on, benefit from of, contribute to in -, lead to - in, related to with, addicted to in with,
        allergic to at of, angry with on to, apologize for of about, care of - about, result in to -,
        object to -, subscribe to - in, know about of, write to -, say to -"""
    )
}
"""A word and its preposition, with the wrong ones that writers put there; a dash is none."""

NEEDLESS_PREPOSITIONS = dict(
    _entries(
        """discuss about, mention about, describe about, explain about, consider about, enter into, reach
        to, approach to, attend to, answer to, call to, tell to, ask to, visit to, contact with, marry
        with, resemble to, lack of, emphasize on, affect on, influence on, request for, seek for,
        despite of, join to, help to, thank to, phone to, access to, regret for, oppose to, obey to, go
        to, await for"""
    )
)

MISWRITTEN_PHRASES = {
    **{
        f"{modal} have": (f"{modal} of", 0.25)
        for modal in "could should would must might couldn't shouldn't wouldn't".split()
    },
    "a lot": ("alot", 0.05),
    "as well": ("aswell", 0.02),
    "at least": ("atleast", 0.03),
    "in fact": ("infact", 0.04),
    "each other": ("eachother", 0.04),
    "every day": ("everyday", 0.3),
    "everyday": ("every day", 0.2),
    "no one": ("noone", 0.05),
    "in front": ("infront", 0.08),
    "used to": ("use to", 0.05),
    "supposed to": ("suppose to", 0.2),
    "without": ("with out", 0.006),
    "myself": ("my self", 0.05),
    "yourself": ("your self", 0.03),
    "themselves": ("theirselves", 0.03),
    "himself": ("hisself", 0.02),
    "something": ("some thing", 0.006),
    "sometimes": ("some times", 0.015),
    "nowadays": ("now a days", 0.2),
    "same as": ("same than", 0.1),
    "i agree": ("I am agree", 0.4),
    "people who": ("people which", 0.05),
    "it's": ("its", 0.04),
    "its": ("it's", 0.02),
    "you're": ("your", 0.07),
    "your": ("you're", 0.008),
    "they're": ("their", 0.1),
    "their": ("there", 0.006),
    "there": ("their", 0.006),
    "than": ("then", 0.012),
    "too": ("to", 0.04),
    "lose": ("loose", 0.6),
    "loses": ("looses", 0.4),
    "losing": ("loosing", 0.3),
    "loose": ("lose", 0.3),
    "piece of": ("peace of", 0.1),
    "break": ("brake", 0.12),
    "quite": ("quiet", 0.06),
    "whether": ("weather", 0.04),
    "whose": ("who's", 0.1),
    "over there": ("over their", 0.3),
    "and me": ("and I", 0.5),
    **{f"{word} then": (f"{word} than", 0.1) for word in ("back", "since", "until", "by")},
    "then": ("than", 0.012),
    "affect": ("effect", 0.1),
    "effect": ("affect", 0.05),
}
"""What is meant, then how it is miswritten and how often."""
