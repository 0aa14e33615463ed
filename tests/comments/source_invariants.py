"""What no fix to a comment may change, found without the reader."""

import ast
import doctest
import re
from contextlib import suppress

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String

from gec_cli.text.finding import Splice, splice
from gec_cli.text.projection import project
from gec_cli.text.readers import read
from gec_cli.text.tokens import Kind, tokenize


def every_word_changed(source, language):
    """The source with each word that the checker could change made longer, and how many those are."""
    document = read(source, language)
    splices = [
        made
        for block in document.blocks
        for token in tokenize(block.text)
        if token.kind == Kind.WORD
        for made in project(document, block, Splice(token.start, token.end, token.text + "zq")) or ()
    ]
    return splice(source, splices), len(splices)


def code_of(source, language):
    """Python's syntax tree with its doctests, or else the tokens that are not comments."""
    if language == "python":
        tree = ast.parse(source.removeprefix("\ufeff"))
        for node in ast.walk(tree):
            if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
                node.value.value = _doctests(node.value.value)
        return ast.dump(tree)
    tokens = get_lexer_by_name(language).get_tokens(source)
    code = [
        (kind, value)
        for kind, value in tokens
        if kind in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang)
        or not (kind in Comment or kind in String.Doc)
    ]
    return code, len(re.findall(r"[\r\n]", source))


def _doctests(docstring):
    with suppress(ValueError):
        return repr([(each.source, each.want) for each in doctest.DocTestParser().get_examples(docstring)])
    return ""
