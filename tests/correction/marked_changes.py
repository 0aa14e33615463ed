"""Changes written as "He [go>goes] home"."""

import re

from gec_cli.correction.analysis import Analysis
from gec_cli.correction.change import Change
from gec_cli.correction.drafts import Draft
from gec_cli.detector.detector import Prediction
from gec_cli.options import Options
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize


def analysed(text, tags="", **options):
    tokens = tokenize(text)
    prediction = Prediction([0.0] * (len(tokens) + 1), tags=tags.split())
    return Analysis(Sentence(text), tokens, prediction, Options.of(**options))


def change(marked, tags="", **options):
    before, old, new, after = re.fullmatch(r"(.*)\[(.*)>(.*)\](.*)", marked).groups()
    analysis = analysed(before + old + after, tags, **options)
    start = sum(token.end <= len(before) for token in analysis.tokens)
    return Change(analysis, start, start + len(tokenize(old)), tuple(new.split()))


def made(change):
    return Draft.of(change.analysis).revised([change]).text
