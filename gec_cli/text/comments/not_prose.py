"""What a comment holds besides prose: code, directives to tools, licences and drawings."""

import re

from gec_cli.english.grammar import FUNCTION_WORDS
from gec_cli.text.language import COMMANDS

_LICENCE = re.compile(
    r"""copyright(?::|[ ]++(?:\(c\)|©|\d|by\b)) | (?-i:^Copyright\b | \bLICEN[CS]E\b) | © | \(c\)[ ]\d | SPDX-
    | all[ ]rights[ ]reserved | licen[cs]ed[ ](?:under|to)\b | under[ ]the[ ]terms[ ]of | public[ ]domain
    | (?:public|mit|bsd|apache|isc|-style)[ ]licen[cs]e | [@:]licen[cs]e\b | is[ ]free[ ]software
    | permission[ ](?:is[ ](?:hereby[ ])?granted|to[ ]use,)
    | redistributions?[ ](?:and[ ]use|of[ ]source|in[ ]binary)
    | merchantability | without[ ](?:any[ ])?warrant | provided[ ]["“'`]++as[ ]is""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_DIRECTIVE = re.compile(
    r"""(?: noqa | nosec | nolint\w*+ | nosonar | nosemgrep | noinspection | lgtm | eslint | [jt]s[hl]int
        | prettier-ignore | biome-ignore | (?:deno|style)-?(?:lint|fmt) | clang-(?:format|tidy) | shellcheck
        | yamllint | hadolint | (?:istanbul|[cv]8)[ ]ignore | cppcheck-suppress | resharper | iwyu | lcov_\w++
        | no[ ]critic | [#]region | [#]?endregion | falls?[ -]?thr(?:ough|u)\W*+$
        | (?:pylint|pyright|mypy|ruff|flake8|isort|type|pragma|fmt|vim?|ex|rubocop|c?spell(?:-?checker)?
            |codespell|swiftlint|checkstyle|(?:en)?coding|syntax):
        ) (?!\w)
    | (?-i: globals?[ ][\w$]++(?:[,:]|$) | [a-z][\w-]*+:[^\s/] ) | \+[a-z][\w:-]*+(?!\S*\+)
    | !/ | -\*- | \$\w++[:$]""",
    re.VERBOSE | re.IGNORECASE,
)
# A remark may be quoted from the code, or be about it; neither says what the rest of the line is.
_ASIDE = re.compile(r"""`++[^`]*+`++|\{@[^{}]*+\}|<(code|c|tt)>[^<]*+</\1>|</?[a-zA-Z][^<>]*+>""")
_STRING = re.compile(r""""[^"]*+"|(?<!\w)'[^']*+'(?!\w)""")
_CODE = re.compile(
    r""".*(?: [{}\[\\] | \w\( | (?:[)\]}"'`]|\+\+|--); | =>? | &&  | \|\| | ;[ ](?:then|do) )$
    | [}\]] | \)[^\w]*+$ | \#\w | \.\w++\( | [$%>][ ] | \([a-z][\w*/!?]*+-[\w-]++[ ]
    | (?:[\w*&<>\[\]:,]++[ ]++){0,3}(?:[\w.$@*\[\]"'-]|(?<=-)>)++[ ]*+(?:[-+*/|&:?]?=|<-)(?!=)
    | (?:(?:return|await|yield|raise|throw|new|else|go|defer)[ ])*+[\w.$:>!-]++\((?!s\)|\)[ ]\w)
      (?:[^()]*+$|.*\)[,:;]?$)
    | (?:from[ ][\w.]++[ ])?import[ ](?:[\w.]++(?:$|,|;|[ ]as[ ])|[({*"']|\w++[ ]from[ ]["'])
    | (?:def|class|fn|func|function|sub)[ ][\w.:]++[ ]?(?:[(<{]|:$)
    | (?:if|elif|for|while|switch|catch)[ ]?\(
    | (?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER|DROP|FROM|WHERE|RUN|COPY|ENV)[ ]
    | (?:select[ ].*[ ]from[ ]\S++(?:$|[ ]where)|insert[ ]into|delete[ ]from|(?:create|alter|drop)[ ]table)
    | [rbf]?""(?:$|[,:)]|[ ][-+%,=:.])""",
    re.VERBOSE,
)
_KEYWORDS = frozenset(
    """assert await break case catch class const continue def del do done elif else elsif end except export fi
    finally fn for func function global if include let local module my package pass print private protected
    pub public puts raise require return set source static struct then throw try typedef unless unset use
    using var void while with yield""".split()
)
# Of the function words, those that no language has for a keyword.
_ONLY_ENGLISH = FUNCTION_WORDS - set(
    "a and as do each for from i if in is of off on or then this until when where while with".split()
)
_COMMANDS = COMMANDS - {"find", "go", "make", "node", "export"} | {"printf", "apt-get", "pytest", "npx"}
_OPERATOR = re.compile(r"[=<>()\[\]{}$|&*+_\"]|\w\.\w|::")
_SETTING = re.compile(r"(?:-[ ])?[a-z_][\w.-]*+:(?:[ ]|$)")
_DRAWING = re.compile(r"[^\s.:!?] {3,}\S|\S\t|^[|+][-|+= ].*[|+]$| \| .* \| |[─-▟]|[-=]{3}[>+]|[<+][-=]{3}")
_REMARK = re.compile(r"(?<=\s)(?://|#)[ ].*")
_WORDS_IN_A_ROW = re.compile(r"(?<!\S)(?:[A-Za-z]++[ ]){3}[a-z]")
_LONG_WORD = re.compile(r"[A-Za-z]{2,}+")
_WORD = re.compile(r"[A-Za-z']++")


def is_licence(text: str) -> bool:
    return _LICENCE.search(text) is not None


def is_directive(line: str) -> bool:
    return _DIRECTIVE.match(line) is not None


def is_drawing(line: str) -> bool:
    """A row of a table or of a diagram, whose columns a fix would shift."""
    return _DRAWING.search(line) is not None


def is_code(line: str) -> bool:
    """Whether it is code wherever it stands."""
    bare = _REMARK.sub("", _STRING.sub('""', _ASIDE.sub("x", line)))
    first, *rest = bare.split()
    is_english = not _ONLY_ENGLISH.isdisjoint(word.lstrip("[(*") for word in rest)
    if _CODE.match(bare):
        return not (is_english and _WORDS_IN_A_ROW.search(bare))
    if not is_english and len(_OPERATOR.findall(bare)) > len(_LONG_WORD.findall(bare)) + 1:
        return True
    if bare.endswith(";"):
        return not is_english and (len(rest) < 3 or bool(_OPERATOR.search(bare)))
    is_statement = first in _KEYWORDS and not is_english and not bare.endswith((".", ","))
    return is_statement and bool(_OPERATOR.search(bare)) and (bare.endswith(":") or len(rest) < 4)


def may_be_code(line: str) -> bool:
    """Whether it is code unless it goes on with a sentence: "return result", "echo done", "name: value"."""
    first, *rest = line.split()
    if first in _COMMANDS:
        return not line.endswith(".")
    if not _ONLY_ENGLISH.isdisjoint(_STRING.sub("", line).split()[1:]):
        return False
    if first.rstrip(":") in _KEYWORDS:
        return len(rest) < 2 or line.endswith(":")
    is_command = any(word.startswith(("-", "$")) and len(word) > 1 for word in rest)
    return bool(_SETTING.match(line)) or (not first[0].isupper() and (not rest or is_command))


def is_plainly_prose(line: str) -> bool:
    """Whether it can be trusted beside commented-out code."""
    words = _WORD.findall(line)
    is_english = line[0].isupper() or not _ONLY_ENGLISH.isdisjoint(words)
    return len(words) > 2 and is_english and '"' not in line
