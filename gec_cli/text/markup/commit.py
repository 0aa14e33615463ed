"""Reads a commit's message as git hands it to a hook: Markdown, less what git and other programs write."""

import re
from dataclasses import replace

from gec_cli.text.document import Document, Role
from gec_cli.text.markup import markdown

_NOT_PROSE = re.compile(
    r"""^\S[ ]-{24}[ ]>8[ ](?s:.*)                              # the diff of `git commit --verbose`
    | ^\#.*                                                     # comments
    | \A(?:Merge[ ](?:branch|remote-tracking|pull|tag|commit)|Revert[ ]"|(?:fixup|squash|amend)!).*
    | \A(?:[^\s:]++:[ ]|\[[^\]\n]*+\][ ])++(?=\S)                # "fix(parser): ", "[docs] "
    | ^This[ ]reverts[ ]commit[ ].* | ^\(cherry[ ]picked[ ].*
    | ^(?:[A-Z][a-z]*+(?:-\w++)++|Fixes|Closes|Refs|Cc|Link):[ ].*    # trailers""",
    re.MULTILINE | re.VERBOSE,
)


def read(source: str) -> Document:
    # Blank lines of the same length leave every offset as it is, and indent nothing.
    document = markdown.read(_NOT_PROSE.sub(lambda match: "\n" * len(match[0]), source))
    blocks, subject_end = document.blocks, len(source.partition("\n")[0])
    if blocks and blocks[0].pieces[0].start < subject_end:
        # A subject needs neither a capital nor a full stop.
        blocks[0] = replace(blocks[0], role=Role.LABEL)
    return replace(document, text=source, escape=str)
