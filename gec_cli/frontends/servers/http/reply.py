"""The JSON that `/v2/check` answers with."""

from collections.abc import Iterable
from importlib.metadata import version
from typing import Any

from gec_cli.frontends.servers.code_units import CodeUnits
from gec_cli.frontends.servers.http.parameters import Query
from gec_cli.frontends.servers.http.rules_page import title_of
from gec_cli.frontends.servers.http.vocabulary import UNKNOWN_WORD, category_of, id_of
from gec_cli.frontends.servers.scheduler import Edits
from gec_cli.frontends.servers.underlines import Underline, underlines_in
from gec_cli.text.language import is_english
from gec_cli.text.sentences import Sentence
from gec_cli.text.tokens import tokenize

_SOFTWARE = {
    "name": "gec",
    "version": version("gec-cli"),
    "buildDate": "",
    "apiVersion": 1,
    "premium": False,
    "status": "",
}
_CONTEXT = 40
_ON_ONE_LINE = str.maketrans("\r\n\t", "   ")
# Every match repeats its sentence, so one endless sentence would make the reply enormous.
_LONGEST_QUOTATION = 1000


def reply(query: Query, edits: Edits, why_incomplete: str | None, rules_url: str) -> dict[str, Any]:
    text, language = query.document.text, {"name": query.language.name, "code": query.language.code}
    units = CodeUnits(text)
    warnings: dict[str, Any] = {"incompleteResults": why_incomplete is not None}
    if why_incomplete:
        warnings["incompleteResultsReason"] = why_incomplete
    confidence = _share_in_english(edits) if query.detects_language else 1.0
    underlines = underlines_in(query.document, edits, query.options)
    return {
        "software": _SOFTWARE,
        "warnings": warnings,
        "language": {**language, "detectedLanguage": {**language, "confidence": confidence}},
        "matches": [_match(underline, text, units, rules_url) for underline in underlines],
    }


def _share_in_english(sentences: Iterable[Sentence]) -> float:
    """Of the characters. The rest is passed over, and must not look like clean text."""
    texts = [sentence.text for sentence in sentences if any(map(str.isalpha, sentence.text))]
    english = [text for text in texts if is_english(tokenize(text[:_LONGEST_QUOTATION]))]
    return round(sum(map(len, english)) / sum(map(len, texts)), 2) if texts else 1.0


def _match(underline: Underline, text: str, units: CodeUnits, rules_url: str) -> dict[str, Any]:
    start, end, finding = underline.start, underline.end, underline.finding
    category, title = category_of(finding.rule), title_of(finding.rule)
    context_start, length = max(start - _CONTEXT, 0), units.between(start, end)
    return {
        "message": finding.message,
        "shortMessage": title,
        "replacements": [{"value": fix.replacement} for fix in underline.fixes],
        "offset": units.between(0, start),
        "length": length,
        "context": {
            "text": text[context_start : end + _CONTEXT].translate(_ON_ONE_LINE),
            "offset": units.between(context_start, start),
            "length": length,
        },
        "sentence": underline.sentence[:_LONGEST_QUOTATION],
        "type": {"typeName": "UnknownWord" if underline.is_unknown_word else "Other"},
        "rule": {
            "id": UNKNOWN_WORD if underline.is_unknown_word else id_of(finding.rule),
            "description": title,
            "urls": [{"value": f"{rules_url}#{finding.kind or finding.rule}"}],
            "issueType": category.issue_type,
            "category": {"id": category.id, "name": category.name},
        },
        # The model reads whole sentences, so add-ons should hold a match back until its sentence ends.
        "ignoreForIncompleteSentence": finding.rule != "spelling",
        "contextForSureMatch": 0 if finding.rule == "spelling" else -1,
        "kind": finding.kind,
        "safe": finding.safe,
        "heldBack": finding.held_back,
        "confidence": finding.confidence,
    }
