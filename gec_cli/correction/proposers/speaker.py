"""The subject of "Me and Ana went", where the heads divide between ways to mend it that all end alike."""

from collections.abc import Iterator

from gec_cli.correction.analysis import NOUN_PHRASE, VERB, Analysis
from gec_cli.correction.change import Change, Claim
from gec_cli.english.inflections import tags_of

FEATURE = "lexicon"

_SUBJECT_FORMS = {"him": "he", "her": "she", "them": "they"}
_SUSPECTED = 0.3


def propose(analysis: Analysis) -> Iterator[Change]:
    for index, suspect in analysis.prediction.suspects.items():
        if analysis.lower(index) != "me" or analysis.word(index + 1) != "and":
            continue
        end = analysis.skip(index + 2, 1, *NOUN_PHRASE)
        verb = analysis.skip(end, 1, "RB")
        other = analysis.words[index + 2 : end]
        has_head = analysis.may_be(end - 1, "NN", "PRP") and not analysis.may_be(end - 1, "PRP$")
        if not other or not has_head or not analysis.may_be(verb, *VERB):
            continue
        # A title has "is" after it, and a caption "walking".
        is_clause = analysis.word(verb) not in ("is", "was") and "VBG" not in tags_of(analysis.word(verb))
        opens = index == analysis.first_word and analysis.prediction.error[index] >= _SUSPECTED
        is_subject = suspect.operations.get("replace", 0) * suspect.replacements.get("i", 0) >= 0.5
        if is_subject or (opens and is_clause):
            new = (*([_SUBJECT_FORMS.get(other[0], other[0])] if len(other) == 1 else other), "and", "I")
            # Where the verb could be a noun or a participle, the subject may go on.
            is_modifier = analysis.may_be(verb, "VBN") and analysis.may_be(verb + 1, "NN")
            is_clear = analysis.must_be(verb, *VERB) and not is_modifier
            yield Change(
                analysis, index, end, new, 1.0, Claim.CERTAIN if is_clear else Claim.OFFER, "speaker-last"
            )
