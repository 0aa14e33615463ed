"""The reports by name. Each is imported only when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

from gec_cli.frontends.outputs.reports.report import Report

if TYPE_CHECKING:
    from gec_cli.frontends.batch.pipeline import Pipeline

CORRECT_FORMATS = ("text", "json", "m2")
DETECT_FORMATS = ("line", "pretty", "json", "tsv", "github", "sarif", "html")


def report_named(name: str, pipeline: "Pipeline") -> Report:
    """The format `x` is the class `XReport` in the module `x`."""
    module = import_module(f"{__package__}.{'json_lines' if name == 'json' else name}")
    report = getattr(module, f"{name.capitalize()}Report")
    # Only TSV shows more than the findings.
    return report(pipeline.own_checker) if name == "tsv" else report()
