"""The parameters of `/v2/check`."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from gec_cli.frontends.servers.http.annotated import Part, parts_of, read_parts
from gec_cli.frontends.servers.http.refusals import Refusal, too_long
from gec_cli.frontends.servers.http.vocabulary import ENGLISH, LANGUAGES, Language, category_of, id_of, ids_of
from gec_cli.options import Options
from gec_cli.text.document import Document
from gec_cli.text.finding import RULES

_MOST_PARAMETERS = 200
_MODES = ("all", "allButTextLevelOnly", "textLevelOnly", "batch")


class Query(NamedTuple):
    document: Document
    language: Language
    options: Options
    detects_language: bool
    session: str | None
    """Names the text that the client is editing."""


def parse_query(form: bytes, defaults: Options, max_length: int) -> Query:
    try:
        pairs = parse_qsl(form.decode(), True, errors="strict", max_num_fields=_MOST_PARAMETERS)
    except ValueError:
        raise Refusal(400, "the parameters must be form-encoded UTF-8") from None
    parameters = dict(pairs)
    document = _document(parameters, max_length)
    code = parameters.get("language", "")
    is_auto = id_of(code) == "AUTO"
    language = _preferred(parameters.get("preferredVariants", "")) if is_auto else _language(code)
    rules, dialect = _rules(parameters, defaults.rules), defaults.dialect or language.dialect
    options = replace(defaults, rules=rules, dialect=dialect)
    return Query(document, language, options, is_auto, parameters.get("textSessionId"))


def _document(parameters: Mapping[str, str], max_length: int) -> Document:
    if ("text" in parameters) == ("data" in parameters):
        raise Refusal(400, "give either 'text' or 'data', as a form-encoded parameter")
    parts = parts_of(parameters["data"]) if "data" in parameters else [Part.prose(parameters["text"])]
    if sum(max(len(part.written), len(part.read)) for part in parts) > max_length:
        raise too_long(max_length)
    return read_parts(parts)


def _preferred(variants: str) -> Language:
    """Clients list one variant for each language that their user writes."""
    return _language(next(filter(_is_english, variants.split(",")), ENGLISH.code))


def _is_english(code: str) -> bool:
    return id_of(code).partition("_")[0] == "EN"


def _language(code: str) -> Language:
    if not _is_english(code):
        raise Refusal(400, "'language' must be 'auto' or a code for English, such as 'en-US'")
    return next((language for language in LANGUAGES if id_of(language.code) == id_of(code)), ENGLISH)


def _rules(parameters: Mapping[str, str], usual: frozenset[str]) -> frozenset[str]:
    """Unknown ids are passed over, as clients keep those of LanguageTool's own rules."""

    @cache
    def listed(name: str) -> set[str]:
        return {id_of(entry) for entry in parameters.get(name, "").split(",")} - {""}

    def by_id(name: str) -> set[str]:
        return {rule for rule in RULES if ids_of(rule) & listed(name)}

    def by_category(name: str) -> set[str]:
        return {rule for rule in RULES if category_of(rule).id in listed(name)}

    mode = parameters.get("mode", "all")
    if mode not in _MODES:
        raise Refusal(400, "'mode' must be 'all', 'allButTextLevelOnly' or 'textLevelOnly'")
    if parameters.get("enabledOnly", "").lower() in ("true", "yes"):
        if not listed("enabledRules") and not listed("enabledCategories"):
            raise Refusal(400, "'enabledOnly' needs 'enabledRules' or 'enabledCategories'")
        usual = frozenset()
    # Add-ons ask once in each of two modes and show both answers. The other mode gets every match.
    if mode == "textLevelOnly":
        return frozenset()
    categories = (usual | by_category("enabledCategories")) - by_category("disabledCategories")
    return (categories | by_id("enabledRules")) - by_id("disabledRules")
