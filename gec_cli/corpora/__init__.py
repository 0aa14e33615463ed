"""Readers for annotated and plain corpora."""
