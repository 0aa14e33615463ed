"""The reports by name. Each is imported only when it is asked for."""

from importlib import import_module

from gec_cli.frontends.outputs.reports.report import Report

CORRECT_FORMATS = ("text", "json", "m2")
DETECT_FORMATS = ("line", "pretty", "json", "tsv", "github", "sarif", "html")


def report_named(name: str) -> Report:
    """The format `x` is the class `XReport` in the module `x`."""
    module = import_module(f"{__package__}.{'json_lines' if name == 'json' else name}")
    return getattr(module, f"{name.capitalize()}Report")()
