"""The JSON that `/v2/check` answers with."""

from importlib.metadata import version
from typing import Any

from gec_cli.frontends.servers.code_units import CodeUnits
from gec_cli.frontends.servers.http.parameters import Query
from gec_cli.frontends.servers.http.vocabulary import category_of, id_of
from gec_cli.frontends.servers.scheduler import Edits
from gec_cli.frontends.servers.underlines import Underline, underlines_in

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


def reply(query: Query, edits: Edits, why_incomplete: str | None) -> dict[str, Any]:
    text, language = query.document.text, {"name": query.language.name, "code": query.language.code}
    units = CodeUnits(text)
    warnings: dict[str, Any] = {"incompleteResults": why_incomplete is not None}
    if why_incomplete:
        warnings["incompleteResultsReason"] = why_incomplete
    return {
        "software": _SOFTWARE,
        "warnings": warnings,
        "language": {**language, "detectedLanguage": {**language, "confidence": 1.0}},
        "matches": [_match(underline, text, units) for underline in underlines_in(query.document, edits)],
    }


def _match(underline: Underline, text: str, units: CodeUnits) -> dict[str, Any]:
    start, end, finding = underline.start, underline.end, underline.finding
    category, title = category_of(finding.rule), finding.rule.replace("-", " ").capitalize()
    context_start, length = max(start - _CONTEXT, 0), units.between(start, end)
    return {
        "message": finding.message,
        "shortMessage": title,
        "replacements": [] if underline.replacement is None else [{"value": underline.replacement}],
        "offset": units.between(0, start),
        "length": length,
        "context": {
            "text": text[context_start : end + _CONTEXT].translate(_ON_ONE_LINE),
            "offset": units.between(context_start, start),
            "length": length,
        },
        "sentence": underline.sentence[:_LONGEST_QUOTATION],
        "type": {"typeName": "UnknownWord" if finding.rule == "spelling" else "Other"},
        "rule": {
            "id": id_of(finding.rule),
            "description": title,
            "issueType": category.issue_type,
            "category": {"id": category.id, "name": category.name},
        },
        # The model reads whole sentences, so add-ons should hold a match back until its sentence ends.
        "ignoreForIncompleteSentence": finding.rule != "spelling",
        "contextForSureMatch": 0 if finding.rule == "spelling" else -1,
        "safe": finding.safe,
        "confidence": finding.confidence,
    }
