"""Reads Word files, and writes corrections into them as tracked changes."""

from gec_cli.text.docx.word_file import WordFile, read_docx

__all__ = ["WordFile", "read_docx"]
