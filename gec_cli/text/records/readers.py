"""The readers of records, by the name of their syntax."""

from functools import partial

from gec_cli.text.records.fields import RecordReader
from gec_cli.text.records.json_lines import read_json_lines
from gec_cli.text.records.tables import TableReader

_DELIMITERS = {"csv": ",;\t|", "tsv": "\t"}


def record_reader(syntax: str, field: str) -> RecordReader:
    """For one input."""
    if syntax in _DELIMITERS:
        return TableReader(field, _DELIMITERS[syntax]).read
    return partial(read_json_lines, field)
