"""Sphinx's directives that hold prose, in reStructuredText and in MyST."""

ADMONITIONS = frozenset("attention caution danger error hint important note seealso tip todo warning".split())
QUOTATIONS = frozenset("epigraph highlights pull-quote".split())
VERSIONS = frozenset(
    """deprecated versionadded versionchanged versionremoved version-added version-changed version-deprecated
    version-removed""".split()
)
CONTAINERS = frozenset(
    """admonition attribute card class classmethod command compound confval container data decorator describe
    div dropdown envvar exception exercise figure function grid grid-item grid-item-card list-table macro
    margin member method module only option property sidebar solution staticmethod tab tab-item tab-set tabs
    table toggle topic type variable""".split()
)
"""In these the text starts after the arguments and options."""
AUTODOC = frozenset("autoclass autofunction automethod automodule".split())
"""Their text is reStructuredText, whatever the file's syntax."""
