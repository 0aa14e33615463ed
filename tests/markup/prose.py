from gec_cli.text.document import Role
from gec_cli.text.project import ALONE
from gec_cli.text.readers import read
from gec_cli.text.tokens import PLACEHOLDER

PREFIXES = {Role.PARAGRAPH: "", Role.ITEM: "- ", Role.LABEL: "# "}


def prose(source, syntax, project=ALONE):
    """Each block, with "□" for a placeholder and a prefix for a role other than paragraph."""
    return [
        "> " * (block.quoted or block.linked) + PREFIXES[block.role] + block.text.replace(PLACEHOLDER, "□")
        for block in read(source, syntax, project).blocks
    ]
