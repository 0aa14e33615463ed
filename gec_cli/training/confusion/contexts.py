"""Learns from correct text which contexts make a gap a slot."""

import numpy as np

from gec_cli.confusion.keys import ABSENT, find, frequent
from gec_cli.confusion.layers import Places, Text
from gec_cli.confusion.sets import ConfusionSet
from gec_cli.confusion.slots import BY_CONTEXT, NEIGHBOURS, Sites, Slots, context_keys
from gec_cli.training.confusion.settings import Settings


def learn_slots(text: Text, confusion_set: ConfusionSet, settings: Settings) -> Slots:
    method = settings.slots
    if confusion_set.empty is None:
        return Slots("none")
    if method not in BY_CONTEXT:
        return Slots(method)
    sites = Sites(text, confusion_set)
    words, _ = sites.at(sites.words)
    short = np.zeros(0, np.uint32)
    if settings.slot_share:
        short = _often_filled(text, words, Places(sites.gaps, sites.gaps), settings)
    uncovered = words.take(find(short, context_keys(text, words, method, NEIGHBOURS)) == ABSENT)
    long, _ = frequent(context_keys(text, uncovered, method, confusion_set.slot_context), settings.slot_count)
    return Slots(method, np.union1d(short, long))


def _often_filled(text: Text, words: Places, gaps: Places, settings: Settings) -> np.ndarray:
    """The paper counts contexts in 75 million sentences. In far fewer, most four-token ones never occur."""
    contexts, filled = frequent(context_keys(text, words, settings.slots, NEIGHBOURS), 2)
    rows = find(contexts, context_keys(text, gaps, settings.slots, NEIGHBOURS))
    empty = np.bincount(rows[rows != ABSENT], minlength=len(contexts))
    return contexts[filled >= settings.slot_share * (filled + empty)]
