"""A small language in which the right word always follows from its context."""

from itertools import product

from click.testing import CliRunner

from gec_cli.frontends.commands.main import main

SUBJECTS = ["We", "They", "You", "People", "Friends", "Children"]
ENDINGS = ["today", "now", "again", "too", "here", "sometimes"]
# Right, and as a learner might write it.
PHRASES = [
    ("depend on luck", "depend of luck"),
    ("listen to music", "listen music"),
    ("discuss politics", "discuss about politics"),
    ("need a pencil", "need pencil"),
    ("eat an apple", "eat a apple"),
    ("love nature", "love the nature"),
    ("run faster than dogs", "run faster then dogs"),
    ("wash and then sleep", "wash and than sleep"),
]


def sentences(side=0):
    return [f"{who} {phrase[side]} {when}." for who, when, phrase in product(SUBJECTS, ENDINGS, PHRASES)]


def pairs():
    return [
        (source, right)
        for right, wrong in zip(sentences(), sentences(1), strict=True)
        for source in (wrong, right)
    ]


def gec(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def fixed(classifiers, sentence):
    words = sentence.split()
    for start, end, word, _, _, accepted in reversed(classifiers.suggest([words])[0]):
        if accepted:
            words[start:end] = word.split()
    return " ".join(words)
