from gec_cli.text.document import Document
from gec_cli.text.plain import read_plain


def read(text: str) -> Document:
    return read_plain(text)
